import type { Drawing } from '../../chart/style';
import { isLongTime } from '../../format/quantities';
import { convertSummary } from '../data/metrics';
import { allMarks, type Line } from '../view/plot';
import { drawBars } from './bars';
import { extentOf, type Subject } from './frame';
import { drawHeatmap } from './heatmap';
import { drawLines } from './lines';

const DRAWERS = { lines: drawLines, bars: drawBars, heatmap: drawHeatmap };

/** Past this many marks, SVG makes the page slow, so the chart is painted on a canvas. */
const MAX_SVG_MARKS = 2000;

/** Long times are drawn in milliseconds. A chart with references keeps the unit of their table. */
function inReadableUnit(subject: Subject): Subject {
  const { view, plot, references = [] } = subject;
  if (references.length > 0 || !isLongTime(view.metric.unit, extentOf(subject)[1])) return subject;
  const converted = (line: Line) => ({
    ...line,
    marks: line.marks.map((mark) => convertSummary(mark, (us) => us / 1000)),
  });
  return {
    ...subject,
    view: { ...view, metric: { ...view.metric, unit: 'ms' } },
    plot: { ...plot, panels: plot.panels.map((panel) => ({ ...panel, lines: panel.lines.map(converted) })) },
  };
}

/** Undefined when the filters leave nothing to draw. */
export function drawingOf(subject: Subject): Drawing | undefined {
  const marks = allMarks(subject.plot).length;
  if (marks === 0) return undefined;
  const draw = DRAWERS[subject.view.chart](inReadableUnit(subject));
  return (widthPx, palette) => ({ ...draw(widthPx, palette), crowded: marks > MAX_SVG_MARKS });
}
