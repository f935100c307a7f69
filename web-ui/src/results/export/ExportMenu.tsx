import { Button, Menu, Modal } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { pngOf, svgOf } from '../../chart/images';
import type { Drawing } from '../../chart/style';
import { Failure } from '../../shell/Failure';
import { download, fileName } from './download';

type Make = () => Blob | Promise<Blob>;

interface Props {
  /** What the files are named for. */
  name: string;
  csv: Make;
  json: Make;
  drawing?: Drawing;
}

export function ExportMenu({ name, csv, json, drawing }: Props) {
  const save = useMutation({
    mutationFn: async ([extension, make]: [string, Make]) => download(await make(), fileName(name, extension)),
  });
  const item = (extension: string, make: Make | undefined) => (
    <Menu.Item disabled={!make} onClick={() => make && save.mutate([extension, make])}>
      {extension.toUpperCase()}
    </Menu.Item>
  );
  return (
    <>
      <Menu position="bottom-end" shadow="md" width={160}>
        <Menu.Target>
          <Button variant="default" size="xs" leftSection={<Download size={14} />} loading={save.isPending}>
            Export
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Label>All results</Menu.Label>
          {item('csv', csv)}
          {item('json', json)}
          <Menu.Label>This chart</Menu.Label>
          {item('svg', drawing && (() => new Blob([svgOf(drawing)], { type: 'image/svg+xml' })))}
          {item('png', drawing && (() => pngOf(drawing)))}
        </Menu.Dropdown>
      </Menu>
      <Modal
        opened={save.isError}
        onClose={save.reset}
        title="Could not export"
        closeButtonProps={{ 'aria-label': 'Close' }}
      >
        <Failure error={save.error} />
      </Modal>
    </>
  );
}
