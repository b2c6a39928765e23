import { saveWorld, VectorWorld } from 'fogline';
import { expect, test, vi } from 'vitest';
import { INTERNALS } from '../../src/core/internals.js';
import { area, at, room, totalArea, wall } from './support.js';

const gate = (kind) =>
  new VectorWorld(room([wall(5, 0, 5, 4), wall(5, 6, 5, 10)], [{ id: 'gate', kind, ...wall(5, 4, 5, 6) }]));
const passes = (world, from = at(2, 4.5), to = at(8, 4.5)) => [
  world.canSee(from, to),
  world.findPath(from, to)?.length === 2,
];

test('a rotating door turns about its middle, and its leaf still blocks', () => {
  const world = gate('rotating-door');
  expect([passes(world), passes(world, at(4.5, 3), at(4.5, 7))]).toEqual([
    [false, false],
    [true, true],
  ]);
  world.setState('gate', 'open');
  expect([passes(world), passes(world, at(4.5, 3), at(4.5, 7))]).toEqual([
    [true, true],
    [false, false],
  ]);
  expect(world.findPath(at(2, 5), at(8, 5), { radius: 0.49 })).toBeDefined();
  expect(world.findPath(at(2, 5), at(8, 5), { radius: 0.51 })).toBeUndefined();
});

test('a drop wall is passable until it is dropped', () => {
  const world = gate('drop-wall');
  expect([world.state('gate'), ...passes(world)]).toEqual(['raised', true, true]);
  world.setState('gate', 'dropped');
  expect(world.doors()).toMatchObject([{ id: 'gate', state: 'dropped' }]);
  expect(passes(world)).toEqual([false, false]);
});

test.each([
  { kind: 'smoke', x: 5, y: 5, radius: 1 },
  { kind: 'smoke-wall', points: [at(5, -1), at(5, 11)] },
])('$kind blocks sight until it has faded, and never a path', (piece) => {
  const world = new VectorWorld(room());
  world.addPiece({ id: 'smoke', ...piece });
  expect(passes(world)).toEqual([false, true]);
  world.updatePiece('smoke', { state: 'faded' });
  expect(passes(world)).toEqual([true, true]);
  expect(area(world.sight(at(1, 1)))).toBeCloseTo(100, 10);
});

test('the segments of a barrier break one by one', () => {
  const world = new VectorWorld(room());
  world.addPiece({ id: 'ice', kind: 'barrier', points: [at(5, 0), at(5, 4), at(5, 6), at(5, 10)] });
  expect(world.findPath(at(2, 4.5), at(8, 4.5))).toBeUndefined();
  world.updatePiece('ice', { broken: [0] });
  expect(world.findPath(at(2, 4.5), at(8, 4.5))).toHaveLength(3);
  world.updatePiece('ice', { broken: [1, 0] });
  expect(passes(world)).toEqual([true, true]);
});

test('changing a state rebuilds nothing', () => {
  const world = gate('rotating-door');
  world.addPiece({ id: 'smoke', kind: 'smoke', x: 2, y: 2, radius: 1 });
  const { obstacles } = world[INTERNALS].truth;
  world.setState('gate', 'open');
  world.updatePiece('smoke', { state: 'faded' });
  expect(world[INTERNALS].truth.obstacles).toBe(obstacles);
});

test('only the viewers that a change affects look again', () => {
  const world = gate('door');
  for (let index = 0; index < 10; index++)
    world.add({ id: `${index}`, owner: 'ann', x: 4, y: index + 0.5, sightRadius: 1.05 });
  const { eyes } = world[INTERNALS].roster.get('ann');
  const lookedAgain = (change) => {
    const before = new Map(eyes);
    change();
    return [...eyes].flatMap(([id, eye]) => (eye !== before.get(id) ? id : []));
  };
  expect(lookedAgain(() => world.move('7', at(3, 8)))).toEqual(['7']);
  expect(lookedAgain(() => world.update('7', { data: 'hurt' }))).toEqual([]);
  expect(lookedAgain(() => world.setState('gate', 'open'))).toEqual(['4', '5']);
  expect(lookedAgain(() => world.addPiece({ id: 'smoke', kind: 'smoke', x: 3, y: 0, radius: 0.3 }))).toEqual(['0']);
});

test('listeners are told what changed, once a batch, and not when nothing has', () => {
  const world = gate('door');
  world.add({ id: 'scout', owner: 'ann', x: 2, y: 5 });
  const listener = vi.fn();
  world.view('ann').subscribe(listener);
  world.add({ id: 'rat', x: 8, y: 5 });
  world.restart();
  world.batch(() => {
    world.setState('gate', 'open');
    world.setState('gate', 'closed');
  });
  expect(listener).not.toHaveBeenCalled();
  world.setState('gate', 'open');
  expect(listener.mock.calls).toEqual([
    [
      {
        sight: ['scout'],
        explored: true,
        walls: false,
        doors: ['gate'],
        pieces: [],
        entities: ['rat'],
        appeared: ['rat'],
        vanished: [],
      },
    ],
  ]);
});

