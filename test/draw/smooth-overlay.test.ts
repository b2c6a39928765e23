import fc from 'fast-check';
import { createGrid, FogOverlay, FogSprites, GridPixels, GridWorld } from 'fogline';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { cellsOf } from '../grid/pictures.js';
import { expectTwinsAlike } from '../grid/twins.js';
import { seededRandom } from '../support/random.js';

const SIZE = { width: 14, height: 12 };
const ISOMETRIC = { width: 64, height: 32, top: { x: 390, y: -5 }, bounds: { x: 6, y: -5, width: 832, height: 416 } };
const SHAPES = {
  squares: {},
  'squares that wrap': { wrap: 'both' },
  hexes: { hex: 'odd-r' },
  diamonds: { isometric: ISOMETRIC },
  'diamonds cut to a rectangle': { isometric: { ...ISOMETRIC, bounds: { x: 200, y: 100, width: 400, height: 200 } } },
};

function play(shape, options = {}, tile = () => 'floor') {
  const level = createGrid({ ...SIZE, ...shape, tile });
  const world = new GridWorld(level, { sightRadius: 4, ...options });
  world.add({ id: 'hero', owner: 'me', x: 6, y: 6, light: 3 });
  return { world, view: world.view('me'), pixels: new GridPixels(level, { screen: true }) };
}

const alphaAt = (overlay, { bounds }, { x, y }) => {
  const column = Math.floor(((x - bounds.x) / bounds.width) * overlay.width);
  return overlay.data[4 * (Math.floor(((y - bounds.y) / bounds.height) * overlay.height) * overlay.width + column) + 3];
};

describe.each(Object.entries(SHAPES))('on %s', (_, shape) => {
  test.each(['smooth', ...(shape.isometric ? ['soft', 'hard'] : [])])(
    'a %s edge shows nothing of a never-seen cell, and is kept as a new overlay would paint it',
    (edges) => {
      const check = (seed) => {
        const { below, pick } = seededRandom(seed);
        const { world, view, pixels } = play(shape, { dark: seed % 2 > 0 }, () => (below(7) ? 'floor' : 'wall'));
        const options = { pixels, edges, resolution: pick([4, 7, 10]) };
        const overlay = new FogOverlay(view, options);
        const uploaded = overlay.data.slice();
        overlay.subscribe(({ x, y, width, height }) => {
          for (let row = y, first = 4 * (y * overlay.width + x); row < y + height; row++, first += 4 * overlay.width)
            uploaded.set(overlay.data.subarray(first, first + 4 * width), first);
        });
        for (let step = 0; step < 3; step++) world.move('hero', pick(cellsOf(SIZE)));
        world.setTile(pick(cellsOf(SIZE)), 'wall');
        world.forget('me', { x: below(10), y: below(8), width: 4, height: 4 });
        expect(Buffer.compare(Buffer.from(uploaded), Buffer.from(new FogOverlay(view, options).data))).toBe(0);

        // A linear filter spreads a pixel as far as the middle of the next.
        const spreads = [-0.99, 0, 0.99].map((by) => (edges === 'hard' ? by / 2.1 : by));
        const { bounds } = pixels;
        const isUnseen = (x, y) => {
          const at = {
            x: bounds.x + (x * bounds.width) / overlay.width,
            y: bounds.y + (y * bounds.height) / overlay.height,
          };
          return view.fog(pixels.cellAt(at)) === 'unseen';
        };
        const showing = cellsOf(overlay).filter((_, pixel) => overlay.data[4 * pixel + 3] < 255);
        const leaks = showing.filter(({ x, y }) =>
          spreads.some((dx) => spreads.some((dy) => isUnseen(x + 0.5 + dx, y + 0.5 + dy))),
        );
        expect(leaks).toEqual([]);
      };
      fc.assert(fc.property(fc.noShrink(fc.nat()), check), { numRuns: 4 });
    },
  );

  test('what is near the viewer is clear', () => {
    const { view, pixels } = play(shape);
    const overlay = new FogOverlay(view, { pixels, edges: 'smooth' });
    const near = view.neighbours({ x: 6, y: 6 });
    expect(near.map((at) => alphaAt(overlay, pixels, pixels.centreOf(at)))).toEqual(near.map(() => 0));
  });
});

test('a staircase of cells gets an edge that is far straighter than a soft one', () => {
  const unevenness = (edges) => {
    const { world } = play({});
    for (const at of cellsOf(SIZE)) if (at.x + at.y < 12) world.reveal('other', at, 0.1);
    const { data, width } = new FogOverlay(world.view('other'), { edges, memory: 0, resolution: 16 });
    // How far the clear part of each row reaches beyond the diagonal, in cells.
    const reaches = Array.from({ length: 64 }, (_, index) => {
      const row = data.subarray(4 * (64 + index) * width, 4 * (65 + index) * width);
      return (row.reduce((sum, alpha, byte) => sum + (byte % 4 === 3 ? 1 - alpha / 255 : 0), 0) + index) / 16;
    });
    return Math.max(...reaches) - Math.min(...reaches);
  };
  expect(unevenness('smooth')).toBeLessThan(unevenness('soft') / 5);
});

