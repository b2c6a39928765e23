import fc from 'fast-check';
import { resolveOrders } from 'fogline';
import { expect, test } from 'vitest';
import { applyChanges, certainChanges } from '../support/twins.js';
import { FAR_HILL, GOLD, game, HILL } from './game.js';

const cell = fc.record({ x: fc.nat(3), y: fc.nat(2) });
const step = fc.tuple(fc.constantFrom('ann', 'bob', 'cat', 'zed', 'spy'), fc.constantFrom('prospect', 'fortify'), cell);

/** Red's units go no farther east than x = 3, and see three cells. */
const WEST = {
  fog: ({ x }) => (x <= 7 ? 'visible' : 'unseen'),
  tile: () => undefined,
  discovered: () => true,
  entity: () => undefined,
};

/** All that red is told, while blue does other things far away in a world with other secrets. */
function play(turns, twin, seed) {
  const { world, red, blue } = game();
  if (twin) {
    world.setTile(GOLD, 'hills');
    world.setTile(FAR_HILL, 'gold');
    world.add({ id: 'spy', kind: 'builder', owner: 'blue', x: 11, y: 2 });
    world.reveal('blue', HILL, 2);
    blue.assign('zed', 'prospect', FAR_HILL);
    blue.assign('spy', 'fortify', { x: 10, y: 2 });
    applyChanges(world, certainChanges(world, 'red', seed, WEST));
  }
  const told = [];
  red.subscribe((change) => told.push(change));
  for (const steps of turns) {
    for (const [unit, action, at] of steps) {
      told.push(red.offer(action, at), red.targets(unit, action), red.check(unit, action, at), red.units());
      told.push(red.request({ type: 'assign', unit, action, at }), red.save());
    }
    // Prospecting the cell that differs is the one fair way to tell the worlds apart.
    for (const { unit, at } of red.pending()) if (at.x === GOLD.x && at.y === GOLD.y) red.cancel(unit);
    resolveOrders(world, [blue, red]);
    told.push(red.outcomes(), red.save());
  }
  return JSON.stringify(told);
}

test('a book tells its player the same in worlds that differ only in secrets', () => {
  fc.assert(
    fc.property(fc.array(fc.array(step)), fc.nat(), (turns, seed) => {
      expect(play(turns, true, seed)).toBe(play(turns, false));
    }),
  );
});
