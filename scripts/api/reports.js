import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor';

const root = fileURLToPath(new URL('../..', import.meta.url));
const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

const ENTRIES = Object.entries(exports)
  .filter(([, path]) => path.endsWith('.js'))
  .map(([key, path]) => ({ name: `fogline${key.slice(1)}`, types: join(root, path.replace(/\.js$/, '.d.ts')) }));

const files = ENTRIES.map(({ types }) => types);
const compilerOptions = { strict: true, target: 'es2022', module: 'nodenext', types: ['node'], skipLibCheck: true };

const configOf = ({ types }, folder) =>
  ExtractorConfig.prepare({
    packageJsonFullPath: join(root, 'package.json'),
    configObject: {
      projectFolder: root,
      mainEntryPointFilePath: types,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files } },
      apiReport: {
        enabled: true,
        includeForgottenExports: true,
        reportFileName: 'report',
        reportFolder: folder,
        reportTempFolder: folder,
      },
    },
  });

/** The declarations of one entry, each as its text. */
function declarationsOf(entry, folder, compilerState) {
  const messageCallback = (message) => {
    message.handled = message.logLevel !== 'error';
  };
  const { succeeded } = Extractor.invoke(configOf(entry, folder), { localBuild: true, compilerState, messageCallback });
  if (!succeeded) throw new Error(`The API of ${entry.name} could not be read.`);
  const [, code] = readFileSync(join(folder, 'report.api.md'), 'utf8').match(/```ts\n(.*)```/s);
  // Its remarks on release tags and doc comments are no part of the surface.
  return code
    .replace(/^ *\/\/.*\n/gm, '')
    .trim()
    .split(/\n{2,}/);
}

/** A report for each entry, by its path, and the TypeScript program of the built declarations. */
export function apiReports() {
  const folder = mkdtempSync(join(tmpdir(), 'fogline-api-'));
  try {
    const state = CompilerState.create(configOf(ENTRIES[0], folder), { additionalEntryPoints: files.slice(1) });
    const all = ENTRIES.map((entry) => declarationsOf(entry, folder, state));
    const inMain = new Set(all[0].map((text) => text.replace(/^export /gm, '')));
    const reports = ENTRIES.map(({ name }, index) => {
      const own = all[index].filter((text) => index === 0 || !inMain.has(text));
      const note = 'Written by `npm run api`. What has no `export` is reached through something that has.';
      const rest = index === 0 ? '' : '\nThe types that this entry shares with `fogline` are in fogline.md.';
      return [
        `api/${name.replace('/', '-')}.md`,
        `# ${name}\n\n${note}${rest}\n\n\`\`\`ts\n${own.join('\n\n')}\n\`\`\`\n`,
      ];
    });
    return { reports, program: state.program };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
