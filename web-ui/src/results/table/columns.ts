import { humanise } from '../../format/names';
import { formatNumber } from '../../format/numbers';
import { withUnit } from '../../format/quantities';
import type { Dataset, Row } from '../data/dataset';
import { type Metric, metricValue } from '../data/metrics';

export interface Column {
  key: string;
  title: string;
  numeric: boolean;
  /** What it sorts by. */
  value: (row: Row) => number | string | undefined;
  text: (row: Row) => string;
}

function textColumn(key: string, value: (row: Row) => string | undefined): Column {
  return { key, title: humanise(key), numeric: false, value, text: (row) => value(row) ?? '' };
}

function metricColumn({ key, label, unit }: Metric): Column {
  const value = (row: Row) => metricValue(row.point, key);
  const text = (row: Row) => {
    const number = value(row);
    return number === undefined ? '' : formatNumber(number);
  };
  return { key, title: withUnit(label, unit), numeric: true, value, text };
}

export function columnsOf({ dimensions, metrics, rows }: Dataset, shown: (metric: Metric) => boolean): Column[] {
  return [
    { key: 'run', title: 'Run', numeric: true, value: ({ run }) => run.index, text: ({ run }) => String(run.index) },
    ...dimensions.map(({ key, label, numeric }): Column => ({
      key,
      title: label.charAt(0).toUpperCase() + label.slice(1),
      numeric,
      value: ({ at }) => at[key]?.number ?? at[key]?.label,
      text: ({ at }) => at[key]?.label ?? '',
    })),

    ...metrics.filter(shown).map(metricColumn),
    textColumn('bottleneck', ({ point }) =>
      typeof point?.bottleneck === 'string' ? humanise(point.bottleneck) : undefined,
    ),
    ...(rows.some(({ point }) => !point) ? [textColumn('state', ({ run }) => humanise(run.state))] : []),
    ...(rows.some(({ run }) => run.error) ? [textColumn('error', ({ run }) => run.error ?? undefined)] : []),
  ];
}

const collator = new Intl.Collator('en', { numeric: true });

/** `sort` is a column's key, after a minus for descending. Empty cells come last either way. */
export function sortRows(rows: readonly Row[], columns: readonly Column[], sort: string | null): readonly Row[] {
  const column = columns.find(({ key }) => sort === key || sort === `-${key}`);
  if (!column) return rows;
  const direction = sort === column.key ? 1 : -1;
  return rows.toSorted((first, second) => {
    const [a, b] = [column.value(first), column.value(second)];
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    return direction * (typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(`${a}`, `${b}`));
  });
}
