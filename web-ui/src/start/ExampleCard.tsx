import { Badge, Button, Group, Paper, Stack, Text, Title } from '@mantine/core';
import { Play } from 'lucide-react';
import { Link, useNavigate } from 'react-router';
import { useSubmit } from '../api/experiments';
import type { Example } from '../api/types';
import { Failure } from '../shell/Failure';

export function ExampleCard({ example: { id, name, description, tags, text } }: { example: Example }) {
  const navigate = useNavigate();
  const submit = useSubmit(text);
  const run = () => submit.mutate(undefined, { onSuccess: (made) => void navigate(`/experiments/${made.id}`) });
  return (
    <Paper component="article" p="md" aria-label={name}>
      <Stack h="100%" gap="xs">
        <Title order={3}>{name}</Title>
        <Text size="sm" c="dimmed" flex={1}>
          {description}
        </Text>
        <Failure title="Could not run this" error={submit.error} />
        <Group justify="space-between" gap="xs" mt={4}>
          <Group gap="xs">
            <Button size="xs" leftSection={<Play size={14} />} loading={submit.isPending} onClick={run}>
              Run
            </Button>
            <Button size="xs" variant="default" component={Link} to={`/compose?example=${encodeURIComponent(id)}`}>
              Edit first
            </Button>
          </Group>
          <Group gap={4}>
            {tags.map((tag) => (
              <Badge key={tag} color="gray">
                {tag}
              </Badge>
            ))}
          </Group>
        </Group>
      </Stack>
    </Paper>
  );
}
