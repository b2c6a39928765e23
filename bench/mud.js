// A generated MUD, for the bench and the tests of pictures.
import { seededRandom } from './random.js';
import { STEPS } from './room-levels.js';

const DIRECTIONS = Object.keys(STEPS);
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

/** Areas of the given sizes, each an uneven blob of rooms with patches of one kind. Each is joined to two others. */
export function mud(sizes, { seed = 1 } = {}) {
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

const back = (direction) => DIRECTIONS[DIRECTIONS.indexOf(direction) ^ 1];

function join(a, direction, b) {
  a.exits[direction] = b.id;
  b.exits[back(direction)] = a.id;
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
