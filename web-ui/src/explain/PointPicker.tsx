import { Group, Select } from '@mantine/core';
import { useMemo } from 'react';
import type { PointAddress } from '../results/chart/frame';
import { type Dataset, nameRow, nameRun, type Row } from '../results/data/dataset';

interface Props {
  dataset: Dataset;
  row: Row;
  onSelect: (address: PointAddress) => void;
}

/** Reaches any point without a mouse. */
export function PointPicker({ dataset, row: { run, pointIndex }, onSelect }: Props) {
  const runs = useMemo(
    () =>
      dataset.rows
        .filter((row) => row.point && row.pointIndex === 0)
        .map((row) => ({ value: String(row.run.index), label: nameRun(dataset, row.run, row) })),
    [dataset],
  );
  const withinRun = dataset.dimensions.filter((dimension) => dimension.withinRun);
  const points = dataset.rows
    .filter((row) => row.run === run)
    .map((row) => ({ value: String(row.pointIndex), label: nameRow(row, withinRun) || `Point ${row.pointIndex}` }));
  return (
    <Group gap="xs" flex="0 1 30rem" justify="flex-end" wrap="nowrap">
      {runs.length > 1 && (
        <Select
          size="xs"
          flex="0 1 22rem"
          aria-label="Run to explain"
          data={runs}
          value={String(run.index)}
          onChange={(index) => onSelect({ run: Number(index), point: pointIndex })}
          allowDeselect={false}
          searchable={runs.length > 20}
          limit={200}
        />
      )}
      {points.length > 1 && (
        <Select
          size="xs"
          flex="0 0 7.5rem"
          aria-label="Point to explain"
          data={points}
          value={String(pointIndex)}
          onChange={(index) => onSelect({ run: run.index, point: Number(index) })}
          allowDeselect={false}
        />
      )}
    </Group>
  );
}
