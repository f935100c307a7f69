import { Alert, Anchor, Stack, Text } from '@mantine/core';
import { CircleAlert } from 'lucide-react';
import { Link } from 'react-router';
import type { Run } from '../api/types';
import { countOf } from '../format/numbers';
import { type Dataset, nameRun } from '../results/data/dataset';
import { Message } from '../shell/Message';
import { causesOf } from './failures';

const SHOWN = 3;

export function FailedRuns({ runs, failed, dataset }: { runs: readonly Run[]; failed: number; dataset: Dataset }) {
  const causes = causesOf(runs);
  if (failed === 0 || causes.length === 0) return null;
  const nameAll = ([first, ...others]: Run[]) =>
    first && nameRun(dataset, first) + (others.length ? ` and ${countOf(others.length, 'other')}` : '');
  return (
    <Alert color="red" icon={<CircleAlert />} title={`${countOf(failed, 'run')} failed`}>
      <Stack gap="xs">
        {causes.slice(0, SHOWN).map((cause) => (
          <div key={cause.message}>
            <Text size="sm" fw={600}>
              {nameAll(cause.runs)}
            </Text>
            <Text size="sm" style={{ whiteSpace: 'pre-wrap' }}>
              <Message text={cause.message} />
            </Text>
          </div>
        ))}
        {causes.length > SHOWN && (
          <Anchor component={Link} to="?tab=table&sort=-error" size="sm">
            See {countOf(causes.length - SHOWN, 'more cause')} in the table
          </Anchor>
        )}
      </Stack>
    </Alert>
  );
}
