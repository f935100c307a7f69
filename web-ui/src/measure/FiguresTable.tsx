import { Table } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  label: string;
  head: string[];
  body: ReactNode[][];
  /** Whether a narrow window may go without the last column. */
  lastIsOptional?: boolean;
}

/** A table whose first column names a thing, and whose others hold its figures. */
export function FiguresTable({ label, head, body, lastIsOptional }: Props) {
  return (
    <Table.ScrollContainer minWidth={0} type="native" maw="56rem">
      <Table
        className="figures-table"
        data-last-optional={lastIsOptional}
        aria-label={label}
        data={{ head, body }}
        verticalSpacing={4}
        horizontalSpacing={6}
        borderColor="var(--track)"
      />
    </Table.ScrollContainer>
  );
}
