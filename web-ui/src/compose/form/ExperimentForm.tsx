import { Alert, Fieldset, Paper, SimpleGrid, Stack, TextInput, Title } from '@mantine/core';
import { type ReactNode, useMemo, useState } from 'react';
import { parseDocument } from 'yaml';
import { useProfiles } from '../../api/profiles';
import type { InputError } from '../../api/types';
import { type Mapping, textOf } from '../../format/json';
import { humanise } from '../../format/names';
import { valueAt } from '../../schema/field';
import { readExperiment } from '../../schema/readExperiment';
import { ChoiceInput } from './ChoiceInput';
import { type Draft, DraftContext, errorAt, useDraft } from './draft';
import { editText, isEditable, setAt } from './edits';
import { KindFields } from './KindFields';
import { SchemaInput } from './SchemaInput';
import { SweepFields } from './SweepFields';
import { ValueInput } from './ValueInput';

interface Props {
  schema: Mapping;
  text: string;
  errors: readonly InputError[];
  onChange: (change: (text: string) => string) => void;
}

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Stack component="section" aria-label={title} gap={6}>
      <Title order={2} size="h3">
        {title}
      </Title>
      {children}
    </Stack>
  );
}

/** Free text, which needs none of YAML's quoting. */
function ProseInput({ name }: { name: string }) {
  const draft = useDraft();
  return (
    <TextInput
      size="xs"
      label={humanise(name)}
      value={textOf(valueAt(draft.experiment, [name]) ?? '')}
      error={errorAt(draft, [name])}
      onChange={({ currentTarget: { value } }) => draft.edit((document) => setAt(document, [name], value || undefined))}
    />
  );
}

export function ExperimentForm({ schema, text, errors, onChange }: Props) {
  const profiles = useProfiles().data?.map(({ name, description }) => ({ value: name, meaning: description })) ?? [];
  const editable = useMemo(() => isEditable(parseDocument(text)), [text]);
  // Text is broken at most keystrokes, and the form keeps showing the last that was whole.
  const [shown, setShown] = useState(editable ? text : '');
  if (editable && shown !== text) setShown(text);
  const [document, experiment] = useMemo(() => [parseDocument(shown), readExperiment(shown)] as const, [shown]);
  const edit: Draft['edit'] = (change) =>
    onChange((current) => (isEditable(parseDocument(current)) ? editText(current, change) : current));
  return (
    <Paper p="md">
      <DraftContext value={{ schema, document, experiment, errors: editable ? errors : [], edit }}>
        <Fieldset variant="unstyled" disabled={!editable} miw={0}>
          <Stack gap="lg">
            <Section title="About">
              <SimpleGrid cols={2} spacing="xs">
                <ProseInput name="name" />
                <ValueInput path={['tags']} list label="Tags" />
              </SimpleGrid>
              <ProseInput name="description" />
            </Section>
            <Section title="System">
              <ChoiceInput path={['system', 'profile']} label="Profile" choices={profiles} />
              <KindFields path={['system', 'fabric', 'topology']} label="Topology" placeholder="As the profile" />
              <SimpleGrid cols={{ base: 2, xs: 3 }} spacing="xs">
                <SchemaInput path={['system', 'fabric', 'routing']} />
                <SchemaInput path={['system', 'adapter', 'rails']} />
              </SimpleGrid>
            </Section>
            <Section title="Workload">
              <KindFields path={['workload']} label="Kind" />
            </Section>
            <Section title="Sweep">
              <SweepFields />
              <SimpleGrid cols={{ base: 2, xs: 3 }} spacing="xs">
                <SchemaInput path={['repeats']} />
                <SchemaInput path={['seed']} />
                <SchemaInput path={['verify']} />
              </SimpleGrid>
            </Section>
          </Stack>
        </Fieldset>
      </DraftContext>
      {!editable && (
        <Alert variant="default" mt="md" py="xs" pos="sticky" bottom={16}>
          The form can change the file only while it is a well-formed YAML mapping without aliases.
        </Alert>
      )}
    </Paper>
  );
}
