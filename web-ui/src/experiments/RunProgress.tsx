import { Progress } from '@mantine/core';
import type { RunCounts } from '../api/types';
import { STATES } from './StateBadge';

const ORDER = ['succeeded', 'failed', 'cancelled', 'running'] as const;

export function RunProgress({ runs }: { runs: RunCounts }) {
  return (
    <Progress.Root
      size="sm"
      transitionDuration={300}
      role="progressbar"
      aria-label="Runs finished"
      aria-valuemax={runs.total}
      aria-valuenow={runs.total - runs.queued - runs.running}
    >
      {ORDER.map((state) => (
        <Progress.Section
          key={state}
          value={(100 * runs[state]) / runs.total}
          color={STATES[state].colour}
          animated={state === 'running'}
          withAria={false}
        />
      ))}
    </Progress.Root>
  );
}
