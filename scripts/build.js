// Builds the library and the command into dist/, then the playground, unless --library is given.
import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import './install.js';

const path = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
const libraryOnly = process.argv.includes('--library');

if (!libraryOnly) rmSync(path('dist'), { recursive: true, force: true });
const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '-p', path('tsconfig.build.json')], { stdio: ['ignore', 2, 2] });
chmodSync(path('dist/cli/main.js'), 0o755);

if (!libraryOnly) {
  const { build } = await import('vite');
  await build({ configFile: path('playground/vite.config.js'), logLevel: 'warn' });
}
