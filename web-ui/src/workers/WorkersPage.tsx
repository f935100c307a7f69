import { Paper, SimpleGrid, Text } from '@mantine/core';
import { useWorkers } from '../api/catalogue';
import { formatNumber } from '../format/numbers';
import { Empty } from '../shell/Empty';
import { Loaded } from '../shell/Loaded';
import { Page } from '../shell/Page';
import { NoWorkerAlert } from './NoWorkerAlert';
import { WorkerCard } from './WorkerCard';

export function WorkersPage() {
  const workers = useWorkers();
  return (
    <Page
      title="Workers"
      lead="Workers take runs from the queue, which is shared fairly between owners and then between experiments."
    >
      <NoWorkerAlert />
      <Loaded query={workers}>
        {({ items, queued, running }) => (
          <>
            <SimpleGrid cols={3}>
              {Object.entries({ Workers: items.length, Running: running, Queued: queued }).map(([label, count]) => (
                <Paper key={label} p="md">
                  <Text size="sm" c="dimmed">
                    {label}
                  </Text>
                  <Text fz={26} fw={600} lh={1.3}>
                    {formatNumber(count)}
                  </Text>
                </Paper>
              ))}
            </SimpleGrid>
            {items.length === 0 && queued + running === 0 && (
              <Empty title="No worker is connected">Experiments are accepted, and wait in the queue for one.</Empty>
            )}
            <SimpleGrid cols={{ base: 1, sm: 2, md: 3 }}>
              {items.map((worker) => (
                <WorkerCard key={worker.id} worker={worker} />
              ))}
            </SimpleGrid>
          </>
        )}
      </Loaded>
    </Page>
  );
}
