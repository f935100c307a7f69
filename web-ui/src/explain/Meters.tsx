export interface Reading {
  label: string;
  /** How much of its bar is filled. */
  percent: number;
  figures: string[];
  hot?: boolean;
}

export function Meter({ percent }: { percent: number }) {
  return (
    <div className="meter" aria-hidden>
      <div style={{ width: `${Math.max(0, Math.min(100, percent))}%` }} />
    </div>
  );
}

/** Labelled bars, as a table so that a screen reader gets the figures. */
export function Meters({ readings }: { readings: readonly Reading[] }) {
  return (
    <table className="meters">
      <tbody>
        {readings.map(({ label, percent, figures, hot }) => (
          <tr key={label} data-hot={hot || undefined}>
            <th scope="row">{label}</th>
            <td>
              <Meter percent={percent} />
            </td>
            {figures.map((figure, index) => (
              <td key={index}>{figure}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
