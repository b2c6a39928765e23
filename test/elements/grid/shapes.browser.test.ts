import { expect, test } from 'vitest';
import { openLab, painted } from '../../support/browser.js';

/** A map of 30 × 12 with a hero at its western seam. `isFresh()` tells whether the elements look as new ones would. */
async function openShape(shape) {
  const page = await openLab({ reducedMotion: 'reduce', viewport: { width: 600, height: 600 } });
  await page.evaluate((shape) => {
    const tile = ({ x, y }) => (y === 4 && x % 3 === 0 ? 'hills' : x === 29 && y === 6 ? 'water' : 'grass');
    const tiles = { grass: {}, hills: { elevation: 1 } };
    window.world = new fogline.GridWorld(fogline.createGrid({ width: 30, height: 12, tile, tiles, ...shape }));
    world.add({ id: 'hero', owner: 'ann', x: 0, y: 5, sightRadius: 3, light: 3 });
    document.querySelector('main').innerHTML = '<fog-map follow="hero"></fog-map><fog-minimap></fog-minimap>';
    [window.map, window.minimap] = document.querySelectorAll('main > *');
    map.view = minimap.view = world.view('ann');
    window.chosen = [];
    addEventListener('fog-select', ({ detail }) => chosen.push(detail.at));
    const canvasOf = (element) => element.shadowRoot.querySelector('canvas');
    window.frame = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    window.colourAt = (at) => {
      const { x, y } = map.pointOf(at);
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      context.drawImage(canvasOf(map), -Math.floor(x), -Math.floor(y));
      return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    };
    const bytesOf = (element) => {
      const { width, height } = canvasOf(element);
      const context = new OffscreenCanvas(width, height).getContext('2d');
      context.drawImage(canvasOf(element), 0, 0);
      return context.getImageData(0, 0, width, height).data;
    };
    window.isFresh = async () => {
      const pictures = () => frame().then(() => [map, minimap].map(bytesOf));
      const stepwise = await pictures();
      map.looks = minimap.looks = { ...map.looks };
      // A canvas rounds a stretched veil a little differently, depending on the patch that it is part of.
      const isAlike = (bytes, index) => bytes.every((byte, at) => Math.abs(byte - stepwise[index][at]) <= 4);
      return (await pictures()).every(isAlike);
    };
  }, shape);
  await painted(page);
  return page;
}

const WATER = { x: 29, y: 6 };

test.each([
  { hex: 'odd-r', wrap: 'x' },
  { hex: 'even-q', wrap: 'both' },
  { hex: undefined, wrap: 'x' },
])('%j is drawn, picked and followed across the seam', async (shape) => {
  const page = await openShape(shape);
  const [red, , blue] = await page.evaluate((at) => colourAt(at), WATER);
  expect(blue).toBeGreaterThan(red + 80);

  const neighbours = await page.evaluate(() => world.neighbours({ x: 0, y: 5 }));
  const points = await page.evaluate((cells) => cells.map((at) => map.pointOf(at)), neighbours);
  // Each is clicked just beyond the side that it shares with the hero's cell.
  for (const { x, y } of points) await page.mouse.click(300 + 0.56 * (x - 300), 200 + 0.56 * (y - 200));
  expect(await page.evaluate(() => chosen.splice(0))).toEqual(neighbours);
  await page.mouse.click(85 + ((points[0].x - 300) / 32) * 9, 485 + ((points[0].y - 200) / 32) * 9);
  expect(await page.evaluate(() => chosen.splice(0))).toEqual([neighbours[0]]);

  const walk = await page.evaluate(async () => {
    const fresh = [];
    for (let x = 29; x >= 0; x--) {
      world.move('hero', { x, y: 5 });
      if (x === 10) world.configure({ dark: true });
      if (x % 7 === 0) fresh.push(await isFresh());
      else await frame();
    }
    const { x, y } = map.pointOf({ x: 0, y: 5 });
    return { fresh, middle: [x, y].map(Math.round) };
  });
  expect(walk).toEqual({ fresh: [true, true, true, true, true], middle: [300, 200] });

  // Two drags of 15 columns go once round the world.
  const half = await page.evaluate(() => 7.5 * (map.pointOf({ x: 2, y: 5 }).x - map.pointOf({ x: 0, y: 5 }).x));
  for (const _ of [0, 1]) {
    await page.mouse.move(20, 300);
    await page.mouse.down();
    await page.mouse.move(20 + half, 300);
    await page.mouse.up();
  }
  await page.mouse.click(300, 200);
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Enter');
  expect(await page.evaluate(() => chosen)).toEqual([0, 29].map((x) => ({ x, y: 5 })));
});

test('a whole minimap has the land on both sides of a seam in its middle', async () => {
  const page = await openShape({ hex: 'odd-r', wrap: 'x' });
  await page.evaluate(() => (minimap.whole = true));
  await painted(page);
  for (const x of [78, 84, 90]) await page.mouse.click(x, 483);
  expect(await page.evaluate(() => chosen)).toEqual([29, 0, 1].map((x) => ({ x, y: 5 })));
});

test('a look paints a whole hex, and is told of its sides and neighbours', async () => {
  const page = await openShape({ hex: 'odd-r', wrap: 'x' });
  const { colour, told, neighbours } = await page.evaluate(async (water) => {
    let told;
    const paint = (context) => Object.assign(context, { fillStyle: '#f0f' }).fillRect(0, 0, 1, 1);
    map.looks = { tiles: { water: { paint, paintOver: (_, at, __, sides) => (told = { at, sides }) } } };
    await frame();
    return { colour: colourAt(water), told, neighbours: world.neighbours(water) };
  }, WATER);
  expect(colour).toEqual([255, 0, 255]);
  expect(told.at).toEqual(WATER);
  expect(told.sides.map(({ neighbour }) => neighbour).sort((a, b) => a.y - b.y || a.x - b.x)).toEqual(neighbours);
  const near = (x, y) => ({ x: expect.closeTo(x), y: expect.closeTo(y) });
  const east = { from: near(0.933, 0.25), to: near(0.933, 0.75), middle: near(0.933, 0.5), neighbour: { x: 0, y: 6 } };
  expect(told.sides[0]).toEqual(east);
});

test('in the light theme, what a dark world hides is darker than what is lit', async () => {
  const page = await openShape({});
  const brightnessAt = (x) => page.evaluate((x) => colourAt({ x, y: 5 }).reduce((sum, part) => sum + part), x);
  await page.evaluate(() => (map.theme = 'light'));
  await expect.poll(() => brightnessAt(7), { timeout: 20_000 }).toBeGreaterThan(700);
  await page.evaluate(() => world.configure({ dark: true }));
  await painted(page);
  expect(await brightnessAt(7)).toBeLessThan((await brightnessAt(2)) / 2);
});
