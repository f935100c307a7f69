import type { Run } from '../api/types';

export interface Cause {
  message: string;
  runs: Run[];
}

/** The distinct causes of the failed runs, the commonest first. */
export function causesOf(runs: readonly Run[]): Cause[] {
  const causes = new Map<string, Cause>();
  for (const run of runs.filter(({ state }) => state === 'failed')) {
    const message = run.error ?? 'No cause was recorded.';
    const cause = causes.get(message) ?? { message, runs: [] };
    cause.runs.push(run);
    causes.set(message, cause);
  }
  return [...causes.values()].sort((a, b) => b.runs.length - a.runs.length);
}
