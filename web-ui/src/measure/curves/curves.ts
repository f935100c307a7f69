import type { MeasurementRow } from '../../api/types';
import { countOf } from '../../format/numbers';

export type Heading = Pick<MeasurementRow, 'benchmark' | 'nodes' | 'ranks_per_node' | 'unit'>;

export interface Trace {
  name: string;
  /** Measured figures are dots, and a model's a line. */
  style: 'dots' | 'crosses' | 'line' | 'dashes';
  colour: number;
  points: (readonly [sizeBytes: number, value: number])[];
}

/** One benchmark's chart. */
export interface Sheet {
  heading: Heading;
  traces: Trace[];
}

export function measuredTrace(points: Trace['points']): Trace {
  return { name: 'Measured', style: 'dots', colour: 6, points };
}

/** Two nodes with a rank each go without saying. */
export function nameCurve({ benchmark, nodes, ranks_per_node: ranks }: Omit<Heading, 'unit'>): string {
  if ((nodes ?? 2) === 2 && (ranks ?? 1) === 1) return benchmark;
  const counts = [nodes !== null && countOf(nodes, 'node'), ranks !== null && `${countOf(ranks, 'rank')} each`];
  return `${benchmark} (${counts.filter(Boolean).join(', ')})`;
}

export function measuredSheets(rows: readonly MeasurementRow[]): Sheet[] {
  const sheets = new Map<string, Sheet>();
  for (const row of rows) {
    const key = `${nameCurve(row)} ${row.unit}`;
    const sheet = sheets.get(key) ?? { heading: row, traces: [measuredTrace([])] };
    sheet.traces[0]?.points.push([row.size_bytes, row.value]);
    sheets.set(key, sheet);
  }
  return [...sheets.values()];
}
