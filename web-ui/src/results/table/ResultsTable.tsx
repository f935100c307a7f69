import { Anchor, Checkbox, Group, Pagination, Stack, Table, Text, VisuallyHidden } from '@mantine/core';
import { useMemo } from 'react';
import { countOf } from '../../format/numbers';
import { Empty } from '../../shell/Empty';
import { useSearch } from '../../shell/search';
import type { PointAddress } from '../chart/frame';
import { Filters } from '../controls/Filters';
import type { Dataset, Row } from '../data/dataset';
import type { Metric } from '../data/metrics';
import type { Choices } from '../view/choices';
import { filterRows } from '../view/view';
import { columnsOf, sortRows } from './columns';
import { SortHeader } from './SortHeader';

const PAGE_ROWS = 25;
const WRAPPING = { whiteSpace: 'normal', minWidth: '20rem' };

interface Props {
  dataset: Dataset;
  choices: Choices;
  metric: Metric | undefined;
  selected: Row | undefined;
  onExplain: (address: PointAddress) => void;
}

export function ResultsTable({ dataset, choices: { filters }, metric, selected, onExplain }: Props) {
  const [search, change] = useSearch();
  const [sort, counters] = [search.get('sort'), search.has('counters')];
  const columns = useMemo(
    () =>
      columnsOf(
        dataset,
        (each) => each === metric || each.group === 'Results' || (counters && each.group === 'Counters'),
      ),
    [dataset, metric, counters],
  );
  const rows = useMemo(
    () => sortRows(filterRows(dataset.rows, filters), columns, sort),
    [dataset, filters, columns, sort],
  );
  const pages = Math.ceil(rows.length / PAGE_ROWS);
  const page = Math.max(1, Math.min(pages, Math.floor(Number(search.get('page'))) || 1));
  return (
    <Stack gap="sm">
      <Group gap="xs" align="flex-end">
        <Filters dimensions={dataset.dimensions} filters={filters} />
        <Checkbox
          size="xs"
          label="Show the counters"
          ml="auto"
          mb={6}
          checked={counters}
          onChange={() => change({ counters: counters ? null : 'on' })}
        />
      </Group>
      <Table.ScrollContainer minWidth={0} type="native">
        <Table highlightOnHover verticalSpacing={5} aria-label="Results" style={{ whiteSpace: 'nowrap' }}>
          <Table.Thead>
            <Table.Tr>
              {columns.map((column) => (
                <SortHeader
                  key={column.key}
                  column={column}
                  sort={sort}
                  onSort={(next) => change({ sort: next, page: null })}
                />
              ))}
              <Table.Th pos="relative">
                <VisuallyHidden>Explanation</VisuallyHidden>
              </Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS).map((row) => (
              <Table.Tr
                key={`${row.run.index}/${row.pointIndex}`}
                bg={row === selected ? 'var(--mantine-primary-color-light)' : undefined}
              >
                {columns.map(({ key, numeric, text }) => (
                  <Table.Td key={key} ta={numeric ? 'right' : undefined} style={key === 'error' ? WRAPPING : undefined}>
                    {text(row)}
                  </Table.Td>
                ))}
                <Table.Td ta="right">
                  {row.point && (
                    <Anchor
                      component="button"
                      size="sm"
                      onClick={() => onExplain({ run: row.run.index, point: row.pointIndex })}
                    >
                      Explain
                    </Anchor>
                  )}
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
      {rows.length === 0 && <Empty title="No row matches the filters" />}
      <Group justify="space-between">
        <Text size="xs" c="dimmed">
          {countOf(rows.length, 'row')}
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
    </Stack>
  );
}
