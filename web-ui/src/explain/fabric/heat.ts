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

const LAST_STOP = 3;

/** Between the stops that fabric.css gives for the theme. */
export function heatColour(percent: number): string {
  if (percent <= 0) return 'var(--heat-idle)';
  const position = (Math.min(100, percent) / 100) * LAST_STOP;
  const stop = Math.min(LAST_STOP - 1, Math.floor(position));
  return `color-mix(in oklab, var(--heat-${stop}), var(--heat-${stop + 1}) ${Math.round(100 * (position - stop))}%)`;
}
