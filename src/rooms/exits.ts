// The exits of a room, and the doors on them: as authors write them, and as one flat list.
import { checkName, checkObject, checkOneOf, refuse } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import { FoglineError, quote } from '../core/errors.js';
import { DOOR_STATES, type DoorState } from '../core/fog.js';
import { MAX_EXIT_COST } from '../core/limits.js';
import { byDirection, normalDirection } from './directions.js';

/** What an exit tells a player about itself, beside where it leads and its door. */
export interface ExitTraits {
  /** What taking it adds to the cost of a route: 0 or more. Defaults to 1. */
  readonly cost?: number;
  /** It is on the map and can be taken, but is in no route. */
  readonly avoid?: boolean;
  /** The direction as a server needs it typed, such as 'say Plover' for the direction 'say plover'. */
  readonly command?: string;
  /** It can be taken only at times, and is drawn dashed. Routes still use it. */
  readonly conditional?: boolean;
}

/** A way out of a room. It leads one way; the way back is the other room's exit. */
export interface RoomExit extends ExitTraits {
  readonly to: string;
  /**
   * A door's id, or a state for a door that needs no id (`true` is 'closed'). The exit back shares the door, unless
   * it has its own or says `false`. In an object, the id may be left out.
   */
  readonly door?: string | boolean | Partial<RoomDoor>;
  /** A player knows nothing of it until `discover`. */
  readonly hidden?: boolean;
}

/** A door that exits refer to by id. It starts closed, unless `state` says otherwise. */
export interface RoomDoor {
  readonly id: string;
  readonly name?: string;
  readonly state?: DoorState;
}

type Exits = { readonly [direction: string]: string | RoomExit | readonly (string | RoomExit)[] | undefined };

/** An exit of a checked room. */
export interface FlatExit extends RoomExit {
  readonly direction: string;
  /** An id, or the first state of a door that has none. */
  readonly door?: string | false;
  /** The name of a door that has no id. */
  readonly doorName?: string;
}

/** Where the doors that exits declare are looked up and put. */
export interface DoorTable {
  get(id: string): RoomDoor | undefined;
  set(id: string, door: RoomDoor): unknown;
}

const BAD = 'bad-level';
const EXIT_KEYS = ['to', 'door', 'hidden', 'cost', 'avoid', 'command', 'conditional'];

export const isDoorState = (value: unknown): value is DoorState => DOOR_STATES.includes(value as DoorState);

export const optionalText = (value: unknown, what: string): string | undefined =>
  value === undefined || typeof value === 'string' ? value : refuse(what, 'a string', value, BAD);

/** A checked room's exits, in the order in which they are listed and tried. */
export function exitsOf(room: { readonly exits: Exits }): FlatExit[] {
  const flat: FlatExit[] = [];
  for (const direction of Object.keys(room.exits).sort(byDirection)) {
    const given = room.exits[direction];
    for (const exit of Array.isArray(given) ? given : [given]) {
      if (typeof exit === 'string') flat.push({ direction, to: exit });
      else if (typeof exit.door !== 'object') flat.push({ direction, ...exit });
      else flat.push({ direction, ...exit, door: exit.door.state, doorName: exit.door.name });
    }
  }
  return flat;
}

/** An exit's traits, with those that say nothing left undefined. */
export const traitsOf = ({ cost, avoid, command, conditional }: ExitTraits): ExitTraits => ({
  cost,
  avoid: avoid || undefined,
  command,
  conditional: conditional || undefined,
});

function shortForm(exit: FlatExit): string | RoomExit {
  const { to, doorName, hidden } = exit;
  const door = doorName && isDoorState(exit.door) ? Object.freeze({ name: doorName, state: exit.door }) : exit.door;
  const written = { to, door, hidden: hidden || undefined, ...traitsOf(exit) };
  return Object.values(written).filter((value) => value !== undefined).length > 1 ? snapshot(written) : to;
}

/** The shortest way to write these exits in a room. */
export function groupExits(exits: Iterable<FlatExit>): Exits {
  const groups = new Map<string, (string | RoomExit)[]>();
  for (const exit of exits) {
    const group = groups.get(exit.direction) ?? [];
    group.push(shortForm(exit));
    groups.set(exit.direction, group);
  }
  const entries = [...groups].map(([direction, group]) => [direction, group[1] ? Object.freeze(group) : group[0]]);
  return Object.freeze(Object.fromEntries(entries));
}

/** Adds a door to `doors`, or what is newly said of it. Returns its id. */
export function declareDoor(door: Partial<RoomDoor>, doors: DoorTable, what: string): string {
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

function checkDoor(door: RoomExit['door'], doors: DoorTable, what: string): Pick<FlatExit, 'door' | 'doorName'> {
  if (door === undefined || door === false || isDoorState(door)) return { door };
  if (door === true) return { door: 'closed' };
  if (typeof door === 'string') return { door: declareDoor({ id: door }, doors, what) };
  if (door?.id !== undefined) return { door: declareDoor(door, doors, what) };
  const { name, state } = checkObject(door, what, ['id', 'name', 'state'], BAD);
  return {
    door: checkOneOf(state ?? 'closed', DOOR_STATES, what, BAD),
    doorName: optionalText(name, `${what}'s name`),
  };
}

/** `what` names the exit. */
export function checkTraits(exit: ExitTraits, direction: string, what: string): ExitTraits {
  const { cost, command } = exit;
  if (cost !== undefined && !(typeof cost === 'number' && cost >= 0 && cost <= MAX_EXIT_COST)) {
    refuse(`${what}: its "cost"`, `a number from 0 to ${MAX_EXIT_COST.toLocaleString('en')}`, cost, BAD);
  }
  if (command !== undefined && (typeof command !== 'string' || normalDirection(command) !== direction)) {
    refuse(`${what}: its "command"`, 'its direction in another spelling', command, BAD);
  }
  const [avoid, conditional] = (['avoid', 'conditional'] as const).map((key) =>
    checkOneOf(exit[key] ?? false, [true, false], `${what}: its "${key}"`, BAD),
  );
  return traitsOf({ cost: cost === undefined ? cost : cost + 0, avoid, command, conditional });
}

export function checkDirection(room: string, way: string): string {
  const direction = typeof way === 'string' && normalDirection(way);
  return direction || refuse(`Each direction of the room ${quote(room)}`, 'a string that is not empty', way, BAD);
}

/** Doors that the exit names are added to `doors`. */
export function checkExit(from: string, way: string, exit: string | RoomExit, doors: DoorTable): FlatExit {
  const direction = checkDirection(from, way);
  if (typeof exit === 'string') return { direction, to: exit };
  const what = `The exit ${quote(direction)} of the room ${quote(from)}`;
  if (typeof exit !== 'object' || !exit) refuse(what, "a room's id or { to, door?, hidden? }", exit, BAD);
  checkObject(exit, what, EXIT_KEYS, BAD);
  return {
    direction,
    to: checkName(exit.to, `${what}: its "to"`, BAD),
    ...checkDoor(exit.door, doors, `${what}: its door`),
    hidden: checkOneOf(exit.hidden ?? false, [true, false], `${what}: its "hidden"`, BAD),
    ...checkTraits(exit, direction, what),
  };
}

export function checkExits(from: string, exits: Exits | undefined, doors: DoorTable): FlatExit[] {
  const given = Object.entries(checkObject(exits ?? {}, `The exits of the room ${quote(from)}`, undefined, BAD));
  return given.flatMap(([direction, list]) =>
    list === undefined ? [] : [list].flat().map((exit) => checkExit(from, direction, exit, doors)),
  );
}
