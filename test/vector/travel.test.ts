import fc from 'fast-check';
import { Board, VectorWorld } from 'fogline';
import { expect, test } from 'vitest';
import { HALLS, halls, thrown } from '../board/support.js';
import { at, room, wall } from './support.js';

function scout(level, entity) {
  const world = new VectorWorld(level);
  world.add({ id: 'ash', owner: 'gold', sightRadius: 1, ...entity });
  return { world, view: world.view('gold'), ash: () => world.entity('ash') };
}

test('an entity sees along its way, and turns with it', () => {
  const { world, view, ash } = scout(room([]), { ...at(1, 1), angle: 2 });
  expect(world.travel('ash', [at(1, 1), at(9, 1), at(9, 9)])).toBe(true);
  expect(ash()).toMatchObject({ x: 9, y: 9, facing: Math.PI / 2 });
  expect([at(5, 1.3), at(9.3, 5), at(5, 5)].map((place) => view.fog(place))).toEqual([
    'remembered',
    'remembered',
    'unseen',
  ]);
});

test.each([0, 0.4])(
  'with a radius of %s it stops before an unseen wall, sees it, and can go on from there',
  (radius) => {
    const { world, view, ash } = scout(room([wall(5, 0, 5, 8)]), at(1, 5));
    const plan = () => view.findPath(ash(), at(9, 5), { radius, unseen: 'open' });
    expect(world.travel('ash', plan(), { radius })).toBe(false);
    expect([ash().x, ash().facing, view.walls().length]).toEqual([expect.closeTo(radius ? 4.6 : 4.9), undefined, 1]);
    for (let tries = 0; tries < 30 && !world.travel('ash', plan(), { radius }); tries++);
    expect(ash()).toMatchObject(at(9, 5));
  },
);

test.each([
  ['a door that shut on it', at(4.9, 5), at(1, 5)],
  ['a door through its middle, to the west', at(5, 5), at(1, 5)],
  ['a door through its middle, to the east', at(5, 5), at(9, 5)],
  ['a wall that it then walks along', at(4.8, 1), at(4.5, 9)],
  ["the map's corner", at(0.1, 0.1), at(3, 3)],
  ['a wall, by a short step', at(4.8, 2), at(4.5, 2.1)],
])('a body steps clear of %s', (_, start, goal) => {
  const level = { ...room([wall(5, 0, 5, 4), wall(5, 6, 5, 10)]), doors: [{ id: 'door', ...wall(5, 4, 5, 6) }] };
  const { world, ash } = scout(level, { ...start, radius: 0.4 });
  expect([world.travel('ash', [start]), ash().x]).toEqual([true, start.x]);
  expect(world.travel('ash', [start, goal])).toBe(true);
  expect(ash()).toMatchObject(goal);
});

test('a body with no room within two radii stays where it is', () => {
  const { world, ash } = scout(room([wall(0, 4.8, 10, 4.8), wall(0, 5.2, 10, 5.2)]), { ...at(5, 5), radius: 0.4 });
  for (const goal of [at(8, 5), at(5, 5.7)]) expect(world.travel('ash', [goal])).toBe(false);
  expect(ash()).toMatchObject(at(5, 5));
});

test('no path leads through a wall, by a point on it or off the map', () => {
  const coordinate = fc.oneof(
    fc.integer({ min: -1, max: 11 }),
    fc.constant(5),
    fc.double({ min: 0, max: 10, noNaN: true }),
  );
  const paths = fc.array(fc.record({ x: coordinate, y: coordinate }), { maxLength: 5 });
  const world = new VectorWorld(room([wall(5, 0, 5, 5), wall(5, 5, 5, 10)]));
  world.add({ id: 'ash', x: 2, y: 5 });
  fc.assert(
    fc.property(paths, fc.constantFrom(0, 0.3), fc.constantFrom(2, 4.8, 4.99), (path, radius, x) => {
      world.move('ash', at(x, 5));
      world.travel('ash', path, { radius });
      expect(world.entity('ash').x).toBeLessThan(5);
    }),
  );
});

test("a path round walls that the player knows is walked to its end, though the view's walls are rounded", () => {
  const place = fc
    .record({ x: fc.integer({ min: 7, max: 63 }), y: fc.integer({ min: 7, max: 63 }) })
    .map(({ x, y }) => at(x / 7, y / 7));
  fc.assert(
    fc.property(place, place, fc.constantFrom(0, 0.3), (a, b, radius) => {
      const { world, view, ash } = scout(room([{ a, b }]), { ...at(0.4, 0.4), sightRadius: Infinity });
      world.add({ id: 'lookout', owner: 'gold', ...at(0.4, 9.6) });
      const path = view.findPath(ash(), at(9.6, 9.6), { radius, unseen: 'open' });
      expect(world.travel('ash', path, { radius })).toBe(true);
    }),
    { numRuns: 12 },
  );
});

test('a listener can stop it, by shutting a door or by removing it', () => {
  for (const stop of [(world) => world.setState('door', 'closed'), (world) => world.remove('ash')]) {
    const { world, view, ash } = scout(HALLS, at(8, 2));
    world.setState('door', 'open');
    view.subscribe(() => ash()?.x > 9 && stop(world));
    expect(world.travel('ash', [at(12, 2)])).toBe(false);
    expect(ash()?.x ?? 0).toBeLessThan(10);
  }
});

test('a bad path is refused before the first stride', () => {
  const { world, ash } = scout(room([]), at(1, 1));
  const paths = ['east', [at(2, 2), at(Number.NaN, 1)], [at(2, 2), at(1e12, 1)]];
  expect(paths.map((path) => thrown(() => world.travel('ash', path)).code)).toEqual([
    'bad-argument',
    'bad-argument',
    'limit',
  ]);
  expect(thrown(() => world.travel('nobody', [])).code).toBe('unknown-id');
  expect(ash()).toMatchObject(at(1, 1));
});

test("on a board it keeps the agent's radius, shows the way to its side, and is one step", () => {
  const board = new Board(HALLS);
  board.addAgent({ id: 'ash', owner: 'gold', x: 1, y: 2, radius: 1, sightRadius: 1 });
  const view = board.view('gold');
  expect(board.travel('ash', [at(15, 2)])).toBe(false);
  expect([board.page.agents[0].x, view.fog(at(5, 2))]).toEqual([expect.closeTo(9), 'remembered']);
  board.undo();
  expect(board.page.agents[0].x).toBe(1);
});

test('on a board it joins a batch or a step that is under way', () => {
  const board = halls();
  board.batch(() => board.travel('ash', [at(5, 2)]));
  const step = board.beginStep();
  board.travel('ash', [at(7, 2)]);
  step.cancel();
  expect(board.page.agents[0].x).toBe(5);
});
