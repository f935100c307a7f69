import process from 'node:process';
import { chromiumPath } from './chromium';

/** Decides, once, whether the browser tests can run, and says so if not. */
export function setup() {
  if (!chromiumPath) {
    if (process.env.CI === 'true') throw new Error('CI must run the browser tests, and there is no chromium on PATH.');
    process.stderr.write('Skipping the browser tests: there is no chromium on PATH. Install Chromium to run them.\n');
  } else if (!process.env.FABRICBENCH_SERVER) {
    throw new Error('Start `./fabricbench serve`, and set FABRICBENCH_SERVER to its address.');
  }
}
