export interface TooltipLine {
  label: string;
  value: string;
  colour?: string;
}

function element(className: string, text = ''): HTMLElement {
  const made = document.createElement('div');
  made.className = className;
  made.textContent = text;
  return made;
}

/** ECharts treats a tooltip's string as HTML, so tooltips are elements, in which users' names stay text. */
export function tooltipElement(title: string, lines: readonly TooltipLine[]): HTMLElement {
  const tooltip = element('chart-tooltip');
  tooltip.append(element('chart-tooltip-title', title));
  for (const { label, value, colour } of lines) {
    const swatch = element('chart-tooltip-swatch');
    swatch.style.background = colour ?? 'transparent';
    const line = element('chart-tooltip-line');
    line.append(
      ...(colour ? [swatch] : []),
      element('chart-tooltip-label', label),
      element('chart-tooltip-value', value),
    );
    tooltip.append(line);
  }
  return tooltip;
}
