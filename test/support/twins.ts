// The kit of `fogline/testing`, for testing Fogline itself. `twinOf` drops each change that shows in the player's packets,
// so it would hide a leak of ours. Here only the changes that the rules of sight call certain are used, and none is dropped.
import assert from 'node:assert/strict';
import { CERTAIN } from '../../src/testing/change.js';
import { Random } from '../../src/testing/random.js';
import { gridChanges } from '../../src/testing/spaces/grid.js';
import { roomChanges } from '../../src/testing/spaces/rooms.js';
import { applyChanges, SPACES, TwinMaker } from '../../src/testing/twin.js';

export { applyChanges, CERTAIN };

/** With `known`, a grid or a world of rooms is changed as if the player knew that, which may be what they will see later. */
export function anyChanges(world, player, seed, known = undefined) {
  const propose = known ? { grid: gridChanges, rooms: roomChanges }[world.kind] : SPACES[world.kind].changes;
  return [...propose(world, player, new Random(seed), known)];
}

export const certainChanges = (...given) => anyChanges(...given).filter(({ risk }) => risk === CERTAIN);

/** The twin with these changes, in its level too. */
export function twinWith(world, player, changes) {
  const maker = new TwinMaker(world, player);
  const twin = maker.with(changes);
  if (twin) return twin.open();
  const first = changes.find((_, index) => !maker.with(changes.slice(0, index + 1)));
  assert.fail(`The packets of ${player} show that ${first.cause()}.`);
}

/** Throws with the part in which two texts first differ. */
export function expectSame(what, text, expected) {
  if (text === expected) return;
  let start = 0;
  while (text[start] === expected[start]) start++;
  const near = (whole) => whole.slice(Math.max(0, start - 100), start + 100);
  throw new Error(`${what} has\n  ${near(text)}\nwhere the original has\n  ${near(expected)}`);
}
