import fc from 'fast-check';
import { RoomWorld, roomsToSvg, roomsToText, ViewSender } from 'fogline';
import { expect, test } from 'vitest';
import { anyLevel, anyMoves, outputs, play, WAYS } from './support.js';

/** Everything that the player gets, after every move. `meddle` changes the world behind their back. */
function record(level, moves, meddle = () => {}) {
  const world = new RoomWorld(level);
  const view = world.view('ada');
  const sender = new ViewSender(view);
  const log = [String(sender.snapshot())];
  view.subscribe((change) => log.push(change));
  world.enter('ada', 'r0');
  for (const move of moves) {
    play(world, move);
    meddle(world);
    log.push(outputs(view), String(sender.delta()));
  }
  log.push(roomsToText(view, { floor: 'all' }), roomsToSvg(view, { floor: 'all' }));
  return { log: JSON.stringify(log), visited: view.visited() };
}

/** Another id, name and exits for every room that was never entered, more rooms and secrets, and another order. */
function twinOf(level, visited) {
  const rename = (id) => (visited.includes(id) ? id : `other ${id}`);
  const rooms = level.rooms.map((room, index) => {
    const entered = visited.includes(room.id);
    // A door is seen from both its sides, so an exit back that may hold one has been observed.
    const kept = Object.entries(room.exits).map(([way, list]) => [
      way,
      list.filter(({ to }) => entered || visited.includes(to)).map((exit) => ({ ...exit, to: rename(exit.to) })),
    ]);
    const exits = Object.fromEntries(kept);
    if (entered) return { ...room, exits: { ...exits, 'secret way': { to: 'extra', hidden: true, door: 'locked' } } };
    const way = WAYS[index % WAYS.length];
    return { id: rename(room.id), name: 'Elsewhere', exits: { ...exits, [way]: [...(exits[way] ?? []), 'extra'] } };
  });
  return {
    rooms: [{ id: 'extra', exits: { north: { to: 'extra', door: 'far' } } }, ...rooms.reverse()],
    doors: level.doors,
    entities: [{ id: 'bat', room: 'extra' }, ...level.entities.filter(({ room }) => visited.includes(room))],
  };
}

test('two worlds that differ only in what was not observed give the player the same', () => {
  fc.assert(
    fc.property(anyLevel, anyMoves, (level, moves) => {
      const { log, visited } = record(level, moves);
      const twin = record(twinOf(level, visited), moves, (world) => {
        world.setState('far', world.state('far') === 'open' ? 'locked' : 'open');
        world.enter('bo', 'r0');
        world.discover('bo', 'secret way');
      });
      expect(twin.log).toBe(log);
    }),
  );
});
