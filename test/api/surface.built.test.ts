import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { compile, ROOT, scratchFolder } from '../support/scratch.js';

const STALE = 'The public surface has changed. If that is meant, run `npm run api` and commit what it writes';
const read = (name) => readFileSync(join(ROOT, name), 'utf8').replaceAll('\r\n', '\n');
const [inBrowser, onServer] = [scratchFolder(), scratchFolder()];
let surface;

beforeAll(async () => {
  // Imported here, because it reads the build.
  const { describeSurface } = await import('../../scripts/api/surface.js');
  surface = describeSurface();
}, 300_000);

test('the API reports and the elements manifest are up to date', () => {
  const recorded = [...readdirSync(join(ROOT, 'api')).map((name) => `api/${name}`), 'custom-elements.json'];
  expect(recorded.sort(), STALE).toEqual([...surface.keys()].sort());
  for (const [name, text] of surface) expect.soft(text, `${STALE} (${name})`).toBe(read(name));
});

test('nothing on the surface is untyped', () => {
  const reports = [...surface].filter(([name]) => name.startsWith('api/fogline'));
  expect(reports).toHaveLength(5);
  expect(reports.flatMap(([, text]) => text.match(/^.*\bany\b.*$/gm) ?? [])).toEqual([]);
});

test('the declarations hold no internal or protected member', () => {
  const names = readdirSync(join(ROOT, 'dist'), { recursive: true }).filter((name) => name.endsWith('.d.ts'));
  expect(names).toContain('index.d.ts');
  expect(names.filter((name) => /@internal|^ *protected /m.test(read(`dist/${name}`)))).toEqual([]);
});

test('the manifest has every event that the elements declare', () => {
  const sources = readdirSync(join(ROOT, 'src/elements'), { recursive: true }).filter((name) => name.endsWith('.ts'));
  const declared = sources.flatMap(
    (name) => read(`src/elements/${name}`).match(/fog-[a-z-]+(?=': CustomEvent)/g) ?? [],
  );
  const { declarations } = JSON.parse(surface.get('custom-elements.json')).modules[0];
  expect(declared).toContain('fog-select');
  expect(new Set(declarations.flatMap(({ events }) => events.map(({ name }) => name)))).toEqual(new Set(declared));
});

const importing = (...entries) => ({
  'user.ts': entries.map((entry, index) => `export * as entry${index} from 'fogline${entry}';`).join('\n'),
});

test("the declarations compile in a browser project that lacks Node's types", { timeout: 300_000 }, async () => {
  const files = importing('', '/formats', '/elements', '/colyseus', '/testing');
  const options = { types: [], module: 'esnext', moduleResolution: 'bundler', exactOptionalPropertyTypes: true };
  expect(await compile(inBrowser, files, { ...options, skipLibCheck: false })).toEqual([]);
});

test("the declarations compile in a server project that lacks the DOM's types", { timeout: 300_000 }, async () => {
  const files = importing('', '/formats', '/colyseus', '/testing');
  expect(await compile(onServer, files, { types: ['node'], lib: ['es2022'], skipLibCheck: false })).toEqual([]);
});
