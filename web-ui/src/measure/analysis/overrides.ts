import { textOf } from '../../format/json';

/** Reads lines of `PATH=VALUE`, as `--set` takes them. */
export function readOverrides(text: string): Record<string, string> {
  const lines = text.split('\n').filter((line) => line.trim());
  return Object.fromEntries(
    lines.map((line) => {
      const [, path, value] = /^\s*([^\s=:]+)\s*[=:]\s*(\S.*)$/.exec(line) ?? [];
      if (!path || !value)
        throw new Error(`Write \`${line.trim()}\` as PATH=VALUE, such as \`system.adapter.rails=2\`.`);
      return [path, value.trim()];
    }),
  );
}

export function writeOverrides(set: Record<string, unknown>): string[] {
  return Object.entries(set).map(([path, value]) => `${path}=${textOf(value)}`);
}
