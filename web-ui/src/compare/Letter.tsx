/** Stands for a side wherever its name would be too long, or the same as another's. */
export function Letter({ children }: { children: string }) {
  return <span className="compare-letter">{children}</span>;
}
