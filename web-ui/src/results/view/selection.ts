import type { Dataset, Row } from '../data/dataset';
import type { View } from './view';

/**
 * The point to explain: the one that the URL names, or else the one that people ask about first, which is the smallest
 * message of a latency curve and the largest of any other.
 */
export function selectedRow(dataset: Dataset, view: View, search: URLSearchParams): Row | undefined {
  const withPoints = (rows: readonly Row[], run: string | null) =>
    rows.filter((row) => row.point && String(row.run.index) === run);
  const firstRun = view.rows.find((row) => row.point)?.run.index;
  const named = withPoints(dataset.rows, search.get('run'));
  const rows = named.length > 0 ? named : withPoints(view.rows, String(firstRun));
  return (
    rows.find((row) => String(row.pointIndex) === search.get('point')) ??
    rows.at(view.metric.key === 'latency_us' ? 0 : -1)
  );
}
