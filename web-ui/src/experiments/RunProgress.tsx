import { Progress } from '@mantine/core';
import type { RunCounts } from '../api/types';

/** Blue and orange, because the sections have no words and not everyone can tell green from red. */
const SECTIONS = [
  ['succeeded', 'var(--bar)'],
  ['failed', 'var(--bar-hot)'],
  ['cancelled', 'gray.5'],
  ['running', 'brand.3'],
] as const;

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
      {SECTIONS.map(([state, colour]) => (
        <Progress.Section
          key={state}
          value={(100 * runs[state]) / runs.total}
          color={colour}
          animated={state === 'running'}
          withAria={false}
        />
      ))}
    </Progress.Root>
  );
}
