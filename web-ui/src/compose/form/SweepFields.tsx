import { ActionIcon, Group, Select } from '@mantine/core';
import { Plus, X } from 'lucide-react';
import { useMemo, useState } from 'react';
import { isMapping } from '../../format/json';
import { fieldAt, valueAt } from '../../schema/field';
import { settablePaths } from '../../schema/paths';
import { useDraft } from './draft';
import { parseFieldText, setAt } from './edits';
import { ValueInput } from './ValueInput';

/** A key with no more choices than this starts out swept over all of them. */
const FEW_CHOICES = 5;

export function SweepFields() {
  const { schema, experiment, edit } = useDraft();
  const sweep = valueAt(experiment, ['sweep']);
  const swept = isMapping(sweep) ? Object.keys(sweep) : [];
  const [choosing, setChoosing] = useState(false);
  const [added, setAdded] = useState<string>();
  const paths = useMemo(() => (choosing ? settablePaths(schema, experiment) : []), [choosing, schema, experiment]);
  const fieldOf = (path: string) => fieldAt(schema, experiment, path.split('.'));
  const add = (path: string) => {
    const { closed = false, choices = [] } = fieldOf(path) ?? {};
    const values = closed && choices.length <= FEW_CHOICES ? choices.map(({ value }) => value) : [];
    edit((document) => setAt(document, ['sweep', path], parseFieldText(values.join(', '), true)));
    setAdded(path);
  };
  return (
    <>
      {swept.map((path) => (
        <Group key={path} gap={4} wrap="nowrap" align="flex-start">
          <ValueInput
            path={['sweep', path]}
            list
            label={path}
            placeholder="Values, with commas between"
            autoFocus={path === added}
            flex={1}
          />
          <ActionIcon
            variant="subtle"
            color="gray"
            mt={25}
            aria-label={`Stop sweeping ${path}`}
            onClick={() => edit((document) => setAt(document, ['sweep', path], undefined))}
          >
            <X size={14} />
          </ActionIcon>
        </Group>
      ))}
      <Select
        key={swept.length}
        size="xs"
        aria-label="Sweep another key"
        placeholder="Add a key to sweep"
        leftSection={<Plus size={14} />}
        data={paths.filter((path) => !swept.includes(path))}
        value={null}
        onChange={(path) => path && add(path)}
        onFocus={() => setChoosing(true)}
        onBlur={() => setChoosing(false)}
        nothingFoundMessage="No such key"
        searchable
      />
    </>
  );
}
