import { expect, test } from 'vitest';
import { resultLabel, shortPath } from './names';

test('a result is named without its unit', () => {
  expect(['bandwidth_mb_s', 'cpu_busy_us', 'utilisation_percent.host_cpu'].map(resultLabel)).toEqual([
    'Bandwidth',
    'CPU busy',
    'Utilisation: Host CPU',
  ]);
});

test('a path is shortened as far as it stays clear', () => {
  const paths = [
    'system.adapter.rails',
    'faults.0.rate',
    'system.transport.kind',
    'workload.jobs.0.workload.nodes',
    'workload.nodes',
  ];
  expect(paths.map((path) => shortPath(path, paths))).toEqual([
    'rails',
    'faults.0.rate',
    'transport.kind',
    'jobs.0.workload.nodes',
    'workload.nodes',
  ]);
});
