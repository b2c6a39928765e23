import { expect, test } from 'vitest';
import { openLab, painted } from '../../support/browser.js';

/** An open field, with `green(at)` for the canvas's pixel there, and a clock that moves only by `now`. */
async function openField() {
  const page = await openLab({ viewport: { width: 500, height: 400 } });
  await page.evaluate(() => {
    window.now = 0;
    performance.now = () => now;
    window.world = new fogline.GridWorld(fogline.createGrid({ width: 20, height: 14, tile: () => 'floor' }), {
      sightRadius: 4,
    });
    world.add({ id: 'hero', owner: 'me', x: 5, y: 6 });
    window.map = document.querySelector('main').appendChild(document.createElement('fog-map'));
    Object.assign(map, { view: world.view('me'), cellSize: 16, looks: { tiles: { floor: { colour: '#00ff00' } } } });
    window.green = (at) => {
      const { x, y } = map.pointOf(at);
      return map.shadowRoot.querySelector('canvas').getContext('2d').getImageData(x, y, 1, 1).data[1];
    };
  });
  await painted(page);
  return page;
}

const GROUND = 18;

test('the edge cuts the corners of the cells in sight, and leaves never-seen cells bare', async () => {
  const page = await openField();
  const { unseen, corner, inner } = await page.evaluate(() => {
    const unseen = new Set();
    for (let y = 0; y < 14; y++) {
      for (let x = 0; x < 12; x++) {
        if (map.view.fog({ x, y }) !== 'unseen') continue;
        for (const dx of [-0.47, 0, 0.47])
          for (const dy of [-0.47, 0, 0.47]) unseen.add(green({ x: x + dx, y: y + dy }));
      }
    }
    // (8, 9) is a step of the outline.
    return { unseen: [...unseen], corner: green({ x: 8.1, y: 9.1 }), inner: green({ x: 7.6, y: 8.6 }) };
  });
  expect([unseen, corner]).toEqual([[GROUND], GROUND]);
  expect(inner).toBeGreaterThan(150);
});

test('what comes into sight fades in, and what is forgotten goes at once', async () => {
  const page = await openField();
  const after = async (change) => {
    await page.evaluate(change);
    await painted(page);
    return page.evaluate(() => [green({ x: 4, y: 6 }), green({ x: 13, y: 6 })]);
  };
  const [lit] = await after(() => {});
  expect(await after(() => world.move('hero', { x: 12, y: 6 }))).toEqual([lit, GROUND]);
  const midway = await after('now += 60');
  const [remembered, revealed] = await after('now += 200');
  expect(revealed).toBeGreaterThan(200);
  for (const [low, middle, high] of [
    [remembered, midway[0], lit],
    [GROUND, midway[1], revealed],
  ]) {
    expect(Math.min(middle - low, high - middle)).toBeGreaterThan(20);
  }
  expect((await after(() => world.forget('me')))[0]).toBe(GROUND);
});
