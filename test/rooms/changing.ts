// Games in which the level changes under the player, for property tests.
import fc from 'fast-check';
import { FoglineError } from 'fogline';
import { play } from './support.js';

const FEW_WAYS = ['north', 'south', 'east', 'west', 'up', 'say plover'];
const DOORS = [undefined, undefined, undefined, 'open', 'closed', 'gate', false, { name: 'Hatch', state: 'open' }];

export const anyActions = fc.array(fc.array(fc.nat({ max: 9999 }), { minLength: 6, maxLength: 6 }), {
  maxLength: 40,
  size: 'max',
});

/** One change to the level, in rooms picked from `ids`. */
export function edit(world, [kind, a, b, c, d, e], ids = world.level.rooms.map(({ id }) => id)) {
  if (ids.length === 0) return;
  const [from, to, way] = [ids[a % ids.length], ids[b % ids.length], FEW_WAYS[c % FEW_WAYS.length]];
  const exit = {
    to,
    door: DOORS[d % DOORS.length],
    hidden: e % 7 === 0,
    cost: [undefined, 0, 4][e % 3],
    avoid: e % 11 === 0,
  };
  const exits = Object.keys(world.room(from).exits);
  const edits = [
    () => world.addExit(from, way, exit),
    () => world.addExit(from, 'north', exit),
    () => [world.addExit(from, 'north', exit), world.addExit(to, 'south', from)],
    () => world.removeExit(from, exits[c % exits.length] ?? way, d % 2 ? to : undefined),
    () => world.updateRoom(from, { exits: { [way]: [exit, from] }, stubs: ['down'] }),
    () => world.updateRoom(from, { name: `Name ${b}`, area: ['', 'Docks', 'Hills'][c % 3], kind: 'wet', data: { d } }),
    () => world.room(`r${b % 16}`) || world.addRoom({ id: `r${b % 16}`, exits: { [way]: from } }),
    () => world.players().some((player) => world.roomOf(player) === from) || world.removeRoom(from),
    () => from === to || world.mergeRooms(from, to),
    () => (world.entity(`e${b % 3}`) ? world.move(`e${b % 3}`, from) : world.add({ id: `e${b % 3}`, room: from })),
  ];
  edits[kind % edits.length]();
}

/** Anything that a game may do, batches that fail included. */
export function act(world, action) {
  const [kind, a, b, c, d, e] = action;
  const ids = world.level.rooms.map(({ id }) => id);
  const go = (pick) => {
    const ways = Object.keys(world.room(world.roomOf('ada')).exits);
    world.go('ada', ways[pick % ways.length] ?? 'north');
  };
  const several = () => {
    edit(world, [a, b, c, d, e, kind]);
    go(b);
    edit(world, [e, d, c, b, a, kind]);
    go(c);
  };
  const choice = kind % 20;
  if (choice < 6) edit(world, [e, a, b, c, d, kind]);
  else if (choice === 6)
    world.reveal(
      'ada',
      [a, b, c].map((pick) => ids[pick % ids.length]),
    );
  else if (choice === 7) world.enter('ada', ids[a % ids.length]);
  else if (choice === 8) world.discover('ada', undefined, ids[a % ids.length]);
  else if (choice === 9 || choice === 10) world.batch(several);
  else if (choice === 11) failing(world, several);
  else if (choice === 12 && a % 4 === 0) world.restart();
  else if (choice === 13) world.setState(world.doors()[a % world.doors().length].id, ['open', 'locked'][b % 2]);
  else if (choice === 14)
    world.reveal(
      'ada',
      world
        .view('ada')
        .visited()
        .slice(a % 3),
    );
  else play(world, [2 + (a % 4), b]);
}

export function failing(world, changes) {
  const stop = new FoglineError('bad-argument', 'Taken back.');
  try {
    world.batch(() => {
      changes();
      throw stop;
    });
  } catch (error) {
    if (error !== stop) throw error;
  }
}
