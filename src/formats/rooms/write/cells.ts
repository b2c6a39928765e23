// Both editors need a position for every room. Rooms keep those that the level gives, and the others are set down one
// step from a neighbour, or farther that way if the cell is taken.
import { COMPASS, opposite, rise } from '../../../rooms/directions.js';
import { entry } from '../../../rooms/layout/graph.js';
import { type CheckedRoom, exitsOf } from '../../../rooms/level.js';

export interface Cell {
  readonly x: number;
  readonly y: number;
  readonly floor: number;
}

const keyOf = ({ x, y, floor }: Cell) => `${x} ${y} ${floor}`;

/** By room, the rooms that an exit joins it to, either way, and where they lie. Compass directions come first. */
function neighboursOf(rooms: readonly CheckedRoom[]): Map<string, { id: string; direction: string }[]> {
  const neighbours = new Map<string, { id: string; direction: string }[]>();
  for (const room of rooms) {
    for (const { direction, to } of exitsOf(room)) {
      entry(neighbours, room.id, () => []).push({ id: to, direction });
      entry(neighbours, to, () => []).push({ id: room.id, direction: opposite(direction) ?? direction });
    }
  }
  const rank = ({ direction }: { direction: string }) => (COMPASS.has(direction) ? 0 : 1);
  for (const list of neighbours.values()) list.sort((a, b) => rank(a) - rank(b));
  return neighbours;
}

/** A cell for each room that no other has, in any area. */
export function cellsOf(rooms: readonly CheckedRoom[]): Map<string, Cell> {
  const cells = new Map<string, Cell>();
  const taken = new Set<string>();
  let east = -2;
  const put = (id: string, wanted: Cell, step = { x: 1, y: 0 }) => {
    let cell = wanted;
    while (taken.has(keyOf(cell))) cell = { ...cell, x: cell.x + step.x, y: cell.y + step.y };
    cells.set(id, cell);
    taken.add(keyOf(cell));
    east = Math.max(east, cell.x);
  };

  const areas = new Map<string | undefined, (Cell & { id: string })[]>();
  for (const { id, area, x, y = 0, floor = 0 } of rooms) {
    if (x !== undefined) entry(areas, area, () => []).push({ id, x, y, floor });
  }
  for (const area of areas.values()) {
    // Areas have coordinates of their own, so one may lie on another.
    const west = area.reduce((least, { x }) => Math.min(least, x), Infinity);
    const shift = area.some((cell) => taken.has(keyOf(cell))) ? east + 2 - west : 0;
    for (const { id, x, y, floor } of area) put(id, { x: x + shift, y, floor });
  }

  const neighbours = neighboursOf(rooms);
  const spreadFrom = (queue: string[]) => {
    for (const from of queue) {
      const { x, y, floor } = cells.get(from) as Cell;
      for (const { id, direction } of neighbours.get(from) ?? []) {
        if (cells.has(id)) continue;
        const step = COMPASS.get(direction);
        put(id, { x: x + (step?.x ?? 0), y: y + (step?.y ?? 0), floor: floor + rise(direction) }, step);
        queue.push(id);
      }
    }
  };
  spreadFrom([...cells.keys()]);
  for (const { id } of rooms) {
    if (cells.has(id)) continue;
    put(id, { x: east + 2, y: 0, floor: 0 });
    spreadFrom([id]);
  }
  return cells;
}
