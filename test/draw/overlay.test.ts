import fc from 'fast-check';
import {
  createGrid,
  FoglineError,
  FogOverlay,
  FogSprites,
  GridPixels,
  GridWorld,
  parseGrid,
  ViewReceiver,
  ViewSender,
} from 'fogline';
import { AnimatedSprite, Container, Sprite, Texture } from 'pixi.js';
import { describe, expect, test, vi } from 'vitest';

// Pixi asks which browser it is in as it loads.
vi.hoisted(() => vi.stubGlobal('navigator', { userAgent: '' }));

const HALL = `
  ##############
  #@.......#...#
  #...#....+...#
  ##############`;

function play(drawing = HALL) {
  const level = parseGrid(drawing, { origin: { x: -20, y: 10 }, tileSize: { width: 10, height: 20 } });
  const world = new GridWorld(level, { sightRadius: 2 });
  world.add({ id: 'hero', owner: 'me', ...level.start });
  return {
    world,
    view: world.view('me'),
    pixels: new GridPixels(level),
    go: (x, y = 1) => world.move('hero', { x, y }),
  };
}

const alphaAt = (overlay, x, y) => overlay.data[(y * overlay.width + x) * 4 + 3];
const walks = fc.array(fc.record({ x: fc.integer({ min: 1, max: 8 }), y: fc.integer({ min: 1, max: 2 }) }), {
  maxLength: 8,
});

describe('an overlay', () => {
  test('is clear in sight, dim in memory, and opaque elsewhere', () => {
    const { view, go } = play();
    const overlay = new FogOverlay(view, { resolution: 1, colour: '#102030', memory: 0.5 });
    go(5);
    const row = Array.from({ length: 10 }, (_, x) => alphaAt(overlay, x, 1));
    expect(row).toEqual([128, 128, 128, 0, 0, 0, 0, 0, 255, 255]);
    expect([...overlay.data.slice(-4)]).toEqual([16, 32, 48, 255]);
  });

  test('fades only inwards, so a never-seen cell and the pixels around it are opaque', () =>
    fc.assert(
      fc.property(walks, (walk) => {
        const { view, go } = play();
        const overlay = new FogOverlay(view);
        for (const { x, y } of walk) go(x, y);
        const unseen = (x, y) => view.fog({ x: x >> 3, y: y >> 3 }) === 'unseen';
        const bare = overlay.data.findIndex((alpha, index) => {
          const [x, y] = [(index >> 2) % overlay.width, Math.floor((index >> 2) / overlay.width)];
          return index % 4 === 3 && alpha < 255 && [-1, 1].some((d) => unseen(x + d, y + d) || unseen(x + d, y - d));
        });
        expect(bare).toBe(-1);
        expect(new Set(overlay.data).size).toBeGreaterThan(8);
      }),
      { numRuns: 20 },
    ));

  test.each(['soft', 'hard'])(
    'with %s edges equals a new one after any play, and reports every pixel it changed',
    (edges) =>
      fc.assert(
        fc.property(walks, (walk) => {
          const { world, view, go } = play();
          const overlay = new FogOverlay(view, { edges });
          const texture = Buffer.from(overlay.data);
          overlay.subscribe(({ x, y, width, height }) => {
            for (let row = y; row < y + height; row++) {
              const start = (row * overlay.width + x) * 4;
              texture.set(overlay.data.subarray(start, start + width * 4), start);
            }
          });
          for (const { x, y } of walk) x === 8 ? world.restart() : go(x, y);
          expect(texture.equals(Buffer.from(new FogOverlay(view, { edges }).data))).toBe(true);
        }),
        { numRuns: 30 },
      ),
  );

  test('on a large map repaints only around a step, and follows a scroll over all of it', () => {
    const world = new GridWorld(createGrid({ width: 600, height: 600 }));
    world.add({ id: 'hero', owner: 'me', x: 300, y: 300 });
    const overlay = new FogOverlay(world.view('me'));
    const listener = vi.fn();
    overlay.subscribe(listener);
    world.move('hero', { x: 301, y: 300 });
    expect(listener.mock.calls).toEqual([[{ x: 295, y: 295, width: 12, height: 11 }]]);
    world.reveal('me', { x: 0, y: 0 }, Infinity);
    expect(alphaAt(overlay, 599, 599)).toBe(153);
  });

  test('turns opaque when a received view moves on to a level of another size', () => {
    const receiver = new ViewReceiver();
    receiver.apply(new ViewSender(play().view).snapshot());
    const overlay = new FogOverlay(receiver.view, { resolution: 1 });
    const listener = vi.fn();
    overlay.subscribe(listener);
    expect(alphaAt(overlay, 1, 1)).toBe(0);
    receiver.apply(new ViewSender(play('.....@').view).snapshot());
    expect(overlay.data.every((alpha, index) => index % 4 < 3 || alpha === 255)).toBe(true);
    expect(listener.mock.calls).toEqual([[{ x: 0, y: 0, width: 14, height: 4 }]]);
  });

  test('is silent when the fog is as it was, and once destroyed', () => {
    const { world, view, go } = play();
    const overlay = new FogOverlay(view);
    const listener = vi.fn();
    overlay.subscribe(listener);
    world.setTile({ x: 2, y: 1 }, 'water');
    overlay.destroy();
    go(5);
    expect(listener).not.toHaveBeenCalled();
  });

  test.each([
    { edges: 'blurry' },
    { edges: 'soft', resolution: 1 },
    { colour: 'red' },
    { memory: 2 },
    { color: '#000000' },
  ])('refuses %j', (options) => expect(() => new FogOverlay(play().view, options)).toThrow(FoglineError));

  test('refuses a world, and has no canvas in Node', () => {
    expect(() => new FogOverlay(play().world)).toThrow('a grid view');
    expect(() => new FogOverlay(play().view).canvas).toThrow('`data`');
  });
});

