import { useMemo } from 'react';
import { Chart } from '../chart/Chart';
import { MARKERS, type Palette, seriesColour } from '../chart/palette';
import { baseOption, type Drawing, tooltipStyle, valueAxis } from '../chart/style';
import { tooltipElement } from '../chart/tooltip';
import { mappingsIn } from '../format/json';
import { shorten } from '../format/names';
import { formatQuantity, isLongTime, withUnit } from '../format/quantities';
import { legendHeight } from '../results/chart/layout';
import { Section } from './Section';

interface Axis {
  key: string;
  label: string;
  unit: string;
  /** Turns the stored number into the unit. */
  factor?: number;
  max?: number;
  log?: boolean;
}

export interface CurveKind {
  title: string;
  note: string;
  x: Axis;
  y: Axis;
}

/** Samples, as a list of mappings. A chart with named lines has a legend. */
export interface Line {
  name?: string;
  entries: unknown;
}

const LONGEST_NAME = 48;

function axisOf(palette: Palette, { label, unit, log }: Axis, nameGap: number) {
  const axis = { ...valueAxis(palette, withUnit(label, unit), nameGap), splitNumber: 4 };
  return log ? { ...axis, type: 'log' as const } : axis;
}

function inReadableUnit(axis: Axis, lines: readonly Line[]): Axis {
  const long = lines.some(({ entries }) =>
    mappingsIn(entries).some((entry) => isLongTime(axis.unit, Number(entry[axis.key]))),
  );
  return long ? { ...axis, unit: 'ms', factor: 1 / 1000 } : axis;
}

function draw(kind: CurveKind, lines: readonly Line[]): Drawing {
  const [x, y] = [inReadableUnit(kind.x, lines), kind.y];
  const data = lines.map(({ entries }) =>
    mappingsIn(entries).map((entry) => [x, y].map(({ key, factor = 1 }) => Number(entry[key]) * factor)),
  );
  const names = lines.flatMap(({ name }) => (name === undefined ? [] : [shorten(name, LONGEST_NAME)]));
  return (widthPx, palette) => {
    const legendPx = legendHeight(names, widthPx);
    return {
      heightPx: 220 + legendPx,
      option: {
        ...baseOption(palette),
        legend: { show: names.length > 0, top: 0, itemGap: 12, textStyle: { color: palette.text } },
        grid: { left: 4, right: 16, top: 10 + legendPx, bottom: 4, outerBoundsMode: 'same', outerBoundsContain: 'all' },
        xAxis: { ...axisOf(palette, x, 26), splitLine: { show: false } },
        yAxis: {
          ...axisOf(palette, y, 40),
          // This grid makes room for its title, wherever the tick labels push it.
          nameMoveOverlap: true,
          max: y.max,
          interval: y.max && y.max / 4,
        },
        series: data.map((points, index) => ({
          type: 'line',
          name: names[index],
          data: points,
          color: seriesColour(palette, index),
          symbol: MARKERS[index % MARKERS.length],
          showSymbol: points.length < 20,
          lineStyle: { width: points.length > 100 ? 1 : 2 },
          areaStyle: lines.length === 1 && !y.log ? { opacity: 0.1 } : undefined,
        })),
        tooltip: {
          ...tooltipStyle(palette),
          trigger: 'axis',
          formatter(hovered) {
            const found = [hovered].flat().map(({ seriesIndex: line = 0, dataIndex }) => {
              const [at = NaN, value = NaN] = data[line]?.[dataIndex] ?? [];
              const colour = lines.length > 1 ? seriesColour(palette, line) : undefined;
              return { at, label: names[line] ?? y.label, value: formatQuantity(value, y.unit), colour };
            });
            return tooltipElement(formatQuantity(found[0]?.at ?? NaN, x.unit), found);
          },
        },
      },
    };
  };
}

/** Plots one field of some samples against another, with a line for each list of samples. */
export function Curves({ kind, lines }: { kind: CurveKind; lines: readonly Line[] }) {
  const drawing = useMemo(() => draw(kind, lines), [kind, lines]);
  if (lines.every(({ entries }) => mappingsIn(entries).length === 0)) return null;
  return (
    <Section title={kind.title} note={kind.note}>
      <Chart drawing={drawing} label={`${kind.y.label} against ${kind.x.label.toLowerCase()}`} />
    </Section>
  );
}

/** Plots one field of a point's samples against another, such as throughput against time. */
export function Curve({ kind, entries }: { kind: CurveKind; entries: unknown }) {
  const lines = useMemo(() => [{ entries }], [entries]);
  return <Curves kind={kind} lines={lines} />;
}
