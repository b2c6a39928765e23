// Both editors need a position for every room. Rooms keep those that the level gives, and the others are laid out.
import { COMPASS } from '../../../rooms/directions.js';
import { type Connections, FixedLayout, type Newcomer } from '../../../rooms/layout/fill.js';
import { bothWays, entry, type Place } from '../../../rooms/layout/graph.js';
import { type CheckedRoom, exitsOf } from '../../../rooms/level.js';

const NO_SHIFT: Place = { x: 0, y: 0, floor: 0 };

const shifted = ({ x, y, floor }: Place, by: Place): Place => ({ x: x + by.x, y: y + by.y, floor: floor + by.floor });

const keyOf = ({ x, y, floor }: Place) => `${x} ${y} ${floor}`;

function connectionsOf(rooms: readonly CheckedRoom[]): Connections {
  const indexOf = new Map(rooms.map(({ id }, index) => [id, index]));
  const exits = rooms.map((room) =>
    exitsOf(room).map(({ direction, to }) => ({ direction, to: indexOf.get(to) as number })),
  );
  const both = bothWays(exits);
  return { exits: (room) => exits[room], bothWays: (room) => both[room] };
}

/** For each room in turn, a cell that no other has, in any area. */
export function cellsOf(rooms: readonly CheckedRoom[]): Place[] {
  const areas = new Map<string | undefined, Newcomer[]>();
  for (const [room, { area, x, y = 0, floor = 0 }] of rooms.entries()) {
    entry(areas, area, () => []).push({ room, wanted: x === undefined ? undefined : { x, y, floor } });
  }
  const [layout, connections] = [new FixedLayout(), connectionsOf(rooms)];
  const cells: Place[] = new Array(rooms.length);
  const taken = new Set<string>();
  let east = -2;
  /** The shift that puts an area next to a room of an earlier one, on the side of the exit between them. */
  const shiftBeside = (members: readonly Newcomer[]): Place | undefined => {
    for (const { room } of members) {
      for (const { direction, to } of connections.bothWays(room)) {
        const [step, here, there] = [COMPASS.get(direction), layout.placeOf(room) as Place, cells[to]];
        if (!step || !there) continue;
        return { x: there.x - step.x - here.x, y: there.y - step.y - here.y, floor: there.floor - here.floor };
      }
    }
    return undefined;
  };
  const isPlaced = (members: readonly Newcomer[]) => members.some(({ wanted }) => wanted);
  // The areas that their author has placed go first, so that they stay where they are.
  for (const [area, members] of [...areas].sort(([, a], [, b]) => Number(isPlaced(b)) - Number(isPlaced(a)))) {
    layout.add(area, members, connections);
    const places = members.map(({ room }) => layout.placeOf(room) as Place);
    // Areas have coordinates of their own, so one may lie on another. Then it goes east of them all.
    const wanted = isPlaced(members) ? NO_SHIFT : shiftBeside(members);
    const fits = wanted && !places.some((place) => taken.has(keyOf(shifted(place, wanted))));
    const west = places.reduce((least, { x }) => Math.min(least, x), Infinity);
    const shift = fits ? wanted : { ...NO_SHIFT, x: east + 2 - west };
    for (const [index, place] of places.entries()) {
      const cell = shifted(place, shift);
      cells[members[index].room] = cell;
      taken.add(keyOf(cell));
      east = Math.max(east, cell.x);
    }
  }
  return cells;
}
