import { Code } from '@mantine/core';

/** A message from the gateway, which puts backticks around names and values. */
export function Message({ text }: { text: string }) {
  return text.split(/`([^`]*)`/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <Code key={index} fz="0.92em" px={3} py={0} c="inherit">
        {part}
      </Code>
    ),
  );
}
