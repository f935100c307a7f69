import type { ComparedSide, Comparison } from '../api/types';
import { type Mapping, textOf } from '../format/json';
import { unitSymbol } from '../format/quantities';
import type { UnitOf } from '../format/values';
import { type Dimension, dimensionsOf, levelOf, nameLevel } from '../results/data/dimensions';
import type { Compared } from './useComparisons';

/** Words for the keys that some comparisons' points have. */
export interface Naming {
  /** Without levels. */
  dimensions: Dimension[];
  unitOf: UnitOf;
  /** "ecmp, rails = 2": the values of those keys that pass, and that the parameters have. */
  name: (parameters: Mapping, wanted?: (key: string) => boolean) => string;
  /** "B: name, rails = 2". The name is left out where all sides have the same, and something else tells them apart. */
  nameSide: (letter: string, side: ComparedSide, own?: string) => string;
}

/** A level's id is its JSON, unless it is text. */
function valueOf(id: string): unknown {
  try {
    const value: unknown = JSON.parse(id);
    return textOf(value) === id ? value : id;
  } catch {
    return id;
  }
}

/** `experiment` is the baseline's file, which names the faults and jobs that paths only number. */
export function namingOf(all: readonly Compared[], unitOfPath: UnitOf, experiment: unknown): Naming {
  const comparisons: Comparison[] = all.map(({ comparison }) => comparison);
  const keys = comparisons.flatMap((comparison) => comparison.keys);
  const sides = comparisons.flatMap(({ baseline, candidate }) => [baseline, candidate]);
  const unitOf: UnitOf = (path) => {
    const declared = keys.find(({ key }) => key === path);
    return declared ? unitSymbol(declared.unit) : unitOfPath(path);
  };
  const ofPoints = [...new Set(keys.map(({ key }) => key))];
  const known = [...new Set([...ofPoints, ...sides.flatMap(({ filters }) => Object.keys(filters))])];
  const facets = known.map((key) => ({ key, numeric: false, within_run: false, levels: [] }));
  const dimensions = dimensionsOf(facets, unitOf, experiment);
  const name: Naming['name'] = (parameters, wanted = () => true) =>
    dimensions
      .filter(({ key }) => key in parameters && wanted(key))
      .map((dimension) => nameLevel(dimension, levelOf(dimension.key, parameters[dimension.key], unitOf)))
      .join(', ');
  const alike = new Set(sides.map((side) => side.name)).size === 1;
  return {
    dimensions: dimensions.slice(0, ofPoints.length),
    unitOf,
    name,
    nameSide(letter, side, own = '') {
      const single = Object.entries(side.filters).filter(([, ids]) => ids.length === 1);
      const details = [name(Object.fromEntries(single.map(([key, [id = '']]) => [key, valueOf(id)]))), own].filter(
        Boolean,
      );
      return `${letter}: ${[...(alike && details.length > 0 ? [] : [side.name]), ...details].join(', ')}`;
    },
  };
}
