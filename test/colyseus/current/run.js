// npm run test:colyseus-current. Runs the tests of the adapter and its example on the current release of Colyseus.
// Two releases cannot share one node_modules, so this works in a copy of the project. There the current release is
// installed, and the client's package is renamed as a user would rename it. Every other package is found further up.
import { execSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const here = fileURLToPath(new URL('.', import.meta.url));
const root = join(here, '../../..');
const copy = join(root, '.scratch/current-colyseus');
const COPIED = ['bench', 'dist', 'docs', 'examples', 'scripts', 'src', 'test/colyseus', 'test/support'];

if (Number.parseInt(process.versions.node, 10) < 22) {
  console.error(`The current Colyseus needs Node 22 or later, and this is ${process.version}.`);
  process.exit(1);
}
if (!process.env.NO_BUILD) execSync('node scripts/build.js --library', { cwd: root, stdio: 'inherit' });

rmSync(copy, { recursive: true, force: true });
mkdirSync(copy, { recursive: true });
for (const name of ['package.json', 'package-lock.json']) cpSync(join(here, name), join(copy, name));
execSync('npm ci --ignore-scripts --prefer-offline', { cwd: copy, stdio: 'inherit' });
for (const name of [...COPIED, 'package.json', 'tsconfig.json', 'vitest.config.js']) {
  cpSync(join(root, name), join(copy, name), { recursive: true });
}

for (const folder of ['docs', 'examples/colyseus', 'test/colyseus']) {
  for (const name of readdirSync(join(copy, folder)).filter((each) => /\.(js|ts|md)$/.test(each))) {
    const file = join(copy, folder, name);
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll("from 'colyseus.js'", "from '@colyseus/sdk'"));
  }
}

const vitest = join(root, 'node_modules/vitest/vitest.mjs');
const env = { ...process.env, NO_BUILD: '1', COLYSEUS: 'current' };
const { status } = spawnSync(process.execPath, [vitest, 'run', ...process.argv.slice(2)], {
  cwd: copy,
  env,
  stdio: 'inherit',
});
process.exit(status ?? 1);
