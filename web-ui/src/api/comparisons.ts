import { keepPreviousData, useQueries, useQuery } from '@tanstack/react-query';
import { hasStatus } from './ApiError';
import { api, bodyOf } from './client';
import { byId, isActive } from './experiments';
import type { Comparison, Experiment, Measurement } from './types';

const CHOICES = 30;
const POLL_MS = 2000;

/** What one side of a comparison is drawn from. */
export type Source = Experiment | Measurement;

/** With `baseline.KEY` and `candidate.KEY`, which OpenAPI cannot name. */
export interface ComparisonQuery {
  baseline: string;
  candidate: string;
  metric?: string;
  [filter: string]: string | string[] | undefined;
}

export function isExperiment(source: Source): source is Experiment {
  return 'runs' in source;
}

async function fetchSource(id: string): Promise<Source> {
  try {
    return await bodyOf(api.GET('/api/v1/experiments/{id}', byId(id)));
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
    const headers = { Accept: 'application/json' };
    return (await bodyOf(api.GET('/api/v1/measurements/{id}', { ...byId(id), headers }))) as Measurement;
  }
}

export function useSources(ids: readonly string[]) {
  const distinct = [...new Set(ids)];
  const queries = useQueries({
    queries: distinct.map((id) => ({
      queryKey: ['source', id],
      queryFn: () => fetchSource(id),
      refetchInterval: ({ state: { data } }: { state: { data?: Source } }) =>
        data && isExperiment(data) && isActive(data) ? POLL_MS : false,
    })),
  });
  return new Map(distinct.map((id, index) => [id, queries[index]]));
}

/** The newest experiments and measurements that have this text. */
export function useSourceChoices(text: string) {
  return useQuery({
    queryKey: ['experiments', 'sources', text],
    placeholderData: keepPreviousData,
    async queryFn({ signal }) {
      const request = { params: { query: { text, limit: CHOICES } }, signal };
      const [experiments, measurements] = await Promise.all([
        bodyOf(api.GET('/api/v1/experiments', request)),
        bodyOf(api.GET('/api/v1/measurements', request)),
      ]);
      return { experiments: experiments.items, measurements: measurements.items };
    },
  });
}

export function fetchComparison(query: ComparisonQuery, signal?: AbortSignal): Promise<Comparison> {
  return bodyOf(api.GET('/api/v1/comparisons', { params: { query }, signal }));
}

/** With every page of its points, as `fabricbench compare --json` prints it. */
export async function fetchWholeComparison(query: ComparisonQuery): Promise<Omit<Comparison, 'next'>> {
  const { next: second, ...whole } = await fetchComparison(query);
  for (let cursor = second; cursor;) {
    const page = await fetchComparison({ ...query, cursor });
    whole.points = whole.points.concat(page.points);
    cursor = page.next;
  }
  return whole;
}
