import { Anchor, Box, Group, Stack, Text } from '@mantine/core';
import { Link } from 'react-router';
import type { ExperimentSummary } from '../api/types';
import { Actions } from './Actions';
import { Age } from './Age';
import { describeCounts } from './counts';
import { RunProgress } from './RunProgress';
import { StateBadge } from './StateBadge';
import { Tags } from './Tags';

export function ExperimentRow({ experiment }: { experiment: ExperimentSummary }) {
  const { id, name, description, tags, owner, state, runs } = experiment;
  return (
    <li className="experiment-row">
      <Box style={{ gridArea: 'name' }}>
        <Group gap="2px 6px">
          <Anchor component={Link} to={`/experiments/${id}`} fw={600} size="sm" mr={2} truncate>
            {name}
          </Anchor>
          <Tags tags={tags} />
        </Group>
        <Text size="xs" c="dimmed" truncate>
          {description}
        </Text>
      </Box>
      <Group style={{ gridArea: 'state' }}>
        <StateBadge state={state} />
      </Group>
      <Stack gap={4} style={{ gridArea: 'runs' }}>
        {state !== 'succeeded' && <RunProgress runs={runs} />}
        <Text size="xs" c="dimmed">
          {describeCounts(runs)}
        </Text>
      </Stack>
      <Text size="xs" c="dimmed" truncate style={{ gridArea: 'origin' }}>
        <Age instant={experiment.created_at} /> · {owner}
      </Text>
      <Box style={{ gridArea: 'actions' }}>
        <Actions experiment={experiment} compact />
      </Box>
    </li>
  );
}
