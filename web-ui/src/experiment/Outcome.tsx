import { Alert, Button, Group } from '@mantine/core';
import { isActive } from '../api/experiments';
import { useRuns } from '../api/results';
import type { Experiment } from '../api/types';
import { countOf, formatNumber } from '../format/numbers';
import { Results } from '../results/Results';
import { Loaded, Loading } from '../shell/Loaded';
import { FailedRuns } from './FailedRuns';
import { useDataset } from './useDataset';

/** All that an experiment has produced so far. */
export function Outcome({ experiment }: { experiment: Experiment }) {
  const { query, runs, loadingMore, loadRest } = useRuns(experiment);
  const dataset = useDataset(runs, experiment.file);
  const expectingPoints = isActive(experiment) || experiment.runs.succeeded > 0;
  if (!dataset) return <Loading />;
  return (
    <Loaded query={query}>
      {() => (
        <>
          <FailedRuns runs={runs} failed={experiment.runs.failed} dataset={dataset} />
          {(loadingMore || loadRest) && (
            <Alert role="status" py="xs">
              <Group justify="space-between">
                Showing the first {formatNumber(runs.length)} of {countOf(experiment.runs.total, 'run')}. CSV and JSON
                exports have them all.
                <Button size="xs" variant="default" loading={loadingMore} onClick={loadRest}>
                  Load the rest
                </Button>
              </Group>
            </Alert>
          )}
          <Results experiment={experiment} dataset={dataset} expectingPoints={expectingPoints} />
        </>
      )}
    </Loaded>
  );
}
