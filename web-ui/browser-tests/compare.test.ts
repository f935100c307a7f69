import { readFile } from 'node:fs/promises';
import { expect } from 'vitest';
import { type Dashboard, test } from './dashboard';

const MARKUP = '<img src=x class=typed>';

const wire = (name: string, rate: string, latency: string) => ({
  name,
  system: { profile: 'ideal', fabric: { link: { rate, latency } } },
  workload: { kind: 'osu_latency', sizes: ['8', '4KiB', '64KiB', '1MiB'] },
  repeats: 2,
});

const rowsOf = ({ page }: Dashboard, table: string) =>
  page.getByRole('table', { name: table }).locator('tbody tr').allInnerTexts();
const verdictOn = ({ page }: Dashboard, letter: string) =>
  page.getByRole('region', { name: `Verdict on ${letter}` }).innerText();

test('ticked experiments are overlaid with their crossover, and the URL keeps the baseline', async ({ dashboard }) => {
  const { page, mark } = dashboard;
  const [near, fast] = [`Near ${mark}`, `${MARKUP} ${mark}`];
  await dashboard.submit(wire(near, '25Gb/s', '100ns'));
  await dashboard.submit(wire(fast, '100Gb/s', '2us'));
  await dashboard.open(`/experiments?text=${mark}`);
  for (const name of [near, fast]) await page.getByRole('checkbox', { name: `Select ${name}` }).click();
  await page.getByRole('link', { name: 'Compare these' }).click();

  await expect
    .poll(() => verdictOn(dashboard, 'B'))
    .toMatch(/2 better.*2 worse.*becomes better between 4 KiB and 64 KiB/s);
  await expect.poll(async () => (await rowsOf(dashboard, 'Point by point'))[0]).toMatch(/^8 B.*Worse.*Yes/s);
  expect(await rowsOf(dashboard, 'What differs')).toEqual([
    expect.stringMatching(/^system.fabric.link.latency.*100ns\s+2us$/s),
    expect.stringMatching(/^system.fabric.link.rate.*25Gb\/s\s+100Gb\/s$/s),
  ]);
  const overlay = page.getByRole('region', { name: 'Overlay' });
  expect(await overlay.getByRole('img').locator('svg text').allTextContents()).toContain(`B: ${fast}`);
  expect(await page.locator('.typed').count()).toBe(0);

  await dashboard.button('Make baseline').click();
  await page.reload();
  await expect.poll(() => verdictOn(dashboard, 'B')).toContain('becomes worse between 4 KiB and 64 KiB');
  await overlay.getByRole('button', { name: 'Export' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'CSV' }).click(),
  ]);
  const lines = (await readFile(await download.path(), 'utf8')).trim().split('\n');
  expect([lines.length, lines[1]]).toEqual([5, expect.stringMatching(/^B,Near .*,8,latency_us,.*,true,better$/)]);
});

test("an experiment's runs and a measurement are held against one of its runs", async ({ dashboard }) => {
  const { page, mark } = dashboard;
  const path = await dashboard.submit({
    name: `Rates ${mark}`,
    system: { profile: 'ideal' },
    workload: { kind: 'osu_bw', sizes: ['256KiB', '1MiB'] },
    sweep: { 'system.fabric.link.rate': ['100Gb/s', '200Gb/s'] },
    repeats: 2,
  });
  await dashboard.store(`Rack ${mark}`, '# OSU MPI Bandwidth Test\n# Size Bandwidth (MB/s)\n8 20.5\n1048576 6000\n');
  await dashboard.open(path);
  await dashboard.reaches('Succeeded');
  // The baseline keeps its repeats: by its number alone, its other seed would be a candidate.
  expect(await page.getByRole('link', { name: 'Compare the other runs' }).getAttribute('href')).toContain(
    '&baseline.system.fabric.link.rate=100&',
  );
  await dashboard.button('Compare').click();
  await dashboard.button('Compare its runs by link rate').click();
  await expect.poll(() => verdictOn(dashboard, 'B')).toMatch(/^B\s+(2|1\.9\d)× the baseline’s bandwidth.*2 better/s);

  await page.getByRole('combobox', { name: 'Add a candidate' }).fill(`Rack ${mark}`);
  await page.getByRole('option', { name: `Rack ${mark}` }).click();
  await expect.poll(() => verdictOn(dashboard, 'C')).toMatch(/0\.4\d+×.*1 worse.*Only in the candidate.*8 B/s);
  await page.setViewportSize({ width: 375, height: 700 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});
