import { type InfiniteData, useInfiniteQuery } from '@tanstack/react-query';
import { useEffect, useMemo, useRef, useState } from 'react';
import { api, bodyOf } from './client';
import { byId } from './experiments';
import type { Experiment, Results } from './types';

const PAGE_RUNS = 500;
const REFRESH_MS = 700;
/** Past this many points the page asks before it fills the browser's memory. */
const POINT_BUDGET = 40_000;

async function fetchPage(id: string, cursor: string | undefined, signal?: AbortSignal) {
  const params = { path: { id }, query: { cursor, limit: PAGE_RUNS } };
  const headers = { Accept: 'application/json' };
  return (await bodyOf(api.GET('/api/v1/experiments/{id}/results', { params, headers, signal }))) as Results;
}

/** An experiment's runs, which arrive a page at a time and fill in as they finish. */
export function useRuns(experiment: Experiment) {
  const query = useInfiniteQuery({
    queryKey: ['results', experiment.id],
    initialPageParam: undefined as string | undefined,
    queryFn({ client, queryKey, pageParam, signal }) {
      const known = client.getQueryData<InfiniteData<Results>>(queryKey);
      const page = known?.pages[known.pageParams.indexOf(pageParam)];
      // A run that has succeeded never changes, so a refresh fetches only the pages that still can.
      return page?.runs.every(({ state }) => state === 'succeeded')
        ? page
        : fetchPage(experiment.id, pageParam, signal);
    },
    getNextPageParam: (page) => page.next,
    structuralSharing: false,
    refetchOnWindowFocus: false,
    gcTime: 60_000,
  });
  const { data, isFetching, isError, hasNextPage, fetchNextPage, refetch } = query;
  const runs = useMemo(() => data?.pages.flatMap((page) => page.runs) ?? [], [data]);
  const [unlimited, setUnlimited] = useState(false);
  const paused = hasNextPage && !unlimited && runs.reduce((sum, run) => sum + run.points.length, 0) > POINT_BUDGET;
  const loadingMore = hasNextPage && !paused && !isError;

  const progress = JSON.stringify(experiment.runs);
  const fetchedProgress = useRef(progress);
  const fetchedAt = useRef(0);
  useEffect(() => {
    if (isFetching) return;
    if (loadingMore) return void fetchNextPage();
    if (fetchedProgress.current === progress) return;
    const timer = setTimeout(
      () => {
        fetchedProgress.current = progress;
        fetchedAt.current = Date.now();
        void refetch();
      },
      // A delay far below zero would wrap round to weeks.
      Math.max(0, fetchedAt.current + REFRESH_MS - Date.now()),
    );
    return () => clearTimeout(timer);
  }, [isFetching, loadingMore, progress, runs, fetchNextPage, refetch]);

  return { query, runs, loadingMore, loadRest: paused ? () => setUnlimited(true) : undefined };
}

export function fetchCsv(id: string): Promise<Blob> {
  return bodyOf(
    api.GET('/api/v1/experiments/{id}/results', { ...byId(id), headers: { Accept: 'text/csv' }, parseAs: 'blob' }),
  );
}

/** The whole results document, as `fabricbench results --json` prints it. */
export async function fetchJson(id: string): Promise<Blob> {
  let page = await fetchPage(id, undefined);
  const runs = [...page.runs];
  while (page.next) {
    page = await fetchPage(id, page.next);
    runs.push(...page.runs);
  }
  return new Blob([JSON.stringify({ name: page.name, state: page.state, runs })], { type: 'application/json' });
}
