import fc from 'fast-check';
import { RoomWorld, ViewSender } from 'fogline';
import { expect, test } from 'vitest';
import { applyChanges } from '../support/twins.js';
import { anyActions, edit } from './changing.js';
import { anyLevel, anyMoves, outputs } from './support.js';
import { changesOutside, picturesOf, playTwins } from './twins.js';

test('two worlds that differ only in what was not observed give the player the same', () => {
  fc.assert(fc.property(anyLevel, anyMoves, fc.noShrink(fc.nat()), playTwins));
});

/** A ring of rooms with these side exits, so that most of it is far from any one room. */
const anyRing = fc
  .array(fc.tuple(fc.nat(15), fc.constantFrom('up', 'in', 'southeast'), fc.nat(15)), { maxLength: 4 })
  .map((extras) => ({
    rooms: Array.from({ length: 16 }, (_, index) => ({
      id: `r${index}`,
      area: ['Docks', 'Hills'][index >> 3],
      exits: {
        east: { to: `r${(index + 1) % 16}`, door: index % 3 ? undefined : 'open', cost: index % 4 },
        west: `r${(index + 15) % 16}`,
        ...Object.fromEntries(extras.filter(([from]) => from === index).map(([, way, to]) => [way, `r${to}`])),
      },
    })),
    doors: [{ id: 'gate' }],
  }));

/** Ada has walked a part of the ring and been handed another. `meddle` runs before each of her next moves. */
function recordLater(level, moves, meddle = () => {}) {
  const world = new RoomWorld(level);
  const view = world.view('ada');
  world.enter('ada');
  for (let step = 0; step < 8; step++) world.go('ada', 'east');
  world.reveal('ada', ['r11', 'r12']);
  const sender = new ViewSender(view);
  const [log, entered] = [[String(sender.snapshot())], new Set(['r8'])];
  view.subscribe((change) => log.push(change));
  const go = (pick) => {
    entered.add(world.roomOf('ada'));
    const ways = Object.keys(world.room(world.roomOf('ada')).exits).filter((way) => way !== 'secret way');
    world.go('ada', ways[pick % ways.length]);
    entered.add(world.roomOf('ada'));
  };
  moves.forEach(([kind, pick], turn) => {
    meddle(world, turn);
    if (kind === 0) world.batch(() => [go(pick), go(pick >> 3)]);
    else go(pick);
    log.push(outputs(view), view.findExits('r0'), String(sender.delta()));
  });
  log.push(picturesOf(view));
  return { log: JSON.stringify(log), entered };
}

test('edits, removals and merges where the player does not go show in nothing that they get', () => {
  let editsMade = 0;
  const fewMoves = anyMoves.map((moves) => moves.slice(0, 8));
  fc.assert(
    fc.property(anyRing, fewMoves, anyActions, (level, moves, actions) => {
      const { log, entered } = recordLater(level, moves);
      const exitsOf = (id) => Object.values(level.rooms[id.slice(1)].exits).map((exit) => exit.to ?? exit);
      const beside = new Set([...entered].flatMap(exitsOf).filter((id) => !entered.has(id)));
      const twin = recordLater(level, moves, (world, turn) => {
        for (const id of beside) world.updateRoom(id, { name: `Turn ${turn}`, area: 'Moon', kind: 'odd', data: turn });
        for (const action of actions.slice(turn * 5, turn * 5 + 5)) {
          const far = world.level.rooms.map(({ id }) => id).filter((id) => !entered.has(id) && !beside.has(id));
          edit(world, action, far);
          editsMade += Math.sign(far.length);
        }
        if (turn === moves.length - 1) applyChanges(world, changesOutside([...entered], world, actions.length));
      });
      expect(twin.log).toBe(log);
    }),
    { numRuns: 40 },
  );
  expect(editsMade).toBeGreaterThan(100);
});
