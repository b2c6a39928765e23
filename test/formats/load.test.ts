import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { inspectLevel, loadLevel } from 'fogline/formats';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { levelFiles } from '../../src/formats/load.js';
import { file, fromKeep, keep, refusal } from './support.js';

const text = readFileSync(keep('keep.tmx'), 'utf8');
const expected = await loadLevel(keep('keep.tmx'));
const dropped = (path, name = path.split('/').at(-1)) => file(readFileSync(keep(path)), name);
const folder = mkdtempSync(join(tmpdir(), 'fogline-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function serve(answer) {
  const server = createServer(answer);
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

describe('a path', () => {
  test.each(['KEEP.TMX', 'keep', 'keep.json', 'my café #1%.tmx'])('may be called %s', async (name) => {
    const own = join(folder, `é ${name}`);
    cpSync(keep(''), own, { recursive: true });
    renameSync(join(own, 'keep.tmx'), join(own, name));
    expect(await loadLevel(join(own, name))).toEqual(expected);
    expect(await loadLevel(pathToFileURL(join(own, name)))).toEqual(expected);
  });

  test('that leads nowhere says why', async () => {
    expect((await refusal(loadLevel(join(folder, 'gone')))).message).toMatch(/gone: There is no such file/);
    expect((await refusal(loadLevel(folder))).message).toContain('folder');
  });

  test('to a file past the limit is refused unread', async () => {
    writeFileSync(join(folder, 'huge'), '');
    truncateSync(join(folder, 'huge'), 2 ** 28 + 1);
    expect((await refusal(loadLevel(join(folder, 'huge')))).message).toContain('268,435,456');
  });
});

describe('a URL', () => {
  test('brings the files beside it', async () => {
    const origin = await serve(async ({ url }, response) => response.end(await fromKeep(url.replace('/maps/', ''))));
    expect(await loadLevel(`${origin}/maps/keep.tmx`)).toEqual(expected);
  });

  test('that is missing says so, even if the server answers with its own page', async () => {
    const origin = await serve(({ url }, response) =>
      response.writeHead(url === '/a' ? 404 : 200).end('<!DOCTYPE html><p>'),
    );
    expect((await refusal(loadLevel(`${origin}/a`))).message).toContain('404');
    expect((await refusal(loadLevel(new URL('/b', origin)))).code).toBe('missing-file');
  });

  test('does not lead to another host', async () => {
    let asked = 0;
    const other = await serve((_, response) => response.end(`${++asked}`));
    const origin = await serve((_, response) => response.end(text.replace('parts/stone', `${other}/stone`)));
    expect((await refusal(loadLevel(origin))).message).toContain('another host');
    expect(asked).toBe(0);
  });
});

describe('dropped files', () => {
  const parts = () => [dropped('parts/stone.tsx', 'STONE.tsx'), dropped('parts/door.tx')];

  test('find each other, among pictures and notes', async () => {
    const others = [file(Uint8Array.of(0x89, 0x50, 0xff), 'stone.png'), file('Drawn in spring.', 'notes.txt')];
    expect(await loadLevel([...others, ...parts(), dropped('keep.tmx')])).toEqual(expected);
  });

  test('name the tileset that was left behind', async () => {
    const error = await refusal(loadLevel(dropped('keep.tmx')));
    expect(error).toMatchObject({ code: 'missing-file', file: 'keep.tmx' });
    expect(error.message).toContain('tileset "parts/stone.tsx"');
  });

  test('are a choice when several are maps', async () => {
    const files = [dropped('keep.ldtk'), dropped('keep.tmx'), ...parts()];
    const { choices } = await refusal(loadLevel(files));
    expect(choices.map(({ label }) => label)).toEqual(['keep.ldtk', 'keep.tmx']);
    expect(await loadLevel(files, choices[1].options)).toEqual(expected);
  });

  test('report a broken map, not the notes beside it', async () => {
    const files = [file('Drawn in spring.', 'notes.txt'), file(text.slice(0, 300), 'keep.tmx')];
    expect(await refusal(loadLevel(files))).toMatchObject({ code: 'bad-file', file: 'keep.tmx' });
  });
});

test('bytes get their files from `resolve`, each asked for once', async () => {
  const asked = [];
  const resolve = (path) => asked.push(path) && fromKeep(path);
  expect(await loadLevel(new TextEncoder().encode(text).buffer, { resolve })).toEqual(expected);
  expect(asked).toEqual(['parts/stone.tsx', 'parts/door.tx']);
  expect((await refusal(loadLevel(new Blob([text])))).message).toContain('`resolve`');
});

test('a report lists the files that were read', async () => {
  const { format, files } = await inspectLevel(keep('keep.tmx'));
  expect([format, ...files]).toEqual(['Tiled', ...['keep.tmx', 'parts/stone.tsx', 'parts/door.tx'].map(keep)]);
});

test("a map's files are a source, and hold nothing that is not part of a map", async () => {
  const names = async (...given) => (await levelFiles(...given)).map(({ name }) => name);
  expect(await loadLevel(await levelFiles(keep('keep.tmx')))).toEqual(expected);
  expect(await names(keep('keep.ldtk'))).toEqual(['keep.ldtk', 'levels/Cellar.ldtkl']);
  expect(await names(file(text), { resolve: () => '{ "diary": "private" }' })).toEqual(['map']);
});

test('`expect` refuses another kind of level', async () => {
  expect((await refusal(loadLevel(file('#.'), { expect: 'rooms' }))).message).toContain('this is a grid level');
});

test.each([
  [undefined, {}],
  [7, {}],
  [[], {}],
  ['#.#\n#.#', {}],
  [file('#.'), { wall: 'Walls' }],
  [file('#.'), { expect: 'hex' }],
  [keep('keep.tmx'), { walls: [7] }],
])('misuse is refused: %#', async (source, options) => {
  expect((await refusal(loadLevel(source, options))).code).toBe('bad-argument');
});

test.each([
  ['{ "colour": "red" }', /This JSON is not a map.*Tiled/],
  [readFileSync(keep('parts/stone.tsx')), /This XML is not a map/],
  [Buffer.from('# caf\xe9', 'latin1'), /save it as UTF-8/],
  ['{\n  "a": [1,\n  ]\n}', /Line 3, column 3: This is not valid JSON/],
  ['<map>\n<a b></map>', /Line 2, column \d: This is not valid XML/],
  ['', /empty/],
])('what is no map is refused with the cause: %#', async (content, message) => {
  expect((await refusal(loadLevel(file(content)))).message).toMatch(message);
});

test('a fault in JSON is placed where the good part ends', () =>
  fc.assert(
    fc.asyncProperty(fc.json({ maxDepth: 4 }), async (json) => {
      expect(await refusal(loadLevel(file(`{"a":${json}\n ?`)))).toMatchObject({ line: 2, column: 2 });
    }),
  ));

test('escape codes in a name do not reach a message', async () => {
  const { message } = await refusal(loadLevel(file('\u009b', 'a\u001b[2J')));
  expect(message).not.toMatch(/\p{Cc}/u);
});
