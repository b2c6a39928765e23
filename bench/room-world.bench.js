// What a change to a world of rooms costs, when the map or the crowd elsewhere is ten times as large.
import { RoomWorld, ViewReceiver, ViewSender } from 'fogline';
import { goal, race, table } from './measure.js';

export default function roomWorld() {
  crowd();
  largeMap();
  overview();
}

/** Streets of 100 rooms. Each room has an item, and a door of its own to the east. */
function streets(count) {
  const rooms = Array.from({ length: count }, (_, index) => {
    const exits = {};
    if (index % 100 < 99) exits.east = { to: `r${index + 1}`, door: { id: `door${index}`, state: 'open' } };
    if (index % 100 > 0) exits.west = `r${index - 1}`;
    if (index % 100 === 0 && index >= 100) exits.north = `r${index - 100}`;
    if (index % 100 === 0 && index + 100 < count) exits.south = `r${index + 100}`;
    return { id: `r${index}`, exits };
  });
  return { rooms, entities: rooms.map(({ id }) => ({ id: `item in ${id}`, room: id })) };
}

/** Steps east and west in turn. */
function pacing(world) {
  return () => world.go('me', world.roomOf('me') === 'r1' ? 'east' : 'west');
}

function crowd() {
  const among = (players) => {
    const world = new RoomWorld(streets(2000));
    for (let player = 0; player < players; player++) {
      world.enter(`player ${player}`, `r${100 + player}`);
      world.view(`player ${player}`).subscribe(() => {});
    }
    world.enter('me', 'r1');
    return pacing(world);
  };
  const ms = race({ few: among(100), many: among(1000) }, { rounds: 31 });
  table('A go among players in other rooms', [
    { '100 players, µs': ms.few * 1000, '1,000 players, µs': ms.many * 1000 },
  ]);
  goal('a go among 1,000 players against 100', ms.many / ms.few, { atMost: 2 });
}

/** Each of these makes the function that is timed, for a world whose player knows every room. */
const CHANGES = {
  'a step': pacing,
  'a door is worked': (world) => () => world.setState('door1', world.state('door1') === 'open' ? 'closed' : 'open'),
  'an item moves': (world) => () => world.move('item in r1', world.entity('item in r1').room === 'r1' ? 'r2' : 'r1'),
  'the room is told of again': (world) => () => world.updateRoom('r1', { name: 'Lane', exits: { e: 'r2', w: 'r0' } }),
  'an exit comes and goes': (world) => () => world.removeExit('r1', 'in') || world.addExit('r1', 'in', 'r2'),
  'a room is added and entered': (world) => {
    let [last, count] = ['r99', 0];
    world.enter('me', last);
    return () =>
      world.batch(() => {
        const id = `new ${count++}`;
        world.addRoom({ id, exits: { w: last } });
        world.addExit(last, 'e', id);
        world.go('me', 'e');
        last = id;
      });
  },
  'a room is added, entered and merged': (world) => {
    let count = 0;
    return () => {
      const id = `guess ${count++}`;
      world.batch(() => {
        world.addRoom({ id });
        world.addExit('r1', 'out', id);
      });
      world.go('me', 'out');
      world.mergeRooms('r1', id);
      world.removeExit('r1', 'out');
    };
  },
  'a room is added and removed': (world) => {
    let count = 0;
    return () => {
      const id = `passing ${count++}`;
      world.batch(() => {
        world.addRoom({ id });
        world.addExit('r1', 'out', id);
      });
      world.removeRoom(id);
    };
  },
};

/** After each change the player reads their room, and a delta goes to a receiver, which reads it too. */
function served(level, layout, change) {
  const world = new RoomWorld(level, { layout });
  const view = world.view('me');
  world.reveal(
    'me',
    level.rooms.map(({ id }) => id),
  );
  for (const { id } of level.rooms) world.enter('me', id);
  world.enter('me', 'r1');
  const [run, sender, receiver] = [change(world), new ViewSender(view), new ViewReceiver()];
  receiver.apply(sender.snapshot());
  for (const each of [view, receiver.view]) each.subscribe(() => each.current());
  return () => {
    run();
    const delta = sender.delta();
    if (delta && receiver.apply(delta) !== 'applied') throw new Error('The receiver refused a delta.');
  };
}

function largeMap() {
  const levels = [streets(1000), streets(10_000)];
  const cases = Object.keys(CHANGES).map((name) => [name, 'explored']);
  cases.push(['a room is added and entered', 'world']);
  const rows = cases.map(([change, layout]) => {
    const [small, large] = levels.map((level) => served(level, layout, CHANGES[change]));
    const warmUp = served(streets(200), layout, CHANGES[change]);
    for (let call = 0; call < 1000; call++) warmUp();
    // Short rounds, so that the rooms which are added do not make the small map a large one.
    const ms = race({ small, large }, { rounds: 15, roundMs: 5 });
    const ratio = ms.large / ms.small;
    return { change, layout, '1,000 rooms, µs': ms.small * 1000, '10,000 rooms, µs': ms.large * 1000, ratio };
  });
  table('A change, with its delta sent and received', rows);
  goal('a change among 10,000 rooms against 1,000, at worst', Math.max(...rows.map(({ ratio }) => ratio)), {
    atMost: 2,
  });
}

function overview() {
  const level = streets(10_000);
  const editing = (prepare) => {
    const world = new RoomWorld(level);
    world.enter('me', 'r1');
    prepare(world);
    const changes = ['a step', 'an item moves', 'an exit comes and goes'].map((name) => CHANGES[name](world));
    return () => {
      for (const change of changes) change();
    };
  };
  const ms = race(
    {
      'no overview': editing(() => {}),
      'asked for': editing((world) => world.overview()),
      'read once': editing((world) => world.overview().areas()),
    },
    { rounds: 31 },
  );
  const rows = Object.entries(ms).map(([name, time]) => ({ overview: name, µs: time * 1000 }));
  table('A step, a moved item and a changed exit among 10,000 rooms', rows);
  const worst = Math.max(ms['asked for'], ms['read once']) / ms['no overview'];
  goal('with an overview that is not being read, against none', worst, { atMost: 1.25 });
}