test('pixels and cells convert both ways, from the origin', () => {
  const { pixels } = play();
  expect(pixels.bounds).toEqual({ x: -20, y: 10, width: 140, height: 80 });
  expect(pixels.cellAt({ x: -10, y: 49.9 })).toEqual({ x: 1, y: 1 });
  expect(pixels.cellAt({ x: -21, y: 900 })).toEqual({ x: -1, y: 44 });
  expect(pixels.nearestCell({ x: -21, y: 900 })).toEqual({ x: 0, y: 3 });
  expect(pixels.centreOf({ x: 1, y: 1 })).toEqual({ x: -5, y: 40 });
  const both = [1, 2].map((x) => ({ x, y: 0 }));
  expect(pixels.boxOf(both)).toEqual({ x: -10, y: 10, width: 20, height: 20 });
  expect(pixels.boxOf({ x: 1, y: 0, width: 2, height: 1 })).toEqual(pixels.boxOf(both));
  expect(() => new GridPixels({ width: 3, height: 3 })).toThrow(FoglineError);
});

function stage(drawing = HALL) {
  const game = play(drawing);
  const sprites = new FogSprites(game.view, game.pixels);
  const all = new Set();
  const add = (fields) => {
    const sprite = { visible: true, ...fields, destroy: () => all.delete(Object.assign(sprite, { destroyed: true })) };
    all.add(sprite);
    return sprite;
  };
  const at = (x, y = 1) => game.pixels.centreOf({ x, y });
  const frozen = (fields, options = {}) => {
    const sprite = add(fields);
    sprites.freeze(sprite, { copy: ({ x, y, look }) => add({ x, y, look }), ...options });
    return sprite;
  };
  const screen = () => {
    sprites.update();
    return [...all].filter(({ visible }) => visible).map((sprite) => `${sprite.look} ${game.pixels.cellAt(sprite).x}`);
  };
  return { ...game, sprites, add, at, frozen, screen };
}

