import { Select, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { useSourceChoices } from '../api/comparisons';
import { Age } from '../experiments/Age';
import { countOf } from '../format/numbers';

/** Searches the experiments and measurements. One may be added several times, and narrowed differently each time. */
export function AddSide({ label, onAdd }: { label: string; onAdd: (id: string) => void }) {
  const [text, setText] = useState('');
  const [sought] = useDebouncedValue(text, 200);
  const { data, error, isPending } = useSourceChoices(sought);
  const groups = {
    Experiments: (data?.experiments ?? []).map((each) => ({ ...each, size: countOf(each.runs.total, 'run') })),
    Measurements: (data?.measurements ?? []).map((each) => ({ ...each, size: each.benchmarks.join(', ') })),
  };
  const all = [...groups.Experiments, ...groups.Measurements];
  return (
    <Select
      aria-label={label}
      placeholder={label}
      leftSection={<Plus size={16} />}
      maw="34rem"
      maxDropdownHeight={360}
      searchable
      searchValue={text}
      onSearchChange={setText}
      filter={({ options }) => options}
      value={null}
      onChange={(id) => {
        if (id) onAdd(id);
        // Mantine puts the chosen name in the box once this has returned.
        queueMicrotask(() => setText(''));
      }}
      nothingFoundMessage={error?.message ?? (isPending ? 'Loading…' : 'Nothing matches')}
      data={Object.entries(groups).map(([group, items]) => ({
        group,
        items: items.map(({ id, name }) => ({ value: id, label: name })),
      }))}
      renderOption={({ option }) => {
        const { size, created_at: created = '', owner } = all.find(({ id }) => id === option.value) ?? {};
        return (
          <div style={{ minWidth: 0 }}>
            <Text size="sm" truncate>
              {option.label}
            </Text>
            <Text size="xs" c="dimmed" truncate>
              {size} · <Age instant={created} /> · {owner}
            </Text>
          </div>
        );
      }}
    />
  );
}
