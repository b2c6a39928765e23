import { prospect, resolveOrders } from 'fogline';
import { expect, test, vi } from 'vitest';
import { FAR_HILL, fortify, GOLD, GRASS, game, HILL } from './game.js';

const brief = (outcomes) => outcomes.map(({ unit, state, reason }) => `${unit} ${reason ?? state}`);

test('prospecting brings the explorer there, and tells only its player', () => {
  const { world, red, blue } = game();
  world.share('red', 'blue');
  red.assign('ann', 'prospect', GOLD);
  const outcomes = resolveOrders(world, [red, blue]);
  expect(outcomes).toStrictEqual([
    { player: 'red', unit: 'ann', action: 'prospect', at: GOLD, state: 'done', result: { tile: 'gold' } },
  ]);
  expect(world.entity('ann')).toMatchObject(GOLD);
  expect([red.view.tile(GOLD), blue.view.tile(GOLD)]).toEqual(['gold', 'hills']);
  expect([red.offer('prospect', GOLD).state, blue.offer('prospect', GOLD).state]).toEqual(['hidden', 'enabled']);
  expect([red.outcomes(), blue.outcomes(), red.pending(), red.turn]).toEqual([outcomes, [], [], 1]);
});

test('long work counts down, and replacing or cancelling it loses the progress', () => {
  const { world, red } = game();
  red.assign('cat', 'fortify', GRASS);
  expect(brief(resolveOrders(world, [red]))).toEqual(['cat working']);
  expect(red.assign('cat', 'fortify', GRASS)).toBe(false);
  expect(red.order('cat').turnsLeft).toBe(2);
  red.assign('cat', 'fortify', { x: 0, y: 0 });
  expect(red.order('cat').turnsLeft).toBe(3);
  resolveOrders(world, [red]);
  red.cancel('cat');
  red.assign('cat', 'fortify', GRASS);
  const tiles = [1, 2, 3].map(() => resolveOrders(world, [red]) && world.tile(GRASS));
  expect(tiles).toEqual(['floor', 'floor', 'fort']);
});

test.each([
  ['no-unit', (world) => world.remove('ann')],
  ['no-unit', (world) => world.update('ann', { owner: 'blue' })],
  ['no-unit', (world) => world.removePlayer('red')],
  ['wrong-unit', (world) => world.update('ann', { kind: 'builder' })],
  ['wrong-tile', (world) => world.discover('red', FAR_HILL)],
  ['out-of-reach', (world) => world.move('ann', { x: 0, y: 0 })],
  ['impossible', (world) => world.setTile(FAR_HILL, 'water')],
  ['unseen', (world) => world.restart()],
])('an order that can no longer be done is dropped, once: %s', (reason, change) => {
  const { world, red, blue } = game([prospect({ terrain: ['hills'], range: 8 })]);
  world.reveal('red', FAR_HILL, 1);
  expect(red.assign('ann', 'prospect', FAR_HILL)).toBe(true);
  change(world);
  const [entities, players] = [world.entities(), world.players()];
  expect(brief(resolveOrders(world, [red, blue]))).toEqual([`ann ${reason}`]);
  expect([world.entities(), world.players()]).toEqual([entities, players]);
  expect(resolveOrders(world, [red, blue])).toEqual([]);
});

test('the book listed first wins a contested cell', () => {
  const { world, red, blue } = game([{ ...fortify, turns: 1, units: ['explorer'] }]);
  world.share('red', 'blue');
  red.assign('ann', 'fortify', GRASS);
  blue.assign('zed', 'fortify', GRASS);
  expect(brief(resolveOrders(world, [blue, red]))).toEqual(['zed done', 'ann impossible']);
});

test('a unit that an effect removes is reported in the same turn, whichever came first', () => {
  for (const redFirst of [true, false]) {
    const raid = { id: 'raid', units: ['explorer'], qualifies: () => true, effect: (world) => world.remove('cat') };
    const { world, red, blue } = game([fortify, raid]);
    red.assign('cat', 'fortify', GRASS);
    blue.assign('zed', 'raid', FAR_HILL);
    resolveOrders(world, redFirst ? [red, blue] : [blue, red]);
    expect(brief(red.outcomes())).toEqual(['cat no-unit']);
    expect(resolveOrders(world, [red, blue])).toEqual([]);
  }
});

test.each([
  [() => JSON.parse('{'), SyntaxError],
  [(red) => red.cancel('ann'), /cannot change while/],
  [(red, world) => resolveOrders(world, [red]), /inside a batch/],
  [async () => {}, /plain JSON/],
])('an effect that fails (%#) takes the whole turn back', (fail, error) => {
  const effect = (world, { at }) => {
    world.setTile(at, 'fort');
    return fail(red, world);
  };
  const { world, red } = game([prospect(), { ...fortify, turns: 1, effect }]);
  red.assign('ann', 'prospect', GOLD);
  red.assign('cat', 'fortify', GRASS);
  const state = () => [red.save(), world.entities(), world.tile(GRASS), red.view.discovered(GOLD)];
  const before = state();
  const heard = vi.fn();
  red.subscribe(heard);
  red.view.subscribe(heard);
  expect(() => resolveOrders(world, [red])).toThrow(error);
  expect(state()).toEqual(before);
  expect(heard).not.toHaveBeenCalled();
  red.cancel('cat');
  expect(brief(resolveOrders(world, [red]))).toEqual(['ann done']);
});

test('each listener is told once, finds the whole turn done, and may give new orders', () => {
  const { world, red, blue } = game();
  red.assign('ann', 'prospect', GOLD);
  red.assign('cat', 'fortify', GRASS);
  const seen = [];
  const look = () => seen.push([red.view.tile(GOLD), red.order('ann'), blue.turn]);
  red.view.subscribe(look);
  red.subscribe(({ turnEnded }) => turnEnded && look() && red.assign('bob', 'prospect', HILL));
  resolveOrders(world, [red, blue]);
  expect(seen).toEqual(Array(2).fill(['gold', undefined, 1]));
  expect(red.pending().map(({ unit }) => unit)).toEqual(['bob', 'cat']);
});

test('a book restarts beside its world', () => {
  const { world, red } = game();
  const fresh = red.save();
  red.assign('cat', 'fortify', GRASS);
  resolveOrders(world, [red]);
  world.restart();
  red.restart();
  expect(red.save()).toEqual(fresh);
});

test('a book of another world, two of one player, and a call inside a batch are refused', () => {
  const { world, red } = game();
  expect(() => resolveOrders(game().world, [red])).toThrow(/another world/);
  expect(() => resolveOrders(world, [red, red])).toThrow(/already taken/);
  expect(() => resolveOrders(red.view, [red])).toThrow(/a GridWorld/);
  expect(() => resolveOrders(world, red)).toThrow(/a list/);
  expect(() => world.batch(() => resolveOrders(world, [red]))).toThrow(/inside a batch/);
  expect(red.turn).toBe(0);
});
