import { withUnit } from '../../format/quantities';
import type { Metric } from '../data/metrics';

export const SCALES = [
  { value: 'linear', label: 'Linear' },
  { value: 'log', label: 'Log' },
];

export function metricOptions(metrics: readonly Metric[]) {
  return [...new Set(metrics.map(({ group }) => group))].map((group) => ({
    group,
    items: metrics
      .filter((metric) => metric.group === group)
      .map(({ key, label, unit }) => ({ value: key, label: withUnit(label, unit) })),
  }));
}
