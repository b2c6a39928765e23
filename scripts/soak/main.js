// `npm run soak`. It plays the tests' own games, which are TypeScript, so it is bundled with the source before it runs.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'vite';
import { alias } from '../entries.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
process.chdir(root);
mkdirSync('.scratch', { recursive: true });
const outDir = mkdtempSync(join(root, '.scratch', 'soak-'));
process.setSourceMapsEnabled(true);
try {
  await build({
    configFile: false,
    logLevel: 'warn',
    resolve: { alias },
    build: { ssr: 'scripts/soak/run.js', outDir, sourcemap: true },
  });
  await import(pathToFileURL(join(outDir, 'run.js')).href);
} finally {
  rmSync(outDir, { recursive: true });
}
