// Reads version 1 of a saved world of rooms. Users hold such files, so this file is never edited, and shares no code with
// packets. A new shape is a new version, whose file also upgrades what this one returns.
import { BitReader } from '../../core/bitstream.js';
import type { Json } from '../../core/json.js';

type DoorState = 'closed' | 'open' | 'locked';

interface Place {
  readonly x: number;
  readonly y: number;
  readonly floor: number;
}

interface Entity {
  readonly id: string;
  readonly room: string;
  readonly name?: string;
  readonly kind?: string;
  readonly data?: Json;
}

type Exit = string | { readonly to: string; readonly door?: string | false; readonly hidden?: boolean };

interface Level {
  readonly title?: string;
  readonly start?: string;
  readonly rooms: readonly (Partial<Place> & {
    readonly id: string;
    readonly name: string;
    readonly description?: string;
    readonly exits: { readonly [direction: string]: Exit | readonly Exit[] };
  })[];
  readonly doors: readonly { readonly id: string; readonly name?: string; readonly state?: DoorState }[];
  readonly entities: readonly Entity[];
  readonly notes: readonly string[];
}

/** Until it is entered, a room is only its place. */
interface KnownRoom extends Place {
  readonly id?: string;
  readonly name?: string;
  readonly description?: string;
  readonly visit?: number;
  /** `to` is an index in the known rooms. */
  readonly exits?: readonly { readonly direction: string; readonly to: number; readonly door?: string }[];
}

interface Known {
  readonly here?: number;
  /** In the order in which the player heard of them. */
  readonly rooms: readonly KnownRoom[];
  readonly doors: readonly (readonly [id: string, door: { readonly name?: string; readonly state: DoorState }])[];
  readonly entities: readonly Entity[];
}

interface Player {
  readonly player: string;
  readonly room?: string;
  readonly firstRoom?: string;
  /** The hidden exits discovered. */
  readonly discovered: readonly (readonly [room: string, direction: string, to: string])[];
  /** The real id of each known room. */
  readonly ids: readonly string[];
  /** How many rooms were known when the map was last laid out whole. */
  readonly solvedAt: number;
}

interface World {
  readonly level: Level;
  readonly layout: 'explored' | 'world' | 'author';
  /** Under a fixed layout, the place of each room of the level. */
  readonly places?: readonly Place[];
  /** The doors that were set. One with no id goes by each of its sides, as in "hall:north" or "hall:north:2". */
  readonly doors: readonly (readonly [id: string, state: DoorState])[];
  readonly entities: readonly (Entity & { readonly home: string })[];
}

/** As it is in the file: one JSON value. The keys of a player's records are `here`, `room:N`, `door:ID` and `entity:ID`. */
export interface StoredRooms1 extends World {
  readonly players: readonly (Player & { readonly records: readonly (readonly [key: string, record: unknown])[] })[];
}

export interface SavedRooms1 extends World {
  readonly players: readonly (Player & { readonly known: Known })[];
}

/** Checks nothing that building the world will check. */
export function readVersion1(bytes: Uint8Array): SavedRooms1 {
  const stored = new BitReader(bytes).json<StoredRooms1>();
  const players = stored.players.map(({ records, ...player }) => {
    const byKey = new Map(records);
    const under = <T>(prefix: string) =>
      records
        .filter(([key]) => key.startsWith(prefix))
        .map(([key, it]) => [key.slice(prefix.length), it as T] as const);
    const known: Known = {
      here: byKey.get('here') as number | undefined,
      rooms: under('room:').map((_, index) => byKey.get(`room:${index}`) as KnownRoom),
      doors: under('door:'),
      entities: under<Entity>('entity:').map(([, entity]) => entity),
    };
    return { ...player, known };
  });
  return { ...stored, players };
}
