// What a program downloads, by what it imports: built and minified by Vite, and gzipped.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { goal, table } from './measure.js';

const PROGRAMS = {
  'the grid alone': "{ GridWorld, parseGrid } from 'fogline'",
  'rooms alone': "{ RoomWorld } from 'fogline'",
  'wall maps alone': "{ VectorWorld } from 'fogline'",
  'a receiver alone': "{ ViewReceiver } from 'fogline'",
  ...Object.fromEntries(
    ['', '/formats', '/elements', '/colyseus', '/testing'].map((entry) => [
      `all of fogline${entry}`,
      `* from 'fogline${entry}'`,
    ]),
  ),
};

const kilobytes = (code) => gzipSync(code, { level: 9 }).length / 1000;

export default async function () {
  const rows = [];
  for (const [program, imports] of Object.entries(PROGRAMS)) rows.push({ program, ...(await weigh(imports)) });
  for (const program of ['fogline-grid.min.js', 'fogline.min.js']) {
    rows.push({ program, kB: kilobytes(readFileSync(new URL(`../dist/${program}`, import.meta.url))), 'on demand': 0 });
  }
  table('Sizes, in gzipped kB', rows);
  goal('kB for the grid alone', rows[0].kB, { atMost: 20 });
}

async function weigh(imports) {
  // No such file exists. It is named as if it lay here, so that 'fogline' is found.
  const input = fileURLToPath(new URL('program.js', import.meta.url));
  const program = {
    name: 'program',
    resolveId: (id) => (id === input ? id : undefined),
    load: (id) => (id === input ? `export ${imports};` : undefined),
  };
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [program],
    build: { write: false, modulePreload: false, rolldownOptions: { input, preserveEntrySignatures: 'strict' } },
  });
  const chunks = output.filter(({ type }) => type === 'chunk');
  const isAtOnce = ({ isEntry, fileName }) => isEntry || chunks[0].imports.includes(fileName);
  const total = (list) => list.reduce((sum, { code }) => sum + kilobytes(code), 0);
  return { kB: total(chunks.filter(isAtOnce)), 'on demand': total(chunks.filter((chunk) => !isAtOnce(chunk))) };
}
