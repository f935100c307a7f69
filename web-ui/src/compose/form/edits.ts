import { Document, isCollection, isMap, isNode, isScalar, isSeq, type Node, parseDocument, visit } from 'yaml';
import type { Path } from '../../schema/field';

const STYLE = { lineWidth: 0, flowCollectionPadding: false };

/** Changes an experiment's text through its syntax tree, which keeps its comments and its order. */
export function editText(text: string, edit: (document: Document) => void): string {
  const document = parseDocument(text);
  edit(document);
  return document.toString(STYLE);
}

/** Whether the form can show and change a text: it must be YAML, a mapping, and free of aliases, which edits would break. */
export function isEditable(document: Document): boolean {
  let aliased = false;
  visit(document, { Alias: () => void (aliased = true) });
  return document.errors.length === 0 && !aliased && (isMap(document.contents) || !document.contents?.toJSON());
}

/** Sets a value, making the mappings on the way. Undefined removes it, and any mapping that it leaves empty. */
export function setAt(document: Document, path: Path, value: unknown): void {
  if (value === undefined) return removeAt(document, path);
  if (!isMap(document.contents)) document.contents = document.createNode({});
  for (let depth = 1; depth < path.length; depth++) {
    const above = path.slice(0, depth);
    if (!isMap(document.getIn(above))) document.setIn(above, document.createNode({}));
  }
  const old = document.getIn(path, true);
  const node = isNode(value) ? value : document.createNode(value, { flow: true });
  if (isNode(old)) node.comment = old.comment;
  document.setIn(path, node);
}

function removeAt(document: Document, path: Path): void {
  const above = path.slice(0, -1);
  const parent = document.getIn(above);
  if (!isMap(parent)) return;
  parent.delete(path.at(-1));
  if (parent.items.length === 0 && above.length > 0) removeAt(document, above);
}

function inline(node: Node): string {
  const copy = new Document(node.clone());
  visit(copy, {
    Node(_, each) {
      each.comment = each.commentBefore = each.spaceBefore = undefined;
      if (isCollection(each)) each.flow = true;
    },
  });
  return copy.toString(STYLE).trim();
}

/** A value as a one-line field shows it. A list needs no brackets if it has commas, or if the field is always a list. */
export function fieldTextAt(document: Document, path: Path, alwaysList: boolean): string {
  const node = document.getIn(path, true);
  if (!isNode(node) || (isScalar(node) && node.value === null)) return '';
  const text = inline(node);
  return isSeq(node) && (alwaysList || node.items.length > 1) ? text.slice(1, -1) : text;
}

/** Reads what {@link fieldTextAt} shows. Null if it is not YAML yet, as with a bracket still open. */
export function parseFieldText(text: string, alwaysList: boolean): Node | undefined | null {
  const document = parseDocument(`[${text}]`);
  const list = document.contents;
  if (document.errors.length > 0 || !isSeq(list) || /(^|[\s,[{])\*/.test(text)) return null;
  if (alwaysList || list.items.length > 1) return list;
  return list.items.find(isNode);
}
