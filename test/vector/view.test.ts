import fc from 'fast-check';
import { VectorWorld, ViewSender } from 'fogline';
import { expect, test } from 'vitest';
import { seededRandom } from '../support/random.js';
import {
  at,
  contains,
  crosses,
  distanceTo,
  legsOf,
  randomPoint,
  randomWalls,
  room,
  totalArea,
  wall,
} from './support.js';

const solid = (...ends) => wall(...ends, { blocksSight: true, blocksMovement: true });

/** Two rooms, west and east, with a door between them. */
function twoRooms(door = {}, walls = []) {
  const world = new VectorWorld(
    room([wall(5, 0, 5, 4), wall(5, 6, 5, 10), ...walls], [{ id: 'door', ...wall(5, 4, 5, 6), ...door }]),
  );
  world.add({ id: 'scout', owner: 'ann', x: 2, y: 5 });
  return { world, view: world.view('ann') };
}

test('a place is unseen, then visible, then remembered', () => {
  const { world, view } = twoRooms();
  const fog = () => [at(1, 1), at(8, 5), at(6, 1), at(11, 1)].map((each) => view.fog(each));
  expect(fog()).toEqual(['visible', 'unseen', 'unseen', 'outside']);
  world.setState('door', 'open');
  expect(fog()).toEqual(['visible', 'visible', 'unseen', 'outside']);
  world.setState('door', 'closed');
  expect(fog()).toEqual(['visible', 'remembered', 'unseen', 'outside']);
  expect(totalArea(view.explored())).toBeCloseTo(50 + (5 * (2 + 16 / 3)) / 2, 3);
  expect(view.sight()).toEqual([{ id: 'scout', owner: 'ann', polygon: [at(0, 0), at(5, 0), at(5, 10), at(0, 10)] }]);
});

test('a door is listed once it is seen, and stays as it was last seen', () => {
  const { world, view } = twoRooms();
  const doors = () => view.doors().map(({ state, fog }) => `${state} ${fog}`);
  world.add({ id: 'guard', owner: 'bob', x: 9, y: 9, sightRadius: 1 });
  expect(world.view('bob').doors()).toEqual([]);
  expect(doors()).toEqual(['closed visible']);
  world.update('scout', { facing: Math.PI, angle: 1 });
  world.setState('door', 'open');
  expect(doors()).toEqual(['closed remembered']);
  world.update('scout', { x: 5, angle: undefined });
  expect(doors()).toEqual(['open visible']);
});

test('only the seen stretch of a wall is held, and stretches join', () => {
  const world = new VectorWorld(room([wall(0, 5, 10, 5), wall(4, 5, 4, 9)]), { sightRadius: 2.5 });
  const view = world.view('ann');
  world.add({ id: 'scout', owner: 'ann', x: 3, y: 3 });
  expect(view.walls()).toEqual([solid(1.5, 5, 4.5, 5)]);
  world.move('scout', at(8, 3));
  expect(view.walls()).toHaveLength(2);
  world.move('scout', at(5.5, 3));
  expect(view.walls()).toEqual([solid(1.5, 5, 9.5, 5)]);
});

test('windows, and walls seen edge-on, are seen', () => {
  const { view } = twoRooms({}, [wall(3, 5, 4, 5), wall(1, 1, 2, 1, { blocksSight: false })]);
  expect(view.walls()).toContainEqual(solid(3, 5, 4, 5));
  expect(view.walls()).toContainEqual(wall(1, 1, 2, 1, { blocksSight: false, blocksMovement: true }));
});

test('a secret door is wall until it is discovered, for that player alone', () => {
  const { world, view } = twoRooms({ secret: true });
  world.add({ id: 'guard', owner: 'bob', x: 8, y: 5 });
  expect([view.walls(), view.doors()]).toEqual([[solid(5, 0, 5, 10)], []]);
  world.discover('ann', 'door');
  expect(view.walls()).toEqual([solid(5, 0, 5, 4), solid(5, 6, 5, 10)]);
  expect(view.doors()).toMatchObject([{ id: 'door', state: 'closed', fog: 'visible' }]);
  expect(world.view('bob').doors()).toEqual([]);
  world.setState('door', 'open');
  world.setState('door', 'closed');
  expect(world.view('bob').walls()).toEqual(view.walls());
  expect(world.view('bob').doors()).toHaveLength(1);
});

test('a secret door that is discovered from afar is not listed until it is seen', () => {
  const { world } = twoRooms({ secret: true });
  world.discover('bob', 'door');
  expect(world.view('bob').doors()).toEqual([]);
  world.add({ id: 'guard', owner: 'bob', x: 8, y: 5 });
  expect(world.view('bob').doors()).toHaveLength(1);
});

test('paths keep to the explored area, or go straight through what is unseen', () => {
  const { world, view } = twoRooms({}, [wall(7, 3, 7, 7)]);
  expect(view.findPath(at(2, 5), at(9, 5), { unseen: 'open' })).toBeUndefined();
  world.update('scout', { sightRadius: 4, facing: 0, angle: 1.5 });
  world.setState('door', 'open');
  expect(view.findPath(at(2, 5), at(9, 5))).toBeUndefined();
  expect(view.findPath(at(2, 5), at(9, 5), { unseen: 'open' })).toEqual([at(2, 5), at(9, 5)]);
  expect(view.findPath(at(2, 1), at(5.9, 5), { radius: 0.5 })).toBeDefined();
});

