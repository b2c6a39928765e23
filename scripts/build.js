// Builds the library and the command into dist/, then the single-file modules and the playground, unless --library is given.
import { chmodSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import './install.js';

const path = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
const libraryOnly = process.argv.includes('--library');

if (!libraryOnly) rmSync(path('dist'), { recursive: true, force: true });
// Imported only now, since on a fresh clone the compiler has just been installed.
const { compile } = await import('./compile.js');
compile();
chmodSync(path('dist/cli/main.js'), 0o755);

if (!libraryOnly) {
  const { bundle } = await import('./bundle.js');
  await bundle();
  const { build } = await import('vite');
  // The playground is shipped with its dependencies bundled in, so their licences go with it.
  const license = { fileName: 'licenses.md' };
  await build({ configFile: path('playground/vite.config.js'), logLevel: 'warn', build: { license } });
}
