import fc from 'fast-check';
import { createGrid, GridWorld, OrderBook, parseGrid, prospect } from 'fogline';
import { expect, test, vi } from 'vitest';
import { cellsOf } from '../grid/pictures.js';
import { FAR_HILL, fortify, GOLD, GRASS, game, HILL, SEA } from './game.js';

test('a known hill is offered to every explorer of the player', () => {
  const { world, red } = game();
  expect(red.offer('prospect', HILL)).toStrictEqual({ state: 'enabled', units: ['ann', 'bob'] });
  expect(red.offer('prospect', GOLD)).toStrictEqual(red.offer('prospect', HILL));
  world.reveal('red', FAR_HILL, 1);
  expect(red.offer('prospect', FAR_HILL).state).toBe('enabled');
});

test.each([
  [FAR_HILL, 'unseen'],
  [SEA, 'wrong-tile'],
  [GRASS, 'wrong-tile'],
  [{ x: -1, y: 0 }, 'wrong-tile'],
])('the offer for %o is hidden: %s', (at, reason) => {
  expect(game().red.offer('prospect', at)).toEqual({ state: 'hidden', reason, units: [] });
});

test('without a list, all land can be prospected, and water never can', () => {
  const { red } = game([prospect()]);
  expect([GRASS, HILL, SEA].map((at) => red.offer('prospect', at).state)).toEqual(['enabled', 'enabled', 'hidden']);
  expect(game([prospect({ terrain: ['water'] })]).red.offer('prospect', SEA).state).toBe('hidden');
});

test('the offer is disabled with no explorer, none in range, or the cell already ordered', () => {
  const { world, red } = game([prospect({ range: 1 })]);
  expect(red.offer('prospect', HILL).units).toEqual(['ann']);
  red.assign('ann', 'prospect', HILL);
  expect(red.offer('prospect', HILL)).toEqual({ state: 'disabled', reason: 'ordered', units: [] });
  expect(red.offer('prospect', GOLD).units).toEqual(['ann']);
  world.remove('ann');
  expect(red.offer('prospect', HILL)).toEqual({ state: 'disabled', reason: 'out-of-reach', units: [] });
  world.remove('bob');
  expect(red.offer('prospect', HILL)).toEqual({ state: 'disabled', reason: 'no-unit', units: [] });
});

test("an ally's unit, a hidden one and one that never was get the same answer", () => {
  const { world, red } = game();
  expect(red.check('zed', 'prospect', HILL)).toBe('no-unit');
  expect(red.check('nobody', 'prospect', HILL)).toBe('no-unit');
  world.share('blue', 'red');
  expect(red.check('zed', 'prospect', HILL)).toBe('no-unit');
  expect([red.actions('zed'), red.targets('zed', 'prospect')]).toEqual([[], []]);
  expect(red.check('cat', 'prospect', HILL)).toBe('wrong-unit');
});

test('a unit has one order, a cell one of a kind from each player, and the world is untouched', () => {
  const { world, red, blue } = game();
  world.reveal('blue', HILL, 1);
  const changed = vi.fn();
  world.overview().subscribe(changed);
  expect(red.assign('ann', 'prospect', HILL)).toBe(true);
  expect(red.assign('bob', 'prospect', HILL)).toBe(false);
  expect(blue.assign('zed', 'prospect', HILL)).toBe(true);
  expect(red.assign('ann', 'prospect', GOLD)).toBe(true);
  expect(red.pending()).toEqual([{ unit: 'ann', action: 'prospect', at: GOLD, turnsLeft: 1 }]);
  expect(red.assign('bob', 'prospect', HILL)).toBe(true);
  expect([red.cancel('bob'), red.cancel('bob')]).toEqual([true, false]);
  expect(changed).not.toHaveBeenCalled();
});

test('listeners hear of each change and of no refusal, and results are snapshots', () => {
  const { red } = game();
  const heard = [];
  const stop = red.subscribe((change) => heard.push(change));
  const at = { ...HILL };
  red.assign('ann', 'prospect', at);
  const before = red.pending();
  at.x = 7;
  red.assign('ann', 'prospect', SEA);
  red.cancel('bob');
  red.cancel('ann');
  stop();
  red.assign('ann', 'prospect', GOLD);
  expect(heard).toEqual(Array(2).fill({ units: ['ann'], turnEnded: false }));
  expect(before[0].at).toEqual(HILL);
  expect([before, before[0], before[0].at].every(Object.isFrozen)).toBe(true);
});

test.each([
  ['dies', (world) => world.remove('ann')],
  ['changes owner', (world) => world.update('ann', { owner: 'blue' })],
])('the order of a unit that %s leaves the book at once, and for good', (_, lose) => {
  const { world, red, blue } = game();
  const seen = [];
  red.view.subscribe(() => seen.push(red.pending().length));
  red.assign('ann', 'prospect', HILL);
  const heard = vi.fn();
  red.subscribe(heard);
  lose(world);
  expect(seen).toEqual([0]);
  expect(heard.mock.calls).toEqual([[{ units: ['ann'], turnEnded: false }]]);
  expect(red.offer('prospect', HILL).units).toEqual(['bob']);
  if (world.entity('ann')) world.remove('ann');
  world.add({ id: 'ann', kind: 'explorer', owner: 'red', x: 0, y: 0 });
  expect([red.pending(), blue.pending()]).toEqual([[], []]);
});

