import { isList, isMapping, type Mapping, mappingsIn } from '../format/json';

/** Names of kinds ignore case, and treat `-` and `_` alike. */
export function sameName(a: unknown, b: unknown): boolean {
  const plain = (name: unknown) => typeof name === 'string' && name.toLowerCase().replaceAll('-', '_');
  return plain(a) !== false && plain(a) === plain(b);
}

export function propertiesOf(node: unknown): Mapping {
  return isMapping(node) && isMapping(node.properties) ? node.properties : {};
}

/** The values that a node lists. */
export function listedValues(node: unknown): unknown[] {
  if (!isMapping(node)) return [];
  return isList(node.enum) ? node.enum : 'const' in node ? [node.const] : [];
}

function admits(node: unknown, kind: unknown): boolean {
  const kinds = listedValues(propertiesOf(node).kind);
  return kind === undefined || kinds.length === 0 || kinds.some((each) => sameName(each, kind));
}

function referent(schema: Mapping, reference: unknown): unknown {
  if (typeof reference !== 'string' || !reference.startsWith('#')) return undefined;
  return reference
    .split('/')
    .slice(1)
    .reduce<unknown>((node, step) => (isMapping(node) ? node[step] : undefined), schema);
}

/** A node of the JSON Schema, and all those that it brings in for a mapping of this kind, or of any if none is given. */
export function branchesOf(schema: Mapping, node: unknown, kind: unknown): Mapping[] {
  if (!isMapping(node)) return [];
  const brought = [
    referent(schema, node.$ref),
    ...mappingsIn(node.allOf),
    ...[...mappingsIn(node.anyOf), ...mappingsIn(node.oneOf)].filter((branch) => admits(branch, kind)),
    admits(node.if, kind) ? node.then : undefined,
  ];
  return [node, ...brought.flatMap((each) => branchesOf(schema, each, kind))];
}
