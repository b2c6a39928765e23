import fc from 'fast-check';
import { VectorWorld } from 'fogline';
import { expect, test } from 'vitest';
import { at, room, wall } from './support.js';
import { play, playByDay, playInTheDark } from './twins.js';

test('nothing that a player has not seen shows in anything that the player gets', () => {
  let differences = 0;
  const property = fc.property(fc.noShrink(fc.nat()), (seed) => {
    differences += playByDay(seed);
  });
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 25) });
  expect(differences).toBeGreaterThan(100);
});

test('in the dark, neither do lamps that light nothing seen, walls whose shadows are not seen, or edits out of sight', () => {
  const differences = { walls: 0, lamps: 0, lit: 0 };
  const property = fc.property(fc.noShrink(fc.nat()), (seed) => {
    for (const [kind, count] of Object.entries(playInTheDark(seed))) differences[kind] += count;
  });
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 12) });
  expect(Math.min(differences.walls / 10, differences.lamps, differences.lit)).toBeGreaterThan(5);
});

test('a segment of a barrier that breaks out of sight stays whole in the view', () => {
  const level = room([wall(0, 5, 5, 5)]);
  const points = [at(5, 0), at(5, 5), at(5, 10)];
  const run = (broken) =>
    play(level, [at(1, 1), at(2, 1)], (world, turn) =>
      turn ? world.updatePiece('ice', { broken }) : world.addPiece({ id: 'ice', kind: 'barrier', points }),
    );
  expect(run([1])).toBe(run([]));
  expect(run([0])).not.toBe(run([]));
});

test('the end of an unseen wall that lies just on the rim of sight makes no corner, whatever else is unseen', () => {
  const sightWith = (...walls) => {
    const world = new VectorWorld(room(walls));
    world.add({ id: 'scout', owner: 'ann', ...at(0.5, 7), sightRadius: 2.5 });
    return world.view('ann').sight();
  };
  expect(sightWith(wall(2, 9, 0, 11), wall(1.4, 9.6, 2.4, 9.6))).toEqual(sightWith());
});
