import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

const path = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));

/** Makes, from the compiled library, the modules that a page can load with no bundler. */
export async function bundle() {
  for (const name of ['fogline', 'fogline-grid']) {
    const [{ output }] = await build({
      configFile: false,
      root: path('.'),
      logLevel: 'warn',
      resolve: { conditions: ['module', 'browser', 'production'] },
      build: {
        write: false,
        target: 'es2022',
        lib: { entry: path(`scripts/bundles/${name}.js`), formats: ['es'] },
        license: { fileName: 'licenses.md' },
        rolldownOptions: { output: { codeSplitting: false, minify: true, comments: false } },
      },
    });
    const { code } = output.find(({ isEntry }) => isEntry);
    const { source } = output.find(({ fileName }) => fileName === 'licenses.md');
    // People copy the one file, so the licences are in it.
    const licences = `Fogline\n\n${readFileSync(path('LICENSE'), 'utf8')}\n${source}`.replaceAll('*/', '* /');
    writeFileSync(path(`dist/${name}.min.js`), `${code.trimEnd()}\n/*!\n${licences}*/\n`);
  }
}
