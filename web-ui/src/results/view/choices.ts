/** What the user has asked of the chart. The URL holds it, and whatever is missing is chosen for them. */
export interface Choices {
  metric?: string;
  x?: string;
  series?: string;
  panels?: string;
  chart?: string;
  scale?: string;
  /** Level ids by dimension key. An empty list asks for all of them. */
  filters: Record<string, string[]>;
}

/** As `series` or `panels`: do not group. */
export const NONE = 'none';

const FILTER_PREFIX = 'where.';
const SINGLE_CHOICES = ['metric', 'x', 'series', 'panels', 'chart', 'scale'] as const;

export function filterParameter(dimensionKey: string): string {
  return FILTER_PREFIX + dimensionKey;
}

export function isChoice(parameter: string): boolean {
  return parameter.startsWith(FILTER_PREFIX) || SINGLE_CHOICES.some((name) => name === parameter);
}

export function readChoices(search: URLSearchParams): Choices {
  const filters = [...search.keys()]
    .filter((name) => name.startsWith(FILTER_PREFIX))
    .map((name): [string, string[]] => [name.slice(FILTER_PREFIX.length), search.getAll(name).filter(Boolean)]);
  const choices: Choices = { filters: Object.fromEntries(filters) };
  for (const name of SINGLE_CHOICES) choices[name] = search.get(name) ?? undefined;
  return choices;
}
