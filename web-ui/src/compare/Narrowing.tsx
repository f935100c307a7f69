import { isExperiment, type Source } from '../api/comparisons';
import { useFacets } from '../api/results';
import type { Experiment, Measurement } from '../api/types';
import { useDataset } from '../experiment/useDataset';
import { Filters, type FiltersProps } from '../results/controls/Filters';
import { type Dimension, levelOf, SIZE } from '../results/data/dimensions';

type Props = Omit<FiltersProps, 'dimensions'>;

const MEASURED = [
  ['workload.kind', 'benchmark', 'benchmark'],
  ['workload.nodes', 'nodes', 'nodes'],
  ['workload.ranks_per_node', 'ranks per node', 'ranks_per_node'],
  [SIZE, 'message size', 'size_bytes'],
] as const;

function dimensionOf(key: string, label: string, values: readonly unknown[]): Dimension {
  const levels = [...new Set(values)].map((value) => levelOf(key, value, () => ''));
  return { key, label, unit: '', levels, numeric: false, withinRun: false };
}

/** The dimensions that vary, and any other key that a link has narrowed, so that no filter is out of sight. */
function Choices({ dimensions, ...props }: FiltersProps) {
  const varying = dimensions.filter(({ levels }) => levels.length > 1);
  const others = Object.entries(props.filters)
    .filter(([key]) => !varying.some((each) => each.key === key))
    .map(([key, ids]) => dimensionOf(key, key, ids));
  return <Filters dimensions={[...varying, ...others]} {...props} />;
}

function OfExperiment({ experiment: { id, runs, file }, ...props }: Props & { experiment: Experiment }) {
  const dataset = useDataset(useFacets(id, runs.succeeded > 0).data, file);
  const indexes = Array.from({ length: runs.total }, (_, index) => String(index));
  return dataset && <Choices dimensions={[...dataset.dimensions, dimensionOf('run', 'run', indexes)]} {...props} />;
}

function OfMeasurement({ measurement: { rows }, ...props }: Props & { measurement: Measurement }) {
  const dimensions = MEASURED.map(([key, label, field]) =>
    dimensionOf(
      key,
      label,
      rows.flatMap((row) => row[field] ?? []),
    ),
  );
  return <Choices dimensions={dimensions} {...props} />;
}

export function Narrowing({ source, ...props }: Props & { source: Source }) {
  return isExperiment(source) ? (
    <OfExperiment experiment={source} {...props} />
  ) : (
    <OfMeasurement measurement={source} {...props} />
  );
}
