import type { CustomSeriesOption } from 'echarts';
import type { Mark } from '../view/plot';
import type { Spacing } from '../view/spacing';

const DECORATION = { type: 'custom', silent: true, tooltip: { show: false } } as const;

/** The band from the least to the greatest of a line's repeats. Nothing if they all agree. */
export function bandSeries(marks: readonly Mark[], { positions }: Spacing, colour: string): CustomSeriesOption[] {
  if (marks.every(({ min, max }) => min === max)) return [];
  const outline = [
    ...marks.map(({ x, max }) => [positions.get(x) ?? 0, max]),
    ...marks.map(({ x, min }) => [positions.get(x) ?? 0, min]).reverse(),
  ];
  return [
    {
      ...DECORATION,
      z: 1,
      data: outline.slice(0, 1),
      renderItem: (_, api) => ({
        type: 'polygon',
        shape: { points: outline.map((corner) => api.coord(corner)) },
        style: { fill: colour, stroke: colour, opacity: 0.2 },
      }),
    },
  ];
}

/** A whisker over the repeats of a horizontal bar, which is `offsetPx` from the middle of its category. */
export function whiskerSeries(
  marks: readonly Mark[],
  categoryOf: (mark: Mark) => number,
  offsetPx: number,
  colour: string,
): CustomSeriesOption[] {
  const spread = marks.filter(({ min, max }) => min !== max);
  if (spread.length === 0) return [];
  return [
    {
      ...DECORATION,
      z: 3,
      data: spread.map((mark) => [mark.min, categoryOf(mark), mark.max]),
      renderItem: (_, api) => {
        const [from = 0, middle = 0] = api.coord([api.value(0), api.value(1)]);
        const [to = 0] = api.coord([api.value(2), api.value(1)]);
        const y = middle + offsetPx;
        const cap = (at: number) => [
          [at, y],
          [at, y - 4],
          [at, y + 4],
          [at, y],
        ];
        return {
          type: 'polyline',
          shape: { points: [...cap(from), ...cap(to)] },
          style: { stroke: colour, fill: 'none', lineWidth: 1.5 },
        };
      },
    },
  ];
}
