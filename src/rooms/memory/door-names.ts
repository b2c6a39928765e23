// What a view calls a door that has no id. The world calls it by the key of either side, such as "hall:north", and a
// view by the side that the player saw first, so that the id gives away no room. A key goes by position: when the exit
// before it is removed, "hall:north:2" becomes "hall:north". What the player remembers must stay with the door.
import type { Knowledge, KnownExit } from '../knowledge.js';
import type { Door } from '../truth/doors.js';
import { keyOf, type Passage } from '../truth/passages.js';

/** An exit of a room that is being charted: as the world has it, as the player will know it, and its door. */
export interface Doorway {
  readonly passage: Passage;
  readonly exit: KnownExit;
  readonly door: Door;
}

/** What the player remembers of this exit, which leads from one known room to another. */
export function rememberedExit(known: Knowledge, from: number, to: number, passage: Passage | undefined) {
  const alike = known.rooms[from].exits?.filter((exit) => exit.direction === passage?.direction && exit.to === to);
  return alike?.[passage?.twin ?? 0];
}

/** The ids under which the player remembers a door on this side, and on the far one. */
export function rememberedIds(known: Knowledge, from: number, { passage, exit, door }: Doorway) {
  const near = rememberedExit(known, from, exit.to, passage);
  const far = rememberedExit(known, exit.to, from, door.sides?.[1]);
  return [near?.door, far?.door];
}

/** The id for the door on an exit of the known room `from`. */
export function nameDoor(known: Knowledge, from: number, doorway: Doorway): string {
  const { ids } = doorway.door;
  const remembered = ids.length > 1 ? rememberedIds(known, from, doorway) : [];
  return ids.find((id) => remembered.includes(id)) ?? ids[0];
}

/** An id on this side that no known door has. */
export function freeDoorName(known: Knowledge, room: number, direction: string): string {
  let number = 1;
  while (known.doors.has(keyOf(known.idOf(room), direction, number))) number++;
  return keyOf(known.idOf(room), direction, number);
}

/**
 * Brings the exits that are remembered in other rooms in line with the ids that these doors are about to get. Call it
 * before their states are written. Returns the ids that may have fallen out of use.
 */
export function renameDoors(known: Knowledge, seen: number, doorways: readonly Doorway[]): string[] {
  const ids = new Set<string>();
  const others = new Set<number>();
  /** The id that the far side of each of these doors is to have. */
  const farIds = new Map<KnownExit, string>();
  for (const { exit, door } of doorways) {
    if (!door.sides) continue;
    const id = exit.door as string;
    const far = rememberedExit(known, exit.to, seen, door.sides[1]);
    if (far && !farIds.has(far)) farIds.set(far, id);
    ids.add(id);
    for (const room of [exit.to, ...known.roomsWithDoor(id)]) if (room !== seen) others.add(room);
  }

  const replaced: string[] = [];
  for (const other of [...others].sort((a, b) => a - b)) {
    const exits = known.rooms[other].exits?.map((exit) => {
      if (exit.door === undefined) return exit;
      let id = farIds.get(exit);
      if (id === undefined && ids.has(exit.door) && !isSpare(known, other, exit, farIds)) {
        // Its id now means another door, so it goes by its own side from here on.
        id = freeDoorName(known, other, exit.direction);
        known.setDoor(id, known.doors.get(exit.door));
      }
      if (id === undefined || id === exit.door) return exit;
      replaced.push(exit.door);
      return { ...exit, door: id };
    });
    if (exits) known.setRoom(other, { ...known.rooms[other], exits });
  }
  return replaced;
}

/** Whether it is a second exit the same way to the same room, through the same door. */
function isSpare(known: Knowledge, room: number, exit: KnownExit, farIds: ReadonlyMap<KnownExit, string>): boolean {
  const first = known.rooms[room].exits?.find(({ direction, to }) => direction === exit.direction && to === exit.to);
  return first !== undefined && farIds.get(first) === exit.door;
}
