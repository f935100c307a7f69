import type { TooltipComponentFormatterCallbackParams } from 'echarts';
import { tooltipElement } from '../../chart/tooltip';
import { namePlace } from '../data/dataset';
import { referenceLines } from '../references/marks';
import { allMarks } from '../view/plot';
import { addressOf, isAddress, markText, type Subject } from './frame';

/** The tooltip of a bar or a cell: where it stands in every dimension drawn, and its value. */
export function itemTooltip(subject: Subject) {
  const { view, x, plot } = subject;
  const drawn = [...(view.panels ? [view.panels] : []), x, ...view.lines];
  const marks = allMarks(plot);
  return (hovered: TooltipComponentFormatterCallbackParams): HTMLElement | string => {
    const item = [hovered].flat()[0]?.data;
    if (!isAddress(item)) return '';
    const mark = marks.find((each) => addressOf(each).run === item.run && addressOf(each).point === item.point);
    if (!mark) return '';
    return tooltipElement(namePlace(mark.at, drawn), [
      { label: view.metric.label, value: markText(mark, view.metric) },
      ...referenceLines(subject, mark),
    ]);
  };
}
