import type { Point } from '../api/types';
import { numbersIn } from '../format/json';
import { humanise } from '../format/names';
import { countOf, formatNumber, formatPercent } from '../format/numbers';

const RESOURCES: Record<string, string> = {
  host_cpu: 'The host CPU',
  memory: 'Memory bandwidth',
  registration: 'Memory registration',
  bus: 'The bus between host and adapter',
  adapter: 'The adapter',
  gpu: "The thread block of one of NCCL's channels",
  nvlink: "A GPU's NVLink",
  pipeline: "The pipeline's bubble",
  link: "A host's link",
  fabric: 'A link between switches',
};

/** The emulator names a resource that is less busy than this only if flow control or ECN marks slowed the senders. */
const LIMITING_PERCENT = 60;

function largest(mapping: unknown): [string, number] | undefined {
  return numbersIn(mapping).sort(([, a], [, b]) => b - a)[0];
}

/** The share of a point's breakdown that is computing. It is NaN without a breakdown. */
function computingPercent(point: Point): number {
  const parts = numbersIn(point.breakdown_us);
  return (100 * (new Map(parts).get('compute') ?? 0)) / parts.reduce((sum, [, time]) => sum + time, 0);
}

/** What limits a point, in a sentence, with the figures that show it. */
export function bottleneckSentence(point: Point): string {
  const { bottleneck, utilisation_percent: utilisation, packets_dropped: dropped, packets_resent: resent } = point;
  if (typeof bottleneck !== 'string') return '';
  if (bottleneck === 'latency') {
    const [name, percent = 0] = largest(utilisation) ?? [];
    const busiest =
      name && `: even the busiest resource (${humanise(name)}) is in use only ${formatPercent(percent)} of the time`;
    return `Latency is the limit, not capacity${busiest ?? ''}.`;
  }
  if (bottleneck === 'compute') {
    return `The GPUs are the limit: they compute for ${formatPercent(computingPercent(point))} of the time, and wait for the rest.`;
  }
  if (bottleneck === 'recovery') {
    const counted = typeof dropped === 'number' && typeof resent === 'number';
    const counts = counted ? `: ${countOf(dropped, 'packet')} dropped and ${formatNumber(resent)} sent again` : '';
    return `Recovery from lost or refused packets is the bottleneck${counts}.`;
  }
  const busy = new Map(numbersIn(utilisation)).get(bottleneck);
  const resource = RESOURCES[bottleneck] ?? humanise(bottleneck);
  const computing = computingPercent(point);
  // Utilisation counts the time spent computing, but a program's bottleneck is judged without that time.
  if (computing > 0 && busy !== undefined && busy < LIMITING_PERCENT) {
    return `${bottleneck === 'fabric' ? 'The fabric between the switches' : resource} limits the communication. Computing takes ${formatPercent(computing)} of the time.`;
  }
  if (bottleneck === 'fabric' && busy !== undefined && busy < LIMITING_PERCENT) {
    return 'Congestion is the bottleneck: queues in the switches held the senders back, although no link was always busy.';
  }
  const share = busy === undefined ? '' : `: it is busy ${formatPercent(busy)} of the time`;
  return `${resource} is the bottleneck${share}.`;
}
