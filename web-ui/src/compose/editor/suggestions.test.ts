import { expect, test } from 'vitest';
import { SCHEMA } from '../../schema/schema.fixture';
import { helpAt, suggestionsAt } from './suggestions';

/** The bar marks the cursor. */
function suggested(marked: string) {
  const to = marked.indexOf('|');
  const from = marked.slice(0, to).search(/[\w.]*$/);
  return suggestionsAt(SCHEMA, marked.replace('|', ''), from, to).map(({ label }) => label);
}

test.each([
  ['|', ['system', 'workload', 'faults', 'verify', 'sweep', 'cases']],
  ['workload:\n  kind: osu_bw\n  wi|\n  nodes: 2\nverify: true', ['sizes', 'window']],
  ['workload:\n  |\n  kind: osu_latency', ['sizes', 'nodes']],
  ['workload: {kind: osu_latency, |}', ['sizes', 'nodes']],
  ['workload:\n  kind: |', ['osu_latency', 'osu_bw', 'jobs']],
  ['system: {profile: i|}', ['ideal']],
  ['faults:\n  - kind: loss\n    |', ['rate']],
  ['faults:\n  - {kind: |}', ['loss', 'link_degraded']],
  ['sweep:\n  system.fabric.routing: [static, e|]', ['static', 'ecmp']],
  ['sweep:\n  system.fabric.routing:\n    - |', ['static', 'ecmp']],
  ['cases:\n  - name: a\n    set: {verify: |}', ['true', 'false']],
  ['verify: true # a comment wi|', []],
  ['unknown:\n  |', []],
])('%j offers %j', (marked, labels) => {
  expect(suggested(marked)).toEqual(labels);
});

test('a sweep is offered dotted paths', () => {
  expect(suggested('workload: {kind: osu_bw}\nsweep:\n  system.fa|')).toEqual(
    expect.arrayContaining(['system.fabric.routing', 'workload.window']),
  );
});

test.each([
  ['sizes', 'Message sizes. Default: 1, 1KiB.'],
  ['kind', 'Which one.'],
  ['osu_bw', 'What osu_bw does.'],
  ['system.fabric', 'How packets find their way.'],
])('pointing at %s explains it', (word, help) => {
  const text = 'workload: {kind: osu_bw, sizes: 8}\nsweep:\n  system.fabric.routing: [ecmp]';
  expect(helpAt(SCHEMA, text, text.indexOf(word) + 1)?.help).toBe(help);
});
