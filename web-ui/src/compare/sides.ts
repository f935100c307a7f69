import { type Filters, readFilters } from '../results/view/choices';
import { type SearchChange, useSearch } from '../shell/search';

/** An experiment or a measurement, narrowed. In a list of sides the first is the baseline. */
export interface Side {
  id: string;
  filters: Filters;
}

export const MOST_SIDES = 8;

/** As the API names them, and then `candidate2` and so on. */
const ROLES = Array.from({ length: MOST_SIDES }, (_, index) =>
  index === 0 ? 'baseline' : `candidate${index > 1 ? index : ''}`,
);

export function letterOf(index: number): string {
  return String.fromCharCode('A'.charCodeAt(0) + index);
}

export function parametersOf({ id, filters }: Side, role: string): Record<string, string[]> {
  const narrowing = Object.entries(filters).filter(([, values]) => values.length > 0);
  return Object.fromEntries([
    [role, [id]] as const,
    ...narrowing.map(([key, values]) => [`${role}.${key}`, values]),
  ]) as Record<string, string[]>;
}

function queryOf(sides: readonly Side[]): Record<string, string[]> {
  return Object.fromEntries(
    ROLES.flatMap((role, index) => (sides[index] ? Object.entries(parametersOf(sides[index], role)) : [])),
  );
}

export function comparePath(sides: readonly Side[]): string {
  const pairs = Object.entries(queryOf(sides)).flatMap(([name, values]) => values.map((value) => [name, value]));
  return `/compare?${new URLSearchParams(pairs)}`;
}

export function readSides(search: URLSearchParams): Side[] {
  return ROLES.flatMap((role) =>
    search
      .getAll(role)
      .filter(Boolean)
      .map((id) => ({ id, filters: readFilters(search, `${role}.`) })),
  ).slice(0, MOST_SIDES);
}

export function useSides(): [Side[], (sides: Side[]) => void] {
  const [search, change] = useSearch();
  const old = [...search.keys()].filter((name) => ROLES.includes(name.split('.')[0] ?? ''));
  const cleared: SearchChange = Object.fromEntries(old.map((name) => [name, null]));
  return [readSides(search), (sides) => change({ ...cleared, ...queryOf(sides), page: null })];
}
