/** The page of some measurements, which are diagnosed and calibrated together. */
export function measureAddress(ids: readonly string[], query: Record<string, string> = {}): string {
  const search = new URLSearchParams(query).toString();
  return `/measure/${ids.map(encodeURIComponent).join(',')}${search && `?${search}`}`;
}
