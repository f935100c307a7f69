import { fetchWholeComparison } from '../api/comparisons';
import type { Comparison } from '../api/types';
import { textOf } from '../format/json';
import type { Compared } from './useComparisons';

const SIDES = ['baseline', 'candidate'] as const;
const OF_SIDE = ['mean', 'min', 'max', 'count'] as const;
const OF_POINT = ['ratio', 'ratio_low', 'ratio_high', 'p_value', 'significant', 'verdict'] as const;

/** Text that a spreadsheet would take for a formula is preceded by an apostrophe, as in the gateway's CSV. */
function cell(value: unknown): string {
  if (typeof value === 'number') return String(value);
  const text = textOf(value ?? '').replace(/^(?=[\t\r\n]|\s*[=+\-@])/, "'");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The columns of `fabricbench compare --csv`, after the candidate's letter and name. */
export function csvOf(all: readonly { letter: string; comparison: Omit<Comparison, 'next'> }[]): string {
  const keys = [...new Set(all.flatMap(({ comparison }) => comparison.keys.map(({ key }) => key)))];
  const ofSides = SIDES.flatMap((side) => OF_SIDE.map((figure) => `${side}_${figure}`));
  const rows = all.flatMap(({ letter, comparison: { candidate, metric, points } }) =>
    points.map((point) => [
      letter,
      candidate.name,
      ...keys.map((key) => point.parameters[key]),
      metric,
      ...SIDES.flatMap((side) => OF_SIDE.map((figure) => point[side][figure])),
      ...OF_POINT.map((field) => point[field]),
    ]),
  );
  const header = ['candidate', 'candidate_name', ...keys, 'metric', ...ofSides, ...OF_POINT];
  return [header, ...rows].map((row) => `${row.map(cell).join(',')}\n`).join('');
}

/** Each fetches every page. */
export function exportsOf(all: readonly Compared[]) {
  const whole = () =>
    Promise.all(all.map(async ({ letter, query }) => ({ letter, comparison: await fetchWholeComparison(query) })));
  return {
    csv: async () => new Blob([csvOf(await whole())], { type: 'text/csv' }),
    json: async () =>
      new Blob([JSON.stringify((await whole()).map(({ comparison }) => comparison))], { type: 'application/json' }),
  };
}
