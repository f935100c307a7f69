import { isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';
import type { Path } from '../../schema/field';
import { readExperiment } from '../../schema/readExperiment';

/** A scalar of the text: a key, whose path ends in it, or the value at a path. */
export interface Place {
  path: Path;
  isKey: boolean;
  from: number;
  to: number;
}

function search(node: unknown, offset: number, path: Path, isKey = false): Place | undefined {
  if (isScalar(node)) {
    const [from = 0, to = 0] = node.range ?? [];
    return from <= offset && offset < to ? { path, isKey, from, to } : undefined;
  }
  const found = isMap(node)
    ? node.items.map(({ key, value }) => {
        const below = [...path, isScalar(key) ? String(key.value) : ''];
        return search(key, offset, below, true) ?? search(value, offset, below);
      })
    : isSeq(node)
      ? node.items.filter(isNode).map((item, index) => search(item, offset, [...path, String(index)]))
      : [];
  return found.find(Boolean);
}

export function placeAt(text: string, offset: number): Place | undefined {
  return search(parseDocument(text).contents, offset, []);
}

const STAND_IN = '__typing__';

/**
 * Where the word being typed between `from` and `to` belongs. Half a line is not YAML, so a stand-in takes the word's
 * place, with a colon if it starts its line.
 */
export function typingAt(text: string, from: number, to: number) {
  const before = text.slice(text.lastIndexOf('\n', from - 1) + 1, from);
  const hasColon = text[to] === ':';
  const colon = /^\s*(-\s+)*$/.test(from === 0 ? '' : before) && !hasColon ? ': ' : '';
  const mended = text.slice(0, from) + STAND_IN + colon + text.slice(to);
  const place = placeAt(mended, from);
  if (place?.from !== from) return undefined;
  return {
    path: place.isKey ? place.path.slice(0, -1) : place.path,
    isKey: place.isKey,
    hasColon,
    experiment: readExperiment(mended),
  };
}
