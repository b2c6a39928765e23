import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const TSC = createRequire(import.meta.url).resolve('typescript/bin/tsc');

/** Runs a program to its end. `output` is both of its streams, for the message of a failure. */
export const run = (command, args, options = {}) =>
  new Promise((done) => {
    execFile(command, args, { maxBuffer: 2 ** 26, ...options }, (error, stdout, stderr) =>
      done({ ok: !error, stdout, output: stdout + stderr || (error?.message ?? '') }),
    );
  });

/** A folder that lasts for this test file. It is inside the package, so that 'fogline' there means the build. */
export function scratchFolder() {
  mkdirSync(join(ROOT, '.scratch'), { recursive: true });
  const folder = mkdtempSync(join(ROOT, '.scratch', 'test-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Writes `files` (name to text) and compiles them as one strict program. Returns the errors. */
export async function compile(folder, files, options) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const compilerOptions = { strict: true, target: 'es2022', module: 'nodenext', lib: ['es2023', 'dom'], ...options };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: Object.keys(files) }));
  const { ok, output } = await run(process.execPath, [TSC, '-p', '.', '--pretty', 'false'], { cwd: folder });
  return ok ? [] : output.trim().split(/\n(?=\S)/);
}
