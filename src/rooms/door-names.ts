// What a view calls a door that has no id. The world calls it by the key of either side, such as "hall:north", and a
// view by the side that the player saw first, so that the id gives away no room. A key goes by position: when the exit
// before it is removed, "hall:north:2" becomes "hall:north". What the player remembers must stay with the door.
import type { Knowledge, KnownExit } from './knowledge.js';
import { keyOf } from './passages.js';
import type { Door } from './truth.js';

/** The id for the door on an exit of the known room `from`. */
export function nameDoor(known: Knowledge, from: number, { direction, to }: KnownExit, door: Door): string {
  if (door.ids.length === 1) return door.ids[0];
  const near = exitBetween(known, from, direction, to);
  const far = exitBetween(known, to, door.sides?.[1].direction, from);
  return door.ids.find((id) => id === near?.door || id === far?.door) ?? door.ids[0];
}

export function exitBetween(known: Knowledge, from: number, direction: string | undefined, to: number) {
  return known.rooms[from].exits?.find((exit) => exit.direction === direction && exit.to === to);
}

/** An id on this side that no known door has. */
export function freeDoorName(known: Knowledge, room: number, direction: string): string {
  let number = 1;
  while (known.doors.has(keyOf(known.idOf(room), direction, number))) number++;
  return keyOf(known.idOf(room), direction, number);
}

/** An exit of the room that is being seen, with its door as it is now. */
export interface Doorway {
  readonly exit: KnownExit;
  readonly door: Door;
}

/**
 * Brings the exits that are remembered in other rooms in line with the ids that these doors are about to get. Call it
 * before their states are written. Returns the ids that may have fallen out of use.
 */
export function renameDoors(known: Knowledge, seen: number, doorways: readonly Doorway[]): string[] {
  const marked = doorways.filter(({ door }) => door.sides);
  const ids = new Set(marked.map(({ exit }) => exit.door));
  const others = new Set(marked.flatMap(({ exit }) => [exit.to, ...known.roomsWithDoor(exit.door as string)]));
  others.delete(seen);
  const replaced: string[] = [];
  for (const other of others) {
    const room = known.rooms[other];
    const exits = room.exits?.map((exit) => {
      if (exit.door === undefined) return exit;
      const facing = marked.filter((each) => each.exit.to === other && exit.to === seen);
      if (facing.some((each) => each.exit.door === exit.door && each.door.sides?.[1]?.direction === exit.direction))
        return exit;
      let id = facing.find(({ door }) => door.sides?.[1]?.direction === exit.direction)?.exit.door;
      if (id === undefined && ids.has(exit.door)) {
        // Its id now means another door, so it goes by its own side from here on.
        id = freeDoorName(known, other, exit.direction);
        known.setDoor(id, known.doors.get(exit.door));
      }
      if (id === undefined) return exit;
      replaced.push(exit.door);
      return { ...exit, door: id };
    });
    if (exits) known.setRoom(other, { ...room, exits });
  }
  return replaced;
}
