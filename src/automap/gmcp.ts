// GMCP's Room.Info, which a MUD sends as the player enters a room. Servers differ in its keys and in their types.
import { checkObject, refuse } from '../core/check.js';
import { quote } from '../core/errors.js';
import { checkLimit } from '../core/limits.js';
import { isStandard, normalDirection } from '../rooms/directions.js';
import { type CheckedRoom, exitsOf, type FlatExit, groupExits } from '../rooms/level.js';
import type { RoomWorld } from '../rooms/world.js';
import { withoutEscapes } from './text.js';

/** The body of a GMCP `Room.Info` message. Other keys are ignored. */
export interface RoomInfo {
  /** -1 is a room that the server does not want mapped. */
  readonly num?: number | string;
  /** `id`, `vnum` and `identifier` are read if there is no `num`. */
  readonly id?: number | string;
  readonly vnum?: number | string;
  readonly identifier?: number | string;
  /** Null where the player cannot see. */
  readonly name: string | null;
  readonly area?: string | number | null;
  /** Read if there is no `area`. */
  readonly zone?: string | number | null;
  /** Becomes the room's `kind`. */
  readonly environment?: string | number | null;
  /** Read if there is no `environment`. */
  readonly terrain?: string | number | null;
  readonly desc?: string | null;
  /** By direction, the room that it leads to: -1 or nothing if the server does not say. Or a list of directions. */
  readonly exits?:
    | {
        readonly [direction: string]:
          | number
          | string
          | boolean
          | Pick<RoomInfo, 'num' | 'id' | 'vnum' | 'identifier'>
          | null
          | undefined;
      }
    | readonly string[]
    | null;
}

const MAX_EXITS = 1_000;
const UNMAPPED = '-1';

interface ToldExit {
  readonly direction: string;
  readonly command?: string;
  /** Undefined if the server does not say. */
  readonly to?: string;
}

function idOf(value: unknown, what: string): string {
  const isId = Number.isSafeInteger(value) || (typeof value === 'string' && value.trim() !== '');
  return isId ? String(value).trim() : refuse(what, 'a whole number or a string that is not empty', value);
}

const numberIn = (room: Partial<RoomInfo>) => room.num ?? room.id ?? room.vnum ?? room.identifier;

function textOf(value: unknown, key: string): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value !== 'string') refuse(`Room.Info: its "${key}"`, 'a string', value);
  return withoutEscapes(value).replace(/\s+/g, ' ').trim() || undefined;
}

const labelOf = (value: unknown, key: string) => textOf(Number.isFinite(value) ? String(value) : value, key);

function exitsIn(exits: NonNullable<RoomInfo['exits']>): ToldExit[] {
  if (typeof exits !== 'object') refuse('Room.Info: its "exits"', 'an object such as { n: 102 }', exits);
  const entries = Array.isArray(exits) ? exits.map((word) => [word, null]) : Object.entries(exits);
  checkLimit(entries.length, MAX_EXITS, 'exits in one Room.Info');
  return entries.flatMap(([word, given]) => {
    const direction = typeof word === 'string' && normalDirection(word);
    if (!direction) return refuse('Room.Info: each direction', 'a string that is not empty', word);
    if (given === false) return [];
    const target = typeof given === 'object' && given && !Array.isArray(given) ? numberIn(given) : given;
    const isUntold = [undefined, null, true, '', '?'].includes(target);
    const to = isUntold ? undefined : idOf(target, `Room.Info: the room that the exit ${quote(word)} leads to`);
    return [{ direction, to, command: isStandard(direction) || word === direction ? undefined : word }];
  });
}

/** Whether the room has nothing but its id. */
const isBlank = ({ id, name, exits, ...rest }: CheckedRoom): boolean =>
  name === id && Object.keys(exits).length === 0 && Object.values(rest).every((value) => value === undefined);

export class GmcpReader {
  readonly #world: RoomWorld;
  readonly #player: string;
  /** The rooms that were added only because an exit leads there, each with the rooms whose exits do. */
  readonly #unentered = new Map<string, Set<string>>();
  /** By room, the directions of its last message. */
  readonly #told = new Map<string, readonly string[]>();

