import { describe, expect, test } from 'vitest';
import type { Run } from '../../api/types';
import { curve, dataset, run, sweep } from '../data/sweep.fixture';
import { readChoices } from './choices';
import { viewOf } from './view';

const RAILS = 'system.adapter.rails';
const ROUTING = 'system.fabric.routing';
const RATE = 'system.fabric.link.rate';
const flow = () => [{ completion_us: 10, completion_min_us: 5 }];
const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

function chosen(runs: Run[], query = '') {
  const view = viewOf(dataset(runs), readChoices(new URLSearchParams(query)));
  return {
    ...view,
    metric: view?.metric.key,
    x: view?.x?.key,
    lines: view?.lines.map(({ key }) => key),
    panels: view?.panels?.key,
  };
}

describe('without any choice', () => {
  test('sizes make the axis, one swept key the lines, and a second the panels', () => {
    const runs = sweep({ [RAILS]: [1, 2], [ROUTING]: ['static', 'ecmp'] }, curve);
    expect(chosen(runs)).toMatchObject({
      chart: 'lines',
      metric: 'bandwidth_mb_s',
      x: 'size_bytes',
      lines: [RAILS],
      panels: ROUTING,
    });
  });

  test('a third swept key is held at its first value, never averaged', () => {
    const view = chosen(sweep({ [RAILS]: [1, 2], [ROUTING]: ['static', 'ecmp'], [RATE]: [200, 100] }, curve));
    expect(view.filters).toEqual({ [RATE]: ['200'] });
    expect(view.rows).toHaveLength(2 * 2 * 3);
  });

  test('one point a run is drawn against the swept number', () => {
    const runs = sweep({ [ROUTING]: ['static', 'ecmp', 'spray', 'adaptive'], [RAILS]: [1, 2, 4] }, flow);
    expect(chosen(runs)).toMatchObject({ chart: 'lines', metric: 'completion_us', x: RAILS, lines: [ROUTING] });
  });

  test('swept names make bars', () => {
    expect(chosen(sweep({ [ROUTING]: ['static', 'ecmp'] }, flow, 3))).toMatchObject({
      chart: 'bars',
      x: ROUTING,
      lines: [],
    });
  });

  test('more lines than colours make a heat map', () => {
    expect(chosen(sweep({ [RAILS]: upTo(9), [RATE]: upTo(10) }, flow))).toMatchObject({
      chart: 'heatmap',
      x: RATE,
      lines: [RAILS],
    });
  });

  test('the keys and the size that a case sets add no dimension', () => {
    const runs = [1, 2, 4].map((rails) =>
      run({
        case: `case ${rails}`,
        parameters: { [RAILS]: rails },
        points: [{ size_bytes: 64 * rails, latency_us: 1 }],
      }),
    );
    expect(chosen(runs)).toMatchObject({ chart: 'bars', x: 'case', lines: [], panels: undefined });
    expect(chosen(runs, `x=${RAILS}`)).toMatchObject({ chart: 'lines', x: RAILS, lines: [] });
  });

  test('cases with different sizes stay different lines', () => {
    const at = (...sizes: number[]) => sizes.map((size) => ({ size_bytes: size, latency_us: 1 }));
    const runs = [run({ case: 'small', points: at(1, 2) }), run({ case: 'large', points: at(4, 8) })];
    expect(chosen(runs)).toMatchObject({ x: 'size_bytes', lines: ['case'] });
  });

  test('jobs are compared by their slowdown', () => {
    const points = ['a', 'b'].map((job) => ({ job, completion_us: 2, iteration_us: 1, slowdown: 2 }));
    expect(chosen(sweep({ [ROUTING]: ['static', 'ecmp', 'spray'] }, () => points))).toMatchObject({
      chart: 'bars',
      metric: 'slowdown',
      x: 'job',
      lines: [ROUTING],
    });
  });

  test('repeats alone are shown seed by seed, and a single point has no axis', () => {
    expect(chosen(sweep({}, flow, 3))).toMatchObject({ chart: 'bars', x: 'seed' });
    expect(chosen(sweep({}, flow))).toMatchObject({ metric: 'completion_us', x: undefined });
  });

  test('the chart has its final shape as soon as one run has finished', () => {
    const runs = sweep({ [RAILS]: [1, 2], [ROUTING]: ['static', 'ecmp'] }, curve);
    const early = runs.map((each, index) => (index === 0 ? each : { ...each, state: 'queued' as const, points: [] }));
    expect(chosen(early)).toMatchObject({ x: 'size_bytes', lines: [RAILS], panels: ROUTING });
    expect(viewOf(dataset(early.slice(1)), { filters: {} })).toBeUndefined();
  });

  test('times that span a wide range get a log scale, and bandwidths do not', () => {
    const spanning = (key: string) => [
      run({ points: [1, 10, 100].map((size) => ({ size_bytes: size, [key]: size })) }),
    ];
    expect(chosen(spanning('latency_us')).logarithmic).toBe(true);
    expect(chosen(spanning('latency_us'), 'scale=linear').logarithmic).toBe(false);
    expect(chosen(spanning('bandwidth_mb_s')).logarithmic).toBe(false);
  });
});

describe('with choices', () => {
  const runs = sweep({ [RAILS]: [1, 2, 4], [ROUTING]: ['static', 'ecmp'] }, curve);

  test('a swept key as the axis leaves the size to be grouped', () => {
    expect(chosen(runs, `x=${RAILS}`)).toMatchObject({ x: RAILS, lines: [ROUTING], panels: 'size_bytes' });
  });

  test('a filter to one value frees the place of its dimension', () => {
    expect(chosen(runs, `where.${RAILS}=2`)).toMatchObject({ lines: [ROUTING], panels: undefined });
  });

  test('asking for all values of a dimension that has no place adds it to the lines', () => {
    expect(chosen(runs, 'panels=none').filters).toEqual({ [ROUTING]: ['static'] });
    expect(chosen(runs, `panels=none&where.${ROUTING}=`)).toMatchObject({ lines: [RAILS, ROUTING] });
  });

  test('names that are not in the data are ignored', () => {
    expect(chosen(runs, 'metric=x&x=y&series=z&chart=pie&where.w=1')).toMatchObject({
      chart: 'lines',
      metric: 'bandwidth_mb_s',
      x: 'size_bytes',
      lines: [RAILS],
    });
  });

  test('a filter changes the default metric to one that is left', () => {
    const mixed = [run({ case: 'bw', points: curve() }), run({ case: 'flows', points: flow() })];
    expect(chosen(mixed, 'where.case=flows').metric).toBe('completion_us');
  });
});
