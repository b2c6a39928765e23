import fc from 'fast-check';
import { createGrid, GridWorld } from 'fogline';
import { expect, test } from 'vitest';
import { seededRandom } from '../support/random.js';
import { MIXES, nameOfMix, sizeFor } from './geometry.js';
import { cellsOf, draw, game, HEIGHTS, openRoom, picture, shown, TILES } from './pictures.js';
import { ruleOf } from './sight-rule.js';

const seenIn = (drawing, sightRadius = 20) => shown(game(drawing, { sightRadius }).view);

function randomWorld(random, maxSide) {
  const density = random.pick([0.02, 0.1, 0.25, 0.45]);
  const tile = () => (random() < density ? random.pick(['wall', 'wall', 'bush', 'window']) : 'floor');
  const [width, height] = [1 + random.below(maxSide), 1 + random.below(maxSide)];
  return new GridWorld(createGrid({ width, height, tiles: TILES, tile }));
}

test('with radius 2, the cell 2 away is in sight and the one 3 away is not', () => {
  expect(seenIn(openRoom(7, 3), 2)).toBe(
    picture(`
      ???????
      ??...??
      ?.....?
      ?..@..?
      ?.....?
      ??...??
      ???????`),
  );
});

test('a wall 4 away is in sight, and the cell behind it is not', () => {
  expect(seenIn('@...#.', 5)).toBe('@...#?');
});

test('a closed door next to the player is in sight, and the cell behind it is not', () => {
  expect(seenIn('@+..')).toBe('@+??');
});

test('a window stops no sight, and a bush does', () => {
  expect(seenIn('.."@|..')).toBe('??"@|..');
});

test('a diagonal wall hides what is behind it', () => {
  expect(
    seenIn(`
      ...#.
      .@#..
      .#...
      #....`),
  ).toBe(
    picture(`
      ...#?
      .@#??
      .#???
      #????`),
  );
});

test('a straight wall has no holes, and a room has its corners', () => {
  const room = picture(`
    ##################
    #@...............#
    #................#
    ##################`);
  expect(seenIn(room)).toBe(room);
});

test('row and column 0 are seen', () => {
  expect(seenIn(openRoom(3, 2))).toBe(openRoom(3, 2));
});

test('a cone sees ahead, its edges and its own cell, and turns with its entity', () => {
  const { world } = game(openRoom(5, 2));
  world.add({ id: 'guard', owner: 'them', x: 2, y: 2, facing: 0, angle: Math.PI / 2 });
  const inSight = () => draw(world.level, (at) => (world.view('them').fog(at) === 'visible' ? '.' : '?'));
  expect(inSight()).toBe(picture('????.\n???..\n??...\n???..\n????.'));
  world.update('guard', { facing: Math.PI / 2 });
  expect(inSight()).toBe(picture('?????\n?????\n??.??\n?...?\n.....'));
});

test('sight and canSee follow the rule on random maps, from any cell and at any radius', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = seededRandom(seed);
      const world = randomWorld(random, random.pick([12, 40, 72]));
      const { level } = world;
      const sees = ruleOf(world);
      world.add({ id: 'eye', owner: 'me', x: 0, y: 0 });
      for (let look = 0; look < 3; look++) {
        const eye = random.pick(cellsOf(level));
        const sightRadius = random.pick([0, 0.5, 1, 2.5, 5, 8.5, 8.6, 12, 15.4, 16, 33, Number.POSITIVE_INFINITY]);
        world.update('eye', { ...eye, sightRadius });
        const map = (isSeen) => draw(level, (at) => (isSeen(at) ? world.tile(at)[0] : '?'));
        const expected = map((at) => sees(eye, at, sightRadius));
        expect(map((at) => world.view('me').fog(at) === 'visible')).toBe(expected);
        expect(map((at) => world.canSee(eye, at, sightRadius))).toBe(expected);
      }
    }),
    { numRuns: 160 },
  );
});

test.each(MIXES.slice(1).map((mix) => [nameOfMix(mix), mix]))('sight and canSee follow the rule on %s', (_, mix) => {
  const { hex, wrap, heights } = mix;
  fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => {
      const random = seededRandom(seed);
      const { pick, below } = random;
      const density = pick([0.03, 0.15, 0.4]);
      const obstacles = ['wall', 'wall', 'bush', ...(heights ? [...Object.keys(HEIGHTS), 'knoll', 'wood'] : [])];
      const tile = () => (random() < density ? pick(obstacles) : 'floor');
      const sides = pick([
        [1 + below(8), 1 + below(8)],
        [1 + below(70), 1 + below(12)],
        [1 + below(12), 1 + below(70)],
      ]);
      // The heights may come only in play.
      const known = heights && random() < 0.7;
      const first = () => (known ? tile() : pick(['wall', 'floor', 'floor', 'floor', 'floor']));
      const world = new GridWorld(
        createGrid({
          ...sizeFor(mix, ...sides),
          hex,
          wrap,
          tiles: known ? { ...TILES, ...HEIGHTS } : TILES,
          tile: first,
        }),
      );
      if (heights) for (const [name, kind] of Object.entries(HEIGHTS)) world.defineTile(name, kind);
      const { level } = world;
      world.add({ id: 'eye', owner: 'me', x: 0, y: 0 });
      for (let look = 0; look < 3; look++) {
        const eye = { ...pick(cellsOf(level)), eyeHeight: pick([undefined, undefined, 1, 1.5]) };
        const sightRadius = pick([0, 1, 2.5, 5, 12, 15, 16, 33, Infinity]);
        world.update('eye', { ...eye, sightRadius });
        for (let edit = 0; edit < 5; edit++) world.setTile(pick(cellsOf(level)), pick([...obstacles, 'floor']));
        const sees = ruleOf(world);
        const map = (isSeen) => draw(level, (at) => (isSeen(at) ? world.tile(at)[0] : '?'));
        const expected = map((at) => sees(eye, at, sightRadius));
        expect(map((at) => world.view('me').fog(at) === 'visible')).toBe(expected);
        expect(map((at) => world.canSee(eye, at, sightRadius))).toBe(expected);
      }
    }),
    { numRuns: 8 },
  );
});

test('on level ground, for any two cells, the first sees the second exactly when the second sees the first', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const world = randomWorld(seededRandom(seed), 11);
      const cells = cellsOf(world.level);
      for (const [index, at] of cells.entries()) world.add({ id: `${index}`, owner: `${index}`, ...at });
      const sees = (a, b) => world.view(`${a}`).fog(cells[b]) === 'visible';
      const oneWay = cells.flatMap((from, a) =>
        cells.flatMap((to, b) => (sees(a, b) === sees(b, a) ? [] : { from, to })),
      );
      expect(oneWay).toEqual([]);
    }),
    { numRuns: 40 },
  );
});

test('with litRegions, entering a region lifts the fog from all of it', () => {
  const regions = [{ id: 'hall', x: 2, y: 0, width: 45, height: 1 }];
  const { world, view } = game(`@..#${'.'.repeat(46)}`, { sightRadius: 1, litRegions: true }, { regions });
  expect(view.fog({ x: 46, y: 0 })).toBe('unseen');
  world.move('hero', { x: 2, y: 0 });
  expect([view.fog({ x: 46, y: 0 }), view.fog({ x: 47, y: 0 })]).toEqual(['visible', 'unseen']);
  world.configure({ litRegions: false });
  expect(view.fog({ x: 46, y: 0 })).toBe('remembered');
});
