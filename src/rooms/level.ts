import { checkList, checkName, checkObject, checkOneOf, duplicateId, refuse } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import { type ErrorCode, FoglineError, quote } from '../core/errors.js';
import { frozenJson, type Json } from '../core/json.js';
import { checkLimit, MAX_ROOM_COLOURS, MAX_ROOM_STUBS, MAX_ROOMS } from '../core/limits.js';
import { byDirection } from './directions.js';
import {
  checkDirection,
  checkExits,
  type DoorTable,
  declareDoor,
  exitsOf,
  type FlatExit,
  groupExits,
  optionalText,
  type RoomDoor,
  type RoomExit,
} from './exits.js';

export { exitsOf, type FlatExit, groupExits, type RoomDoor, type RoomExit };

/** A room as its author gives it. `x`, `y` and `floor` are read only by the 'author' layout. */
export interface Room {
  readonly id: string;
  /** Defaults to the id. */
  readonly name?: string;
  readonly description?: string;
  /** By direction: a room's id, an exit, or a list of them. */
  readonly exits?: { readonly [direction: string]: string | RoomExit | readonly (string | RoomExit)[] | undefined };
  /** Directions that lead to no known room yet. */
  readonly stubs?: readonly string[];
  /** The part of the world that it lies in. Each area is laid out by itself, with its own `x` and `y`. */
  readonly area?: string;
  /** Such as 'forest' or 'shop'. Pictures colour rooms by it. */
  readonly kind?: string;
  /** The game's own JSON. Every player who enters the room gets all of it. */
  readonly data?: Json;
  readonly x?: number;
  readonly y?: number;
  readonly floor?: number;
}

/** Something in a room. The kind 'character' is drawn as a person, and any other as an item. */
export interface RoomEntity {
  readonly id: string;
  readonly room: string;
  readonly name?: string;
  readonly kind?: string;
  /** The game's own JSON. Every player who sees the entity gets all of it. */
  readonly data?: Json;
}

/** A world of rooms as its author gives it. */
export interface RoomLevelInput {
  readonly kind?: 'rooms';
  readonly title?: string;
  /** Defaults to the first room. */
  readonly start?: string;
  readonly rooms: readonly Room[];
  readonly doors?: readonly RoomDoor[];
  readonly entities?: readonly RoomEntity[];
  /** The colour of each kind of room, as '#rrggbb'. */
  readonly colours?: { readonly [kind: string]: string };
  /** What a reader assumed. */
  readonly notes?: readonly string[];
}

/** A checked, frozen level: directions are spelled out, and every door with an id is in `doors`. */
export interface RoomLevel extends RoomLevelInput {
  readonly kind: 'rooms';
  readonly rooms: readonly CheckedRoom[];
  readonly doors: readonly RoomDoor[];
  readonly entities: readonly RoomEntity[];
  readonly notes: readonly string[];
}

export type CheckedRoom = Room & Required<Pick<Room, 'name' | 'exits'>>;

const BAD = 'bad-level';
const MAX_COORDINATE = 1_000_000;
const ROOM_KEYS = ['id', 'name', 'description', 'exits', 'stubs', 'area', 'kind', 'data', 'x', 'y', 'floor'];
const checked = /* @__PURE__ */ new WeakSet<object>();

export function checkRoom(room: Room, doors: DoorTable): CheckedRoom {
  const id = checkName(checkObject(room, 'A room', undefined, BAD).id, 'The id of a room', BAD);
  const what = `the room ${quote(id)}`;
  checkObject(room, `The room ${quote(id)}`, ROOM_KEYS, BAD);
  if (/^\?\d+$/.test(id)) refuse('The id of a room', 'unlike "?1", which is how a view names unentered rooms', id, BAD);
  const [x, y, floor] = (['x', 'y', 'floor'] as const).map((key) => {
    const value = room[key];
    if (value === undefined) return value;
    if (Number.isInteger(value) && Math.abs(value) <= MAX_COORDINATE) return value + 0;
    return refuse(`The ${key} of ${what}`, 'a whole number between -1,000,000 and 1,000,000', value, BAD);
  });
  if ((x === undefined) !== (y === undefined)) refuse(`The place of ${what}`, 'both x and y', { x, y }, BAD);
  const exits = groupExits(checkExits(id, room.exits, doors));
  const [name = id, description, area, kind] = (['name', 'description', 'area', 'kind'] as const).map(
    (key) => optionalText(room[key], `The ${key} of ${what}`) || undefined,
  );
  const stubs = room.stubs === undefined ? undefined : checkStubs(id, room.stubs);
  const data = room.data === undefined ? undefined : frozenJson(room.data, `The data of ${what}`);
  return snapshot({ id, name, description, exits, stubs, area, kind, data, x, y, floor });
}

