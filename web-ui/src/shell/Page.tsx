import { Box, Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';

interface Props {
  title: string;
  lead?: ReactNode;
  details?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, lead, details, actions, children }: Props) {
  useDocumentTitle(`${title} · Fabricbench`);
  return (
    <Stack>
      <Group justify="space-between" align="flex-start">
        <Box flex={lead || details ? '1 1 24rem' : '1 1 auto'} miw={0}>
          <Title order={1}>{title}</Title>
          {lead && (
            <Text c="dimmed" size="sm" mt={4} maw="66rem">
              {lead}
            </Text>
          )}
          {details}
        </Box>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}
