import type { MetricDescription, Point } from '../../api/types';
import { isMapping, numbersIn } from '../../format/json';
import { asSentence, resultLabel } from '../../format/names';
import { unitSymbol } from '../../format/quantities';
import { SIZE } from './dimensions';

/** A number that points have. A mapping's entries are metrics of their own, named with a dot. */
export interface Metric {
  key: string;
  label: string;
  unit: string;
  meaning: string;
  group: 'Results' | 'Counters' | 'Parts';
}

/** What workloads set out to measure. The first that a point has is its headline. */
const RESULTS = [
  'slowdown',
  'bandwidth_mb_s',
  'latency_us',
  'overlap_percent',
  'iteration_us',

  'completion_us',
  'completion_max_us',
  'completion_p99_us',
  'completion_median_us',
  'completion_min_us',
  'alone_us',
  'messages_per_s',
  'result',
];
const GROUPS: Metric['group'][] = ['Results', 'Counters', 'Parts'];

export function metricValue(point: Point | undefined, key: string): number | undefined {
  const dot = key.indexOf('.');
  const holder = dot < 0 ? point : point?.[key.slice(0, dot)];
  const value = isMapping(holder) ? holder[key.slice(dot + 1)] : undefined;
  return typeof value === 'number' ? value : undefined;
}

function describe(key: string, descriptions: readonly MetricDescription[]): Metric {
  const [head = key, part] = key.split('.');
  const description = descriptions.find((each) => each.key === head);
  return {
    key,
    label: resultLabel(key),
    unit: unitSymbol(description?.unit),
    meaning: asSentence(description?.meaning ?? ''),
    group: part ? 'Parts' : RESULTS.includes(key) ? 'Results' : 'Counters',
  };
}

/** The metrics that any of the points has, the headline first. */
export function metricsOf(points: readonly Point[], descriptions: readonly MetricDescription[]): Metric[] {
  const keys = new Set<string>();
  for (const point of points) {
    for (const [key, value] of Object.entries(point)) {
      if (typeof value === 'number' && key !== SIZE) keys.add(key);
      for (const [part] of numbersIn(value)) keys.add(`${key}.${part}`);
    }
  }
  return [...keys]
    .map((key) => describe(key, descriptions))
    .sort(
      (a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group) || RESULTS.indexOf(a.key) - RESULTS.indexOf(b.key),
    );
}
