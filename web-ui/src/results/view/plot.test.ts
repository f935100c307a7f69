import { expect, test } from 'vitest';
import type { Run } from '../../api/types';
import { chartNotes } from '../chart/caption';
import { curve, dataset, sweep } from '../data/sweep.fixture';
import { readChoices } from './choices';
import { plotOf } from './plot';
import { selectedRow } from './selection';
import { viewOf } from './view';

function plotted(runs: Run[], query = '') {
  const [data, search] = [dataset(runs), new URLSearchParams(query)];
  const view = viewOf(data, readChoices(search));
  if (!view?.x) throw new Error('Nothing to plot');
  const plot = plotOf(view, view.x);
  return { ...plot, notes: chartNotes(view, plot), selected: selectedRow(data, view, search) };
}

test('repeats become a mean and a range', () => {
  const { panels, notes } = plotted(
    sweep({ rails: [1, 2] }, ({ rails }, seed) => [{ completion_us: Number(rails) * seed ** 2 }], 3),
  );
  expect(panels[0]?.lines[0]?.marks).toMatchObject([
    { mean: 14 / 3, min: 1, max: 9 },
    { mean: 28 / 3, min: 2, max: 18 },
  ]);
  expect(notes).toEqual(['Values are means of 3 seeds; a whisker spans their range.']);
});

test('lines and panels are named with their units, numbers in ascending order', () => {
  const plot = plotted(
    sweep(
      {
        'system.fabric.link.rate': [200, 100],
        'system.fabric.topology': [{ kind: 'auto' }, { kind: 'fat_tree', radix: 8 }],
      },
      curve,
    ),
  );
  expect(plot.lineNames).toEqual(['link rate = 100 Gb/s', 'link rate = 200 Gb/s']);
  expect(plot.panels.map(({ title }) => title)).toEqual(['topology = auto', 'fat_tree (radix 8)']);
  expect(plot.xLevels.map(({ label }) => label)).toEqual(['8 B', '1 KiB', '1 MiB']);
});

test('a line keeps its colour while those before it have no results', () => {
  const plot = plotted(sweep({ rails: [1, 2] }, ({ rails }) => (rails === 1 ? [] : curve())));
  expect(plot.panels[0]?.lines.map(({ index, marks }) => [index, marks.length])).toEqual([
    [0, 0],
    [1, 3],
  ]);
});

test('panels that do not fit are counted', () => {
  const { panels, notes } = plotted(
    sweep({ rails: [1, 2], nodes: Array.from({ length: 15 }, (_, index) => index) }, curve),
  );
  expect(panels).toHaveLength(12);
  expect(notes).toEqual(['3 more panels did not fit: narrow the filters.']);
});

test('an entry of a mapping can be the metric', () => {
  const runs = sweep({ rails: [1, 2] }, ({ rails }) => [{ latency_us: 9, breakdown_us: { bus: rails } }]);
  expect(plotted(runs, 'metric=breakdown_us.bus').panels[0]?.lines[0]?.marks.map(({ mean }) => mean)).toEqual([1, 2]);
});

test('the point explained is the one named, or else the largest of the first run in view', () => {
  const runs = sweep({ rails: [1, 2, 4] }, curve);
  expect(plotted(runs, 'run=2&point=1').selected).toMatchObject({ run: { index: 2 }, pointIndex: 1 });
  expect(plotted(runs, 'where.rails=2&run=99').selected).toMatchObject({ run: { index: 1 }, pointIndex: 2 });
});
