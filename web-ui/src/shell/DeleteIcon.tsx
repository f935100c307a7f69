import { ActionIcon, Tooltip } from '@mantine/core';
import { Trash2 } from 'lucide-react';

export function DeleteIcon({ name, onClick }: { name: string; onClick: () => void }) {
  return (
    <Tooltip label="Delete">
      <ActionIcon variant="subtle" color="gray" aria-label={`Delete ${name}`} onClick={onClick}>
        <Trash2 size={16} />
      </ActionIcon>
    </Tooltip>
  );
}
