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
  group: 'Results' | 'Cost' | 'Counters' | 'Parts';
}

/** The API gives a bus bandwidth in MB/s, like every bandwidth. It is shown in GB/s, as nccl-tests prints it. */
const isInGigabytes = (key: string) => /^bus_bandwidth_(\w+_)?mb_s$/.test(key);

const OF_THE_EQUIPMENT = ['cost', 'power_w', 'equipment'];

/** One of the API's figures, in the `unit` of its metric. */
export function inShownUnit(key: string, value: number): number {
  return isInGigabytes(key) ? value / 1000 : value;
}

interface Summary {
  mean: number;
  min: number;
  max: number;
  low?: number | null;
  high?: number | null;
}

/** The summary of a point's repeats, in another unit. */
export function convertSummary<T extends Summary>(figures: T, convert: (value: number) => number): T {
  const { mean, min, max, low, high } = figures;
  const range = typeof low === 'number' && typeof high === 'number' ? { low: convert(low), high: convert(high) } : {};
  return { ...figures, ...range, mean: convert(mean), min: convert(min), max: convert(max) };
}

export function summaryInShownUnit<T extends Summary>(key: string, figures: T): T {
  return convertSummary(figures, (value) => inShownUnit(key, value));
}

export function metricValue(point: Point | undefined, key: string): number | undefined {
  const dot = key.indexOf('.');
  const holder = dot < 0 ? point : point?.[key.slice(0, dot)];
  const value = isMapping(holder) ? holder[key.slice(dot + 1)] : undefined;
  return typeof value === 'number' ? inShownUnit(key, value) : undefined;
}

export function describeMetric({ key, main }: MetricKey, descriptions: readonly MetricDescription[]): Metric {
  const [head = key, part] = key.split('.');
  const description = descriptions.find((each) => each.key === head);
  return {
    key,
    label: resultLabel(key),
    unit: isInGigabytes(key) ? 'GB/s' : unitSymbol(description?.unit),
    meaning:
      head === 'breakdown_us' && part ? 'One part of where the time went.' : asSentence(description?.meaning ?? ''),
    group: OF_THE_EQUIPMENT.includes(head) ? 'Cost' : part ? 'Parts' : main ? 'Results' : 'Counters',
  };
}
