import { cleanWalls, VectorWorld } from 'fogline';
import { describe, expect, test } from 'vitest';
import { checkPath, checkSight, forSeeds } from './properties.js';
import {
  area,
  at,
  contains,
  distanceTo,
  edgesOf,
  length,
  randomPoint,
  randomWalls,
  room,
  wall,
  withRandomKinds,
} from './support.js';

const terrain = { terrain: true };
const worldOf = (...walls) => new VectorWorld(room(walls));
const ring = (corners, kind) => edgesOf(corners).map((edge) => ({ ...edge, ...kind }));
/** Clockwise, so its left is the outside. */
const diamond = (kind) => ring([at(3, 5), at(5, 3), at(7, 5), at(5, 7)], kind);

describe('terrain walls', () => {
  test('a boulder is seen, and hides what is behind it', () => {
    const world = worldOf(...diamond(terrain));
    expect([at(5, 5.5), at(6, 6), at(9, 5.5)].map((to) => world.canSee(at(1, 5.5), to))).toEqual([true, true, false]);
    expect(area(world.sight(at(5, 5)))).toBe(100);
    expect(world.findPath(at(1, 5), at(5, 5))).toBeUndefined();
  });

  test('a joint is one crossing, and a grazed corner none', () => {
    const world = worldOf(...diamond(terrain));
    expect([at(5, 5), at(7, 5), at(8, 5)].map((to) => world.canSee(at(1, 5), to))).toEqual([true, true, false]);
    expect(world.canSee(at(1, 3), at(9, 3))).toBe(true);
  });

  test('walls that overlap are one crossing, and a plain wall among them blocks', () => {
    const hedges = [wall(5, 0, 5, 7, terrain), wall(5, 10, 5, 2, terrain), wall(5, 0, 5, 7, terrain)];
    expect(area(worldOf(...hedges).sight(at(1, 5)))).toBe(100);
    expect(area(worldOf(...hedges, wall(5, 0, 5, 10)).sight(at(1, 5)))).toBe(50);
  });

  test('the one that a viewer stands on is not counted', () => {
    const world = worldOf(...[2, 4, 6].map((x) => wall(x, 0, x, 10, terrain)));
    expect([1, 2, 4].map((x) => area(world.sight(at(x, 5))))).toEqual([40, 60, 100]);
  });
});

describe('one-sided walls', () => {
  test.each([
    ['left', false],
    ['right', true],
  ])('one that runs east and blocks from the %s', (blocksFrom, southward) => {
    const world = worldOf(wall(0, 5, 10, 5, { blocksFrom }));
    for (const [from, to, passes] of [
      [at(5, 1), at(5, 9), southward],
      [at(5, 9), at(5, 1), !southward],
    ]) {
      expect([world.canSee(from, to), area(world.sight(from))]).toEqual([passes, passes ? 100 : 50]);
      for (const radius of [0, 0.5]) {
        expect(world.findPath(from, to, { radius })).toEqual(passes ? [from, to] : undefined);
        world.add({ id: 'ash', ...from });
        expect(world.travel('ash', [to], { radius })).toBe(passes);
        expect(Math.sign(world.entity('ash').y - 5)).toBe(Math.sign((passes ? to : from).y - 5));
        world.remove('ash');
      }
    }
  });

  test('a ring can be left through a joint, but not entered', () => {
    const world = worldOf(...diamond({ blocksFrom: 'left' }));
    const [inside, outside] = [at(5, 5), at(1, 5)];
    expect([world.canSee(inside, outside), world.canSee(outside, inside)]).toEqual([true, false]);
    expect([world.findPath(inside, outside), world.findPath(outside, inside)]).toEqual([[inside, outside], undefined]);
    world.add({ id: 'ash', ...inside });
    expect(world.travel('ash', [outside])).toBe(true);
    for (const radius of [0, 0.3]) expect(world.travel('ash', [at(3, 5), inside], { radius })).toBe(false);
  });

  test('a path crosses one at the corner that it makes with a plain wall', () => {
    const world = worldOf(wall(5, 0, 5, 5), wall(5, 5, 5, 10, { blocksFrom: 'right' }));
    expect(length(world.findPath(at(8, 1), at(2, 1)))).toBeCloseTo(10, 6);
    expect(world.findPath(at(2, 1), at(8, 1))).toBeUndefined();
  });
});

test('sight agrees with rays among walls of every kind', () => {
  forSeeds(100, (random) => {
    const walls = withRandomKinds(random, randomWalls(random, random.below(30), random.below(5)));
    const world = worldOf(...walls);
    for (const place of [randomPoint(random), at(random.below(21) / 2, random.below(21) / 2)]) {
      const cone = random() < 0.3 && { facing: random() * 7, angle: random() * 6 };
      checkSight(world, walls, { ...place, ...cone, range: random.pick([Infinity, 5.5]) }, random);
    }
  });
});

test('between lattice points, canSee is true just where the polygon reaches', () => {
  forSeeds(100, (random) => {
    const walls = withRandomKinds(random, randomWalls(random, 20, 0));
    const world = worldOf(...walls);
    const from = at(random.below(11), random.below(11));
    const polygon = world.sight(from);
    for (let index = 0; index < 121; index++) {
      const to = at(index % 11, Math.floor(index / 11));
      const reached = contains(polygon, to) || edgesOf(polygon).some((edge) => distanceTo(edge, to) < 1e-9);
      if (world.canSee(from, to) !== reached) expect.fail(JSON.stringify({ from, to, reached, walls }));
    }
  });
});

test.each([
  [0, 24],
  [0.3, 12],
])('paths of radius %d agree with a visibility graph, and can be travelled', (radius, count) => {
  let found = 0;
  forSeeds(50, (random) => {
    const walls = withRandomKinds(random, randomWalls(random, count, random.below(5)));
    const world = worldOf(...walls);
    for (const id of ['ash', 'bo']) {
      const [from, to] = [randomPoint(random), randomPoint(random)];
      if (!checkPath(world, walls, from, to, radius)) continue;
      found++;
      world.add({ id, ...from });
      const path = world.findPath(from, to, { radius });
      expect(world.travel(id, path, { radius }), JSON.stringify({ path, walls })).toBe(true);
    }
  });
  expect(found).toBeGreaterThan(25);
});

describe('cleanWalls', () => {
  test('keeps what walls of every kind show and stop', () => {
    forSeeds(40, (random) => {
      const walls = withRandomKinds(random, randomWalls(random, 30, random.pick([0, 0, 1, 3])));
      for (const each of walls) each[random.pick(['blocksSight', 'blocksMovement'])] = random() < 0.7;
      const [raw, clean] = [worldOf(...walls), new VectorWorld(cleanWalls(room(walls), 0))];
      for (let turn = 0; turn < 3; turn++) {
        const [from, to] = [randomPoint(random), randomPoint(random)];
        expect(area(clean.sight(from))).toBeCloseTo(area(raw.sight(from)), 4);
        expect(length(clean.findPath(from, to) ?? [])).toBeCloseTo(length(raw.findPath(from, to) ?? []), 4);
      }
    });
  });

  test.each(['left', 'right'])('closes gaps with the kind of the wall, which blocks from the %s', (blocksFrom) => {
    const world = new VectorWorld(cleanWalls(room([wall(0.04, 5, 9.96, 5, { blocksFrom, terrain: true })]), 0.05));
    const shapes = world.level.walls.map(({ a, b, terrain, blocksFrom }) => [
      terrain,
      a.x < b.x === (blocksFrom === 'left'),
    ]);
    expect(shapes).toEqual(new Array(3).fill([true, blocksFrom === 'left']));
  });
});
