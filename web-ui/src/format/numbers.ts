const BINARY_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];

const significant = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 4 });
const whole = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 4 });

/** Four significant digits, but never fewer than the whole part has. */
export function formatNumber(value: number): string {
  const magnitude = Math.abs(value);
  if (magnitude !== 0 && magnitude < 1e-4) return Number(value.toPrecision(3)).toExponential();
  return magnitude >= 1000 ? whole.format(value) : significant.format(value);
}

/** Short enough for an axis. */
export function formatTick(value: number): string {
  return Math.abs(value) >= 1e6 ? compact.format(value) : formatNumber(value);
}

export function formatBytes(bytes: number): string {
  let scaled = bytes;
  let unit = 0;
  while (scaled >= 1024 && unit < BINARY_UNITS.length - 1) {
    scaled /= 1024;
    unit++;
  }
  return `${formatNumber(scaled)} ${BINARY_UNITS[unit]}`;
}

export function formatPercent(percent: number): string {
  if (percent < 0.1) return percent > 0 ? '<0.1%' : '0%';
  return percent < 99.95 ? `${percent.toFixed(1)}%` : `${Math.round(percent)}%`;
}

/** "1 run", "1,200 runs". */
export function countOf(count: number, noun: string): string {
  return `${whole.format(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** How far a value lies above or below another: "+2.5%", "−31%". */
export function formatDifference(value: number, from: number): string {
  const percent = 100 * (value / from - 1);
  const size = Math.abs(percent);
  if (size < 0.05) return '0%';
  return `${percent < 0 ? '−' : '+'}${size < 9.95 ? size.toFixed(1) : whole.format(size)}%`;
}
