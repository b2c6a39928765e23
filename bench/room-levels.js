// Generated levels of rooms, and the measures of a layout, for the bench and the tests.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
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

/** The name and the level of each file that is a graph of rooms. */
export function readGraphs(files) {
  return files
    .filter((file) => file.endsWith('.json'))
    .map((file) => [basename(file), JSON.parse(readFileSync(file, 'utf8'))])
    .filter(([, level]) => Array.isArray(level.rooms));
}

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

/**
 * Like the map of a MUD: areas of very different sizes, each joined to an earlier one. An area is drawn on paper as a
 * grid of streets, a long dock and winding paths, whose steps are one to three cells long. One exit in 200 goes astray.
 */
export function mud(count, areas, { seed = 1 } = {}) {
  const random = seededRandom(seed);
  const rooms = emptyRooms(count);
  const shares = Array.from({ length: areas }, () => 0.1 + random() ** 3);
  const total = shares.reduce((sum, share) => sum + share);
  let [first, sum] = [0, 0];
  for (const [index, share] of shares.entries()) {
    sum += share;
    const members = rooms.slice(first, Math.round((count * sum) / total));
    for (const room of members) room.area = `Area ${index + 1}`;
    drawArea(members, random);
    for (let joined = first === 0; !joined; ) {
      const [a, side, b] = [rooms[random.below(first)], random.below(8), random.pick(members)];
      joined = !a.exits[DIRECTIONS[side]] && !b.exits[DIRECTIONS[side ^ 1]];
      if (joined) join(a, DIRECTIONS[side], b);
    }
    first += members.length;
  }
  return { rooms };
}

function drawArea(rooms, random) {
  const drawn = [{ room: rooms[0], x: 0, y: 0 }];
  const paper = new Map([['0 0', drawn[0]]]);
  /** Goes on from a room, to a new one or to the one that is there. Stays where it is if it cannot. */
  const dig = (from, side, length) => {
    const [dx, dy] = STEPS[DIRECTIONS[side]];
    if (from.room.exits[DIRECTIONS[side]]) return from;
    for (let step = 1; step <= length; step++) {
      const [x, y] = [from.x + step * dx, from.y + step * dy];
      if (step === length && !paper.has(`${x} ${y}`) && drawn.length < rooms.length) {
        drawn.push({ room: rooms[drawn.length], x, y });
        paper.set(`${x} ${y}`, drawn.at(-1));
      }
      const to = paper.get(`${x} ${y}`);
      if (!to) continue;
      if (to.room.exits[DIRECTIONS[side ^ 1]]) return from;
      join(from.room, DIRECTIONS[side], to.room);
      return to;
    }
    return from;
  };
  const width = Math.floor(Math.sqrt(rooms.length * random() * 0.7));
  for (const corner of drawn) {
    if (corner.x < 2 * width - 2 && (corner.y === 0 || random() < 0.8)) dig(corner, 2, 2);
    if (corner.y < 2 * width - 2 && (corner.x === 0 || random() < 0.8)) dig(corner, 1, 2);
  }
  for (let [at, left] = [drawn[0], rooms.length / 8]; left >= 1; left--) at = dig(at, 3, 1);
  while (drawn.length < rooms.length) {
    let at = random.pick(drawn);
    for (let left = random.below(12); left >= 0; left--) at = dig(at, random.below(8), 1 + random.below(3));
  }
  for (const room of rooms) {
    const direction = random.pick(DIRECTIONS);
    if (random() < 0.02 && !room.exits[direction]) room.exits[direction] = random.pick(rooms).id;
  }
}

const FIRST = ['Amber', 'Black', 'Cinder', 'Dusk', 'Elder', 'Frost', 'Gull', 'Hollow', 'Iron', 'Juniper'];
const LAST = ['Harbour', 'Wood', 'Keep', 'Marsh', 'Downs', 'Market'];
const KINDS = {
  road: ['Cobbled Lane', 'Old Toll Road', 'Crossroads'],
  forest: ['Under the Pines', 'Mossy Clearing', 'Deer Track'],
  water: ['Shallow Ford', 'Reed Pool', 'On the River'],
  city: ['Fountain Square', 'Narrow Alley', 'Guild Row'],
  field: ['Barley Field', 'Sheep Pasture'],
  shop: ['Chandlery', 'Smithy'],
};

