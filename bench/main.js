// npm run bench -- [--only SUITE,...] [FILE...]
// Each *.bench.js beside this file is a suite. Its default export gets the files named and takes those it can read.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({ options: { only: { type: 'string' } }, allowPositionals: true });
const files = positionals.map((file) => resolve(process.env.INIT_CWD ?? '.', file));
const suites = readdirSync(new URL('.', import.meta.url)).flatMap((name) => name.match(/^(.*)\.bench\.js$/)?.[1] ?? []);
const chosen = values.only?.split(',') ?? suites;

const unknown = chosen.find((name) => !suites.includes(name));
if (unknown) {
  console.error(`There is no suite "${unknown}". The suites: ${suites.join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
for (const name of chosen) await (await import(`./${name}.bench.js`)).default(files);
