import { createContext, use } from 'react';
import type { Document } from 'yaml';
import type { InputError } from '../../api/types';
import type { Mapping } from '../../format/json';

/** What every field of the form reads. The editor's text is the only state: fields show it and edit it. */
export interface Draft {
  schema: Mapping;
  document: Document;
  experiment: unknown;
  errors: readonly InputError[];
  edit: (change: (document: Document) => void) => void;
}

export const DraftContext = createContext<Draft | null>(null);

export function useDraft(): Draft {
  const draft = use(DraftContext);
  if (!draft) throw new Error('A field of the form is outside its DraftContext');
  return draft;
}

/** The first error at a path or below it. */
export function errorAt({ errors }: Draft, path: readonly string[]): string | undefined {
  const dotted = path.join('.');
  return errors.find((error) => `${error.path}.`.startsWith(`${dotted}.`))?.message.replaceAll('`', '');
}
