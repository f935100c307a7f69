import { Select, type SelectProps, Text } from '@mantine/core';
import { textOf } from '../../format/json';
import { sameName } from '../../schema/branches';
import { type Choice, type Path, valueAt } from '../../schema/field';
import { errorAt, useDraft } from './draft';
import { parseFieldText, setAt } from './edits';

interface Props extends SelectProps {
  path: Path;
  choices: readonly Choice[];
}

/** One of a few names, each with its meaning. A name in the file that is none of them is shown all the same. */
export function ChoiceInput({ path, choices, ...select }: Props) {
  const draft = useDraft();
  const written = textOf(valueAt(draft.experiment, path) ?? '');
  const chosen = choices.find(({ value }) => sameName(value, written));
  const names = [...choices.map(({ value }) => value), ...(written && !chosen ? [written] : [])];
  return (
    <Select
      size="xs"
      data={names}
      value={chosen?.value ?? (written || null)}
      description={chosen?.meaning}
      inputWrapperOrder={['label', 'input', 'description', 'error']}
      error={errorAt(draft, path)}
      searchable={names.length > 8}
      allowDeselect={false}
      maxDropdownHeight={320}
      nothingFoundMessage="Nothing matches"
      renderOption={({ option }) => (
        <div>
          {option.value}
          <Text size="xs" c="dimmed" lineClamp={2}>
            {choices.find(({ value }) => value === option.value)?.meaning}
          </Text>
        </div>
      )}
      onChange={(name) => draft.edit((document) => setAt(document, path, parseFieldText(name ?? '', false)))}
      {...select}
    />
  );
}
