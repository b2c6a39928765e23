import fc from 'fast-check';
import { cleanWalls, createVectorLevel, VectorWorld } from 'fogline';
import { expect, test } from 'vitest';
import { seededRandom } from '../support/random.js';
import { checkSight } from './properties.js';
import { area, at, crosses, distance, randomPoint, randomWalls, room, wall } from './support.js';

const door = { id: 'door', ...wall(5, 4, 5, 6) };
const lamp = { id: 'lamp', x: 1, y: 1, radius: 3 };

test.each([
  [null, 'bad-level', /must be an object/],
  [{ kind: 'grid', width: 1, height: 1, cells: [] }, 'bad-level', /kind of the level/],
  [{ width: 0, height: 1 }, 'bad-level', /width/],
  [room([wall(1, 1, 2, 2), wall(1, Number.NaN, 2, 2)]), 'bad-level', /walls\[1\]\.a/],
  [room([wall(1, 1, 2, 2, { blockSight: false })]), 'bad-level', /blockSight/],
  [room([], [{ ...door, state: 'raised' }]), 'bad-level', /state of the door "door"/],
  [room([], [{ ...door, b: door.a }]), 'bad-level', /apart/],
  [room([], [door, door]), 'duplicate-id', /"door"/],
  [{ ...room(), picture: { type: 'image/png', url: 'picture.png' } }, 'bad-level', /base64/],
  [room([wall(1, 1, 2, 2, { terrain: 1 })]), 'bad-level', /walls\[0\]\.terrain/],
  [room([wall(1, 1, 2, 2, { blocksFrom: 'north' })]), 'bad-level', /blocksFrom must be one of "left", "right"/],
  [{ ...room(), lights: [{ ...lamp, color: 'red' }] }, 'bad-level', /lights\[0\].*"color"/],
  [{ ...room(), lights: [{ ...lamp, radius: Infinity }] }, 'bad-level', /radius of the light "lamp"/],
  [{ ...room(), lights: [{ ...lamp, x: 11 }] }, 'bad-level', /"lamp" must be on the 10 × 10 map/],
  [{ ...room(), lights: [lamp, lamp] }, 'duplicate-id', /"lamp"/],
  [{ ...room(), lights: new Array(100_001) }, 'limit', /100,000/],
  [room(new Array(200_001)), 'limit', /200,000/],
])('a bad level is refused with its cause (%#)', (level, code, message) => {
  expect(() => createVectorLevel(level)).toThrow(
    expect.objectContaining({ code, message: expect.stringMatching(message) }),
  );
});

test('a level keeps lights, kinds of wall and an SVG, and a plain one has no keys for them', () => {
  const plain = wall(1, 1, 2, 2, { blocksSight: true, blocksMovement: true });
  const level = (more) => ({ kind: 'vector', ...room([plain]), notes: [], ...more });
  const unused = level({ walls: [{ ...plain, terrain: false, blocksFrom: undefined }], lights: [] });
  expect(createVectorLevel(unused)).toStrictEqual(level());
  const full = level({
    walls: [{ ...plain, terrain: true, blocksFrom: 'left' }],
    lights: [lamp, { ...lamp, id: 'fire', colour: 'orange' }],
    picture: { type: 'image/svg+xml', url: `data:image/svg+xml;base64,${btoa('<svg/>')}` },
  });
  expect(createVectorLevel(full)).toStrictEqual(full);
});

test('welding closes the gaps beside a door, at a wall and at the edge', () => {
  const walls = [wall(5, 0.02, 5, 3.97), wall(5.01, 6.04, 5, 8.97), wall(0, 9, 10, 9), wall(1, 1, 1, 1)];
  expect(new VectorWorld(room(walls, [door])).findPath(at(1, 5), at(9, 5))).toBeDefined();
  const level = cleanWalls(room(walls, [door]), 0.05);
  expect(new VectorWorld(level).findPath(at(1, 5), at(9, 5))).toBeUndefined();
  expect(level.notes).toEqual(['Dropped 1 wall of zero length.', 'Welded 4 wall ends to what lay within 0.05.']);
});

