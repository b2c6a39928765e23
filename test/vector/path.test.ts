import fc from 'fast-check';
import { VectorWorld } from 'fogline';
import { expect, test } from 'vitest';
import { seededRandom } from '../support/random.js';
import { checkPath } from './properties.js';
import { at, length, randomPoint, randomWalls, room, wall } from './support.js';

const doorway = () =>
  new VectorWorld(room([wall(5, 0, 5, 4), wall(5, 6, 5, 10)], [{ id: 'door', ...wall(5, 4, 5, 6) }]));

test('a shut door cannot be crossed in either direction, nor through its hinge', () => {
  const world = doorway();
  const pairs = [
    [at(2, 5), at(8, 5)],
    [at(2, 4), at(8, 4)],
    [at(3, 4), at(7, 8)],
  ].flatMap((pair) => [pair, pair.toReversed()]);
  for (const state of ['closed', 'open', 'locked']) {
    world.setState('door', state);
    for (const [from, to] of pairs) {
      expect(world.canSee(from, to)).toBe(state === 'open');
      for (const radius of [0, 0.4]) expect(world.findPath(from, to, { radius }) !== undefined).toBe(state === 'open');
    }
  }
});

test('an agent fits a gap of exactly its width, and no narrower', () => {
  const world = doorway();
  world.setState('door', 'open');
  expect(world.findPath(at(2, 2), at(8, 8), { radius: 1 })).toBeDefined();
  expect(world.findPath(at(2, 2), at(8, 2), { radius: 1 })).toBeDefined();
  expect(world.findPath(at(2, 2), at(8, 8), { radius: 1.0001 })).toBeUndefined();
  const slanted = new VectorWorld(room([wall(0, 0, 3, 4), wall(4.2, 5.6, 7.5, 10)]));
  expect(slanted.findPath(at(1.2, 8), at(8, 7), { radius: 1 })).toBeDefined();
});

test('a path passes a corner by a hair, or round it at the radius', () => {
  const world = new VectorWorld(room([wall(5, 0, 5, 6)]));
  const [from, to] = [at(2, 2), at(8, 2)];
  expect(world.findPath(from, to)).toEqual([from, at(expect.closeTo(5, 6), expect.closeTo(6, 6)), to]);
  const arc = 2 * (Math.atan2(4, 3) + Math.asin(1 / 5));
  expect(length(world.findPath(from, to, { radius: 1 }))).toBeCloseTo(2 * Math.sqrt(24) + arc, 1);
});

test('there is no path off the map, or for an agent that does not fit where it is', () => {
  const world = doorway();
  expect(world.findPath(at(1, 1), at(-1, 1))).toBeUndefined();
  expect(world.findPath(at(4.8, 1), at(1, 1), { radius: 0.5 })).toBeUndefined();
  expect(world.findPath(at(1, 1), at(2, 2), { radius: Infinity })).toBeUndefined();
  expect(world.findPath(at(1, 1), at(1, 1))).toEqual([at(1, 1)]);
});

test('windows stop a path, and curtains do not', () => {
  const across = (flags) => new VectorWorld(room([wall(5, 0, 5, 10, flags)])).findPath(at(1, 1), at(9, 1));
  expect(across({ blocksSight: false })).toBeUndefined();
  expect(across({ blocksMovement: false })).toHaveLength(2);
});

test.each([
  [0, 22],
  [0.25, 10],
  [0.5, 6],
])('paths of radius %d agree with a visibility graph on random walls', (radius, count) => {
  let found = 0;
  const property = fc.property(fc.noShrink(fc.nat()), (seed) => {
    const random = seededRandom(seed);
    const walls = randomWalls(random, count, random.below(5));
    const world = new VectorWorld(room(walls));
    for (let turn = 0; turn < 3; turn++)
      found += +checkPath(world, walls, randomPoint(random), randomPoint(random), radius);
  });
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 100) });
  expect(found).toBeGreaterThan(50);
});