  constructor(world: RoomWorld, player: string) {
    [this.#world, this.#player] = [world, player];
    // A saved map has such rooms too: they have nothing but an id, and nobody has been or is in them.
    const { rooms, start } = world.level;
    const visited = world.players().flatMap((each) => world.view(each).visited());
    const inUse = new Set([start, ...visited, ...world.entities().map(({ room }) => room)]);
    for (const room of rooms) if (isBlank(room) && !inUse.has(room.id)) this.#unentered.set(room.id, new Set());
    for (const room of rooms) for (const { to } of exitsOf(room)) this.#unentered.get(to)?.add(room.id);
  }

  arrive(info: RoomInfo): void {
    const world = this.#world;
    checkObject(info, 'Room.Info');
    const id = idOf(numberIn(info), 'Room.Info: its "num"');
    if (info.name === undefined) refuse('Room.Info: its "name"', 'a string', info.name);
    const old = world.room(id);
    const fields = {
      name: textOf(info.name, 'name') ?? old?.name,
      description: textOf(info.desc, 'desc') ?? old?.description,
      area: labelOf(info.area ?? info.zone, 'area') ?? old?.area,
      kind: labelOf(info.environment ?? info.terrain, 'environment') ?? old?.kind,
    };
    const told = info.exits === undefined || info.exits === null ? undefined : exitsIn(info.exits);
    if (id === UNMAPPED) return;

    const before = old ? exitsOf(old) : [];
    const exits = told ? this.#exitsAfter(id, before, told) : before;
    const isStub = (direction: string) => !exits.some((exit) => exit.direction === direction);
    const stubs = told ? told.map(({ direction }) => direction).filter(isStub) : old?.stubs;
    const targets = new Set(exits.map(({ to }) => to));
    const added = [...targets].filter((to) => to !== id && !world.room(to));
    const left = before.map(({ to }) => to).filter((to) => !targets.has(to));
    const orphans = new Set(left.filter((to) => this.#isHeldOnlyBy(id, to)));

    world.batch(() => {
      if (!old) world.addRoom({ id });
      for (const to of added) world.addRoom({ id: to });
      world.updateRoom(id, { ...fields, exits: groupExits(exits), stubs });
      world.enter(this.#player, id);
      for (const orphan of orphans) world.removeRoom(orphan);
      // Last in the batch, since these could not be taken back with it.
      for (const to of added) this.#unentered.set(to, new Set());
      for (const to of targets) this.#unentered.get(to)?.add(id);
      for (const to of left) this.#unentered.get(to)?.delete(id);
      for (const gone of [id, ...orphans]) this.#unentered.delete(gone);
      if (told)
        this.#told.set(
          id,
          told.map(({ direction }) => direction),
        );
    });
  }

  /** An exit that still leads to the same room keeps its door, its cost and all else that the map says of it. */
  #exitsAfter(id: string, before: readonly FlatExit[], told: readonly ToldExit[]): FlatExit[] {
    const listed = told.flatMap(({ direction, to, command }) => {
      const same = before.filter((exit) => exit.direction === direction && (to === undefined || exit.to === to));
      if (same.length > 0) return same.map((exit) => ({ ...exit, command: command ?? exit.command }));
      return to === undefined || to === UNMAPPED ? [] : [{ direction, to, command }];
    });
    // Few servers list special or hidden exits, so silence does not end one that came from elsewhere.
    const directions = [...told.map(({ direction }) => direction), ...(this.#told.get(id) ?? [])];
    const unlisted = before.filter(
      ({ direction, hidden }) => (hidden || !isStandard(direction)) && !directions.includes(direction),
    );
    const byKey = new Map([...listed, ...unlisted].map((exit) => [`${exit.direction}\n${exit.to}`, exit]));
    return [...byKey.values()];
  }

  /** Whether nothing is known of a room but that an exit of `from` leads there. */
  #isHeldOnlyBy(from: string, id: string): boolean {
    const [holders, room] = [this.#unentered.get(id), this.#world.room(id)];
    return holders?.size === 1 && holders.has(from) && room !== undefined && isBlank(room);
  }
}
