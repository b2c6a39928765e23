import { checkList, checkOneOf, refuse } from '../../core/check.js';
import { DOOR_STATES } from '../../core/fog.js';
import { frozenJson } from '../../core/json.js';
import { checkLimit, MAX_ROOMS } from '../../core/limits.js';
import { Knowledge, type KnownDoor, type KnownRoom } from '../knowledge.js';
import type { Place } from '../layout/graph.js';
import { checkRoomEntity, type RoomEntity } from '../level.js';

/** What a save or a packet says that a player knows. */
export interface PlainKnowledge {
  readonly here?: number;
  readonly rooms: readonly KnownRoom[];
  readonly doors: readonly (readonly [id: string, door: KnownDoor])[];
  readonly entities: readonly RoomEntity[];
}

const BAD = 'bad-file';

/** A frozen copy, if it holds together. */
export function checkKnowledge({ here, rooms, doors, entities }: PlainKnowledge): Knowledge {
  const known = new Knowledge();
  checkLimit(rooms.length, MAX_ROOMS, 'rooms');
  for (const room of rooms) known.rooms.push(frozenJson(checkPlace(room), 'A room'));
  for (const [id, door] of doors) {
    checkOneOf(door?.state, DOOR_STATES, 'The state of a door', BAD);
    known.doors.set(id, frozenJson(door, 'A door'));
  }
  const visited = known.rooms.filter((room) => room.exits !== undefined);
  const ids = new Set(visited.map((room) => room.id));
  // By the check that a world makes, so that whatever a world accepted is accepted here.
  for (const entity of entities.map((each) => checkRoomEntity(each, (id) => ids.has(id), BAD))) {
    known.entities.set(entity.id, entity);
  }
  const isRoom = (index: unknown) => Number.isInteger(index) && known.rooms[index as number] !== undefined;
  const visits = new Set(visited.map((room) => room.visit));
  visited.forEach(({ id, name, exits = [] }, order) => {
    const sound =
      typeof id === 'string' &&
      typeof name === 'string' &&
      visits.has(order) &&
      checkList(exits, 'The exits of a room', BAD).every(
        (exit) =>
          typeof exit?.direction === 'string' &&
          isRoom(exit.to) &&
          (exit.door === undefined || known.doors.has(exit.door)),
      );
    if (!sound) refuse('Each visited room', 'whole, with exits to known rooms', id, BAD);
  });
  if (here !== undefined && !isRoom(here)) refuse('The current room', 'a known room', here, BAD);
  known.here = here;
  return known;
}

export function checkPlace<T extends Place>(place: T | undefined): T {
  const isWhole = place && [place.x, place.y, place.floor].every(Number.isSafeInteger);
  return isWhole ? place : refuse('The place of a room', 'whole numbers', place, BAD);
}
