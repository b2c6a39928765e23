import fc from 'fast-check';
import { RoomWorld } from 'fogline';
import { expect } from 'vitest';
import { STEPS } from '../../bench/room-levels.js';
import { normalDirection, opposite } from '../../src/rooms/directions.js';

/** "A e B, B n> C": `e` is an exit east and one back, `n>` goes one way. */
export function sketch(text) {
  const rooms = new Map();
  const room = (id) => rooms.get(id) ?? rooms.set(id, { id, exits: {} }).get(id);
  for (const [from, way, to] of text.split(',').map((part) => part.trim().split(' '))) {
    const direction = normalDirection(way.replace('>', ''));
    room(from).exits[direction] = to;
    room(to);
    if (!way.endsWith('>')) room(to).exits[opposite(direction)] = from;
  }
  return { rooms: [...rooms.values()] };
}

/** A world in which "ada" has started and gone these ways. */
export function walk(level, ways = '', options = undefined) {
  const world = new RoomWorld(typeof level === 'string' ? sketch(level) : level, options);
  world.enter('ada');
  for (const way of ways.split(' ').filter(Boolean)) expect(world.go('ada', way), way).toBe(true);
  return { world, view: world.view('ada') };
}

export const placesOf = (map) => Object.fromEntries(map.rooms.map(({ id, x, y, floor }) => [id, [x, y, floor]]));

/** What must hold of every map. */
export function expectSound(map) {
  const byId = new Map(map.rooms.map((room) => [room.id, room]));
  const cells = new Set(map.rooms.map(({ x, y, floor }) => `${x} ${y} ${floor}`));
  expect(cells.size, 'no two rooms share a cell').toBe(map.rooms.length);
  for (const axis of map.rooms.length ? ['x', 'y'] : [])
    expect(Math.min(...map.rooms.map((room) => room[axis]))).toBe(0);
  const faults = map.rooms.filter(({ x, y }) => !Number.isInteger(x) || !Number.isInteger(y));
  for (const link of map.links) {
    const [from, to, route] = [byId.get(link.from), byId.get(link.to), link.route];
    const leaves = (room, direction, next) =>
      !STEPS[direction] || `${[Math.sign(next.x - room.x), Math.sign(next.y - room.y)]}` === `${STEPS[direction]}`;
    const [first, last] = link.stubs ?? [route[1], route.at(-2)];
    if (!leaves(from, link.direction, first) || !leaves(to, link.back, last)) faults.push(['side', link]);
    if (
      route.length &&
      (route[0].x !== from.x || route[0].y !== from.y || route.at(-1).x !== to.x || route.at(-1).y !== to.y)
    ) {
      faults.push(['ends', link]);
    }
    const points = route.slice(1).flatMap((end, index) => {
      const [dx, dy] = [end.x - route[index].x, end.y - route[index].y];
      const steps = 2 * Math.max(Math.abs(dx), Math.abs(dy));
      return Array.from(
        { length: steps },
        (_, step) => `${end.x - (dx * step) / steps} ${end.y - (dy * step) / steps}`,
      );
    });
    const inRooms = points.filter((point) => cells.has(`${point} ${from.floor}`));
    if (inRooms.length > 1) faults.push(['through a room', link]);
  }
  expect(faults).toEqual([]);
}

export const WAYS = [...Object.keys(STEPS), 'up', 'down', 'in', 'out', 'climb rope'];

/** Small levels with every kind of exit, and no regard for geometry. */
export const anyLevel = fc
  .record({
    count: fc.integer({ min: 1, max: 14 }),
    exits: fc.array(
      fc.record({
        from: fc.nat(),
        to: fc.nat(),
        way: fc.constantFrom(...WAYS, ...WAYS.slice(0, 4)),
        twoWay: fc.nat(3),
        door: fc.constantFrom(undefined, undefined, undefined, undefined, 'open', 'closed', 'gate'),
        hidden: fc.nat(7),
      }),
      { maxLength: 30, size: 'max' },
    ),
  })
  .map(({ count, exits }) => {
    const rooms = Array.from({ length: count }, (_, index) => ({ id: `r${index}`, name: `Room ${index}`, exits: {} }));
    const add = (room, way, exit) => {
      room.exits[way] = [...(room.exits[way] ?? []), exit];
    };
    for (const { from, to, way, twoWay, door, hidden } of exits) {
      const [a, b] = [rooms[from % count], rooms[to % count]];
      add(a, way, { to: b.id, door, hidden: hidden === 7 });
      if (twoWay && opposite(way)) add(b, opposite(way), { to: a.id });
    }
    return { rooms, doors: [{ id: 'gate', state: 'open' }], entities: [{ id: 'cat', room: rooms.at(-1).id }] };
  });

export const anyMoves = fc.array(fc.tuple(fc.nat(11), fc.nat(1000)), { maxLength: 40, size: 'max' });

/** Makes a move that is chosen from the player's view alone. */
export function play(world, [kind, pick]) {
  const view = world.view('ada');
  const choose = (list) => list[pick % list.length];
  const exit = choose(view.current().exits);
  if (kind === 0) world.discover('ada', choose(WAYS));
  else if (kind === 1) world.enter('ada', choose(view.visited()));
  else if (kind === 2 && exit?.door) world.setState(exit.door.id, choose(['open', 'open', 'locked']));
  else if (exit) world.go('ada', exit.direction);
}

export const outputs = (view) => ({
  map: view.map(),
  current: view.current(),
  visited: view.visited(),
  areas: view.areas().map((area) => view.map({ area })),
  rooms: view.map().rooms.map(({ id }) => view.room(id)),
  doors: view.doors(),
  entities: view.entities(),
  paths: view.map().rooms.map(({ id }) => view.findPath(id)),
});
