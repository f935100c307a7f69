import process from 'node:process';
import type { Page } from 'playwright-core';
import { test } from './dashboard';

const OPENINGS = 5;

const times = (count: number) => Array.from({ length: count }, (_, index) => `${10 * (index + 1)}ns`);
const grid = { sweep: { 'system.fabric.link.latency': times(100), 'system.fabric.switch.latency': times(100) } };
const repeated = {
  sweep: { 'system.fabric.link.latency': times(5), 'system.fabric.switch.latency': times(4) },
  repeats: 500,
};

/** Each has 10,000 runs. */
const CASES = [
  ['100 × 100 values, 1 size', { ...grid, sizes: 8 }],
  ['10,000 repeats, 1 size', { repeats: 10_000, sizes: 8 }],
  ['5 × 4 values × 500 repeats, 12 sizes', { ...repeated, sizes: '1..2KiB' }],
  ['100 × 100 values, 12 sizes', { ...grid, sizes: '1..2KiB' }],
] as const;

/** From the request for the page until the frame after the one that shows all of these. */
async function secondsUntil(page: Page, path: string, selectors: string[]): Promise<number> {
  await page.goto('about:blank');
  await page.goto(path, { waitUntil: 'commit' });
  await page.waitForFunction((all) => all.every((each) => document.querySelector(each)), selectors);
  return page.evaluate(
    () =>
      new Promise<number>((resolve) =>
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() / 1000))),
      ),
  );
}

for (const [name, { sizes, ...rest }] of CASES) {
  test(name, { timeout: 1_800_000 }, async ({ dashboard }) => {
    const { page } = dashboard;
    const path = await dashboard.submit({
      name,
      system: { profile: 'ideal' },
      workload: { kind: 'osu_latency', sizes },
      ...rest,
    });
    await dashboard.ended(path);
    // With routing on, Chromium keeps no cache: every opening fetches and compiles the scripts anew.
    await page.route('**/never', (route) => route.abort());
    const report = async (what: string, address: string, ...selectors: string[]) => {
      const seconds: number[] = [];
      while (seconds.length < OPENINGS) seconds.push(await secondsUntil(page, address, selectors));
      const median = seconds.toSorted((a, b) => a - b)[OPENINGS >> 1];
      process.stdout.write(
        `${name}: ${what} after ${seconds[0]?.toFixed(2)} s at first, ${median?.toFixed(2)} s in the median\n`,
      );
    };
    await report(
      'chart and explanation',
      path,
      '[role=tabpanel] [role=img] :is(text, canvas)',
      '[aria-label=Explanation]',
    );
    await report('sorted table', `${path}?tab=table&sort=-latency_us`, '[aria-label=Results] tbody tr');
  });
}