test('the offer, the targets and acceptance always agree', () => {
  const cell = fc.record({ x: fc.nat(11), y: fc.nat(2) });
  const unit = fc.constantFrom('ann', 'bob', 'cat', 'zed');
  const step = fc.tuple(unit, fc.constantFrom('prospect', 'fortify'), cell, cell);
  fc.assert(
    fc.property(fc.array(step), fc.constantFrom(0, 1.6, 4, Infinity), fc.boolean(), (steps, range, unseen) => {
      const scout = { ...fortify, range, unseen, qualifies: () => true, reaches: (_, from, at) => at.x >= from.x };
      const { world, red } = game([prospect({ range }), scout]);
      for (const [id, action, at, to] of steps) {
        const offered = red.offer(action, at).units.includes(id);
        expect(red.targets(id, action).some(({ x, y }) => x === at.x && y === at.y)).toBe(offered);
        expect(red.assign(id, action, at)).toBe(offered);
        world.move(id, to);
      }
    }),
  );
});

test('a request is carried out by the same check', () => {
  const { red } = game();
  expect(red.request({ type: 'assign', unit: 'zed', action: 'prospect', at: HILL })).toBe(false);
  expect(red.request({ type: 'assign', unit: 'ann', action: 'prospect', at: FAR_HILL })).toBe(false);
  expect(red.request({ type: 'assign', unit: 'ann', action: 'prospect', at: { ...HILL, z: 1 }, turnsLeft: 0 })).toBe(
    true,
  );
  expect(red.pending()).toStrictEqual([{ unit: 'ann', action: 'prospect', at: HILL, turnsLeft: 1 }]);
  expect(red.request({ type: 'cancel', unit: 'ann' })).toBe(true);
});

test('a malformed request is refused without an exception', () => {
  const { red } = game();
  const good = { type: 'assign', unit: 'ann', action: 'prospect', at: HILL };
  const damaged = fc.tuple(fc.constantFrom(...Object.keys(good)), fc.anything());
  const message = fc.oneof(
    fc.anything(),
    damaged.map(([key, value]) => ({ ...good, [key]: value })),
  );
  fc.assert(
    fc.property(message, (junk) => red.request(junk) === false),
    { numRuns: 1000 },
  );
  for (const x of [1.5, '2', 1e300, null]) expect(red.request({ ...good, at: { x, y: 0 } })).toBe(false);
  expect(red.pending()).toEqual([]);
});

test.each([
  [({ world }) => new OrderBook(world, []), /a grid view/],
  [({ world }) => new OrderBook(world.overview(), []), /overview/],
  [({ red }) => new OrderBook(red.view, [fortify, fortify]), /"fortify" is already taken/],
  [({ red }) => new OrderBook(red.view, [{ ...fortify, turns: 0 }]), /"turns" of the action "fortify"/],
  [({ red }) => new OrderBook(red.view, [{ ...fortify, effect: undefined }]), /"effect".*function/],
  [({ red }) => new OrderBook(red.view, [{ ...fortify, rnage: 2 }]), /rnage/],
  [({ red }) => red.offer('dig', HILL), /one of "prospect", "fortify"/],
  [({ red }) => red.assign('ann', 'prospect', { x: 0.5, y: 0 }), /whole numbers/],
  [() => prospect({ terrain: 'hills' }), /a list/],
])('misuse %# is named', (misuse, message) => {
  expect(() => misuse(game())).toThrow(
    expect.objectContaining({ name: 'FoglineError', message: expect.stringMatching(message) }),
  );
});

test.each([
  ['dies', (world) => world.remove('fort')],
  ['is captured', (world) => world.update('fort', { owner: 'blue' })],
])('a unit that would leave a ghost leaves the book when it %s', (_, lose) => {
  const world = new GridWorld(parseGrid('.........'), { sightRadius: 1 });
  world.add({ id: 'fort', kind: 'explorer', owner: 'red', x: 8, y: 0, ghost: true });
  const book = new OrderBook(world.view('red'), [prospect()]);
  expect(book.assign('fort', 'prospect', { x: 7, y: 0 })).toBe(true);
  lose(world);
  expect([book.units(), book.pending(), book.check('fort', 'prospect', { x: 7, y: 0 })]).toEqual([[], [], 'no-unit']);
});

test.each([0, 0.5, 1, 1.75, 1.8, 2.4, 3])('a range of %s reaches the cells that such sight does', (range) => {
  const world = new GridWorld(createGrid({ width: 5, height: 5 }), { sightRadius: range });
  world.add({ id: 'ann', kind: 'explorer', owner: 'red', x: 0, y: 0 });
  const view = world.view('red');
  const action = { id: 'aim', units: ['explorer'], range, unseen: true, qualifies: () => true, effect() {} };
  const inSight = cellsOf(view).filter((at) => view.fog(at) === 'visible');
  expect(new OrderBook(view, [action]).targets('ann', 'aim')).toEqual(inSight);
});
