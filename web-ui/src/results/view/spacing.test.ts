import { expect, test } from 'vitest';
import { spacingOf, ticksOf } from './spacing';

const levels = (values: number[]) => values.map((number) => ({ id: `${number}`, label: `${number}`, number }));

test.each([
  [[0, 1, 2, 4], 'bytes', 'log₂', [-1, 0, 1, 2]],
  [[2, 4, 8, 16], '', 'log₂', [1, 2, 3, 4]],
  [[1, 2, 3, 4], '', 'linear', [1, 2, 3, 4]],
  [[0, 5, 10], '', 'linear', [0, 5, 10]],
  [[7], '', 'even', [0]],
  [[3, 1, 2], '', 'even', [0, 1, 2]],
])('%j %s go on a %s axis', (values, unit, scale, positions) => {
  const spacing = spacingOf(levels(values), unit);
  expect([spacing.scale, [...spacing.positions.values()]]).toEqual([scale, positions]);
});

test('no loss stands one step before the least loss', () => {
  const { scale, positions } = spacingOf(levels([0, 1e-5, 1e-4, 1e-3]), '');
  expect(scale).toBe('log');
  expect([...positions.values()].map((position) => Math.round(position / Math.log2(10)))).toEqual([-6, -5, -4, -3]);
});

test('a short axis labels every other size', () => {
  const spacing = spacingOf(levels([1, 2, 4, 8, 16]), 'bytes');
  expect(ticksOf(spacing, 400, 50)).toHaveLength(5);
  expect(ticksOf(spacing, 120, 50).map(({ number }) => number)).toEqual([1, 4, 16]);
});
