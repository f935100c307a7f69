import './measure.css';

import { Anchor, Box, Button, Checkbox, Group, Paper, Text, Title } from '@mantine/core';
import { useState } from 'react';
import { Link } from 'react-router';
import { useDeleteMeasurement, useMeasurementList } from '../api/measurements';
import type { MeasurementSummary } from '../api/types';
import { comparePath } from '../compare/sides';
import { Age } from '../experiments/Age';
import { countOf } from '../format/numbers';
import { ConfirmDelete } from '../shell/ConfirmDelete';
import { DeleteIcon } from '../shell/DeleteIcon';
import { Empty } from '../shell/Empty';
import { Loaded } from '../shell/Loaded';
import { useSearch } from '../shell/search';
import { SearchBox } from '../shell/SearchBox';
import { measureAddress } from './address';

function Row({ measurement }: { measurement: MeasurementSummary }) {
  const { id, name, benchmarks, row_count: rows, owner } = measurement;
  const remove = useDeleteMeasurement(id);
  return (
    <li className="measurement-row">
      <Checkbox size="xs" value={id} aria-label={`Choose ${name}`} />
      <Box miw={0}>
        <Anchor
          component={Link}
          to={measureAddress([id])}
          fw={600}
          size="sm"
          truncate
          display="block"
          w="fit-content"
          maw="100%"
        >
          {name}
        </Anchor>
        <Text size="xs" c="dimmed" truncate>
          {benchmarks.join(', ')} · {countOf(rows, 'row')} · <Age instant={measurement.created_at} /> · {owner}
        </Text>
      </Box>
      <ConfirmDelete
        what="measurement"
        {...{ owner, remove }}
        trigger={(ask) => <DeleteIcon name={name} onClick={ask} />}
      >
        <b>{name}</b> will be gone for good. Profiles that were fitted to it stay.
      </ConfirmDelete>
    </li>
  );
}

export function MeasurementList() {
  const text = useSearch()[0].get('text') ?? '';
  const list = useMeasurementList(text);
  const [ticked, setTicked] = useState<string[]>([]);
  const items = list.data?.pages.flatMap((page) => page.items) ?? [];
  const chosen = ticked.filter((id) => items.some((item) => item.id === id));
  return (
    <>
      <Group gap="xs" mt="sm">
        <Title order={2} mr="auto">
          Stored measurements
        </Title>
        {chosen.length > 1 && (
          <>
            <Button component={Link} to={measureAddress(chosen)} size="xs">
              Open together
            </Button>
            <Button
              component={Link}
              to={comparePath(chosen.map((id) => ({ id, filters: {} })))}
              size="xs"
              variant="default"
            >
              Compare
            </Button>
          </>
        )}
        <SearchBox parameter="text" size="xs" aria-label="Search measurements" placeholder="Search" flex="0 1 16rem" />
      </Group>
      <Loaded query={list}>
        {() => (
          <Paper>
            {items.length === 0 && (
              <Empty title={text ? 'No measurement matches' : 'No measurements yet'}>
                {!text && 'Whatever is pasted or dropped above is kept here, with its diagnoses and calibrations.'}
              </Empty>
            )}
            <Checkbox.Group value={chosen} onChange={setTicked}>
              <ul className="measurement-list" aria-label="Measurements">
                {items.map((item) => (
                  <Row key={item.id} measurement={item} />
                ))}
              </ul>
            </Checkbox.Group>
          </Paper>
        )}
      </Loaded>
      {list.hasNextPage && (
        <Button variant="default" mx="auto" loading={list.isFetchingNextPage} onClick={() => void list.fetchNextPage()}>
          Show older
        </Button>
      )}
    </>
  );
}
