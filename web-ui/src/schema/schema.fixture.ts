import type { Mapping } from '../format/json';

const mapping = (properties: Mapping) => ({ type: ['object', 'null'], properties });
const names = (...list: string[]) => ({ anyOf: [{ enum: list }, { type: 'string', pattern: '^(spellings)$' }] });

function kinds(common: Mapping, own: Record<string, Mapping>) {
  return {
    ...mapping({
      kind: { description: 'Which one.', ...names(...Object.keys(own)) },
      ...common,
      ...Object.fromEntries(Object.values(own).flatMap(Object.entries)),
    }),
    allOf: Object.entries(own).map(([name, properties]) => ({
      if: { properties: { kind: { const: name } } },
      then: { description: `What ${name} does.`, properties },
    })),
  };
}

const sizes = {
  description: 'Message sizes.',
  'x-unit': 'bytes',
  default: ['1', '1KiB'],
  anyOf: [{ type: 'string' }, { type: 'array', items: { type: 'string' } }],
};

/** A small schema, built the way that the gateway's is. */
export const SCHEMA = {
  ...mapping({
    $schema: { type: 'string' },
    system: mapping({
      profile: { type: ['string', 'number'], examples: ['ideal'] },
      fabric: mapping({
        routing: { description: 'How packets find their way.', ...names('static', 'ecmp') },
        routes: { anyOf: [names('all'), { type: 'integer' }] },
      }),
    }),
    workload: { $ref: '#/$defs/workload' },
    faults: { type: 'array', items: { $ref: '#/$defs/fault' } },
    verify: { type: 'boolean' },
    sweep: { type: 'object' },
    cases: { type: 'array', items: mapping({ name: { type: 'string' }, set: { type: 'object' } }) },
  }),
  $defs: {
    workload: kinds(
      { nodes: { type: 'integer' } },
      {
        osu_latency: { sizes },
        osu_bw: { sizes, window: { type: 'integer' } },
        jobs: { jobs: { type: 'array', items: mapping({ workload: { $ref: '#/$defs/workload' } }) } },
      },
    ),
    fault: kinds(
      {},
      { loss: { rate: { type: 'number' } }, link_degraded: { rate: { type: 'string', 'x-unit': 'Gb/s' } } },
    ),
  },
};
