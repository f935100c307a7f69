import { SERIES_COLOUR_COUNT } from '../../chart/palette';
import { type Dataset, independent, type Row } from '../data/dataset';
import { type Dimension, JOB, SEED, SIZE } from '../data/dimensions';
import { type Metric, metricValue } from '../data/metrics';
import { type Choices, NONE } from './choices';

export const CHART_KINDS = ['lines', 'bars', 'heatmap'] as const;
export type ChartKind = (typeof CHART_KINDS)[number];

/** The user's choices, completed. Every dimension but the seed is drawn or filtered: only repeats are averaged. */
export interface View {
  metric: Metric;
  chart: ChartKind;
  logarithmic: boolean;
  /** Missing when there is a single point, and so nothing to chart. */
  x?: Dimension;
  series?: Dimension;
  panels?: Dimension;
  /** What tells one line from another: `series`, and whatever else the filters leave several values of. */
  lines: Dimension[];
  /** The user's filters, and one value of each dimension that found no place in the chart. */
  filters: Choices['filters'];
  rows: Row[];
}

/** From this ratio of largest to smallest, a linear axis flattens most of a curve. */
const WIDE_RANGE = 20;

export function filterRows(rows: readonly Row[], filters: Choices['filters']): Row[] {
  const active = Object.entries(filters).filter(([, ids]) => ids.length > 0);
  return rows.filter((row) =>
    active.every(([key, ids]) => {
      const level = row.at[key];
      return !level || ids.includes(level.id);
    }),
  );
}

function defaultAxis(dimensions: readonly Dimension[], rows: readonly Row[]): Dimension | undefined {
  const sizes = dimensions.find(({ key, withinRun }) => key === SIZE && withinRun);
  const varying = independent(sizes ? [sizes, ...dimensions] : dimensions, rows);
  const candidates = varying.filter(({ key }) => key !== SEED);
  const longest = (list: Dimension[]) => list.toSorted((a, b) => b.levels.length - a.levels.length)[0];
  return (
    candidates.find((each) => each === sizes) ??
    longest(candidates.filter(({ numeric, levels }) => numeric && levels.length > 2)) ??
    candidates.find(({ key }) => key === JOB) ??
    longest(candidates) ??
    varying[0] ??
    dimensions[0]
  );
}

function defaultChart(x: Dimension | undefined, series: Dimension | undefined, rows: readonly Row[]): ChartKind {
  if (series && new Set(rows.map((row) => row.at[series.key])).size > SERIES_COLOUR_COUNT) return 'heatmap';
  return x?.numeric && x.levels.length > 2 ? 'lines' : 'bars';
}

function spansWidely(rows: readonly Row[], metric: Metric): boolean {
  const values = rows.flatMap((row) => metricValue(row.point, metric.key) ?? []);
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  return least > 0 && values.some((value) => value >= least * WIDE_RANGE);
}

/** Undefined until some run has a point. Choices that name nothing in the data are ignored. */
export function viewOf({ dimensions, metrics, rows: allRows }: Dataset, choices: Choices): View | undefined {
  const filters = { ...choices.filters };
  let rows = filterRows(allRows, filters);
  const metric =
    metrics.find(({ key }) => key === choices.metric) ??
    metrics.find(({ key }) => rows.some((row) => metricValue(row.point, key) !== undefined)) ??
    metrics[0];
  if (!metric) return undefined;
  rows = rows.filter((row) => !row.point || metricValue(row.point, metric.key) !== undefined);

  const named = (key: string | undefined, ...taken: (Dimension | undefined)[]) =>
    dimensions.find((each) => each.key === key && !taken.includes(each));
  const x = named(choices.x) ?? defaultAxis(dimensions, rows);
  let series = named(choices.series, x);
  let panels = named(choices.panels, x, series);

  // Runs whose sizes differ are still different lines, so an axis inside a run tells no runs apart.
  const drawn = () => [x?.withinRun ? undefined : x, series, panels].filter((each) => each !== undefined);
  const leftOver = () =>
    independent(
      dimensions.filter((each) => each !== x && each.key !== SEED),
      rows,
      drawn(),
    );
  if (!series && choices.series !== NONE) series = leftOver()[0];
  if (!panels && choices.panels !== NONE) panels = leftOver()[0];

  for (const { key } of leftOver()) {
    const first = rows.find((row) => row.point && row.at[key])?.at[key];
    if (key in filters || !first) continue;
    filters[key] = [first.id];
    rows = filterRows(rows, filters);
  }

  const lines = [...(series ? [series] : []), ...leftOver()];
  const asked = CHART_KINDS.find((kind) => kind === choices.chart && (kind !== 'heatmap' || lines.length > 0));
  const chart = asked ?? defaultChart(x, series, rows);
  const wantsLog = choices.scale ? choices.scale === 'log' : metric.unit === 'µs' && spansWidely(rows, metric);
  return { metric, chart, logarithmic: wantsLog && chart !== 'bars', x, series, panels, lines, filters, rows };
}
