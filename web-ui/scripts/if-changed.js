// Runs one step of the build unless its inputs are those of its last success. Maven passes through
// this module on the way to the gateway, and should not pay for npm each time.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import process from 'node:process';

const manifests = ['package.json', 'package-lock.json'];
const sources = [
  ...manifests,
  'index.html',
  'public',
  'src',
  'tsconfig.json',
  'vite.config.ts',
  '../gateway-service/openapi.json',
];

// Each stamp is deleted together with what its step makes.
const steps = {
  dependencies: { command: 'npm ci --include=dev', inputs: manifests, stamp: 'node_modules/.installed' },
  build: {
    command: 'npm run --silent build',
    inputs: sources,
    stamp: 'target/build.stamp',
    output: 'target/classes/static/index.html',
  },
  lint: {
    command: 'npm run --silent lint',
    inputs: [...sources, 'browser-tests', 'scripts', 'eslint.config.js'],
    stamp: 'target/lint.stamp',
  },
};

function filesUnder(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

function fingerprint(inputs) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesUnder)) hash.update(`${file}\0`).update(readFileSync(file));
  return hash.digest('hex');
}

const step = steps[process.argv[2]];
if (!step) {
  process.stderr.write(`Name a step: ${Object.keys(steps).join(', ')}\n`);
  process.exit(2);
}
const current = fingerprint(step.inputs);
const made = existsSync(step.stamp) && existsSync(step.output ?? step.stamp);
if (!made || readFileSync(step.stamp, 'utf8') !== current) {
  rmSync(step.stamp, { force: true });
  const { status } = spawnSync(step.command, { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
  mkdirSync(dirname(step.stamp), { recursive: true });
  writeFileSync(step.stamp, current);
}
