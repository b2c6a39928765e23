// Reads version 2 of a saved world of rooms, and upgrades version 1 to it. Users hold such files, so this file is never
// edited, and shares no code with packets. A new shape is a new version, whose file also upgrades what this one returns.
import { BitReader } from '../../core/bitstream.js';
import type { Json } from '../../core/json.js';
import type { SavedRooms1 } from './version-1.js';

type DoorState = 'closed' | 'open' | 'locked';

interface Place {
  readonly x: number;
  readonly y: number;
  readonly floor: number;
  readonly area?: string;
}

interface Entity {
  readonly id: string;
  readonly room: string;
  readonly name?: string;
  readonly kind?: string;
  readonly data?: Json;
}

interface Traits {
  readonly cost?: number;
  readonly avoid?: boolean;
  readonly command?: string;
  readonly conditional?: boolean;
}

interface LongExit extends Traits {
  readonly to: string;
  readonly door?: string | false | { readonly name: string; readonly state: DoorState };
  readonly hidden?: boolean;
}

type Exit = string | LongExit;

/** What a room and a player's memory of it both have. */
interface Features {
  readonly description?: string;
  readonly stubs?: readonly string[];
  readonly kind?: string;
  readonly data?: Json;
}

interface Room extends Partial<Place>, Features {
  readonly id: string;
  readonly name: string;
  readonly exits: { readonly [direction: string]: Exit | readonly Exit[] };
}

interface Level {
  readonly title?: string;
  readonly start?: string;
  readonly rooms: readonly Room[];
  readonly doors: readonly { readonly id: string; readonly name?: string; readonly state?: DoorState }[];
  readonly entities: readonly Entity[];
  readonly colours?: { readonly [kind: string]: string };
  readonly notes: readonly string[];
}

/** Without an `id` it has only been heard of, and without a `visit` it has not been entered. */
interface KnownRoom extends Place, Features {
  readonly id?: string;
  readonly name?: string;
  readonly colour?: string;
  readonly visit?: number;
  /** `to` is an index in the known rooms. */
  readonly exits?: readonly (Traits & { readonly direction: string; readonly to: number; readonly door?: string })[];
  /** It is in another area than the exit to it, and has no place. */
  readonly away?: true;
  /** It is off the map, and only keeps its index. */
  readonly gone?: true;
}

interface Player {
  readonly player: string;
  readonly room?: string;
  readonly firstRoom?: string;
  /** The hidden exits discovered. */
  readonly discovered: readonly (readonly [room: string, direction: string, to: string])[];
  /** The real id of each known room. That room may have been removed or merged since. */
  readonly ids: readonly string[];
  /** The `visit` of the next room that is entered for the first time. */
  readonly visits: number;
  readonly known: {
    readonly here?: number;
    /** In the order in which the player heard of them. */
    readonly rooms: readonly KnownRoom[];
    readonly doors: readonly (readonly [id: string, door: { readonly name?: string; readonly state: DoorState }])[];
    readonly entities: readonly Entity[];
  };
}

/** The file is this one JSON value. */
export interface SavedRooms2 {
  readonly level: Level;
  readonly layout: 'explored' | 'world' | 'author';
  /** Under a fixed layout, the place of each room of the level, within its area. */
  readonly places?: readonly Place[];
  /** The doors that were set. One with no id goes by each of its sides, as in "hall:north" or "hall:north:2". */
  readonly doors: readonly (readonly [id: string, state: DoorState])[];
  readonly entities: readonly (Entity & { readonly home: string })[];
  /** Each id that was merged away, and the room that took its place. */
  readonly merges: readonly (readonly [dropped: string, kept: string])[];
  readonly players: readonly Player[];
}

/** Checks nothing that building the world will check. */
export const readVersion2 = (bytes: Uint8Array): SavedRooms2 => new BitReader(bytes).json();

export function upgradeVersion1(saved: SavedRooms1): SavedRooms2 {
  const players = saved.players.map(({ solvedAt: _, ...player }) => ({
    ...player,
    visits: player.known.rooms.filter(({ visit }) => visit !== undefined).length,
  }));
  return { ...saved, merges: [], players };
}
