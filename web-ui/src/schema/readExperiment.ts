import { parseDocument } from 'yaml';

/** As much of an experiment as can be read from text that may be half typed. */
export function readExperiment(text: string): unknown {
  try {
    return parseDocument(text, { logLevel: 'silent' }).toJS();
  } catch {
    return undefined;
  }
}
