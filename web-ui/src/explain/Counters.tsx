import { Table, Tooltip } from '@mantine/core';
import type { Point } from '../api/types';
import { formatQuantity } from '../format/quantities';
import { type Metric, metricValue } from '../results/data/metrics';
import { Part } from './Part';

export function Counters({ point, metrics }: { point: Point; metrics: readonly Metric[] }) {
  const counters = metrics.flatMap((metric) => {
    const value = metricValue(point, metric.key);
    return metric.group === 'Counters' && value !== undefined ? [{ ...metric, value }] : [];
  });
  return (
    <Part title="Counters" note="Over all hosts, for the timed part.">
      <Table verticalSpacing={2} horizontalSpacing={0} borderColor="var(--track)">
        <Table.Tbody>
          {counters.map(({ key, label, unit, meaning, value }) => (
            <Table.Tr key={key} c={value === 0 ? 'dimmed' : undefined}>
              <Table.Th scope="row" fw={400}>
                <Tooltip label={meaning} disabled={!meaning} position="right">
                  <span tabIndex={0}>{label}</span>
                </Tooltip>
              </Table.Th>
              <Table.Td ta="right">{formatQuantity(value, unit)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Part>
  );
}