function checkStubs(room: string, given: readonly string[]): readonly string[] | undefined {
  checkLimit(checkList(given, `The stubs of the room ${quote(room)}`, BAD).length, MAX_ROOM_STUBS, 'stubs in a room');
  const stubs = Array.from(given, (way) => checkDirection(room, way));
  return stubs.length > 0 ? Object.freeze([...new Set(stubs)].sort(byDirection)) : undefined;
}

/** Only one spelling is let in, because a colour is written into pages, SVG files and terminals. */
export const isColour = (value: unknown): value is string => typeof value === 'string' && /^#[\da-f]{6}$/i.test(value);

function checkColours(given: RoomLevelInput['colours']): RoomLevelInput['colours'] {
  const colours = Object.entries(checkObject(given ?? {}, 'The colours', undefined, BAD));
  checkLimit(colours.length, MAX_ROOM_COLOURS, 'colours');
  for (const [kind, colour] of colours) {
    if (!isColour(colour)) refuse(`The colour of the kind ${quote(kind)}`, 'like "#46708a"', colour, BAD);
  }
  return colours.length > 0 ? Object.freeze(Object.fromEntries(colours)) : undefined;
}

export function checkTargets(room: CheckedRoom, exists: (id: string) => boolean): void {
  const lost = exitsOf(room).find(({ to }) => !exists(to));
  if (!lost) return;
  const exit = `The exit ${quote(lost.direction)} of the room ${quote(room.id)}`;
  throw new FoglineError('unknown-id', `${exit} leads to ${quote(lost.to)}, but there is no room with that id.`);
}

export function checkRoomEntity(entity: RoomEntity, exists: (id: string) => boolean, code?: ErrorCode): RoomEntity {
  checkObject(entity, 'An entity', ['id', 'room', 'name', 'kind', 'data'], code);
  const id = checkName(entity.id, 'The id of an entity', code);
  if (!exists(entity.room)) refuse(`The room of ${quote(id)}`, 'the id of a room', entity.room, 'unknown-id');
  const [name, kind] = (['name', 'kind'] as const).map((key) =>
    entity[key] === undefined ? undefined : checkName(entity[key], `The ${key} of ${quote(id)}`, code),
  );
  const data = entity.data === undefined ? undefined : frozenJson(entity.data, `The data of ${quote(id)}`);
  return snapshot({ id, room: entity.room, name, kind, data });
}

export function checkRoomLevel(level: RoomLevelInput): RoomLevel {
  if (checked.has(level)) return level as RoomLevel;
  checkOneOf(checkObject(level, 'The level', undefined, BAD).kind ?? 'rooms', ['rooms'], 'The kind of the level', BAD);
  checkObject(level, 'The level', ['kind', 'title', 'start', 'rooms', 'doors', 'entities', 'colours', 'notes'], BAD);
  checkLimit(checkList(level.rooms, 'The rooms', BAD).length, MAX_ROOMS, 'rooms');

  const doors = new Map<string, RoomDoor>();
  for (const door of checkList(level.doors ?? [], 'The doors', BAD)) {
    if (doors.has(door?.id)) duplicateId('door', door.id);
    declareDoor(door, doors, 'A door');
  }
  const rooms = byUniqueId('room', level.rooms, (room) => checkRoom(room, doors));
  const exists = (id: string) => rooms.has(id);
  for (const room of rooms.values()) checkTargets(room, exists);
  const start = level.start ?? level.rooms[0]?.id;
  if (start !== undefined && !exists(start)) refuse('The start', 'the id of a room', start, 'unknown-id');
  const given = checkList(level.entities ?? [], 'The entities', BAD);
  const entities = byUniqueId('entity', given, (entity) => checkRoomEntity(entity, exists, BAD));

  const result: RoomLevel = snapshot({
    kind: 'rooms',
    title: optionalText(level.title, 'The title') || undefined,
    start,
    rooms: Object.freeze([...rooms.values()]),
    doors: Object.freeze([...doors.values()]),
    entities: Object.freeze([...entities.values()]),
    colours: checkColours(level.colours),
    notes: Object.freeze(checkList(level.notes ?? [], 'The notes', BAD).map((note) => checkName(note, 'A note', BAD))),
  });
  checked.add(result);
  return result;
}

function byUniqueId<T, R extends { id: string }>(what: string, list: readonly T[], check: (item: T) => R) {
  const items = new Map<string, R>();
  for (const given of list) {
    const item = check(given);
    if (items.has(item.id)) duplicateId(what, item.id);
    items.set(item.id, item);
  }
  return items;
}
