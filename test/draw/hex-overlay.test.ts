import { createGrid, FogOverlay, FogSprites, GridPixels, GridWorld } from 'fogline';
import { describe, expect, test } from 'vitest';
import { cellsOf } from '../grid/pictures.js';
import { seededRandom } from '../support/random.js';

const POINTY = { width: 10, height: 8, hex: 'odd-r', tileSize: { width: 14, height: 12 } };

describe('the pixels of hexes', () => {
  test('are where Tiled has them', () => {
    const pointy = new GridPixels({ ...POINTY, origin: { x: 100, y: 0 } });
    expect(pointy.bounds).toEqual({ x: 100, y: 0, width: 147, height: 75 });
    expect(pointy.period).toEqual({ width: 140, height: 72 });
    expect(pointy.boxOf({ x: 2, y: 1 })).toEqual({ x: 135, y: 9, width: 14, height: 12 });
    const flat = new GridPixels({ ...POINTY, hex: 'even-q', tileSize: { width: 60, height: 41 }, hexSide: 15 });
    expect([0, 1].map((x) => flat.boxOf({ x, y: 1 }))).toEqual([
      { x: 0, y: 60, width: 59, height: 40 },
      { x: 37, y: 40, width: 59, height: 40 },
    ]);
  });

  test.each([0, 2, 6, 10, 12])('belong to the hex whose outline holds them, with sides of %i', (hexSide) => {
    const pixels = new GridPixels({ ...POINTY, hexSide });
    const random = seededRandom(hexSide);
    for (let count = 0; count < 300; count++) {
      const pixel = { x: 200 * random() - 30, y: 120 * random() - 30 };
      const centre = pixels.centreOf(pixels.cellAt(pixel));
      const [across, down] = [Math.abs(pixel.x - centre.x), Math.abs(pixel.y - centre.y)];
      expect(across).toBeLessThanOrEqual(7);
      expect(down).toBeLessThanOrEqual(6 - ((12 - hexSide) / 2) * (across / 7));
    }
  });

  test('give a cell of the map beyond a seam, and the nearest one beyond an edge', () => {
    const pixels = new GridPixels({ ...POINTY, wrap: 'x' });
    expect(pixels.cellAt({ x: 2, y: 15 })).toEqual({ x: 9, y: 1 });
    expect(pixels.boxOf([0, 9].map((x) => ({ x, y: 0 })))).toEqual({ x: -14, y: 0, width: 28, height: 12 });
    expect([12, 16].map((x) => pixels.nearestCell({ x, y: -2 }))).toEqual([0, 1].map((x) => ({ x, y: 0 })));
  });

  test('that do not fit the view are refused', () => {
    const view = new GridWorld(createGrid(POINTY)).view('me');
    expect(() => new FogSprites(view, new GridPixels({ ...POINTY, hex: undefined }))).toThrow(/hex layout.*odd-r/);
    expect(() => new FogOverlay(view, { pixels: new GridPixels({ ...POINTY, width: 3 }) })).toThrow(/view's size/);
    expect(() => new GridPixels({ ...POINTY, hexSide: 13 })).toThrow(/hexSide must be a number from 0 to the height/);
    expect(() => createGrid({ width: 1, height: 1, hexSide: 1 })).toThrow(/hexSide must be left out/);
  });

  test('hide a sprite by the hex that it is in', () => {
    const level = createGrid(POINTY);
    const world = new GridWorld(level);
    world.add({ id: 'hero', owner: 'me', x: 1, y: 1, sightRadius: 0 });
    const sprites = new FogSprites(world.view('me'), new GridPixels(level));
    // The tip of the hero's hex, and the corner of the box around it.
    const guards = [28, 22].map((x) => ({ x, y: 10, visible: true }));
    for (const guard of guards) sprites.hide(guard);
    expect(guards.map(({ visible }) => visible)).toEqual([true, false]);
  });
});

test.each([
  [{ hex: 'odd-r' }, {}],
  [{ hex: 'even-r', wrap: 'both', hexSide: 2 }, { resolution: 8 }],
  [
    { hex: 'odd-q', wrap: 'x', hexSide: 12 },
    { resolution: 6, edges: 'hard' },
  ],
  [{ hex: 'even-q', wrap: 'y' }, { resolution: 2 }],
  [{ hex: undefined, wrap: 'both' }, {}],
])('an overlay of %j with %j follows play, tells what changed, and uncovers nothing', (shape, options) => {
  const random = seededRandom(5);
  const level = createGrid({ ...POINTY, ...shape, tile: () => (random() < 0.15 ? 'wall' : 'floor') });
  const [world, pixels] = [new GridWorld(level), new GridPixels(level)];
  const view = world.view('me');
  const overlay = new FogOverlay(view, { ...options, pixels });
  const texture = overlay.data.slice();
  overlay.subscribe((box) => {
    for (let y = box.y; y < box.y + box.height; y++) {
      const first = 4 * (y * overlay.width + box.x);
      texture.set(overlay.data.subarray(first, first + 4 * box.width), first);
    }
  });
  /** The least cover that an engine's filter can give a pixel of the game. */
  function coverAt({ x, y }) {
    const spread = options.edges === 'hard' || options.resolution < 4 ? [0] : [-0.5, 0.5];
    const near = (place, size) => spread.map((by) => Math.max(0, Math.min(size - 1, Math.floor(place * size + by))));
    const columns = near(x / pixels.bounds.width, overlay.width);
    const rows = near(y / pixels.bounds.height, overlay.height);
    return Math.min(...rows.flatMap((row) => columns.map((column) => texture[4 * (row * overlay.width + column) + 3])));
  }

  world.add({ id: 'hero', owner: 'me', x: 5, y: 4, sightRadius: 2, light: 2 });
  expect(coverAt(pixels.centreOf({ x: 5, y: 4 }))).toBe(0);
  for (const [turn, at] of [
    [0, 0],
    [9, 7],
    [9, 6],
    [4, 0],
    [0, 3],
    [1, 3],
  ].entries()) {
    if (turn === 3) world.configure({ dark: true });
    world.move('hero', { x: at[0], y: at[1] });
    const fresh = new FogOverlay(view, { ...options, pixels });
    fresh.destroy();
    expect(Buffer.from(texture).equals(Buffer.from(fresh.data)), `turn ${turn}`).toBe(true);
    const leaks = cellsOf({ width: Math.floor(pixels.bounds.width), height: Math.floor(pixels.bounds.height) })
      .map(({ x, y }) => ({ x: x + 0.4, y: y + 0.3 }))
      .filter((pixel) => coverAt(pixel) < ({ unseen: 255, remembered: 153 }[view.fog(pixels.cellAt(pixel))] ?? 0));
    expect(leaks, `turn ${turn}`).toEqual([]);
  }
});

test('a step across the seam of a large map repaints two small boxes', () => {
  const world = new GridWorld(createGrid({ width: 200, height: 40, hex: 'odd-r', wrap: 'x' }));
  world.add({ id: 'hero', owner: 'me', x: 0, y: 20, sightRadius: 3 });
  const widths = [];
  new FogOverlay(world.view('me'), { resolution: 4 }).subscribe(({ width }) => widths.push(width));
  world.move('hero', { x: 199, y: 20 });
  expect(widths).toHaveLength(2);
  expect(Math.max(...widths)).toBeLessThan(4 * 8);
});
