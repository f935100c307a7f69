import { formatBytes, formatNumber, formatPercent } from './numbers';

const UNIT_SYMBOLS: Record<string, string> = { us: 'µs', B: 'bytes', '1/s': 'per s' };

/** The way that the dashboard prints a unit that the API names. Empty for a plain number. */
export function unitSymbol(unit: string | null | undefined): string {
  return unit ? (UNIT_SYMBOLS[unit] ?? unit) : '';
}

export function formatQuantity(value: number, unit: string): string {
  if (unit === 'bytes') return formatBytes(value);
  if (unit === '%') return formatPercent(value);
  return unit ? `${formatNumber(value)} ${unit}` : formatNumber(value);
}

/** Appends the unit, as in "Latency (µs)", unless the label starts with it, as "Bytes copied" does. */
export function withUnit(label: string, unit: string): string {
  return unit && !label.toLowerCase().startsWith(`${unit} `) ? `${label} (${unit})` : label;
}

/** From this many microseconds on, an axis is easier to read in milliseconds. */
const LONG_US = 100_000;

/** Whether an axis that reaches `greatest` in this unit should be in milliseconds. */
export function isLongTime(unit: string, greatest: number): boolean {
  return unit === 'µs' && greatest >= LONG_US;
}
