import type { Bundle } from './fabric';

/** What colours the links. */
export interface Heat {
  value: string;
  label: string;
  percentOf: (bundle: Bundle) => number;
}

export function heatsOf(bundles: readonly Bundle[]): [Heat, ...Heat[]] {
  return [
    { value: 'busiest', label: 'Busiest link', percentOf: (bundle) => bundle.maxPercent },
    { value: 'mean', label: 'Mean of the links', percentOf: (bundle) => bundle.meanPercent },
    { value: 'stalled', label: 'Time stalled', percentOf: (bundle) => bundle.stallPercent },
    ...(bundles[0]?.railPercents ?? []).map((_, rail) => ({
      value: `rail${rail}`,
      label: `Rail ${rail}`,
      percentOf: (bundle: Bundle) => bundle.railPercents[rail] ?? 0,
    })),
  ];
}

const BANDS = 5;

/** One of the bands that fabric.css gives for the theme. */
export function heatColour(percent: number): string {
  return percent > 0 ? `var(--heat-${Math.min(BANDS - 1, Math.floor((percent / 100) * BANDS))})` : 'var(--heat-idle)';
}
