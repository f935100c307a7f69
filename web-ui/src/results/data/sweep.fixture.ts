import type { Point, Run } from '../../api/types';
import type { Mapping } from '../../format/json';
import { type Dataset, datasetOf } from './dataset';

const DESCRIPTIONS = [
  { key: 'bandwidth_mb_s', unit: 'MB/s', meaning: 'Bandwidth.' },
  { key: 'latency_us', unit: 'us', meaning: 'Latency.' },
  { key: 'completion_us', unit: 'us', meaning: 'Completion.' },
  { key: 'breakdown_us', unit: 'us', meaning: 'Parts.' },
];

export function run(fields: Partial<Run>): Run {
  return {
    index: 0,
    case: null,
    parameters: {},
    seed: 1,
    state: 'succeeded',
    error: null,
    model_version: '1',
    points: [],
    ...fields,
  };
}

/** A run for every combination of the values, the first key varying slowest. */
export function sweep(
  values: Record<string, unknown[]>,
  points: (parameters: Mapping, seed: number) => Point[],
  repeats = 1,
): Run[] {
  const combinations = Object.entries(values).reduce<Mapping[]>(
    (done, [path, list]) => done.flatMap((parameters) => list.map((value) => ({ ...parameters, [path]: value }))),
    [{}],
  );
  const seeds = Array.from({ length: repeats }, (_, index) => index + 1);
  return combinations.flatMap((parameters) =>
    seeds.map((seed) => run({ parameters, seed, points: points(parameters, seed) })),
  );
}

export function curve(): Point[] {
  return [8, 1024, 2 ** 20].map((size) => ({ size_bytes: size, bandwidth_mb_s: Math.log2(size), packets_dropped: 0 }));
}

export function dataset(runs: Run[]): Dataset {
  const numbered = runs.map((each, index) => ({ ...each, index }));
  return datasetOf(numbered, DESCRIPTIONS, (path) => (path.endsWith('link.rate') ? 'Gb/s' : ''));
}
