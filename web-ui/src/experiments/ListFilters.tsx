import { Group, Select } from '@mantine/core';
import { useCaller } from '../access/caller';
import { humanise } from '../format/names';
import { useSearch } from '../shell/search';
import { SearchBox } from '../shell/SearchBox';
import { LabelFilter } from './LabelFilter';
import { STATES } from './StateBadge';

export function ListFilters() {
  const [search, change] = useSearch();
  const caller = useCaller().data;
  const state = search.get('state');
  return (
    <Group gap="xs">
      <SearchBox parameter="text" aria-label="Search experiments" placeholder="Search" flex="4 1 18rem" />
      <Select
        aria-label="State"
        placeholder="Any state"
        data={[...new Set([...Object.keys(STATES), state || []].flat())].map((value) => ({
          value,
          label: humanise(value),
        }))}
        value={state}
        onChange={(value) => change({ state: value })}
        clearable
        flex="1 1 8rem"
      />
      <LabelFilter parameter="tag" />
      {(caller?.authentication || search.has('owner')) && <LabelFilter parameter="owner" />}
    </Group>
  );
}
