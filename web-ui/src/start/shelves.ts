import type { Example } from '../api/types';

/** The examples that answer one kind of question. */
export interface Shelf {
  title: string;
  note: string;
  examples: Example[];
}

const TOPICS = {
  basics: { title: 'Two nodes', note: 'Latency and bandwidth, and what a slot or a threshold does to them.' },
  cluster: { title: 'Fabrics for MPI', note: 'Topologies, routing and collectives, and which design to buy.' },
  gpu: { title: 'GPUs and training', note: 'NCCL on NVLink and rails, and what a fabric costs a training step.' },
  transports: { title: 'Transports and congestion', note: 'Offered load, tails, loss and traffic classes.' },
  papers: {
    title: 'From the papers',
    note: 'Studies of IBM HPS, QsNetII and early InfiniBand. Where a figure was published, it is marked on the curve.',
  },
};

function topicOf({ tags }: Example) {
  if (tags.includes('papers')) return TOPICS.papers;
  if (tags.includes('gpu')) return TOPICS.gpu;
  if (tags.includes('traffic') || tags.includes('transports')) return TOPICS.transports;
  return tags.includes('point-to-point') ? TOPICS.basics : TOPICS.cluster;
}

/** Puts each example on one shelf, by its tags. */
export function shelve(examples: readonly Example[]): Shelf[] {
  return Object.values(TOPICS)
    .map((topic) => ({ ...topic, examples: examples.filter((example) => topicOf(example) === topic) }))
    .filter((shelf) => shelf.examples.length > 0);
}
