import { expect, test } from 'vitest';
import { countOf, formatBytes, formatNumber, formatPercent, formatTick } from './numbers';

test.each([
  [0, '0'],
  [1.23456, '1.235'],
  [812.44, '812.4'],
  [1234567.8, '1,234,568'],
  [0.0001, '0.0001'],
  [0.00001, '1e-5'],
])('%d reads %s', (value, text) => {
  expect(formatNumber(value)).toBe(text);
});

test.each([
  [0, '0 B'],
  [1000, '1,000 B'],
  [1024, '1 KiB'],
  [1536, '1.5 KiB'],
  [8 * 2 ** 20, '8 MiB'],
])('%d bytes read %s', (bytes, text) => {
  expect(formatBytes(bytes)).toBe(text);
});

test('ticks shorten from a million', () => {
  expect([25_000, 2_500_000].map(formatTick)).toEqual(['25,000', '2.5M']);
});

test('a busy resource never reads as idle', () => {
  expect([0, 0.004, 99.96].map(formatPercent)).toEqual(['0%', '<0.1%', '100%']);
});

test('counts agree with their noun', () => {
  expect([countOf(1, 'run'), countOf(1200, 'run')]).toEqual(['1 run', '1,200 runs']);
});
