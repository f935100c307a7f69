import { type Document, isMap } from 'yaml';
import { isMapping, type Mapping } from '../../format/json';
import { fieldAt, type Path, valueAt } from '../../schema/field';
import { setAt } from './edits';

/** Changes a mapping's kind, and drops the keys that the old kind took and the new one does not. */
export function changeKind(schema: Mapping, document: Document, path: Path, kind: string | null): void {
  if (kind === null) return setAt(document, path, undefined);
  const keysNow = () => fieldAt(schema, document.toJS(), path)?.keys ?? [];
  const before = keysNow();
  setAt(document, [...path, 'kind'], kind);
  const after = keysNow();
  const written = valueAt(document.toJS(), path);
  const mapping = document.getIn(path);
  if (!isMapping(written) || !isMap(mapping)) return;
  for (const key of Object.keys(written)) {
    if (before.includes(key) && !after.includes(key)) mapping.delete(key);
  }
}
