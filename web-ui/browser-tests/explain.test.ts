import { expect } from 'vitest';
import { test } from './dashboard';

test("a cluster's fabric is drawn, and the keyboard finds its hottest link", async ({ dashboard }) => {
  const { page } = dashboard;
  await dashboard.open(
    await dashboard.submit({
      system: { profile: 'ib-edr', fabric: { topology: { kind: 'fat_tree', radix: 4 } } },
      workload: { kind: 'flows', pattern: 'incast', size: '256KiB' },
    }),
  );
  const fabric = page.getByRole('region', { name: 'Fabric' });
  await expect.poll(() => fabric.locator('.fabric-link').count()).toBe(8 + 8);
  await fabric.getByRole('application').press('ArrowRight');
  await expect.poll(() => fabric.innerText()).toMatch(/leaf0 → host0: 1 cable, busiest link [89]\d/);
  await page.getByRole('region', { name: 'Completion times' }).waitFor();
});
