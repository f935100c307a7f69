import { groupRows, nameRow, placeOf, type Row } from '../data/dataset';
import type { Dimension, Level } from '../data/dimensions';
import { metricValue } from '../data/metrics';
import type { View } from './view';

/** One mark on the chart: the repeats of a point, summarised. */
export interface Mark {
  x: Level;
  mean: number;
  min: number;
  max: number;
  rows: [Row, ...Row[]];
}

export interface Line {
  name: string;
  /** Its place among the plot's lines, which is the same in every panel. */
  index: number;
  marks: Mark[];
}

export interface Panel {
  title: string;
  lines: Line[];
}

export interface Plot {
  xLevels: Level[];
  lineNames: string[];
  panels: Panel[];
  /** What did not fit, so that the page can say so. */
  omitted: { lines: number; panels: number };
}

const MAX_PANELS = 12;
const MAX_LINES = { lines: 24, bars: 24, heatmap: 200 };

/** One row for each combination of levels, in the dimensions' own order. */
function combinations(rows: readonly Row[], dimensions: readonly Dimension[]): Row[] {
  const rank = (row: Row, { key, levels }: Dimension) => levels.findIndex((level) => level === row.at[key]);
  return [...groupRows(rows, dimensions).values()]
    .flatMap((group) => group.slice(0, 1))
    .filter((row) => dimensions.every(({ key }) => row.at[key]))
    .sort((a, b) => dimensions.map((each) => rank(a, each) - rank(b, each)).find((order) => order !== 0) ?? 0);
}

function marksOf(rows: readonly Row[], x: Dimension, metricKey: string): Mark[] {
  const byLevel = groupRows(
    rows.filter((row) => row.point),
    [x],
  );
  return x.levels.flatMap((level): Mark[] => {
    const [first, ...rest] = byLevel.get(level.id) ?? [];
    if (!first) return [];
    const values = [first, ...rest].flatMap((row) => metricValue(row.point, metricKey) ?? []);
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    return [{ x: level, mean, min: Math.min(...values), max: Math.max(...values), rows: [first, ...rest] }];
  });
}

export function plotOf(view: View, x: Dimension): Plot {
  const panelDimensions = view.panels ? [view.panels] : [];
  const allPanels = combinations(view.rows, panelDimensions);
  const allLines = combinations(view.rows, view.lines);
  const lines = allLines.slice(0, MAX_LINES[view.chart]);
  const lineNames = lines.map((row) => nameRow(row, view.lines) || view.metric.label);
  const byPanel = groupRows(view.rows, panelDimensions);

  const panels = allPanels.slice(0, MAX_PANELS).map((panel): Panel => {
    const byLine = groupRows(byPanel.get(placeOf(panel, panelDimensions)) ?? [], view.lines);
    return {
      title: nameRow(panel, panelDimensions),
      lines: lines.map((line, index) => ({
        name: lineNames[index] ?? '',
        index,
        marks: marksOf(byLine.get(placeOf(line, view.lines)) ?? [], x, view.metric.key),
      })),
    };
  });
  const present = new Set(view.rows.map((row) => row.at[x.key]));
  return {
    xLevels: x.levels.filter((level) => present.has(level)),
    lineNames,
    panels,
    omitted: { lines: allLines.length - lines.length, panels: allPanels.length - panels.length },
  };
}

export function allMarks(plot: Plot): Mark[] {
  return plot.panels.flatMap((panel) => panel.lines.flatMap((line) => line.marks));
}
