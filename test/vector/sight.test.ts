import fc from 'fast-check';
import { VectorWorld } from 'fogline';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../support/random.js';
import { checkSight } from './properties.js';
import { area, at, contains, distance, distanceTo, edgesOf, randomPoint, randomWalls, room, wall } from './support.js';

const areaSeen = (walls, viewer) => area(new VectorWorld(room(walls)).sight(viewer));

describe('faults known from other tools', () => {
  test('a viewer in line with the ends of two walls', () => {
    expect(areaSeen([wall(6, 5, 6, 7), wall(3, 5, 3, 8)], at(9, 5))).toBeCloseTo(76.75, 10);
  });

  test('a wall seen edge-on hides nothing', () => {
    expect(areaSeen([wall(5, 5, 8, 5)], at(2, 5))).toBe(100);
  });

  test('a wall that overshoots another lets nothing through', () => {
    expect(areaSeen([wall(0, 5, 10, 5), wall(5, 4.99, 5, 10)], at(2, 8))).toBeCloseTo(25, 10);
  });

  test('a second wall along the border does not change a cone that faces west', () => {
    const cone = { x: 5, y: 5, facing: Math.PI, angle: Math.PI / 3 };
    const plain = new VectorWorld(room()).sight(cone);
    expect(area(plain)).toBeCloseTo(25 * Math.tan(Math.PI / 6), 10);
    for (const border of [wall(0, 0, 0, 10), wall(0, 4, 0, 5), wall(0, 12, 0, -3)]) {
      const doubled = new VectorWorld(room([border])).sight(cone);
      expect(doubled).toEqual(plain.map(({ x, y }) => at(x, expect.closeTo(y, 12))));
    }
  });
});

describe('a viewer on a wall', () => {
  test('sees both sides of it, and through no other', () => {
    const walls = [wall(5, 0, 5, 10), wall(7, 0, 7, 10), wall(1, 0, 1, 10)];
    expect(areaSeen(walls, at(5, 3))).toBeCloseTo(60, 10);
    expect(areaSeen([...walls, wall(0, 3, 10, 3)], at(5, 3))).toBeCloseTo(60, 10);
    expect(areaSeen([...walls, wall(0, 4, 10, 4)], at(5, 3))).toBeCloseTo(24, 10);
  });

  test('does so on a slanted wall that no number lies on exactly', () => {
    expect(areaSeen([wall(0, 0, 10, 3)], at(1, 0.1 + 0.2))).toBeCloseTo(100, 6);
  });

  test("stays inside the map's edge", () => {
    expect(areaSeen([], at(0, 0))).toBe(100);
    expect(areaSeen([], { x: 0, y: 5, facing: Math.PI, angle: 1 })).toBe(0);
    expect(new VectorWorld(room([wall(0, 5, 3, 5)])).canSee(at(0, 1), at(0, 9))).toBe(false);
  });
});

test('a line may graze walls on one side only', () => {
  const sees = (...walls) => new VectorWorld(room(walls)).canSee(at(1, 5), at(9, 5));
  expect(sees(wall(3, 5, 3, 8), wall(6, 5, 6, 8))).toBe(true);
  expect(sees(wall(3, 5, 6, 5))).toBe(true);
  expect(sees(wall(3, 5, 3, 8), wall(6, 5, 6, 2))).toBe(false);
  expect(sees(wall(3, 5, 3, 8), wall(3, 5, 4, 2))).toBe(false);
});

test('windows let sight through, and curtains do not', () => {
  expect(areaSeen([wall(5, 0, 5, 10, { blocksSight: false })], at(1, 1))).toBe(100);
  expect(areaSeen([wall(5, 0, 5, 10, { blocksMovement: false })], at(1, 1))).toBe(50);
});

test('arcs are within 0.031% of the range, and take no corner from what lies beyond', () => {
  const viewer = { x: 5, y: 5, range: 2 };
  const circle = new VectorWorld(room([wall(9, 1, 8, 3), wall(1, 1, 2, 7)])).sight(viewer);
  expect(circle).toHaveLength(128);
  for (const edge of edgesOf(circle)) {
    expect(distance(edge.a, viewer)).toBeCloseTo(2, 12);
    expect(distanceTo(edge, viewer)).toBeGreaterThan(2 * (1 - 0.00031));
  }
});

test('cones of any width and facing have their share of the circle', () => {
  const world = new VectorWorld(room([wall(1, 1, 1, 9)]));
  for (const angle of [0, 1e-20, 1e-3, 1, Math.PI, 4, 2 * Math.PI - 1e-15, 2 * Math.PI, 7, Infinity]) {
    for (let eighth = -9; eighth <= 9; eighth++) {
      const polygon = world.sight({ x: 5, y: 5, range: 1, facing: (eighth * Math.PI) / 4, angle });
      expect(area(polygon)).toBeCloseTo(Math.min(angle, 2 * Math.PI) / 2, 2);
    }
  }
  expect(world.sight({ x: 5, y: 5, range: 0 })).toEqual([]);
});

const runs = { numRuns: Number(process.env.RUNS ?? 150) };

test('sight agrees with rays on random walls', () => {
  const property = fc.property(fc.noShrink(fc.nat()), (seed) => {
    const random = seededRandom(seed);
    const style = random.below(6);
    const walls = randomWalls(random, random.below(30), style);
    const world = new VectorWorld(room(walls));
    for (let turn = 0; turn < 4; turn++) {
      const place = turn % 2 && style < 5 ? at(random.below(21) / 2, random.below(21) / 2) : randomPoint(random);
      const cone = random() < 0.4 && {
        facing: (random.below(16) * Math.PI) / 4,
        angle: (random.below(8) * Math.PI) / 4,
      };
      checkSight(world, walls, { ...place, ...cone, range: random.pick([Infinity, 3, 5.5]) }, random);
    }
  });
  fc.assert(property, runs);
});

test('canSee is symmetric between lattice points, and true just where the polygon reaches', () => {
  const property = fc.property(fc.noShrink(fc.nat()), (seed) => {
    const random = seededRandom(seed);
    const walls = randomWalls(random, 14, 0);
    const world = new VectorWorld(room(walls));
    const from = at(random.below(11), random.below(11));
    const polygon = world.sight(from);
    for (let index = 0; index < 121; index++) {
      const to = at(index % 11, Math.floor(index / 11));
      const reached = contains(polygon, to) || edgesOf(polygon).some((edge) => distanceTo(edge, to) < 1e-9);
      if (world.canSee(from, to) !== reached || world.canSee(to, from) !== reached) {
        expect.fail(JSON.stringify({ from, to, reached, walls }));
      }
    }
  });
  fc.assert(property, runs);
});
