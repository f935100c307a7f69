import { Button, Group } from '@mantine/core';
import { Download, Trash2 } from 'lucide-react';
import { Link, useNavigate } from 'react-router';
import { useDeleteProfile } from '../api/profiles';
import type { Profile } from '../api/types';
import { download, fileName } from '../results/export/download';
import { ConfirmDelete } from '../shell/ConfirmDelete';

export function UseProfileButton({ name }: { name: string }) {
  return (
    <Button component={Link} to={`/compose?profile=${encodeURIComponent(name)}`} size="xs">
      Use in an experiment
    </Button>
  );
}

export function DownloadProfileButton({ name, text }: { name: string; text: string }) {
  const save = () => download(new Blob([text], { type: 'application/yaml' }), fileName(name, 'yaml'));
  return (
    <Button variant="default" size="xs" leftSection={<Download size={14} />} onClick={save}>
      YAML
    </Button>
  );
}

export function ProfileActions({ profile: { name, text, owner, built_in: builtIn } }: { profile: Profile }) {
  const navigate = useNavigate();
  const remove = useDeleteProfile(name);
  return (
    <Group gap="xs">
      <UseProfileButton name={name} />
      <DownloadProfileButton {...{ name, text }} />
      {!builtIn && (
        <ConfirmDelete
          what="profile"
          {...{ owner, remove }}
          onDeleted={() => void navigate('/profiles', { replace: true })}
          trigger={(ask) => (
            <Button variant="default" size="xs" leftSection={<Trash2 size={14} />} onClick={ask}>
              Delete
            </Button>
          )}
        >
          No new experiment will be able to name <b>{name}</b>. Those that used it keep their results.
        </ConfirmDelete>
      )}
    </Group>
  );
}
