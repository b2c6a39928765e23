import { RoomWorld, roomsToSvg, roomsToText, ViewSender } from 'fogline';
import { applyChanges, certainChanges, expectSame, twinWith } from '../support/twins.js';
import { outputs, play } from './support.js';

export const picturesOf = (view) =>
  view.areas().flatMap((area) =>
    [false, true].flatMap((compact) => {
      const options = { area, compact, floor: 'all' };
      return [roomsToText(view, { ...options, colour: true }), roomsToSvg(view, options)];
    }),
  );

/** Everything that the player gets, after every move. `meddle` changes the world behind their back. */
function record(level, moves, meddle = () => {}) {
  const world = new RoomWorld(level);
  const view = world.view('ada');
  const sender = new ViewSender(view);
  const log = [String(sender.snapshot())];
  view.subscribe((change) => log.push(change));
  world.enter('ada', 'r0');
  for (const [turn, move] of moves.entries()) {
    play(world, move);
    meddle(world, turn);
    log.push(outputs(view), String(sender.delta()));
  }
  log.push(picturesOf(view));
  return { log: JSON.stringify(log), world };
}

/** Changes that Ada cannot notice for as long as she stays in these rooms. No move searches the secret way. */
export const changesOutside = (inSight, world, seed) =>
  certainChanges(world, 'ada', seed, { inSight, unsearched: ['secret way'] });

/**
 * Plays the moves again in a twin: with other ids, names and exits for the rooms that were never entered, more rooms and
 * secrets, and another order. It goes on changing behind Ada's back.
 */
export function playTwins(level, moves, seed) {
  const { log, world } = record(level, moves);
  const visited = world.view('ada').visited();
  const twin = twinWith(world, 'ada', changesOutside(visited, world, seed)).level;
  const again = record(
    { ...twin, rooms: twin.rooms.toReversed(), colours: { 'other kind': '#ff0000' } },
    moves,
    (other, turn) => {
      other.enter('bo', 'r0');
      other.discover('bo', 'secret way');
      if (turn % 10 === 0) applyChanges(other, changesOutside(visited, other, seed + turn + 1));
    },
  );
  expectSame('The twin', again.log, log);
}
