import { expect, test } from 'vitest';
import { changeKind } from '../compose/form/kinds';
import { editText } from '../compose/form/edits';
import { fieldAt } from './field';
import { settablePaths } from './paths';
import { SCHEMA } from './schema.fixture';
import { unitsFor } from './units';

test('a kind, however it is spelled, decides the keys', () => {
  const keys = (kind: string) => fieldAt(SCHEMA, { workload: { kind } }, ['workload'])?.keys;
  expect(keys('OSU-BW')).toEqual(['kind', 'sizes', 'window', 'nodes']);
  expect(keys('osu_latency')).toEqual(['kind', 'sizes', 'nodes']);
});

test.each([
  ['system.fabric.routing', true],
  ['workload.kind', true],
  ['verify', true],
  ['system.fabric.routes', false],
  ['system.profile', false],
])('%s allows only its choices: %s', (path, closed) => {
  expect(fieldAt(SCHEMA, {}, path.split('.'))?.closed).toBe(closed);
});

test("a fault's unit follows its kind, and a list's items have the list's", () => {
  const unitOf = unitsFor(SCHEMA, { faults: [{ kind: 'loss' }, { kind: 'link_degraded' }] });
  expect(['faults.0.rate', 'faults.1.rate', 'workload.sizes.2', 'no.such.key'].map(unitOf)).toEqual([
    '',
    'Gb/s',
    'bytes',
    '',
  ]);
});

test('paths reach into the lists that the experiment has, and end although jobs nest', () => {
  const paths = settablePaths(SCHEMA, {
    workload: { kind: 'jobs', jobs: [{ workload: { kind: 'osu_bw' } }] },
    faults: [{ kind: 'loss' }],
  });
  expect(paths).toEqual(
    expect.arrayContaining(['system.fabric.routing', 'workload.jobs.0.workload.window', 'faults.0.rate']),
  );
  expect(paths).not.toContain('workload.window');
});

test("changing a kind drops the old kind's keys, and leaves a typo for its author to mend", () => {
  const text = 'workload: {kind: osu_bw, sizes: 8, window: 4, ndoes: 2}\n';
  expect(editText(text, (document) => changeKind(SCHEMA, document, ['workload'], 'osu_latency'))).toBe(
    'workload: {kind: osu_latency, sizes: 8, ndoes: 2}\n',
  );
});
