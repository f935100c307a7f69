import { Group, Pagination, Text } from '@mantine/core';
import { useEffect } from 'react';
import { countOf } from '../../format/numbers';
import { useSearch } from '../../shell/search';

export const PAGE_ROWS = 25;

/** How many rows precede the page that the URL names. */
export function rowsBefore(search: URLSearchParams): number {
  const page = search.get('page') ?? '';
  return /^[1-9]\d{0,6}$/.test(page) ? (Number(page) - 1) * PAGE_ROWS : 0;
}

export function Pager({ rows }: { rows: number }) {
  const [search, change] = useSearch();
  const pages = Math.max(1, Math.ceil(rows / PAGE_ROWS));
  const page = rowsBefore(search) / PAGE_ROWS + 1;
  useEffect(() => {
    if (page > pages) change({ page: String(pages) });
  }, [page, pages, change]);
  return (
    <Group justify="space-between">
      <Text size="xs" c="dimmed">
        {countOf(rows, 'row')}
      </Text>
      <Pagination
        size="sm"
        total={pages}
        value={page}
        onChange={(next) => change({ page: String(next) })}
        getControlProps={(control) => ({ 'aria-label': `${control} page` })}
        hideWithOnePage
      />
    </Group>
  );
}
