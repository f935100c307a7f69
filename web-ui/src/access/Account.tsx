import { ActionIcon, Menu } from '@mantine/core';
import { CircleUser, LogOut } from 'lucide-react';
import { queryClient } from '../api/queryClient';
import { forgetToken } from '../api/token';
import { useCaller } from './caller';

function signOut() {
  forgetToken();
  void queryClient.resetQueries();
}

export function Account() {
  const { data: caller, isError } = useCaller();
  if (isError || !caller?.authentication) return null;
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <ActionIcon variant="subtle" color="gray" size="lg" aria-label="Account">
          <CircleUser size={18} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>Signed in as {caller.owner}</Menu.Label>
        <Menu.Item leftSection={<LogOut size={16} />} onClick={signOut}>
          Sign out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
