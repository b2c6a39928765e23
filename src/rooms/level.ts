import { checkList, checkName, checkObject, checkOneOf, duplicateId, refuse } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import { type ErrorCode, FoglineError, quote } from '../core/errors.js';
import { DOOR_STATES, type DoorState } from '../core/fog.js';
import { frozenJson, type Json } from '../core/json.js';
import { checkLimit, MAX_ROOMS } from '../core/limits.js';
import { byDirection, normalDirection } from './directions.js';

/** A way out of a room. It leads one way; the way back is the other room's exit. */
export interface RoomExit {
  readonly to: string;
  /**
   * A door's id, or a state for a door that needs no id (`true` is 'closed'). The exit back shares the door, unless
   * it has its own or says `false`.
   */
  readonly door?: string | boolean | Partial<RoomDoor>;
  /** A player knows nothing of it until `discover`. */
  readonly hidden?: boolean;
}

/** A room as its author gives it. `x`, `y` and `floor` are read only by the 'author' layout. */
export interface Room {
  readonly id: string;
  /** Defaults to the id. */
  readonly name?: string;
  readonly description?: string;
  /** By direction: a room's id, an exit, or a list of them. */
  readonly exits?: { readonly [direction: string]: string | RoomExit | readonly (string | RoomExit)[] | undefined };
  readonly x?: number;
  readonly y?: number;
  readonly floor?: number;
}

/** A door that exits refer to by id. It starts closed, unless `state` says otherwise. */
export interface RoomDoor {
  readonly id: string;
  readonly name?: string;
  readonly state?: DoorState;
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

/** An exit of a checked room. */
export interface FlatExit extends RoomExit {
  readonly direction: string;
  readonly door?: string | false;
}

const BAD = 'bad-level';
const MAX_COORDINATE = 1_000_000;
const checked = /* @__PURE__ */ new WeakSet<object>();

export const isDoorState = (value: unknown): value is DoorState => DOOR_STATES.includes(value as DoorState);

const optionalText = (value: unknown, what: string, code: ErrorCode = BAD): string | undefined =>
  value === undefined || typeof value === 'string' ? value : refuse(what, 'a string', value, code);

/** A checked room's exits, in the order in which they are listed and tried. */
export function exitsOf(room: CheckedRoom): FlatExit[] {
  const flat: FlatExit[] = [];
  for (const direction of Object.keys(room.exits).sort(byDirection)) {
    const given = room.exits[direction];
    for (const exit of Array.isArray(given) ? given : [given]) {
      flat.push(typeof exit === 'string' ? { direction, to: exit } : { direction, ...exit });
    }
  }
  return flat;
}

/** The shortest way to write these exits in a room. */
export function groupExits(exits: Iterable<FlatExit>): CheckedRoom['exits'] {
  const groups = new Map<string, (string | RoomExit)[]>();
  for (const { direction, to, door, hidden } of exits) {
    const group = groups.get(direction) ?? [];
    group.push(door === undefined && !hidden ? to : snapshot({ to, door, hidden: hidden || undefined }));
    groups.set(direction, group);
  }
  const entries = [...groups].map(([direction, group]) => [direction, group[1] ? Object.freeze(group) : group[0]]);
  return Object.freeze(Object.fromEntries(entries));
}

/** Adds a door to `doors`, or what is newly said of it. Returns its id. */
function declareDoor(door: Partial<RoomDoor>, doors: Map<string, RoomDoor>, what: string): string {
  checkObject(door, what, ['id', 'name', 'state'], BAD);
  const id = checkName(door.id, `${what}: its id`, BAD);
  if (isDoorState(id)) refuse(`${what}: its id`, 'something other than a state', id, BAD);
  if (door.state !== undefined) checkOneOf(door.state, DOOR_STATES, `The state of the door ${quote(id)}`, BAD);
  const old = doors.get(id);
  if (old?.state && door.state && old.state !== door.state) {
    throw new FoglineError(BAD, `The door ${quote(id)} is both ${old.state} and ${door.state}. Give it one state.`);
  }
  const name = optionalText(door.name, `The name of the door ${quote(id)}`) ?? old?.name;
  doors.set(id, snapshot({ id, name, state: door.state ?? old?.state }));
  return id;
}

function checkDoor(door: RoomExit['door'], doors: Map<string, RoomDoor>, what: string): FlatExit['door'] {
  if (door === undefined || door === false || isDoorState(door)) return door;
  if (door === true) return 'closed';
  if (typeof door === 'string') return declareDoor({ id: door }, doors, what);
  if (door?.id !== undefined || door?.name !== undefined) return declareDoor(door, doors, what);
  return checkOneOf(checkObject(door, what, ['id', 'name', 'state'], BAD).state ?? 'closed', DOOR_STATES, what, BAD);
}

/** Doors that the exit names are added to `doors`. */
export function checkExit(from: string, way: string, exit: string | RoomExit, doors: Map<string, RoomDoor>): FlatExit {
  const direction = typeof way === 'string' && normalDirection(way);
  if (!direction) refuse(`Each direction of the room ${quote(from)}`, 'a string that is not empty', way, BAD);
  if (typeof exit === 'string') return { direction, to: exit };
  const what = `The exit ${quote(direction)} of the room ${quote(from)}`;
  if (typeof exit !== 'object' || !exit) refuse(what, "a room's id or { to, door?, hidden? }", exit, BAD);
  checkObject(exit, what, ['to', 'door', 'hidden'], BAD);
  return {
    direction,
    to: checkName(exit.to, `${what}: its "to"`, BAD),
    door: checkDoor(exit.door, doors, `${what}: its door`),
    hidden: checkOneOf(exit.hidden ?? false, [true, false], `${what}: its "hidden"`, BAD),
  };
}

export function checkRoom(room: Room, doors: Map<string, RoomDoor>): CheckedRoom {
  const id = checkName(checkObject(room, 'A room', undefined, BAD).id, 'The id of a room', BAD);
  const what = `the room ${quote(id)}`;
  checkObject(room, `The room ${quote(id)}`, ['id', 'name', 'description', 'exits', 'x', 'y', 'floor'], BAD);
  if (/^\?\d+$/.test(id)) refuse('The id of a room', 'unlike "?1", which is how a view names unentered rooms', id, BAD);
  const [x, y, floor] = (['x', 'y', 'floor'] as const).map((key) => {
    const value = room[key];
    if (value === undefined) return value;
    if (Number.isInteger(value) && Math.abs(value) <= MAX_COORDINATE) return value + 0;
    return refuse(`The ${key} of ${what}`, 'a whole number between -1,000,000 and 1,000,000', value, BAD);
  });
  if ((x === undefined) !== (y === undefined)) refuse(`The place of ${what}`, 'both x and y', { x, y }, BAD);
  const given = Object.entries(checkObject(room.exits ?? {}, `The exits of ${what}`, undefined, BAD));
  const exits = given.flatMap(([direction, list]) =>
    list === undefined ? [] : [list].flat().map((exit) => checkExit(id, direction, exit, doors)),
  );
  const name = optionalText(room.name, `The name of ${what}`) || id;
  const description = optionalText(room.description, `The description of ${what}`) || undefined;
  return snapshot({ id, name, description, exits: groupExits(exits), x, y, floor });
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
  checkObject(level, 'The level', ['kind', 'title', 'start', 'rooms', 'doors', 'entities', 'notes'], BAD);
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
