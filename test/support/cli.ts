import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const COMMAND = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Runs the built command to its end: `const { status, stdout, stderr } = fogline(['play'], { input: 'quit\n' })`. */
export function fogline(args, { input = '', env = {}, cwd = undefined } = {}) {
  const options = { input, cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28, timeout: 50_000 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], options);
  return { status, stdout: String(stdout), stderr: String(stderr) };
}

/** Starts `fogline serve` with these arguments, and stops it when the test ends, or by `atEnd`. Returns its URL. */
export async function serve(args = ['--port', '0'], atEnd = (stop) => void onTestFinished(stop)) {
  const server = spawn(process.execPath, [COMMAND, 'serve', ...args]);
  atEnd(() => void server.kill());
  let errors = '';
  server.stderr.on('data', (chunk) => {
    errors += chunk;
  });
  const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), once(server, 'close')]);
  if (typeof url !== 'string') throw new Error(`fogline serve ended: ${errors}`);
  return url;
}

/** Writes files into a folder that lasts for this test: `const path = folderWith({ 'a.txt': '@.' }); path('a.txt')`. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'fogline-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name = '') => join(folder, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }
  return path;
}