/**
 * For pictures: areas of the given sizes, with names and positions. Each is an uneven blob of rooms with patches of
 * one kind, and is joined to two others.
 */
export function provinces(sizes, { seed = 1 } = {}) {
  const random = seededRandom(seed);
  const areas = sizes.map((size, index) => {
    const round = Math.floor(index / 60);
    return growArea(
      `${FIRST[index % 10]} ${LAST[Math.floor(index / 10) % 6]}${round ? ` ${round}` : ''}`,
      size,
      random,
    );
  });
  const furthest = (rooms, direction) => {
    const reach = ({ x, y }) => x * STEPS[direction][0] + y * STEPS[direction][1];
    return rooms.reduce((best, room) => (reach(room) > reach(best) ? room : best));
  };
  for (const [index, rooms] of areas.entries()) {
    if (areas[index + 1]) join(furthest(rooms, 'east'), 'east', furthest(areas[index + 1], 'west'));
    if (areas[index + 8]) join(furthest(rooms, 'south'), 'south', furthest(areas[index + 8], 'north'));
  }
  return { rooms: areas.flat() };
}

function growArea(area, size, random) {
  const cells = new Map();
  const rooms = [];
  const add = (x, y, kind) => {
    const room = { id: `${area} ${rooms.length}`, name: random.pick(KINDS[kind]), area, kind, x, y, exits: {} };
    cells.set(`${x} ${y}`, room);
    rooms.push(room);
    return room;
  };
  add(0, 0, 'city');
  while (rooms.length < size) {
    const [from, direction] = [random.pick(rooms), DIRECTIONS[random.below(4)]];
    const [x, y] = [from.x + STEPS[direction][0], from.y + STEPS[direction][1]];
    const old = cells.get(`${x} ${y}`);
    if (old ? random() > 0.04 : (x * 7 + y * 13) % 11 === 5) continue;
    join(from, direction, old ?? add(x, y, random() < 0.1 ? random.pick(Object.keys(KINDS)) : from.kind));
  }
  return rooms;
}

/** Several levels as one. Each one's last room has a way east to the next one's start. */
export function chain(levels) {
  const rooms = [];
  for (const [index, level] of levels.entries()) {
    const rename = (exit) => `${index}/${exit.to ?? exit}`;
    const copies = level.rooms.map(({ id, name, exits = {} }) => ({
      id: rename(id),
      name,
      exits: Object.fromEntries(Object.entries(exits).map(([direction, to]) => [direction, [to].flat().map(rename)])),
    }));
    const [last, start] = [rooms.at(-1), copies.find(({ id }) => id === rename(level.start ?? level.rooms[0].id))];
    if (last) {
      last.exits.east = [...(last.exits.east ?? []), start.id];
      start.exits.west = [...(start.exits.west ?? []), last.id];
    }
    rooms.push(...copies);
  }
  return { rooms };
}

/** Every room once, as an explorer comes to them: onward while there is a new room, and then back to the last fork. */
export function tour({ rooms, start = rooms[0].id }) {
  const exitsOf = new Map(rooms.map(({ id, exits = {} }) => [id, Object.values(exits).flat()]));
  const visited = new Set();
  const stack = [...[...exitsOf.keys()].reverse(), start];
  while (stack.length > 0) {
    const id = stack.pop();
    if (!visited.has(id))
      stack.push(
        ...exitsOf
          .get(id)
          .map((exit) => exit.to ?? exit)
          .reverse(),
      );
    visited.add(id);
  }
  return [...visited];
}

/** Judges a map by its coordinates alone. A corridor's length is in king's moves, and wrong exits count too. Exits between areas do not. */
export function measureLayout(level, map) {
  const places = new Map(map.rooms.map((room) => [room.id, room]));
  const cells = new Set(map.rooms.map(({ x, y, floor }) => `${x} ${y} ${floor}`));
  const result = { rooms: map.rooms.length, stacked: map.rooms.length - cells.size, exits: 0, wrong: 0, length: 0 };
  for (const { id, exits } of level.rooms) {
    for (const [direction, [dx, dy]] of Object.entries(STEPS)) {
      for (const exit of [exits[direction] ?? []].flat()) {
        const [a, b] = [places.get(id), places.get(exit.to ?? exit)];
        if (a === b || a.area !== b.area) continue;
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
