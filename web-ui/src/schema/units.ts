import type { Mapping } from '../format/json';
import type { UnitOf } from '../format/values';
import { fieldAt } from './field';

/** The experiment matters because a unit can depend on a kind: a fault's `rate` is a probability or Gb/s. */
export function unitsFor(schema: Mapping, experiment: unknown): UnitOf {
  const known = new Map<string, string>();
  return (path) => {
    // The unit of a list's items is declared on the list.
    const steps = path.replace(/\.\d+$/, '').split('.');
    const unit =
      known.get(path) ?? (fieldAt(schema, experiment, steps) ?? fieldAt(schema, undefined, steps))?.unit ?? '';
    known.set(path, unit);
    return unit;
  };
}
