import type { SeriesOption } from 'echarts';
import { seriesColour } from '../../chart/palette';
import { axisStyle, CHARACTER_PX, type Drawing, tooltipStyle, valueAxis } from '../../chart/style';
import { formatTick } from '../../format/numbers';
import { nameLevel } from '../data/dimensions';
import { referencesAt, referenceSeries } from '../references/marks';
import type { Mark } from '../view/plot';
import { addressOf, extentOf, frameOf, isSelected, legendOf, metricTitle, type Subject, tickWidth } from './frame';
import { itemTooltip } from './itemTooltip';
import { columnsFor, layOut } from './layout';
import { linearScale } from './scales';
import { whiskerSeries } from './spread';

const BAR_GAP = 0.15;
const MAX_PLOT_PX = 900;

/** Bars lie on their side, because cases and swept mappings have long names. */
export function drawBars(subject: Subject): Drawing {
  const { view, x, plot } = subject;
  const names = plot.xLevels.map((level) => nameLevel(x, level));
  const categoryOf = (mark: Mark) => plot.xLevels.indexOf(mark.x);
  const [, greatest] = extentOf(subject);
  const scale = linearScale(greatest);
  const bars = plot.lineNames.length;
  const slots = bars + (bars - 1) * BAR_GAP;
  const categoryPx = Math.min(slots * (bars > 1 ? 20 : 28) + 20, MAX_PLOT_PX / names.length);
  const barPx = Math.max(categoryPx - 20, categoryPx * 0.6) / slots;
  const shiftPx = (index: number) => (index - (bars - 1) / 2) * barPx * (1 + BAR_GAP);

  return (widthPx, palette) => {
    const { legend, legendPx } = legendOf(subject, widthPx, palette);
    const longestPx = (Math.max(...names.map((name) => name.length)) + 2) * CHARACTER_PX;
    const namesPx = Math.min(longestPx, (widthPx / columnsFor(plot.panels.length, widthPx)) * 0.33);
    const margins = { left: namesPx + 14, right: tickWidth(greatest, 1.234) + 14, bottom: 54 };
    const titles = plot.panels.map(({ title }) => title);
    const { boxes, heightPx } = layOut(titles, widthPx, legendPx, categoryPx * names.length, margins);
    const pxPerUnit = (boxes[0]?.width ?? 0) / scale.max;
    const series = plot.panels.flatMap((panel, panelIndex) =>
      panel.lines
        .flatMap(({ name, index, marks }): SeriesOption[] => [
          {
            type: 'bar',
            name,
            color: seriesColour(palette, index),
            barWidth: barPx,
            barGap: `${BAR_GAP * 100}%`,
            itemStyle: { borderRadius: [0, 3, 3, 0] },
            label: { show: barPx >= 11, position: 'right', color: palette.text },
            data: marks.map((mark) => ({
              ...addressOf(mark),
              ...(isSelected(mark, subject) && { itemStyle: { borderColor: palette.text, borderWidth: 2 } }),
              value: [mark.mean, categoryOf(mark)],
              label: {
                formatter: formatTick(mark.mean),
                distance:
                  6 +
                  (Math.max(mark.max, ...referencesAt(subject, mark).map(({ value }) => value + 11 / pxPerUnit)) -
                    mark.mean) *
                    pxPerUnit,
              },
            })),
          },
          ...whiskerSeries(marks, categoryOf, shiftPx(index), palette.text),
        ])
        .map((each) => ({ ...each, xAxisIndex: panelIndex, yAxisIndex: panelIndex })),
    );
    return {
      heightPx,
      option: {
        ...frameOf(subject, boxes, palette),
        legend,
        series: [
          ...series,
          ...referenceSeries(
            subject.references ?? [],
            palette,
            ({ mark, reference }) => [reference.value, categoryOf(mark)],
            ({ line }) => shiftPx(line.index),
          ),
        ],
        tooltip: { ...tooltipStyle(palette), formatter: itemTooltip(subject) },
        xAxis: boxes.map((_, gridIndex) => ({ ...valueAxis(palette, metricTitle(view), 30), ...scale, gridIndex })),
        yAxis: boxes.map((_, gridIndex) => ({
          ...axisStyle(palette, '', 0),
          gridIndex,
          type: 'category',
          inverse: true,
          data: names,
          axisTick: { show: false },
          axisLabel: {
            color: palette.text,
            width: namesPx,
            height: Math.max(14, categoryPx - 4),
            overflow: 'break',
            lineOverflow: 'truncate',
            interval: categoryPx >= 14 ? 0 : 'auto',
          },
        })),
      },
    };
  };
}
