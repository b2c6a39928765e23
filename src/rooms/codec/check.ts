// Checks what a save or a packet says that a player knows. The cost follows what is said, not what is known already.
import { checkList, checkName, checkObject, checkOneOf, refuse } from '../../core/check.js';
import { snapshot } from '../../core/entity.js';
import { DOOR_STATES } from '../../core/fog.js';
import { frozenJson } from '../../core/json.js';
import { checkTraits, optionalText } from '../exits.js';
import { GONE, type Knowledge, type KnownDoor, type KnownExit, type KnownRoom } from '../knowledge.js';
import type { Place } from '../layout/graph.js';
import { checkRoomEntity, isColour, type RoomEntity } from '../level.js';

/** What is to be different in a player's knowledge. `undefined` stands for what is to go. */
interface KnowledgeChanges {
  readonly here: number | undefined;
  readonly rooms: ReadonlyMap<number, KnownRoom | undefined>;
  readonly doors: ReadonlyMap<string, KnownDoor | undefined>;
  readonly entities: ReadonlyMap<string, RoomEntity | undefined>;
}

const BAD = 'bad-file';

const isWhole = (value: unknown) => Number.isSafeInteger(value);
const expect = (sound: unknown, what: string, expected: string, value: unknown) =>
  sound || refuse(what, expected, value, BAD);

function mapValues<Key, T>(map: ReadonlyMap<Key, T | undefined>, check: (value: T) => T): Map<Key, T | undefined> {
  return new Map(Array.from(map, ([key, value]) => [key, value === undefined ? undefined : check(value)]));
}

/** Throws, and changes nothing, unless the result holds together. */
export function applyChanges(known: Knowledge, given: KnowledgeChanges): void {
  const changes: KnowledgeChanges = {
    here: given.here,
    rooms: mapValues(given.rooms, checkKnownRoom),
    doors: mapValues(given.doors, checkKnownDoor),
    // By the check that a world makes, so that whatever a world accepted is accepted here.
    entities: mapValues(given.entities, (entity) => checkRoomEntity(entity, () => true, BAD)),
  };
  const count = countRooms(known, changes);
  checkLinks(known, changes);
  checkNames(known, changes);
  known.rewrite(() => {
    known.keepRooms(count);
    for (const [index, room] of [...changes.rooms].sort(([a], [b]) => a - b)) if (room) known.setRoom(index, room);
    for (const [id, door] of changes.doors) known.setDoor(id, door);
    for (const [id, entity] of changes.entities) known.setEntity(id, entity);
    known.setHere(changes.here);
  });
}

/** Rooms are added and removed only at the end of the list. */
function countRooms(known: Knowledge, { rooms }: KnowledgeChanges): number {
  let count = known.rooms.length;
  while (rooms.get(count)) count++;
  while (rooms.has(count - 1) && !rooms.get(count - 1)) count--;
  for (const [index, room] of rooms) {
    expect(
      isWhole(index) && index >= 0 && index < count === Boolean(room),
      'The known rooms',
      'numbered in a row',
      index,
    );
  }
  return count;
}

const roomAfter = (known: Knowledge, { rooms }: KnowledgeChanges, index: number) =>
  rooms.has(index) ? rooms.get(index) : known.rooms[index];

/** Every exit must lead to a room on the map, through a known door. */
function checkLinks(known: Knowledge, changes: KnowledgeChanges): void {
  const { here, rooms, doors } = changes;
  const isRoom = (index: number) => isWhole(index) && !(roomAfter(known, changes, index) ?? GONE).gone;
  const isDoor = (id: string) => (doors.has(id) ? doors.get(id) : known.doors.get(id)) !== undefined;
  const affected = new Set(rooms.keys());
  for (const index of rooms.keys())
    if (!isRoom(index)) for (const from of known.roomsLeadingTo(index)) affected.add(from);
  for (const id of doors.keys()) if (!isDoor(id)) for (const from of known.roomsWithDoor(id)) affected.add(from);
  for (const index of affected) {
    for (const exit of roomAfter(known, changes, index)?.exits ?? []) {
      const isSound = isRoom(exit.to) && (exit.door === undefined || isDoor(exit.door));
      expect(isSound, 'Each exit', 'to a known room, through a known door', exit);
    }
  }
  const isEntered = (index: number) => isRoom(index) && roomAfter(known, changes, index)?.visit !== undefined;
  expect(here === undefined || isEntered(here), 'The current room', 'a visited room', here);
}

/** No two rooms may have one id, and every entity must be in a room that has one. */
function checkNames(known: Knowledge, { rooms, entities }: KnowledgeChanges): void {
  const ids = new Set<string>();
  const isKept = (id: string) => {
    const index = known.indexes.get(id);
    return index !== undefined && !rooms.has(index) && known.rooms[index].id === id;
  };
  const affected = new Map<string, RoomEntity | undefined>();
  for (const [index, room] of rooms) {
    for (const entity of known.entitiesIn(known.rooms[index]?.id ?? '')) affected.set(entity.id, entity);
    if (room?.id === undefined) continue;
    expect(!ids.has(room.id) && !isKept(room.id), 'The id of each known room', 'its own', room.id);
    ids.add(room.id);
  }
  for (const [id, entity] of new Map([...affected, ...entities])) {
    const isSound = !entity || (entity.id === id && (ids.has(entity.room) || isKept(entity.room)));
    expect(isSound, 'Each known entity', 'in a known room', id);
  }
}

function checkKnownRoom(given: KnownRoom): KnownRoom {
  const { x, y, floor, gone, away, id, colour, visit } = checkPlace(given);
  if (gone) return GONE;
  const [area, name, kind, description] = (['area', 'name', 'kind', 'description'] as const).map((key) =>
    optionalText(given[key], `The ${key} of a known room`),
  );
  const isNamed = typeof id === 'string' && !/^(\?\d+)?$/.test(id) && name !== undefined && given.exits && !away;
  expect(id === undefined ? name === undefined && visit === undefined : isNamed, 'Each known room', 'whole', id);
  expect(visit === undefined || (isWhole(visit) && visit >= 0), 'The visit of a room', 'a whole number', visit);
  expect(colour === undefined || isColour(colour), 'The colour of a room', 'like "#46708a"', colour);
  const listOf = <T>(list: readonly T[] | undefined, check: (item: T) => T) =>
    list === undefined ? list : Object.freeze(checkList(list, 'The exits of a room', BAD).map(check));
  const exits = listOf(given.exits, checkKnownExit);
  const stubs = listOf(given.stubs, (stub) => checkName(stub, 'A stub', BAD));
  const data = given.data === undefined ? undefined : frozenJson(given.data, 'The data of a room');
  const isAway = away ? true : undefined;
  return snapshot({ x, y, floor, area, id, name, kind, colour, description, data, visit, exits, stubs, away: isAway });
}

function checkKnownExit(exit: KnownExit): KnownExit {
  const direction = checkName(checkObject(exit, 'An exit', undefined, BAD).direction, 'A direction', BAD);
  return snapshot({ direction, to: exit.to, ...checkTraits(exit, direction, 'An exit'), door: exit.door });
}

function checkKnownDoor(door: KnownDoor): KnownDoor {
  const state = checkOneOf(door?.state, DOOR_STATES, 'The state of a door', BAD);
  return snapshot({ name: optionalText(door.name, 'The name of a door'), state });
}

export function checkPlace<T extends Place>(place: T | undefined): T {
  expect(place && [place.x, place.y, place.floor].every(isWhole), 'The place of a room', 'whole numbers', place);
  return place as T;
}
