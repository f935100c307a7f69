import { TextInput, type TextInputProps } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { Search } from 'lucide-react';
import { useState } from 'react';
import { useSearch } from './search';

/** A text field bound to a query parameter, which follows once the typing pauses. */
export function SearchBox({ parameter, ...input }: { parameter: string } & TextInputProps) {
  const [search, change] = useSearch();
  const [typed, setTyped] = useState<string>();
  const apply = useDebouncedCallback((text: string) => change({ [parameter]: text.trim() || null }), 250);
  const applied = search.get(parameter) ?? '';
  return (
    <TextInput
      type="search"
      leftSection={<Search size={16} />}
      value={typed ?? applied}
      onChange={({ currentTarget: { value } }) => {
        setTyped(value);
        apply(value);
      }}
      onBlur={() => {
        apply.flush();
        setTyped(undefined);
      }}
      {...input}
    />
  );
}
