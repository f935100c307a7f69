import type { MetricDescription, MetricKey, Point } from '../../api/types';
import { isMapping } from '../../format/json';
import { asSentence, resultLabel } from '../../format/names';
import { unitSymbol } from '../../format/quantities';

/** A number that points have. A mapping's entries are metrics of their own, named with a dot. */
export interface Metric {
  key: string;
  label: string;
  unit: string;
  meaning: string;
  group: 'Results' | 'Counters' | 'Parts';
}

export function metricValue(point: Point | undefined, key: string): number | undefined {
  const dot = key.indexOf('.');
  const holder = dot < 0 ? point : point?.[key.slice(0, dot)];
  const value = isMapping(holder) ? holder[key.slice(dot + 1)] : undefined;
  return typeof value === 'number' ? value : undefined;
}

export function describeMetric({ key, main }: MetricKey, descriptions: readonly MetricDescription[]): Metric {
  const [head = key, part] = key.split('.');
  const description = descriptions.find((each) => each.key === head);
  return {
    key,
    label: resultLabel(key),
    unit: unitSymbol(description?.unit),
    meaning: asSentence(description?.meaning ?? ''),
    group: part ? 'Parts' : main ? 'Results' : 'Counters',
  };
}
