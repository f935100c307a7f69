import { Skeleton, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Failure } from './Failure';

interface Props<T> {
  query: { data: T | undefined; error: Error | null; refetch: () => unknown };
  children: (data: T) => ReactNode;
}

export function Loading() {
  return (
    <Stack role="status" aria-label="Loading">
      <Skeleton height={28} width="35%" />
      <Skeleton height={180} />
    </Stack>
  );
}

/** A query's loading and error states. Data that could not be refreshed stays in view, under the error. */
export function Loaded<T>({ query: { data, error, refetch }, children }: Props<T>) {
  if (data === undefined && !error) return <Loading />;
  const title = data === undefined ? 'Could not load this' : 'This may be out of date';
  return (
    <>
      <Failure title={title} error={error} onRetry={refetch} mb="md" />
      {data !== undefined && children(data)}
    </>
  );
}
