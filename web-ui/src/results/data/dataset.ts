import type { MetricDescription, Point, Run } from '../../api/types';
import type { UnitOf } from '../../format/values';
import { type Dimension, dimensionsOf, type Level, levelIdOf, nameLevel } from './dimensions';
import { type Metric, metricsOf } from './metrics';

/** A point, or a run that has none, so that the chart keeps its shape while runs finish and failures stay in sight. */
export interface Row {
  run: Run;
  pointIndex: number;
  point: Point | undefined;
  /** The level in each dimension, by the dimension's key. */
  at: Record<string, Level | undefined>;
}

export interface Dataset {
  rows: Row[];
  dimensions: Dimension[];
  /** The fewest dimensions that tell the runs apart. */
  runDimensions: Dimension[];
  metrics: Metric[];
}

export function datasetOf(
  runs: readonly Run[],
  descriptions: readonly MetricDescription[],
  unitOf: UnitOf,
  experiment?: unknown,
): Dataset {
  const dimensions = dimensionsOf(runs, unitOf, experiment);
  const lookups = dimensions.map(({ key, levels }) => ({ key, byId: new Map(levels.map((each) => [each.id, each])) }));
  const rowOf = (run: Run, point: Point | undefined, pointIndex: number): Row => {
    const at: Row['at'] = {};
    for (const { key, byId } of lookups) {
      const id = levelIdOf(key, run, point);
      at[key] = id === undefined ? undefined : byId.get(id);
    }
    return { run, point, pointIndex, at };
  };
  const rows = runs.flatMap((run) =>
    run.points.length ? run.points.map((point, index) => rowOf(run, point, index)) : [rowOf(run, undefined, 0)],
  );
  return {
    rows,
    dimensions,
    runDimensions: independent(
      dimensions.filter(({ withinRun }) => !withinRun),
      rows,
    ),
    metrics: metricsOf(
      runs.flatMap((run) => run.points),
      descriptions,
    ),
  };
}

/** Equal for rows that have the same levels in these dimensions. */
export function placeOf(row: Row, dimensions: readonly Dimension[]): string {
  return dimensions.map(({ key }) => row.at[key]?.id).join('\0');
}

/** "ecmp, rails = 2". */
export function nameRow(row: Row, dimensions: readonly Dimension[]): string {
  return dimensions
    .flatMap((dimension) => {
      const level = row.at[dimension.key];
      return level ? [nameLevel(dimension, level)] : [];
    })
    .join(', ');
}

/** "Run 3: ecmp, rails = 2". */
export function nameRun(
  { rows, runDimensions }: Dataset,
  run: Run,
  row = rows.find((each) => each.run === run),
): string {
  return [`Run ${run.index}`, row && nameRow(row, runDimensions)].filter(Boolean).join(': ');
}

export function groupRows(rows: readonly Row[], dimensions: readonly Dimension[]): Map<string, Row[]> {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const place = placeOf(row, dimensions);
    const group = groups.get(place);
    if (group) group.push(row);
    else groups.set(place, [row]);
  }
  return groups;
}

/** Whether a dimension tells apart rows that the given ones do not. A key that only cases set does not. */
export function splits(dimension: Dimension, rows: readonly Row[], given: readonly Dimension[]): boolean {
  const seen = new Map<string, Level>();
  for (const row of rows) {
    const level = row.at[dimension.key];
    if (!level || given.some(({ key }) => !row.at[key])) continue;
    const place = placeOf(row, given);
    if ((seen.get(place) ?? level) !== level) return true;
    seen.set(place, level);
  }
  return false;
}

/** Those of the candidates, in order, that each tell apart more rows than the given ones and those before. */
export function independent(
  candidates: readonly Dimension[],
  rows: readonly Row[],
  given: readonly Dimension[] = [],
): Dimension[] {
  const found: Dimension[] = [];
  for (const candidate of candidates) {
    if (splits(candidate, rows, [...given, ...found])) found.push(candidate);
  }
  return found;
}
