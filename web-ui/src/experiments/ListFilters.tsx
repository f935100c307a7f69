import { Group, Select } from '@mantine/core';
import { useCaller } from '../access/caller';
import type { ExperimentSummary } from '../api/types';
import { humanise } from '../format/names';
import { useSearch } from '../shell/search';
import { SearchBox } from '../shell/SearchBox';
import { STATES } from './StateBadge';

/** Offers the tags and owners of the experiments in view. */
export function ListFilters({ experiments }: { experiments: readonly ExperimentSummary[] }) {
  const [search, change] = useSearch();
  const caller = useCaller().data;
  const filter = (parameter: string, values: string[], labelOf = (value: string) => value) => {
    const chosen = search.get(parameter);
    return (
      <Select
        aria-label={humanise(parameter)}
        placeholder={`Any ${parameter}`}
        data={[...new Set(chosen ? [...values, chosen] : values)].map((value) => ({ value, label: labelOf(value) }))}
        value={chosen}
        onChange={(value) => change({ [parameter]: value })}
        nothingFoundMessage={`No ${parameter}s`}
        clearable
        flex="1 1 8rem"
      />
    );
  };
  return (
    <Group gap="xs">
      <SearchBox parameter="text" aria-label="Search experiments" placeholder="Search" flex="4 1 18rem" />
      {filter('state', Object.keys(STATES), humanise)}
      {filter('tag', experiments.flatMap(({ tags }) => tags).sort())}
      {caller?.authentication && filter('owner', [caller.owner, ...experiments.map(({ owner }) => owner).sort()])}
    </Group>
  );
}
