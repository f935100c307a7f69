import type { RunCounts } from '../api/types';
import { countOf, formatNumber } from '../format/numbers';

/** "3 of 8 runs done, 2 running, 1 failed". */
export function describeCounts({ total, succeeded, running, failed, cancelled, reused }: RunCounts): string {
  const done =
    succeeded === total ? countOf(total, 'run') : `${formatNumber(succeeded)} of ${countOf(total, 'run')} done`;
  const others = Object.entries({ running, failed, cancelled, reused })
    .filter(([, count]) => count > 0)
    .map(([word, count]) => `${formatNumber(count)} ${word}`);
  return [done, ...others].join(', ');
}
