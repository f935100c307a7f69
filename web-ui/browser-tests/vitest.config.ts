import { defineConfig } from 'vitest/config';

export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === 'timing' ? 'browser-tests/*.benchmark.ts' : 'browser-tests/*.test.ts'],
    globalSetup: 'browser-tests/setup.ts',
    // One browser serves all files in turn: the server under test needs the other cores.
    fileParallelism: false,
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 45_000, interval: 200 } },
  },
}));
