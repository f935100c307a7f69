import { Badge } from '@mantine/core';
import { Ban, Check, Clock, type LucideIcon, Play, X } from 'lucide-react';
import type { State } from '../api/types';
import { humanise } from '../format/names';

export const STATES: Record<State, { colour: string; Icon: LucideIcon }> = {
  queued: { colour: 'gray', Icon: Clock },
  running: { colour: 'brand', Icon: Play },
  succeeded: { colour: 'teal', Icon: Check },
  failed: { colour: 'red', Icon: X },
  cancelled: { colour: 'gray', Icon: Ban },
};

export function StateBadge({ state }: { state: State }) {
  const { colour, Icon } = STATES[state];
  return (
    <Badge color={colour} leftSection={<Icon size={12} strokeWidth={2.5} />} flex="none" fz="xs" data-state={state}>
      {humanise(state)}
    </Badge>
  );
}