test('an agent can set out from the tip of its own cone', () => {
  const world = new VectorWorld(room());
  world.add({ id: 'scout', owner: 'ann', x: Math.PI, y: Math.E, facing: 0.3, angle: 0.4 });
  expect(world.view('ann').findPath(world.entity('scout'), at(8, 4.2), { radius: 0.5 })).toHaveLength(2);
});

test('entities are seen in sight, and a ghost stays until its place is seen again', () => {
  const { world, view } = twoRooms({ state: 'open' });
  const seen = () => view.entities().map(({ id, x, fog }) => `${id} ${x} ${fog}`);
  world.add({ id: 'chest', x: 8, y: 5, ghost: true });
  world.add({ id: 'rat', x: 9, y: 5 });
  world.setState('door', 'closed');
  world.remove('chest');
  expect(seen()).toEqual(['chest 8 remembered', 'scout 2 visible']);
  world.setState('door', 'open');
  expect(seen()).toEqual(['rat 9 visible', 'scout 2 visible']);
});

test('a piece is remembered until its place is seen again', () => {
  const { world, view } = twoRooms({ state: 'open' });
  world.addPiece({ id: 'smoke', kind: 'smoke', x: 8, y: 5, radius: 1 });
  expect(view.fog(at(8, 5))).toBe('remembered');
  world.setState('door', 'closed');
  world.removePiece('smoke');
  expect(view.pieces()).toMatchObject([{ id: 'smoke', state: 'active', fog: 'remembered' }]);
  world.setState('door', 'open');
  expect(view.pieces()).toEqual([]);
});

test('the view agrees with the world on random walks', () => {
  let paths = 0;
  const property = fc.property(fc.noShrink(fc.nat()), (seed) => {
    const random = seededRandom(seed);
    const walls = randomWalls(random, 20, random.below(5));
    const world = new VectorWorld(room(walls), { sightRadius: random.pick([3, Infinity]) });
    const view = world.view('ann');
    const places = Array.from({ length: 8 }, () => randomPoint(random));
    const viewers = places.map((place) => ({ ...place, range: random.pick([3, Infinity]) }));
    world.add({ id: 'scout', owner: 'ann', ...places[0], sightRadius: 0 });
    for (const { x, y, range } of viewers) world.update('scout', { x, y, sightRadius: range });
    const polygons = viewers.map((viewer) => world.sight(viewer));
    for (let probe = 0; probe < 40; probe++) {
      const spot = randomPoint(random);
      const seenFrom = polygons.findLastIndex((ring) => contains(ring, spot));
      const near = polygons.some((ring) => legsOf([...ring, ring[0]]).some((edge) => distanceTo(edge, spot) < 1e-3));
      if (!near) expect(view.fog(spot)).toBe(seenFrom < 0 ? 'unseen' : seenFrom === 7 ? 'visible' : 'remembered');
    }
    for (const { a, b } of view.walls()) {
      for (const end of [a, b]) expect(Math.min(...walls.map((each) => distanceTo(each, end)))).toBeLessThan(1e-5);
    }
    for (const goal of places.slice(0, -1)) {
      const path = view.findPath(places[7], goal);
      if (world.canSee(places[7], goal, viewers[7].range * 0.99)) expect(path).toHaveLength(2);
      for (const leg of legsOf(path ?? [])) {
        paths++;
        expect(walls.filter((each) => crosses(each, leg))).toEqual([]);
        expect(view.fog(at((leg.a.x + leg.b.x) / 2, (leg.a.y + leg.b.y) / 2))).not.toBe('unseen');
      }
    }
  });
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 25) });
  expect(paths).toBeGreaterThan(100);
});

test('a slit of sight that rounds to no width is explored like any other', () => {
  const world = new VectorWorld(room());
  world.reveal('ann', [at(5, 1), at(1, 1), at(4, 1), at(0, 1), at(7, 1), at(5, 2)]);
  world.reveal('ann', [at(10, 6), at(8, 7), at(8, 6), at(6, 6), at(5.6, 6), at(6, 6)]);
  expect(totalArea(world.view('ann').explored())).toBe(2);
});

test('a view stays the same size over 10,000 moves', () => {
  const random = seededRandom(7);
  const world = new VectorWorld(room(randomWalls(random, 12, 3)));
  world.add({ id: 'scout', owner: 'ann', x: 1, y: 1, sightRadius: 1.5, angle: 2 });
  const sizes = [];
  for (let move = 1; move <= 10_000; move++) {
    world.update('scout', { ...randomPoint(random), facing: random() * 7 });
    if (move % 1000 === 0) sizes.push(new ViewSender(world.view('ann')).snapshot().length);
  }
  expect(Math.max(...sizes)).toBeLessThan(2000);
  expect(sizes.at(-1)).toBeLessThanOrEqual(sizes[0]);
  expect(totalArea(world.view('ann').explored())).toBeCloseTo(100, 1);
});
