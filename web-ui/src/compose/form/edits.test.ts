import { expect, test } from 'vitest';
import { parseDocument } from 'yaml';
import { differenceOf } from '../editor/difference';
import { editText, fieldTextAt, isEditable, parseFieldText, setAt } from './edits';

const typeInto = (text: string, path: string[], typed: string, list = false) =>
  editText(text, (document) => setAt(document, path, parseFieldText(typed, list)));

test('an edit keeps the comments, the order and the spelling of numbers', () => {
  const text = '# Why\nworkload:\n  sizes: 8 # small\n  kind: osu_bw\nfaults:\n  - {kind: loss, rate: 1e-5}\n';
  expect(typeInto(text, ['workload', 'sizes'], '1KiB..1MiB')).toBe(text.replace('8 #', '1KiB..1MiB #'));
});

test('the mappings on the way are made, and removed again when empty', () => {
  const swept = typeInto('seed: 1\n', ['sweep', 'system.adapter.rails'], '1, 2,', true);
  expect(swept).toBe('seed: 1\nsweep:\n  system.adapter.rails: [1, 2]\n');
  expect(typeInto(swept, ['sweep', 'system.adapter.rails'], '')).toBe('seed: 1\n');
});

test.each(['', 'system:\n', 'system: oops\n'])('a field can be set in %j', (text) => {
  expect(typeInto(text, ['system', 'profile'], 'ideal')).toBe('system:\n  profile: ideal\n');
});

test.each([
  ['a: 64KiB # note', false, '64KiB'],
  ['a:\n  - 1 # one\n  - 1e-5', false, '1, 1e-5'],
  ['a: [4]', false, '[4]'],
  ['a: [4]', true, '4'],
  ['a:\n  - kind: torus\n    dimensions: [4, 4]', true, '{kind: torus, dimensions: [4, 4]}'],
  ['a:', false, ''],
])('%j shows in a field, and reads back the same', (text, list, shown) => {
  const document = parseDocument(text);
  expect(fieldTextAt(document, ['a'], list)).toBe(shown);
  expect(parseFieldText(shown, list)?.toJSON() ?? null).toEqual((document.toJS() as { a: unknown }).a);
});

test.each(['{kind: torus', '"open', '*alias'])('%s is not written into the file', (typed) => {
  expect(parseFieldText(typed, false)).toBeNull();
});

test.each([
  ['a: 1', true],
  ['{"a": 1}', true],
  ['# only a comment', true],
  ['a: [1', false],
  ['a: 1\na: 2', false],
  ['- a', false],
  ['a: &x 1\nb: *x', false],
])('the form can edit %j: %s', (text, editable) => {
  expect(isEditable(parseDocument(text))).toBe(editable);
});

test('the editor is told only what changed', () => {
  expect(differenceOf('rails: 1\nseed: 1', 'rails: 11\nseed: 1')).toEqual({ from: 8, to: 8, insert: '1' });
  expect(differenceOf('aaa', 'a')).toEqual({ from: 1, to: 3, insert: '' });
});