test('a wall under a door is cut away', () => {
  const world = new VectorWorld(cleanWalls(room([wall(5.01, -3, 5.01, 12)], [door]), 0.05));
  expect(world.findPath(at(1, 5), at(9, 5))).toBeUndefined();
  world.setState('door', 'open');
  expect(world.canSee(at(1, 5), at(9, 5))).toBe(true);
});

test('cleaned walls neither cross nor repeat, and show what the raw ones show', () => {
  const property = fc.property(fc.noShrink(fc.nat()), (seed) => {
    const random = seededRandom(seed);
    const raw = room(randomWalls(random, 30));
    const [exact, welded] = [cleanWalls(raw, 0), cleanWalls(raw, 0.3)];
    for (const { walls } of [exact, welded]) {
      expect(walls.some((p) => distance(p.a, p.b) === 0 || walls.some((q) => crosses(p, q)))).toBe(false);
      expect(
        new Set(
          walls.map(({ a, b }) =>
            [a, b]
              .map((end) => JSON.stringify(end))
              .sort()
              .join(),
          ),
        ).size,
      ).toBe(walls.length);
    }
    const viewer = randomPoint(random);
    expect(area(new VectorWorld(exact).sight(viewer))).toBeCloseTo(area(new VectorWorld(raw).sight(viewer)), 4);
  });
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 50) });
});

test.each([0, 1e-15, 1e-9, 1e-8, 1e-7, 1e-6, 1e-4])('knots and bundles of walls %d apart keep sight out', (shake) => {
  for (let seed = 0; seed < Number(process.env.RUNS ?? 3); seed++) {
    const random = seededRandom(seed);
    const near = (value) => value + (random() - 0.5) * shake;
    const star = Array.from({ length: 20 }, () => random() * Math.PI).map((angle) =>
      wall(
        near(5 + 9 * Math.cos(angle)),
        near(5 + 9 * Math.sin(angle)),
        near(5 - 9 * Math.cos(angle)),
        near(5 - 9 * Math.sin(angle)),
      ),
    );
    const bundle = Array.from({ length: 10 }, () => wall(near(-1), near(1), near(11), near(4)));
    const world = new VectorWorld(room([...star, ...bundle]));
    for (let probe = 0; probe < 30; probe++) {
      const [a, b] = [randomPoint(random), randomPoint(random)];
      const sees = !world.level.walls.some((each) => crosses(each, { a, b }));
      expect([world.canSee(a, b), world.findPath(a, b) !== undefined]).toEqual([sees, sees]);
    }
  }
});

test.each([1e-5, 1, 1e9])('a map on a scale of %d works alike', (scale) => {
  const world = new VectorWorld({
    width: 10 * scale,
    height: 10 * scale,
    walls: [wall(6 * scale, 5 * scale, 6 * scale, 7 * scale), wall(3 * scale, 5 * scale, 3 * scale, 8 * scale)],
  });
  world.add({ id: 'scout', owner: 'ann', x: 9 * scale, y: 5 * scale });
  expect(area(world.view('ann').explored()[0]) / scale ** 2).toBeCloseTo(76.75, 3);
});

test('a wall that is drawn thousands of times is one wall', () => {
  const { walls, notes } = cleanWalls(room(new Array(20_000).fill(wall(1, 1, 7, 9))), 0);
  expect([walls.length, notes]).toEqual([1, ['Merged 19999 overlaps of walls.']]);
});

test('thousands of long slanted walls side by side keep sight between them', () => {
  const walls = Array.from({ length: 2000 }, (_, index) => wall(index / 500, 0, 5 + index / 500, 10));
  expect(area(new VectorWorld(room(walls)).sight(at(4.501, 5)))).toBeCloseTo(10 / 500, 9);
});

test('a map as thin as a thread works', () => {
  const walls = [wall(500, 0, 500, 0.01)];
  checkSight(new VectorWorld({ width: 1000, height: 0.01, walls }), walls, at(3, 0.005), seededRandom(1));
});