describe('a sprite', () => {
  test('that is hidden shows only in sight', () => {
    const { sprites, add, at, go, screen } = stage();
    const guard = add({ look: 'guard', ...at(7) });
    sprites.hide(guard);
    expect([guard.visible, sprites.inSight(guard)]).toEqual([false, false]);
    go(5);
    expect([screen(), sprites.inSight(guard)]).toEqual([['guard 7'], true]);
    Object.assign(guard, at(1));
    expect([screen(), sprites.inSight(guard)]).toEqual([[], false]);
    sprites.destroy();
    expect(screen()).toEqual(['guard 1']);
  });

  test('that the game has hidden stays hidden, and leaves no still', () => {
    const { frozen, at, go, screen } = stage();
    frozen({ look: 'pot', ...at(2) }).visible = false;
    for (const x of [7, 1]) {
      go(x);
      expect(screen()).toEqual([]);
    }
  });

  test.each([
    ['changed', (chest) => Object.assign(chest, { look: 'open' }), ['open 2']],
    ['moved', (chest) => Object.assign(chest, { x: 95 }), []],
    ['destroyed', (chest) => chest.destroy(), []],
  ])('that is frozen and then %s looks as it did, until its place is seen', (_, change, after) => {
    const { frozen, at, go, screen } = stage();
    const chest = frozen({ look: 'shut', ...at(2) });
    go(7);
    change(chest);
    expect(screen()).toEqual(['shut 2']);
    go(1);
    expect(screen()).toEqual(after);
  });

  test('that walks out of sight leaves no still, and one that leaps as it is lost stays where it was', () => {
    const { frozen, at, go, screen } = stage();
    const [walker, leaper] = ['walker', 'leaper'].map((look) => frozen({ look, ...at(2) }));
    Object.assign(walker, at(11));
    expect(screen()).toEqual(['leaper 2']);
    Object.assign(leaper, at(11));
    go(7);
    expect(screen()).toEqual(['leaper 2']);
  });

  test('is not shown by a scroll, and is forgotten in a new run', () => {
    const { world, frozen, at, go, screen } = stage();
    frozen({ look: 'chest', ...at(7) });
    world.reveal('me', { x: 7, y: 1 });
    expect(screen()).toEqual([]);
    go(6);
    go(1);
    expect(screen()).toEqual(['chest 7']);
    world.restart();
    expect(screen()).toEqual([]);
  });

  test('of no known engine cannot be frozen without a way to copy it', () => {
    const { sprites, add, at } = stage();
    expect(() => sprites.freeze(add(at(2)))).toThrow('"copy" must be a function');
  });

  test('of several cells shows when any is in sight', () => {
    const { frozen, at, screen } = stage();
    frozen({ look: 'gate', ...at(4) }, { cells: [3, 4].map((x) => ({ x, y: 1 })) });
    expect(screen()).toEqual(['gate 4']);
  });
});

test("a Pixi sprite's still is a plain sprite with its look, in its place among the others", () => {
  const { sprites, at, go } = stage();
  const scene = new Container();
  const flag = new AnimatedSprite({
    textures: [Texture.WHITE],
    autoUpdate: false,
    ...at(2),
    anchor: 0.5,
    tint: 0xff0000,
  });
  scene.addChild(flag, new Container());
  flag.scale.set(-2, 3);
  sprites.freeze(flag);
  go(7);
  flag.scale.set(1);
  flag.destroy();
  sprites.update();
  const [still] = scene.children;
  expect(still.constructor).toBe(Sprite);
  expect([still.x, still.scale.x, still.scale.y, still.anchor.x, still.tint]).toEqual([at(2).x, -2, 3, 0.5, 0xff0000]);
  go(1);
  expect(scene.children).toHaveLength(1);
});

test('twins that differ behind a closed door get the same overlay and the same sprites', () =>
  fc.assert(
    fc.property(walks, (walk) => {
      const [first, second] = [HALL, HALL.replace('+...', '+.#.')].map((drawing, twin) => {
        const { view, frozen, at, go, screen } = stage(drawing);
        const overlay = new FogOverlay(view);
        frozen({ look: 'chest', ...at(3) });
        frozen({ look: `secret ${twin}`, ...at(10 + twin) });
        return walk.map(({ x, y }) => {
          go(x, y);
          return [screen(), Buffer.from(overlay.data).toString('base64')];
        });
      });
      expect(second).toEqual(first);
    }),
    { numRuns: 20 },
  ));
