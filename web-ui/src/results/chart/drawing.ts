import type { Drawing } from '../../chart/style';
import { allMarks } from '../view/plot';
import { drawBars } from './bars';
import type { Subject } from './frame';
import { drawHeatmap } from './heatmap';
import { drawLines } from './lines';

const DRAWERS = { lines: drawLines, bars: drawBars, heatmap: drawHeatmap };

/** Undefined when the filters leave nothing to draw. */
export function drawingOf(subject: Subject): Drawing | undefined {
  return allMarks(subject.plot).length > 0 ? DRAWERS[subject.view.chart](subject) : undefined;
}
