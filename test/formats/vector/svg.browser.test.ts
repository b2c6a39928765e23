import { Board, boardToSvg } from 'fogline';
import { loadLevel } from 'fogline/formats';
import { expect, test } from 'vitest';
import { newPage, pixelAt } from '../../support/browser.js';
import { file } from '../support.js';
import { at, fixture } from './support.js';

/** Opens an SVG as a page of its own, where a browser allows it everything. */
async function open(body) {
  const page = await newPage();
  const fetched = [];
  await page.route('http://localhost/**', (route) => {
    const [, name] = route.request().url().split('/fetched/');
    if (name) fetched.push(name);
    return route.fulfill(name ? { body: '' } : { body, contentType: 'image/svg+xml' });
  });
  await page.goto('http://localhost/picture.svg', { waitUntil: 'networkidle' });
  return { page, fetched };
}

test('nothing in an SVG runs or loads: in the picture that is read from it, or in an export that holds it raw', async () => {
  const hostile = fixture('hostile.svg');
  const { picture, notes } = await loadLevel(file(hostile), { walls: [], expect: 'vector' });
  const raw = { type: 'image/svg+xml', url: `data:image/svg+xml;base64,${hostile.toString('base64')}` };
  const [original, read, exported] = await Promise.all([
    open(hostile),
    open(Buffer.from(picture.url.split(',')[1], 'base64')),
    open(boardToSvg(new Board({ width: 20, height: 20, picture: raw }))),
  ]);
  expect(original.fetched).toEqual(
    expect.arrayContaining(['script', 'import', 'image', 'escaped', 'after-string', 'set']),
  );
  expect([read.fetched, exported.fetched]).toEqual([[], []]);
  expect((await pixelAt(read.page, at(10, 10))).slice(0, 3)).toEqual([0, 0, 255]);
  expect(notes.join('\n')).toMatch(/of script.*outside references.*style sheet/s);
});
