import { readFileSync } from 'node:fs';
import { resolveOrders } from 'fogline';
import { expect, test, vi } from 'vitest';
import { GOLD, GRASS, game, HILL } from './game.js';

// Never edit this file: every later version must open it.
const saved = JSON.parse(readFileSync(new URL('fixtures/book-v1.json', import.meta.url), 'utf8'));
const [order] = saved.orders;

test('a book of version 1 opens, and play goes on as in the game that saved it', () => {
  const original = game();
  original.red.assign('ann', 'prospect', GOLD);
  original.red.assign('cat', 'fortify', GRASS);
  resolveOrders(original.world, [original.red]);
  original.red.assign('bob', 'prospect', HILL);
  original.world.remove('bob');

  const { world, red } = game();
  red.restore(saved);
  expect(red.save()).toStrictEqual(original.red.save());
  for (const _ of [1, 2]) expect(resolveOrders(world, [red])).toEqual(resolveOrders(original.world, [original.red]));
  expect(world.tile(GRASS)).toBe('fort');
});

test('restoring tells the listeners what differs, and nothing if nothing does', () => {
  const { red } = game();
  red.assign('ann', 'prospect', HILL);
  const heard = vi.fn();
  red.subscribe(heard);
  red.restore(saved);
  red.restore(JSON.parse(JSON.stringify(red.save())));
  expect(heard.mock.calls).toEqual([[{ units: ['ann', 'cat'], turnEnded: true }]]);
  expect([red.offer('prospect', HILL).state, red.offer('fortify', GRASS).reason]).toEqual(['enabled', 'ordered']);
});

test("a restored order for a unit that is not the player's is never carried out", () => {
  const { world, red } = game();
  red.restore({ ...saved, lost: [], orders: [{ unit: 'zed', action: 'prospect', at: HILL, turnsLeft: 1 }] });
  expect(red.pending()).toEqual([]);
  expect(resolveOrders(world, [red])).toMatchObject([{ unit: 'zed', reason: 'no-unit' }]);
});

test.each([
  [null, /must be an object/],
  [JSON.stringify(saved), /must be an object/],
  [{}, /format/],
  [{ ...saved, version: '1' }, /version/],
  [{ ...saved, version: 2 }, /version 2.*Update/, 'newer-version'],
  [{ ...saved, player: 'blue' }, /player.*"red".*"blue"/],
  [{ ...saved, turn: -1 }, /turn/],
  [{ ...saved, orders: undefined }, /"orders".*a list/],
  [{ ...saved, lost: [null] }, /lost\[0\]/],
  [{ ...saved, orders: [{ ...order, action: 'dig' }] }, /orders\[0\]: action.*"dig"/],
  [{ ...saved, orders: [{ ...order, at: { x: 12, y: 0 } }] }, /12 × 3 grid/],
  [{ ...saved, orders: [{ ...order, turnsLeft: 0 }] }, /turnsLeft/],
  [{ ...saved, orders: [order, { ...order, at: HILL }] }, /only one/],
  [{ ...saved, orders: [order, { ...order, unit: 'ann' }] }, /only one/],
  [{ ...saved, outcomes: [{ ...order, state: 'dropped' }] }, /reason/],
])('damaged data %# is named, and changes nothing', (data, message, code = 'bad-file') => {
  const { red } = game();
  red.assign('ann', 'prospect', HILL);
  const before = red.save();
  expect(() => red.restore(data)).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
  expect(red.save()).toEqual(before);
});
