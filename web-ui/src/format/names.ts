const UNIT_SUFFIX = /_(us|bytes|percent|mb_s|gb_s|per_s)$/;
const ACRONYMS = new Set(['cpu', 'mpi', 'dma', 'mtu', 'rdma', 'tlb']);

/** `host_cpu` as "Host CPU". */
export function humanise(key: string): string {
  const words = key
    .split('_')
    .map((word) => (ACRONYMS.has(word) ? word.toUpperCase() : word))
    .join(' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A result's name without its unit: `breakdown_us.host_cpu` as "Breakdown: Host CPU". */
export function resultLabel(key: string): string {
  return key
    .split('.')
    .map((part) => humanise(part.replace(UNIT_SUFFIX, '')))
    .join(': ');
}

const VAGUE_KEYS = new Set(['kind', 'rate', 'latency', 'size', 'count', 'buffer', 'at', 'time', 'file']);

/** The shortest ending of a parameter's path that says what it is and tells it from the other paths. */
export function shortPath(path: string, all: readonly string[]): string {
  const parts = path.split('.');
  for (let length = 1; length < parts.length; length++) {
    const ending = parts.slice(-length).join('.');
    const vague = VAGUE_KEYS.has(ending) || /^\d/.test(ending);
    if (!vague && !all.some((other) => other !== path && `.${other}`.endsWith(`.${ending}`))) return ending;
  }
  return path;
}
