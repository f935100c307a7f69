import { Badge } from '@mantine/core';
import { ArrowDown, ArrowUp, Check, Equal, EqualApproximately, X } from 'lucide-react';
import type { ComparedPoint } from '../api/types';
import { humanise } from '../format/names';
import { formatNumber } from '../format/numbers';

const LOOKS = {
  better: { colour: 'teal', Icon: Check },
  worse: { colour: 'red', Icon: X },
  higher: { colour: 'brand', Icon: ArrowUp },
  lower: { colour: 'brand', Icon: ArrowDown },
  same: { colour: 'gray', Icon: Equal },
  within_noise: { colour: 'gray', Icon: EqualApproximately },
};

export const VERDICTS = Object.keys(LOOKS) as ComparedPoint['verdict'][];

export function VerdictBadge({ verdict, count }: { verdict: ComparedPoint['verdict']; count?: number }) {
  const { colour, Icon } = LOOKS[verdict];
  const words = humanise(verdict);
  return (
    <Badge color={colour} leftSection={<Icon size={12} strokeWidth={2.5} />} fz="xs" miw="max-content">
      {count === undefined ? words : `${formatNumber(count)} ${words.toLowerCase()}`}
    </Badge>
  );
}
