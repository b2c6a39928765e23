// Tiled's own rasteriser is the yardstick for how its maps are drawn.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { themes } from '../../../src/draw/theme.js';
import { ORIENTATIONS, PICTURES, showcase } from '../../support/art.js';
import { newPage } from '../../support/browser.js';
import { fogline, folderWith } from '../../support/cli.js';
import { realMaps } from '../../support/real-maps.js';

/** How Fogline's SVG compares with Tiled's picture of the tile layers, on the same ground. */
async function compare(file) {
  const path = folderWith();
  const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
  execFileSync('tmxrasterizer', ['--no-smoothing', '--hide-layer', 'Objects', file, path('tiled.png')], {
    env,
    stdio: 'ignore',
  });
  expect(fogline(['render', file, '--all', '--no-walls', '--art', '-o', path('map.svg')]).status).toBe(0);
  const page = await newPage();
  const addresses = [
    `data:image/svg+xml;base64,${readFileSync(path('map.svg'), 'base64')}`,
    `data:image/png;base64,${readFileSync(path('tiled.png'), 'base64')}`,
  ];
  return page.evaluate(
    async ({ addresses, ground }) => {
      const [ours, theirs] = addresses.map((src) => Object.assign(new Image(), { src }));
      await Promise.all([ours.decode(), theirs.decode()]);
      const { width, height } = ours;
      const [a, b] = [ours, theirs].map((image) => {
        const context = new OffscreenCanvas(width, height).getContext('2d');
        context.fillStyle = ground;
        context.fillRect(0, 0, width, height);
        context.drawImage(image, 0, 0);
        return context.getImageData(0, 0, width, height).data;
      });
      let alike = 0;
      for (let byte = 0; byte < a.length; byte += 4)
        alike += [0, 1, 2].every((part) => Math.abs(a[byte + part] - b[byte + part]) <= 3);
      return { alike: alike / width / height, size: [width, height], theirSize: [theirs.width, theirs.height] };
    },
    { addresses, ground: themes.dark.ground },
  );
}

test.each(realMaps('tiled/examples', /\.tmx$/).map((file) => [basename(file), file]))('%s', async (name, file) => {
  const { alike, size, theirSize } = await compare(file);
  // Tiled pads an infinite map out to whole chunks of 16 × 16 cells. This one has 25 × 50.
  expect(size).toEqual(name.includes('staggered') ? [25.5 * 64, 25.5 * 32] : theirSize);
  expect(alike).toBeGreaterThanOrEqual(0.98);
});

test.each(Object.keys(ORIENTATIONS))('flips, margins, large tiles, offsets, opacity and tints: %s', async (name) => {
  const path = folderWith({ ...PICTURES, 'map.json': JSON.stringify(showcase(ORIENTATIONS[name])) });
  const { alike, size, theirSize } = await compare(path('map.json'));
  // Tiled widens its picture by the layers' offsets.
  expect(size).toEqual([theirSize[0] - 21, theirSize[1] - 3]);
  expect(alike).toBeGreaterThanOrEqual(0.995);
});
