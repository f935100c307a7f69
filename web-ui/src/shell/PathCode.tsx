import { Code } from '@mantine/core';
import { Fragment } from 'react';

/** A dotted path, which breaks at its dots where room is short. */
export function PathCode({ path }: { path: string }) {
  return (
    <Code bg="none" p={0} fz={13} style={{ overflowWrap: 'anywhere' }}>
      {path.split(/(?<=\.)/).map((step, index) => (
        <Fragment key={index}>
          {step}
          <wbr />
        </Fragment>
      ))}
    </Code>
  );
}
