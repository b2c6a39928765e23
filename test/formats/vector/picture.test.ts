import { loadLevel } from 'fogline/formats';
import { expect, test } from 'vitest';
import { fuzz } from '../../support/fuzz.js';
import { file, refusal } from '../support.js';
import { fixture } from './support.js';

const PICTURES = [
  ['hall.png', 'image/png', 40, 20],
  ['hall.jpg', 'image/jpeg', 40, 20],
  ['hall.webp', 'image/webp', 40, 20],
  ['hall-turned.jpg', 'image/jpeg', 20, 40],
];

test.each(PICTURES)(
  '%s is a map of its own size with no walls, whatever it is called',
  async (name, type, width, height) => {
    const url = `data:${type};base64,${fixture(name).toString('base64')}`;
    expect(await loadLevel(file(fixture(name), 'a.txt'))).toMatchObject({
      width,
      height,
      walls: [],
      picture: { type, url },
    });
  },
);

test('a picture that is cut short or too large is refused', async () => {
  expect((await refusal(loadLevel(file(fixture('hall.jpg').subarray(0, 30))))).message).toMatch(/damaged/);
  const huge = fixture('hall.png');
  huge.writeUInt32BE(100_000_000, 16);
  expect((await refusal(loadLevel(file(huge)))).message).toMatch(/pixels in a picture.*268,435,456/);
});

test('a picture that is dropped with a map is not the map', async () => {
  const dropped = ['hall.png', 'hall.figma.svg', 'cellar.dd2vtt'].map((name) => file(fixture(name), name));
  expect((await loadLevel(dropped)).doors).toHaveLength(1);
});

test.each(PICTURES)('a mutated %s loads or is refused cleanly', (name) =>
  fuzz(fixture(name).toString('latin1'), { runs: 100, load: (text) => loadLevel(file(Buffer.from(text, 'latin1'))) }),
);
