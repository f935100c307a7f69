import { useForceUpdate, useInterval } from '@mantine/hooks';
import { formatAge, formatMoment } from '../format/time';

export function Age({ instant }: { instant: string }) {
  useInterval(useForceUpdate(), 30_000, { autoInvoke: true });
  return (
    <time dateTime={instant} title={formatMoment(instant)}>
      {formatAge(instant, Date.now())}
    </time>
  );
}
