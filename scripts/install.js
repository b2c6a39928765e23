// Lets `npm start` and `npm test` work on a fresh clone: installs the packages when they are missing or out of date.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = new URL('..', import.meta.url);
const readJson = (path) => JSON.parse(readFileSync(new URL(path, root), 'utf8'));

const isInstalled = ([path, { version, optional }]) =>
  path === '' ||
  optional ||
  (existsSync(new URL(`${path}/package.json`, root)) && readJson(`${path}/package.json`).version === version);

if (!Object.entries(readJson('package-lock.json').packages).every(isInstalled)) {
  console.error('Installing the packages that Fogline needs (npm ci)...');
  execSync('npm ci --ignore-scripts --include=dev', { cwd: fileURLToPath(root), stdio: ['ignore', 2, 2] });
}
