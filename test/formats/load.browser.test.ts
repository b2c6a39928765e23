import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { loadLevel } from 'fogline/formats';
import { expect, test } from 'vitest';
import { openLab } from '../support/browser.js';
import { keep } from './support.js';

test('a browser reads a compressed map from a relative URL and from a FileList, as Node does', async () => {
  const packed = readFileSync(keep('keep.tmx'), 'utf8').replace(/"csv">([^<]*)/, (_, csv) => {
    return `"base64" compression="gzip">${gzipSync(Uint32Array.from(csv.split(','), Number)).toString('base64')}`;
  });
  const page = await openLab();
  await page.route('http://localhost/maps/**', (route) => {
    const path = route.request().url().split('/maps/')[1];
    return route.fulfill({ body: path === 'keep.tmx' ? packed : readFileSync(keep(path)) });
  });
  const levels = await page.evaluate(async () => {
    const drop = new DataTransfer();
    for (const name of ['keep.tmx', 'parts/stone.tsx', 'parts/door.tx']) {
      drop.items.add(new File([await (await fetch(`maps/${name}`)).blob()], name.split('/').at(-1)));
    }
    return [await fogline.loadLevel('maps/keep.tmx'), await fogline.loadLevel(drop.files)].map((level) =>
      JSON.stringify(level),
    );
  });
  expect(levels).toEqual(Array(2).fill(JSON.stringify(await loadLevel(keep('keep.tmx')))));
});