test('a wall, a gap one cell wide and a lone cell stay clear in their middles', () => {
  const { world, pixels } = play({}, {}, ({ x, y }) => (x < 2 && y < 2 ? 'wall' : 'floor'));
  const [corner, gap, lone] = [
    { x: 1, y: 1 },
    { x: 5, y: 1 },
    { x: 9, y: 9 },
  ];
  for (const at of [...cellsOf({ width: 2, height: 2 }), gap, { x: 5, y: 0 }, { x: 5, y: 2 }, lone])
    world.reveal('other', at, 0.1);
  const overlay = new FogOverlay(world.view('other'), { edges: 'smooth', memory: 0 });
  expect([corner, gap, lone].map((at) => alphaAt(overlay, pixels, pixels.centreOf(at)))).toEqual([0, 0, 0]);
});

test('twins have the same smooth overlay, seen from above or isometric', () => {
  const isometric = { width: 2, height: 1, top: { x: 9, y: 0 }, bounds: { x: 0, y: 0, width: 51, height: 25.5 } };
  const watch = (view) => {
    const layout = { width: view.width, height: view.height, tileSize: { width: 1, height: 1 }, isometric };
    const overlays = [false, true].map(
      (screen) => new FogOverlay(view, { edges: 'smooth', resolution: 4, pixels: new GridPixels(layout, { screen }) }),
    );
    return () => overlays.map(({ data }) => Buffer.from(data).toString('base64'));
  };
  expectTwinsAlike(watch, 3);
});

describe('fading', () => {
  afterEach(() => {
    vi.unstubAllGlobals();
    vi.useRealTimers();
  });

  function start(reducedMotion = false) {
    vi.useFakeTimers();
    vi.stubGlobal('requestAnimationFrame', (callback) => setTimeout(callback, 16));
    vi.stubGlobal('cancelAnimationFrame', clearTimeout);
    vi.stubGlobal('matchMedia', () => ({ matches: reducedMotion }));
    const { world, view, pixels } = play({}, { sightRadius: 2 });
    const overlay = new FogOverlay(view, { edges: 'smooth' });
    world.move('hero', { x: 11, y: 6 });
    return { world, view, overlay, cover: (x) => alphaAt(overlay, pixels, { x: x + 0.5, y: 6.5 }) };
  }

  test('a change comes in over time, and then no frame is asked for', () => {
    const { view, overlay, cover } = start();
    const told = vi.fn();
    overlay.subscribe(told);
    expect([cover(6), cover(11)]).toEqual([0, 255]);
    vi.advanceTimersByTime(90);
    for (const x of [6, 11]) expect(Math.abs(cover(x) - 128)).toBeLessThan(25);
    expect(told).toHaveBeenCalledTimes(5);
    vi.advanceTimersByTime(110);
    expect(overlay.data).toEqual(new FogOverlay(view, { edges: 'smooth' }).data);
    expect(vi.getTimerCount()).toBe(0);
  });

  test('what is forgotten is covered at once', () => {
    const { world, cover } = start();
    world.forget('me');
    expect(cover(6)).toBe(255);
  });

  test('there is none with reduced motion, and `destroy` ends it', () => {
    expect(start(true).cover(11)).toBe(0);
    const { overlay, cover } = start();
    overlay.destroy();
    expect([cover(11), vi.getTimerCount()]).toEqual([0, 0]);
  });

  test.each([-1, Infinity, '5'])('a fade of %s is refused', (fade) => {
    expect(() => new FogOverlay(play({}).view, { fade })).toThrow(/fade must be from 0 to 10000 milliseconds/);
  });
});

describe('the pixels of an isometric map', () => {
  const { world, view, pixels } = play(SHAPES.diamonds, { sightRadius: 1 });

  test('are diamonds on the screen, and squares otherwise', () => {
    expect(pixels.bounds).toEqual(ISOMETRIC.bounds);
    expect(pixels.boxOf({ x: 1, y: 0 })).toEqual({ x: 390, y: 11, width: 64, height: 32 });
    expect(
      pixels.boxOf([
        { x: 1, y: 0 },
        { x: 0, y: 1 },
      ]),
    ).toEqual({ x: 326, y: 11, width: 128, height: 32 });
    expect(cellsOf(SIZE).map((at) => pixels.cellAt(pixels.centreOf(at)))).toEqual(cellsOf(SIZE));
    expect(pixels.nearestCell({ x: 390, y: -100 })).toEqual({ x: 0, y: 0 });
    expect(new GridPixels(world.level).bounds).toEqual({ x: 0, y: 0, ...SIZE });
  });

  test('place sprites', () => {
    const guards = [7, 8].map((x) => ({ ...pixels.centreOf({ x, y: 6 }), visible: true }));
    const sprites = new FogSprites(view, pixels);
    for (const guard of guards) sprites.hide(guard);
    expect(guards.map(({ visible }) => visible)).toEqual([true, false]);
  });

  test('are refused where they cannot be laid out', () => {
    expect(() => new GridPixels({ ...world.level, wrap: 'x' }, { screen: true })).toThrow(/without hexes or wrap/);
    expect(() => new GridPixels(world.level, { screen: 'yes' })).toThrow(/screen/);
    const huge = { ...world.level, isometric: { ...ISOMETRIC, width: 1e-6 } };
    expect(() => new FogOverlay(view, { pixels: new GridPixels(huge, { screen: true }) })).toThrow(/Too many pixels/);
  });
});
