import { expect, test } from 'vitest';
import { dataset, run } from '../data/sweep.fixture';
import { columnsOf, sortRows } from './columns';

const data = dataset([
  run({ case: 'case 10', points: [{ latency_us: 9, packets_dropped: 0, bottleneck: 'host_cpu' }] }),
  run({ case: 'case 2', state: 'failed', error: 'Out of retries' }),
  run({ case: 'case 1', points: [{ latency_us: 1200.4, packets_dropped: 0, bottleneck: 'link' }] }),
]);
const columns = columnsOf(data, ({ group }) => group === 'Results');
const order = (sort: string | null) => sortRows(data.rows, columns, sort).map((row) => row.run.index);

test('a failed run keeps its row, with its cause', () => {
  expect([columns.map(({ title }) => title), ...data.rows.map((row) => columns.map(({ text }) => text(row)))]).toEqual([
    ['Run', 'Case', 'Latency (µs)', 'Bottleneck', 'State', 'Error'],
    ['0', 'case 10', '9', 'Host CPU', 'Succeeded', ''],
    ['1', 'case 2', '', '', 'Failed', 'Out of retries'],
    ['2', 'case 1', '1,200', 'Link', 'Succeeded', ''],
  ]);
});

test('numbers sort as numbers, with empty cells last either way', () => {
  expect(order('latency_us')).toEqual([0, 2, 1]);
  expect(order('-latency_us')).toEqual([2, 0, 1]);
});

test('names sort naturally, and an unknown column leaves sweep order', () => {
  expect(order('case')).toEqual([2, 1, 0]);
  expect(order('nothing')).toEqual([0, 1, 2]);
});
