import { useCallback } from 'react';
import { useSearchParams } from 'react-router';

/** New values for query parameters. Null removes one. */
export type SearchChange = Record<string, string | string[] | null>;

/** A view's state, which lives in the URL's query so that the URL reproduces the view. */
export function useSearch(): [URLSearchParams, (change: SearchChange) => void] {
  const [search, setSearch] = useSearchParams();
  const update = useCallback(
    (change: SearchChange) => {
      // The address bar is ahead of `search` when two changes come within one render.
      const next = new URLSearchParams(location.search);
      for (const [name, values] of Object.entries(change)) {
        next.delete(name);
        for (const value of [values ?? []].flat()) next.append(name, value);
      }
      setSearch(next, { replace: true, preventScrollReset: true });
    },
    [setSearch],
  );
  return [search, update];
}
