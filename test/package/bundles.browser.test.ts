import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { preview } from 'vite';
import { beforeAll, expect, test } from 'vitest';
import { tokensOf } from '../docs/pages.js';
import { newPage, pixelAt } from '../support/browser.js';

const FILES = ['fogline.min.js', 'fogline-grid.min.js'];
const HEAD = '<!doctype html><link rel="icon" href="data:,">';
/** Three tiles, of which the middle one is set, in a zstd frame of one stored block. */
const ZSTD = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 32, 12, 97, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0]);
const MAP = `<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" name="stone" tilecount="1" tilewidth="8" tileheight="8"/>
  <layer name="Walls" width="3" height="1"><data encoding="base64" compression="zstd">${ZSTD.toString('base64')}</data></layer>
</map>`;
let origin;

beforeAll(async () => {
  const outDir = mkdtempSync(join(tmpdir(), 'fogline-static-'));
  for (const name of FILES) cpSync(`dist/${name}`, join(outDir, name));
  const manual = tokensOf('docs/engines.md', 'code').find(({ lang }) => lang === 'html').text;
  for (const [name, text] of Object.entries({ 'empty.html': HEAD, 'manual.html': HEAD + manual, 'cave.tmx': MAP })) {
    writeFileSync(join(outDir, name), text);
  }
  const server = await preview({ configFile: false, build: { outDir }, preview: { host: '127.0.0.1', port: 0 } });
  [origin] = server.resolvedUrls.local;
  return async () => {
    await server.close();
    rmSync(outDir, { recursive: true });
  };
});

async function open(path) {
  const page = await newPage({ viewport: { width: 400, height: 400 } });
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url().replace(origin, '')));
  await page.goto(origin + path);
  return { page, fetched };
}

test("the manual's page draws a map with the grid's module, which holds no other space", async () => {
  const { page, fetched } = await open('manual.html');
  const { x, y, width, height } = await page.locator('fog-map').boundingBox();
  expect(await pixelAt(page, { x: x + width / 2, y: y + height / 2 })).toEqual([0xe6, 0xc3, 0x4a]);
  expect(fetched).toEqual(['manual.html', 'fogline-grid.min.js']);
  const [grid, all] = FILES.toReversed().map((name) => readFileSync(`dist/${name}`, 'utf8'));
  for (const word of ['fog-room-map', 'clipper2-ts', 'zstddec']) {
    expect([word, grid.includes(word), all.includes(word)]).toEqual([word, false, true]);
  }
});

test('the whole module exports all that the entries do, and reads a compressed map', async () => {
  const { page, fetched } = await open('empty.html');
  const { names, tiles } = await page.evaluate(`import('./fogline.min.js').then(async (fogline) => {
    const level = await fogline.loadLevel('cave.tmx');
    return { names: Object.keys(fogline), tiles: Array.from(level.cells, (tile) => level.tiles[tile].name) };
  })`);
  const entries = await Promise.all([
    import('fogline'),
    import('fogline/formats'),
    import('fogline/elements'),
    import('fogline/colyseus'),
  ]);
  expect(names).toEqual(entries.flatMap(Object.keys).sort());
  expect(tiles).toEqual(['floor', 'wall', 'floor']);
  expect(fetched).toEqual(['empty.html', 'fogline.min.js', 'cave.tmx']);
});

test.each([
  ['fogline.min.js', ['lit', 'fflate', 'clipper2-ts', 'zstddec']],
  ['fogline-grid.min.js', ['lit']],
])('%s ends with the licences of what is in it', (name, packages) => {
  const licences = readFileSync(`dist/${name}`, 'utf8').split('\n/*!\n').at(-1);
  for (const folder of ['.', ...packages.map((name) => `node_modules/${name}`)]) {
    expect(licences).toContain(readFileSync(`${folder}/LICENSE`, 'utf8').trim());
  }
});
