import { useQueries, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { type ComparisonQuery, fetchComparison } from '../api/comparisons';
import type { Comparison } from '../api/types';
import { letterOf, parametersOf, type Side } from './sides';

/** One candidate against the baseline. */
export interface Compared {
  letter: string;
  query: ComparisonQuery;
  comparison: Comparison;
}

function queryOf(baseline: Side, candidate: Side, metric: string | undefined): ComparisonQuery {
  const filters = { ...parametersOf(baseline, 'baseline'), ...parametersOf(candidate, 'candidate') };
  return { ...filters, baseline: baseline.id, candidate: candidate.id, metric };
}

/**
 * Unless the user has chosen a metric, the first candidate settles it for the others. `progress` is whatever changes
 * as the sides' runs finish.
 */
export function useComparisons(
  baseline: Side,
  candidates: [Side, ...Side[]],
  metric: string | undefined,
  progress: string,
) {
  const optionsOf = (query: ComparisonQuery, index: number) => ({
    queryKey: ['comparison', index, query, progress],
    queryFn: async ({ signal }: { signal: AbortSignal }): Promise<Compared> => ({
      letter: letterOf(index + 1),
      query,
      comparison: await fetchComparison(query, signal),
    }),
    refetchOnWindowFocus: false,
    gcTime: 60_000,
  });
  const first = useQuery(optionsOf(queryOf(baseline, candidates[0], metric), 0));
  const settled = metric ?? (first.data?.comparison.points.length ? first.data.comparison.metric : undefined);
  const others = useQueries({
    queries: candidates.slice(1).map((candidate, index) => ({
      ...optionsOf(queryOf(baseline, candidate, settled), index + 1),
      enabled: metric !== undefined || !first.isPending,
    })),
  });
  const queries = [first, ...others];
  const pending = queries.some(({ isPending }) => isPending);
  const answers = queries.flatMap(({ data }) => data ?? []);

  // The last answers stay in view until all the next ones are here.
  const [shown, setShown] = useState<Compared[]>();
  if (!pending && (shown?.length !== answers.length || answers.some((each, index) => each !== shown[index]))) {
    setShown(answers);
  }
  const failures = queries.flatMap(({ error, refetch }, index) =>
    error ? [{ letter: letterOf(index + 1), error, refetch }] : [],
  );
  return { shown, pending, failures };
}
