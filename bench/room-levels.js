// Generated levels of rooms, and the measures of a layout, for the bench and the tests.
import { seededRandom } from './random.js';

export const STEPS = {
  north: [0, -1],
  south: [0, 1],
  east: [1, 0],
  west: [-1, 0],
  northeast: [1, -1],
  southwest: [-1, 1],
  southeast: [1, 1],
  northwest: [-1, -1],
};
const DIRECTIONS = Object.keys(STEPS);

const emptyRooms = (count) => Array.from({ length: count }, (_, index) => ({ id: `r${index}`, exits: {} }));

function join(a, direction, b) {
  a.exits[direction] = b.id;
  b.exits[DIRECTIONS[DIRECTIONS.indexOf(direction) ^ 1]] = a.id;
}

/** Rooms on a square grid, all connected. `typos` is the share of rooms with an exit that leads anywhere at all. */
export function town(count, { seed = 1, typos = 0 } = {}) {
  const random = seededRandom(seed);
  const rooms = emptyRooms(count);
  const width = Math.ceil(Math.sqrt(count));
  rooms.forEach((room, index) => {
    const [west, north] = [index % width ? rooms[index - 1] : undefined, rooms[index - width]];
    const roll = random();
    if (west && (!north || roll < 0.65)) join(room, 'west', west);
    if (north && (!west || roll > 0.35)) join(room, 'north', north);
  });
  for (const room of rooms) if (random() < typos) room.exits[DIRECTIONS[random.below(4)]] = random.pick(rooms).id;
  return { rooms };
}

/** A tree dug with no regard for space, so that its branches run into each other all the time. */
export function warren(count, { seed = 1 } = {}) {
  const random = seededRandom(seed);
  const rooms = emptyRooms(count);
  for (let index = 1; index < count; ) {
    const [from, direction] = [rooms[random.below(index)], DIRECTIONS[random.below(4)]];
    if (!from.exits[direction]) join(from, direction, rooms[index++]);
  }
  return { rooms };
}

/** Judges a map by its coordinates alone. A corridor's length is in king's moves, and wrong exits count too. */
export function measureLayout(level, map) {
  const places = new Map(map.rooms.map((room) => [room.id, room]));
  const cells = new Set(map.rooms.map(({ x, y, floor }) => `${x} ${y} ${floor}`));
  const result = { rooms: map.rooms.length, stacked: map.rooms.length - cells.size, exits: 0, wrong: 0, length: 0 };
  for (const { id, exits } of level.rooms) {
    for (const [direction, [dx, dy]] of Object.entries(STEPS)) {
      for (const exit of [exits[direction] ?? []].flat()) {
        const [a, b] = [places.get(id), places.get(exit.to ?? exit)];
        if (a === b) continue;
        result.exits++;
        result.length += Math.max(Math.abs(b.x - a.x), Math.abs(b.y - a.y));
        if (a.floor !== b.floor || Math.sign(b.x - a.x) !== dx || Math.sign(b.y - a.y) !== dy) result.wrong++;
      }
    }
  }
  return result;
}

export const totals = (results) =>
  Object.fromEntries(Object.keys(results[0]).map((key) => [key, results.reduce((sum, each) => sum + each[key], 0)]));
