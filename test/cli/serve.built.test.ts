import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { expect, test } from 'vitest';
import { fogline, folderWith, serve } from '../support/cli.js';
import { TWO_WALL_LAYERS } from '../support/tiled.js';

/** Unlike fetch, this sends the path and the Host header as they are. */
async function statusOf(url, path, headers = {}) {
  const [response] = await once(get(url, { path, headers }), 'response');
  response.resume();
  return response.statusCode;
}

test('prints an address on 127.0.0.1 that leads to the dungeon', async () => {
  const url = await serve();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(await fetch(url)).toMatchObject({ status: 200, url: `${url}dungeon.html` });
});

test('with --demos it leads to the front page, unless a map is named', async () => {
  const urls = await Promise.all([[], ['manor']].map((file) => serve([...file, '--demos', '--port', '0'])));
  const pages = await Promise.all(urls.map(async (url) => new URL((await fetch(url)).url).pathname));
  expect(pages).toEqual(['/index.html', '/manor.html']);
});

test('gives out the map and its tileset, and nothing else', async () => {
  const path = folderWith({ ...TWO_WALL_LAYERS, 'maps/secret.txt': 'secret' });
  const url = await serve([path('maps/yard.tmj'), '--port', '0']);
  expect((await (await fetch(`${url}served.json`)).json()).names).toEqual(['yard.tmj', '../sets/stone.tsj']);
  expect(await (await fetch(`${url}served/1`)).text()).toBe(TWO_WALL_LAYERS['sets/stone.tsj']);
  const others = [
    '/served/2',
    '/secret.txt',
    '/served/secret.txt',
    '/../index.js',
    '/%2e%2e/index.js',
    '/assets',
    '/%',
  ];
  for (const other of [...others, path('maps/secret.txt')]) expect(await statusOf(url, other), other).toBe(404);
});

test('answers only reads that are addressed to the local host', async () => {
  const url = await serve();
  expect(await statusOf(url, '/dungeon.html', { host: 'localhost:1' })).toBe(200);
  for (const host of ['example.test', 'localhost.example.test', '127.0.0.1.example.test']) {
    expect(await statusOf(url, '/dungeon.html', { host }), host).toBe(403);
  }
  expect((await fetch(url, { method: 'POST' })).status).toBe(405);
});

test('reads the map again for each visit', async () => {
  const file = folderWith({ 'cave.txt': '@.' })('cave.txt');
  const url = await serve([file, '--port', '0']);
  writeFileSync(file, '@..');
  await fetch(`${url}served.json`);
  expect(await (await fetch(`${url}served/0`)).text()).toBe('@..');
});

test('takes the next port when the default is taken, but refuses one that was asked for', async () => {
  const first = new URL(await serve([])).port;
  expect(new URL(await serve([])).port).not.toBe(first);
  expect(fogline(['serve', '--port', first])).toMatchObject({ status: 1, stderr: expect.stringContaining('is taken') });
});
