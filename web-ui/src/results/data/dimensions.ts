import type { Point, Run } from '../../api/types';
import { textOf } from '../../format/json';
import { pathLabels } from '../../format/names';
import { formatValue, type UnitOf } from '../../format/values';

export const SIZE = 'size_bytes';
export const JOB = 'job';
export const CASE = 'case';
export const SEED = 'seed';

/** One value of a dimension. Its id is what a URL holds. */
export interface Level {
  id: string;
  label: string;
  number?: number;
}

/** Something that tells points apart: the size, the job, the case, a swept key or the seed. */
export interface Dimension {
  key: string;
  label: string;
  unit: string;
  /** Ascending if numeric, else in sweep order. */
  levels: Level[];
  numeric: boolean;
  /** Whether it tells apart the points of a single run. */
  withinRun: boolean;
}

/** The level of a run whose case leaves a key alone, or of a point that has no size. */
const UNSET = '(default)';

function valueOf(key: string, run: Run, point: Point | undefined): unknown {
  if (key === SIZE || key === JOB) return point?.[key];
  if (key === CASE) return run.case;
  return key === SEED ? run.seed : run.parameters[key];
}

/** Undefined where it is not known yet: a run's sizes and jobs arrive with its points. */
export function levelIdOf(key: string, run: Run, point: Point | undefined): string | undefined {
  if (!point && (key === SIZE || key === JOB)) return undefined;
  return textOf(valueOf(key, run, point) ?? UNSET);
}

function dimension(key: string, label: string, runs: readonly Run[], unitOf: UnitOf): Dimension {
  const levels = new Map<string, Level>();
  let withinRun = false;
  for (const run of runs) {
    const points = key === SIZE || key === JOB ? run.points : [undefined];
    for (const point of points) {
      const value = valueOf(key, run, point) ?? UNSET;
      const id = textOf(value);
      withinRun ||= id !== levelIdOf(key, run, points[0]);
      if (levels.has(id)) continue;
      const number = typeof value === 'number' ? value : undefined;
      levels.set(id, { id, label: key === SEED ? id : formatValue(value, key, unitOf), number });
    }
  }
  const ordered = [...levels.values()];
  const numeric = key !== SEED && ordered.every((level) => level.number !== undefined);
  if (numeric) ordered.sort((a, b) => (a.number ?? 0) - (b.number ?? 0));
  return { key, label, unit: unitOf(key), levels: ordered, numeric, withinRun };
}

/** The dimensions that take more than one value. The case precedes the keys that it sets. */
export function dimensionsOf(runs: readonly Run[], unitOfPath: UnitOf, experiment: unknown): Dimension[] {
  const unitOf: UnitOf = (path) => (path === SIZE ? 'bytes' : unitOfPath(path));
  const paths = [...new Set(runs.flatMap((run) => Object.keys(run.parameters)))].filter((path) => path !== SEED);
  const words = pathLabels(paths, experiment);
  const labels: [string, string][] = [
    [CASE, 'case'],
    ...paths.map((path, index): [string, string] => [path, words[index] ?? path]),
    [JOB, 'job'],
    [SIZE, 'message size'],
    [SEED, 'seed'],
  ];
  return labels.map(([key, label]) => dimension(key, label, runs, unitOf)).filter(({ levels }) => levels.length > 1);
}

/** A level as it reads away from its axis: a bare number, "true" or "all" needs its dimension's name. */
export function nameLevel(dimension: Dimension, level: Level): string {
  const speaksForItself =
    dimension.key === SIZE ||
    (level.number === undefined && !/^(true|false|all|none|auto|\(default\))$/.test(level.label));
  return speaksForItself ? level.label : `${dimension.label} = ${level.label}`;
}
