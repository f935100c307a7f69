import type { LineSeriesOption } from 'echarts';
import type { Choice, Design } from '../../api/types';
import { seriesColour } from '../../chart/palette';
import { baseOption, type Drawing, tooltipStyle, valueAxis } from '../../chart/style';
import { tooltipElement } from '../../chart/tooltip';
import { shorten } from '../../format/names';
import { formatNumber } from '../../format/numbers';
import { withUnit } from '../../format/quantities';
import { inShownUnit, type Metric } from '../data/metrics';

const HEIGHT_PX = 360;

/** With more designs than this, only the unbeaten are named. */
const MOST_NAMED = 12;

/** Cost against the figure. The figure's axis starts at 0, so that a small difference looks small. */
export function drawCosts({ designs, target, better }: Choice, metric: Metric): Drawing {
  const priced = designs.flatMap(({ cost, ...design }) => (cost === null ? [] : [{ ...design, cost }]));
  const shown = (value: number) => inShownUnit(metric.key, value);
  const costs = priced.map(({ cost }) => cost);
  const [least, most] = [Math.min(...costs), Math.max(...costs)];
  const margin = Math.max(0.1 * (most - least), 0.01 * most);
  const ends = [Math.max(0, least - margin), most + margin];
  const figureTitle = withUnit(metric.label, metric.unit);

  return (_, palette) => {
    const marks = (name: string, kept: readonly Design[], colour: string, named: boolean): LineSeriesOption => ({
      type: 'line',
      name,
      color: colour,
      symbolSize: 11,
      showAllSymbol: true,
      // The chosen design is just on the good side of the target's line, so its name goes on that side too.
      label: {
        show: named,
        position: better === 'lower' ? 'bottom' : 'top',
        color: palette.text,
        formatter: (mark) => shorten(mark.name, 32),
      },
      labelLayout: { hideOverlap: true },
      data: kept.map(({ name, run, point, cost, figure }) => ({ name, run, point, value: [cost, shown(figure)] })),
      tooltip: {
        formatter: ({ dataIndex }) => {
          const { name = '', cost, figure = 0 } = kept[dataIndex] ?? {};
          return tooltipElement(shorten(name), [
            { label: 'Cost', value: formatNumber(cost ?? 0) },
            { label: figureTitle, value: formatNumber(shown(figure)) },
          ]);
        },
      },
    });
    const guide = { type: 'line', symbol: 'none', silent: true } as const;
    const series: LineSeriesOption[] = [
      {
        ...guide,
        lineStyle: { color: palette.faintText, width: 1 },
        data: priced.flatMap(({ cost, low, high }) => [
          [cost, shown(low)],
          [cost, shown(high)],
          [cost, null],
        ]),
      },
      {
        ...marks(
          'Unbeaten',
          priced.filter(({ unbeaten }) => unbeaten),
          seriesColour(palette, 0),
          true,
        ),
        symbol: 'circle',
      },
      {
        ...marks(
          'Beaten',
          priced.filter(({ unbeaten }) => !unbeaten),
          palette.faintText,
          priced.length <= MOST_NAMED,
        ),
        symbol: 'emptyCircle',
        lineStyle: { opacity: 0 },
      },
    ];
    if (target !== null) {
      const data = ends.map((cost) => [cost, shown(target)]);
      series.push({ ...guide, name: 'Target', color: seriesColour(palette, 3), lineStyle: { type: 'dashed' }, data });
    }
    return {
      heightPx: HEIGHT_PX,
      option: {
        ...baseOption(palette),
        grid: { left: 76, right: 40, top: 44, bottom: 48 },
        legend: { top: 0, selectedMode: false, textStyle: { color: palette.text } },
        tooltip: { ...tooltipStyle(palette), trigger: 'item' },
        xAxis: { ...valueAxis(palette, 'Cost', 30), scale: true },
        yAxis: { ...valueAxis(palette, `${figureTitle}; ${better} is better`, 58), min: 0 },
        series,
      },
    };
  };
}