test('a batch that throws is taken back', () => {
  const world = gate('door');
  world.add({ id: 'scout', owner: 'ann', x: 2, y: 5 });
  world.addPiece({ id: 'smoke', kind: 'smoke', x: 2, y: 2, radius: 1 });
  world.move('scout', at(8, 8));
  const before = saveWorld(world);
  const changes = () => {
    world.setState('gate', 'open');
    world.add({ id: 'guard', owner: 'bob', x: 1, y: 1 });
    world.discover('cat', 'gate');
    world.restart();
    world.removePlayer('ann');
    throw new Error('No.');
  };
  expect(() => world.batch(changes)).toThrow('No.');
  expect(saveWorld(world)).toEqual(before);
});

test('restart puts everything back and clears memory', () => {
  const world = gate('door');
  world.add({ id: 'scout', owner: 'ann', x: 2, y: 5 });
  const start = saveWorld(world);
  world.setState('gate', 'open');
  world.addPiece({ id: 'smoke', kind: 'smoke', x: 2, y: 2, radius: 1 });
  world.move('scout', at(8, 5));
  world.restart();
  expect(saveWorld(world)).toEqual(start);
  expect(totalArea(world.view('ann').explored())).toBe(50);
});

test("a removed player's view loses its sight, and the name starts afresh", () => {
  const world = gate('door');
  world.add({ id: 'scout', owner: 'ann', x: 2, y: 5 });
  const old = world.view('ann');
  world.removePlayer('ann');
  expect([world.players(), world.entities(), old.sight(), old.entities(), world.overview().sight()].flat()).toEqual([]);
  expect([old.fog(at(1, 1)), world.view('ann').fog(at(1, 1))]).toEqual(['remembered', 'unseen']);
});

test('the overview has everything, and follows an entity to another owner', () => {
  const world = gate('door');
  const overview = world.overview();
  world.add({ id: '__proto__', owner: 'ann', x: 2, y: 5 });
  world.update('__proto__', { owner: 'bob' });
  world.addPiece({ id: 'smoke', kind: 'smoke', x: 8, y: 2, radius: 1 });
  expect(overview.sight()).toMatchObject([{ id: '__proto__', owner: 'bob' }]);
  expect(
    [overview.walls(), overview.doors(), overview.pieces(), overview.entities()].map((list) => list.length),
  ).toEqual([2, 1, 1, 1]);
  expect([overview.fog(at(9, 9)), totalArea(overview.explored())]).toEqual(['visible', 100]);
  expect(overview.findPath(at(2, 5), at(8, 5))).toBeUndefined();
  world.setState('gate', 'open');
  expect(overview.findPath(at(2, 5), at(8, 5))).toHaveLength(2);
  expect(world.view('ann').sight()).toEqual([]);
});

test('results are frozen all the way down', () => {
  const world = gate('door');
  world.add({ id: 'scout', owner: 'ann', x: 2, y: 5, data: { hp: [1] } });
  world.addPiece({ id: 'ice', kind: 'barrier', points: [at(1, 1), at(2, 1)] });
  const isFrozen = (value) =>
    Object.isFrozen(value) && (typeof value !== 'object' || Object.values(value).every(isFrozen));
  const results = [world.level, world.sight(at(1, 2)), world.findPath(at(1.5, 0.5), at(1.5, 3)), world.entities()];
  for (const view of [world.view('ann'), world.overview()]) {
    results.push(view.sight(), view.explored(), view.walls(), view.doors(), view.pieces(), view.entities());
  }
  expect(results.filter((result) => !isFrozen(result))).toEqual([]);
});

test.each([
  ['unknown-id', (world) => world.setState('nope', 'open')],
  ['unknown-id', (world) => world.removePiece('nope')],
  ['unknown-id', (world) => world.discover('ann', 'nope')],
  ['bad-argument', (world) => world.setState('gate', 'dropped')],
  ['bad-argument', (world) => world.sight({ x: 1, y: 1, range: -1 })],
  ['bad-argument', (world) => world.canSee(at(1, 1), at(Number.NaN, 1))],
  ['bad-argument', (world) => world.findPath(at(1, 1), at(2, 2), { raduis: 1 })],
  ['bad-argument', (world) => world.addPiece({ id: 'a', kind: 'smoke', x: 1, y: 1, radius: 0 })],
  ['bad-argument', (world) => world.addPiece({ id: 'a', kind: 'barrier', points: [at(1, 1), at(2, 2)], broken: [1] })],
  ['duplicate-id', (world) => world.add({ id: 'scout', x: 1, y: 1 })],
  ['outside', (world) => world.move('scout', at(11, 1))],
  ['outside', (world) => world.sight(at(-1, 1))],
])('misuse throws %s and changes nothing (%#)', (code, misuse) => {
  const world = gate('door');
  world.add({ id: 'scout', owner: 'ann', x: 2, y: 5 });
  const before = saveWorld(world);
  expect(() => misuse(world)).toThrow(expect.objectContaining({ name: 'FoglineError', code }));
  expect(saveWorld(world)).toEqual(before);
});
