import type { Point } from '../api/types';
import { numbersIn } from '../format/json';
import { humanise } from '../format/names';
import { formatPercent } from '../format/numbers';
import { formatQuantity } from '../format/quantities';
import { Meters } from './Meters';
import { Part } from './Part';

export function Breakdown({ point }: { point: Point }) {
  const parts = numbersIn(point.breakdown_us).filter(([, time]) => time > 0);
  const total = parts.reduce((sum, [, time]) => sum + time, 0);
  if (parts.length === 0) return null;
  const readings = parts.map(([name, time]) => ({
    label: humanise(name),
    percent: (100 * time) / total,
    figures: [formatQuantity(time, 'µs'), formatPercent((100 * time) / total)],
  }));
  return (
    <Part title="Where the time went" note={`The parts add up to ${formatQuantity(total, 'µs')}.`}>
      <Meters readings={readings} />
    </Part>
  );
}

/** A mapping of names to percentages, with the `hot` one marked. */
export function Utilisation({ of, hot, ...part }: { title: string; note: string; of: unknown; hot?: unknown }) {
  const readings = numbersIn(of).map(([name, percent]) => ({
    label: humanise(name),
    percent,
    figures: [formatPercent(percent)],
    hot: name === hot,
  }));
  return (
    readings.length > 0 && (
      <Part {...part}>
        <Meters readings={readings} />
      </Part>
    )
  );
}
