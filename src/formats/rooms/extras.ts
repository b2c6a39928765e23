// What a level says and another program's format cannot. `writeLevel` puts it in the file as JSON under the name
// "fogline", where that program ignores it, and the readers put it back.
import * as v from 'valibot';
import type { FlatExit, Room, RoomLevelInput } from '../../rooms/level.js';
import { parseJson } from '../json.js';
import type { MapFile } from '../map-file.js';
import type { Place } from '../place.js';
import type { XmlElement } from '../xml.js';

export const EXTRAS = 'fogline';

/** An exit, but for where it leads. */
export type ExitExtras = Omit<FlatExit, 'to'>;
export type LevelExtras = Pick<RoomLevelInput, 'title' | 'doors' | 'entities' | 'colours'>;
/** Null unsets what the format's own fields say. */
export type RoomExtras = { readonly [Key in Exclude<keyof Room, 'exits'>]?: Room[Key] | null } & {
  /** By a key that each format chooses. */
  readonly exits?: Readonly<Record<string, ExitExtras>>;
};

// These check only what the readers rely on. The rest is checked with the level.
const exitSchema = v.looseObject({ direction: v.string() });
const schemas = {
  level: v.object({
    title: v.optional(v.string()),
    doors: v.optional(v.array(v.looseObject({ id: v.string() }))),
    entities: v.optional(v.array(v.looseObject({ room: v.string() }))),
    colours: v.optional(v.unknown()),
  }),
  room: v.looseObject({ id: v.optional(v.string()), exits: v.optional(v.record(v.string(), exitSchema)) }),
  line: v.object({ start: v.optional(exitSchema), end: v.optional(exitSchema) }),
};

interface Extras {
  level: LevelExtras;
  room: RoomExtras;
  line: { readonly start?: ExitExtras; readonly end?: ExitExtras };
}

export function readExtras<Of extends keyof Extras>(
  of: Of,
  file: MapFile,
  text: unknown,
  place: Place | XmlElement,
): Extras[Of] {
  if (typeof text !== 'string') return {};
  let value: unknown;
  try {
    value = parseJson(text, file.name);
  } catch {
    file.fail(`What Fogline wrote here as "${EXTRAS}" is damaged. Delete it to read the map without it.`, place);
  }
  return file.check(schemas[of], value, place) as Extras[Of];
}

/** Undefined if there is nothing to say. */
export function writeExtras(extras: Extras[keyof Extras]): string | undefined {
  // XML cannot hold these two characters, and JSON does not escape them by itself.
  const text = JSON.stringify(extras).replace(/[\ufffe\uffff]/g, (each) => `\\u${each.charCodeAt(0).toString(16)}`);
  return text === '{}' ? undefined : text;
}

/** The fields of a room that differ from what its format will give back. */
export function differences(room: Room, readBack: Omit<Room, 'exits'>): RoomExtras {
  const keys = ['id', 'name', 'description', 'area', 'kind', 'data', 'stubs'] as const;
  const differing = keys.filter((key) => JSON.stringify(room[key]) !== JSON.stringify(readBack[key]));
  return Object.fromEntries(differing.map((key) => [key, room[key] ?? null]));
}

export function withExtras(room: Room, { id: _id, exits: _exits, ...extras }: RoomExtras): Room {
  return { ...room, ...Object.fromEntries(Object.entries(extras).map(([key, value]) => [key, value ?? undefined])) };
}

/** By each room's id in the file, the id that it had in the level. A room that was copied since keeps the file's. */
export function restoreIds(rooms: readonly { id: string; extras?: RoomExtras }[]): Map<string, string> {
  const taken = new Set(rooms.map(({ id }) => id));
  return new Map(
    rooms.map(({ id, extras }) => {
      const restored = extras?.id && !taken.has(extras.id) ? extras.id : id;
      taken.add(restored);
      return [id, restored];
    }),
  );
}

/** Both formats want whole numbers. A name that is one keeps it, and the others get the next that are free. */
export function numbered(names: Iterable<string>, first = 1): Map<string, number> {
  const all = new Set(names);
  let next = first;
  const free = () => {
    while (all.has(String(next))) next++;
    return next++;
  };
  return new Map([...all].map((name) => [name, /^[1-9]\d{0,8}$/.test(name) ? Number(name) : free()]));
}
