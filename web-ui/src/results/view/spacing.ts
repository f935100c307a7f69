import type { Level } from '../data/dimensions';

/** Where an axis puts its levels. */
export interface Spacing {
  scale: 'log₂' | 'log' | 'linear' | 'even';
  positions: Map<Level, number>;
}

function unevenness(positions: readonly number[]): number {
  const gaps = positions.slice(1).map((position, index) => position - (positions[index] ?? 0));
  return Math.max(...gaps) / Math.min(...gaps);
}

/**
 * Sizes go on a log₂ axis, and other numbers on whichever of linear and logarithmic spreads them more evenly. Zero, as
 * in a sweep of loss rates or an empty message, stands one step left of the smallest value on a logarithmic axis.
 */
export function spacingOf(levels: readonly Level[], unit: string): Spacing {
  const place = (position: (level: Level, index: number) => number) =>
    new Map(levels.map((level, index) => [level, position(level, index)]));
  const values = levels.flatMap(({ number }) => number ?? []);
  const ascending = values.every((value, index) => value > (values[index - 1] ?? -Infinity));
  if (values.length < Math.max(levels.length, 2) || !ascending) {
    return { scale: 'even', positions: place((_, index) => index) };
  }

  const positive = values.filter((value) => value > 0);
  const logs = positive.map(Math.log2);
  const [first = 0, second = first + 1] = logs;
  const spreadsBetter = logs.length > 1 && unevenness(logs) * 1.5 < unevenness(values);
  if (values.some((value) => value < 0) || !(unit === 'bytes' || spreadsBetter)) {
    return { scale: 'linear', positions: place(({ number = 0 }) => number) };
  }
  return {
    scale: unit === 'bytes' || logs.every(Number.isInteger) ? 'log₂' : 'log',
    positions: place(({ number = 0 }) => (number > 0 ? Math.log2(number) : 2 * first - second)),
  };
}

/** The levels to label, from the first on, leaving room for each label on an axis of this length. */
export function ticksOf({ positions }: Spacing, lengthPx: number, labelPx: number): Level[] {
  const all = [...positions];
  const span = (all.at(-1)?.[1] ?? 0) - (all[0]?.[1] ?? 0);
  const room = (span * labelPx) / lengthPx;
  let last = -Infinity;
  return all.flatMap(([level, position]) => {
    if (position - last < room) return [];
    last = position;
    return [level];
  });
}
