import { expect, test } from 'vitest';
import { captioned, svgOf } from '../../chart/images';
import { PALETTES } from '../../chart/palette';
import { CHARACTER_PX, wrap } from '../../chart/style';
import { dataset, served } from '../data/sweep.fixture';
import { plotOf } from '../view/plot';
import { CHART_KINDS, type ChartKind, viewOf } from '../view/view';
import { drawingOf } from './drawing';
import { tickWidth } from './frame';
import { columnsFor } from './layout';
import { linearScale, logTicks, spanningScale } from './scales';

const NAME = '<b>a&b</b>';
const data = dataset({ scheme: [NAME, 'plain'], rails: [1, 2], size_bytes: [0, 64, 4096] });

function drawing(chart: ChartKind, fields = {}, scale: string | null = null) {
  const series = served(data, { chart, ...fields });
  const view = viewOf(data, series, scale);
  return view?.x && drawingOf({ view, x: view.x, plot: plotOf(data, view, view.x, series) });
}

test.each(CHART_KINDS)('%s are drawn with units and panels, and names stay text', (chart) => {
  const drawn = drawing(chart);
  const svg = drawn ? svgOf(drawn) : '';
  for (const text of ['Latency (µs', '>4 KiB<', '>rails = 2<', '&lt;b&gt;a&amp;b&lt;/b&gt;'])
    expect(svg).toContain(text);
  expect(svg).not.toMatch(/NaN|<b>/);
});

test('bars get a log scale on request', () => {
  const drawn = drawing('bars', {}, 'log');
  expect(drawn?.(800, PALETTES.light).option.xAxis).toMatchObject([{ type: 'log', min: 0.1, startValue: 0.1 }, {}]);
  expect(drawn && svgOf(drawn)).not.toContain('NaN');
});

function oneMark(mean: number, range = {}) {
  const marks = [[{ run: 0, point: 0, x: '64', mean, min: mean, max: mean, count: 1, ...range }]];
  return { data: [{ at: { rails: '1' }, marks }] };
}

test('long times are drawn in milliseconds, with their ranges', () => {
  const drawn = drawing('bars', oneMark(1_982_000, { low: 1_900_000, high: 2_200_000 }));
  const svg = drawn ? svgOf(drawn) : '';
  expect(svg).toContain('Latency (ms)');
  expect(svg).toContain('1,982 (1,900–2,200)');
});

test('the margin of a value axis fits its widest tick, which need not be its last', () => {
  const drawn = drawing('lines', oneMark(2.4e9), 'linear');
  const [{ nameGap = 0 } = {}] = [drawn?.(800, PALETTES.light).option.yAxis].flat();
  expect(nameGap).toBeGreaterThan(tickWidth(500_000));
});

test('a caption is drawn as text below the chart', () => {
  const drawn = drawing('lines');
  const svg = drawn ? svgOf(captioned(drawn, [NAME, 'A note'])) : '';
  expect(svg).toMatch(/&lt;b&gt;a&amp;b&lt;\/b&gt;<\/text>\s*(<path[^>]*><\/path>\s*)?<text[^>]*>A note</);
});

test('long text is wrapped at spaces, or else inside a word', () => {
  expect(wrap('one two three abcdefghijklmn', 10 * CHARACTER_PX)).toEqual(['one two', 'three', 'abcdefghij', 'klmn']);
});

test('filters that match nothing draw nothing', () => {
  expect(drawing('lines', { data: [] })).toBeUndefined();
});

test.each([
  [24_100, 25_000, 5000],
  [0.27, 0.3, 0.05],
  [100, 100, 20],
  [0, 1, 1],
])('a scale for %d ends at %d in steps of %d', (greatest, max, interval) => {
  expect(linearScale(greatest)).toEqual({ min: 0, max, interval });
});

test('a scale for ratios spans only them', () => {
  expect(spanningScale(0.97, 1.12)).toEqual({ min: 0.95, max: 1.15, interval: 0.05 });
  expect(spanningScale(1, 1)).toMatchObject({ min: 0.99, max: 1.01 });
});

test('a logarithmic scale ends at the nearest round numbers', () => {
  expect(logTicks(0.995, 10)).toEqual([0.5, 1, 2, 5, 10]);
  expect(logTicks(1, 1)).toEqual([1, 2]);
  expect(logTicks(1.2, 5000)).toEqual([1, 10, 100, 1000, 10_000]);
});

test('panels fill their rows', () => {
  expect([1, 3, 4, 5].map((panels) => columnsFor(panels, 1200))).toEqual([1, 3, 2, 3]);
  expect(columnsFor(4, 330)).toBe(1);
});
