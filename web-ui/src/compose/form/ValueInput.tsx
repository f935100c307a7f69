import { TextInput, type TextInputProps } from '@mantine/core';
import { useState } from 'react';
import type { Path } from '../../schema/field';
import { errorAt, useDraft } from './draft';
import { fieldTextAt, parseFieldText, setAt } from './edits';

/** A value written as in the file: `64KiB`, `1, 2, 4` or `{kind: torus}`. */
export function ValueInput({
  path,
  list = false,
  ...input
}: { path: Path; list?: boolean } & Omit<TextInputProps, 'list'>) {
  const draft = useDraft();
  // While the field has the focus it shows the keystrokes, not their tidied form, or "1," would lose its comma.
  const [typed, setTyped] = useState<string>();
  const unreadable = typed !== undefined && parseFieldText(typed, list) === null;
  return (
    <TextInput
      size="xs"
      spellCheck={false}
      value={typed ?? fieldTextAt(draft.document, path, list)}
      error={unreadable ? 'Check the commas, brackets and quotes.' : errorAt(draft, path)}
      onChange={({ currentTarget: { value } }) => {
        setTyped(value);
        const node = parseFieldText(value, list);
        if (node !== null) draft.edit((document) => setAt(document, path, node));
      }}
      onBlur={() => unreadable || setTyped(undefined)}
      {...input}
    />
  );
}
