// What both editors need and a level may leave unsaid: each room's cell, and each exit's way back and door.
import { DOOR_STATES, type DoorState } from '../../../core/fog.js';
import { opposite } from '../../../rooms/directions.js';
import type { Place } from '../../../rooms/layout/graph.js';
import { type CheckedRoom, exitsOf, type FlatExit, type RoomDoor, type RoomLevel } from '../../../rooms/level.js';
import { cellsOf } from './cells.js';

export interface SurveyedExit {
  readonly exit: FlatExit;
  /** The other end of the same corridor: the exit back in the opposite direction, or the only one each way. */
  back?: SurveyedExit;
  /** Its own door, or the one that it shares with the exit back. */
  door?: { readonly name?: string; readonly state: DoorState };
}

export interface SurveyedRoom {
  readonly room: CheckedRoom;
  readonly cell: Place;
  readonly exits: readonly SurveyedExit[];
}

function doorOf({ exit, back }: SurveyedExit, doors: Map<string, RoomDoor>): SurveyedExit['door'] {
  const { door, doorName } = exit.door === undefined && back ? back.exit : exit;
  if (!door) return undefined;
  const state = DOOR_STATES.find((each) => each === door);
  if (state) return { name: doorName, state };
  return { name: doors.get(door)?.name, state: doors.get(door)?.state ?? 'closed' };
}

export function survey(level: RoomLevel): SurveyedRoom[] {
  const cells = cellsOf(level.rooms);
  const doors = new Map(level.doors.map((door) => [door.id, door]));
  const exits = new Map(level.rooms.map((room) => [room.id, exitsOf(room).map((exit): SurveyedExit => ({ exit }))]));
  const between = (from: string, to: string) =>
    from === to ? [] : (exits.get(from) ?? []).filter(({ exit }) => exit.to === to);
  return level.rooms.map((room, index) => {
    const own = exits.get(room.id) ?? [];
    for (const way of own) {
      const { to, direction } = way.exit;
      const back = between(to, room.id);
      const isOnly = back.length === 1 && between(room.id, to).length === 1;
      way.back = isOnly ? back[0] : back.find(({ exit }) => exit.direction === opposite(direction));
      way.door = doorOf(way, doors);
    }
    return { room, cell: cells[index], exits: own };
  });
}
