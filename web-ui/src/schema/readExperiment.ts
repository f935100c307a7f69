import { parseDocument } from 'yaml';

/** As much of an experiment as can be read from text that may be half typed. */
export function readExperiment(text: string): unknown {
  try {
    // Passing through JSON refuses an alias that holds itself, on which any walk would never end.
    return JSON.parse(JSON.stringify(parseDocument(text, { logLevel: 'silent' }).toJS()));
  } catch {
    return undefined;
  }
}
