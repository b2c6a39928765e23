// Reads version 1 of a saved wall map. Users hold such files, so this file is never edited, and shares no code with
// packets. A new shape is a new version, whose file also upgrades what this one returns.
import { BitReader, expectSound } from '../../core/bitstream.js';
import type { Json } from '../../core/json.js';

type Fog = 'visible' | 'remembered';
type DoorState = 'closed' | 'open' | 'locked' | 'raised' | 'dropped';
/** JSON has no Infinity. */
type Reach = number | 'Infinity';

interface Point {
  readonly x: number;
  readonly y: number;
}

interface Wall {
  readonly a: Point;
  readonly b: Point;
  readonly blocksSight: boolean;
  readonly blocksMovement: boolean;
}

interface Door {
  readonly id: string;
  readonly kind: 'door' | 'rotating-door' | 'drop-wall';
  readonly a: Point;
  readonly b: Point;
  readonly state: DoorState;
  readonly secret: boolean;
}

type Piece = { readonly id: string; readonly data?: Json } & (
  | (Point & { readonly kind: 'smoke'; readonly radius: number; readonly state?: 'active' | 'faded' })
  | { readonly kind: 'smoke-wall'; readonly points: readonly Point[]; readonly state?: 'active' | 'faded' }
  | { readonly kind: 'barrier'; readonly points: readonly Point[]; readonly broken?: readonly number[] }
);

interface SeenEntity extends Point {
  readonly id: string;
  readonly kind?: string;
  readonly owner?: string;
  readonly facing?: number;
  readonly data?: Json;
}

/** Rings are in steps: the power of ten that makes the map's longer side one to ten million steps. */
interface Known {
  readonly size: { readonly width: number; readonly height: number };
  /** The explored area, by the leaves of a quadtree. A key is the path from the root, one digit a level. */
  readonly quads: readonly { readonly key: string; readonly rings: readonly Point[][] }[];
  readonly cones: readonly { readonly id: string; readonly owner: string; readonly ring: Point[] }[];
  readonly walls: readonly Wall[];
  readonly doors: readonly (Door & { readonly fog: Fog })[];
  readonly pieces: readonly (Piece & { readonly fog: Fog })[];
  readonly entities: readonly (SeenEntity & { readonly fog: Fog })[];
}

interface World<Radius, View> {
  readonly level: {
    readonly width: number;
    readonly height: number;
    readonly walls: readonly Wall[];
    readonly doors: readonly Door[];
    readonly start?: Point;
    readonly picture?: { readonly type: 'image/png' | 'image/jpeg' | 'image/webp'; readonly url: string };
    readonly notes: readonly string[];
  };
  readonly sightRadius: Radius;
  /** Only those that are not as the level has them. */
  readonly doors: readonly { readonly id: string; readonly state: DoorState }[];
  readonly pieces: readonly Piece[];
  readonly entities: readonly (SeenEntity & {
    readonly sightRadius?: Radius;
    readonly angle?: Radius;
    readonly ghost?: boolean;
    readonly home: Point;
  })[];
  readonly players: readonly {
    readonly id: string;
    /** Secret doors. */
    readonly discovered: readonly string[];
    readonly leavesGhost: readonly string[];
    readonly view: View;
  }[];
}

/**
 * As it is in the file: one JSON value. A view is records, in which a ring is [x, y, x, y, ...]:
 *
 *   map                            { width, height, all }
 *   area:KEY                       rings
 *   cone:ID                        { owner, polygon: ring }
 *   door:ID, piece:ID, entity:ID   as the view lists them, without the id
 *   wall:AX,AY,BX,BY,MASK          true; in the mask, 1 blocks sight and 2 blocks movement
 */
export type StoredWalls1 = World<Reach, { readonly [key: string]: unknown }>;

export type SavedWalls1 = World<number, Known>;

/** Checks nothing that building the world will check. */
export function readVersion1(bytes: Uint8Array): SavedWalls1 {
  const stored = new BitReader(bytes).json<StoredWalls1>();
  return {
    ...stored,
    sightRadius: reach(stored.sightRadius),
    entities: stored.entities.map((entity) => ({
      ...entity,
      sightRadius: reach(entity.sightRadius),
      angle: reach(entity.angle),
    })),
    players: stored.players.map((player) => ({ ...player, view: readView(player.view) })),
  };
}

const reach = <T>(value: T | 'Infinity') => (value === 'Infinity' ? Infinity : value);

function readView(records: { readonly [key: string]: unknown }): Known {
  const entries = Object.entries(records);
  expectSound(entries.every(([key]) => /^(map$|(area|cone|door|piece|entity|wall):)/.test(key)));
  const under = <T>(prefix: string) =>
    entries.filter(([key]) => key.startsWith(prefix)).map(([key, it]) => [key.slice(prefix.length), it as T] as const);
  const withIds = <T>(prefix: string) => under<T>(prefix).map(([id, record]) => ({ ...record, id }));
  const { width, height } = records.map as Known['size'];
  return {
    size: { width, height },
    quads: under<number[][]>('area:').map(([key, rings]) => ({ key, rings: rings.map(readRing) })),
    cones: under<{ owner: string; polygon: number[] }>('cone:').map(([id, { owner, polygon }]) => ({
      id,
      owner,
      ring: readRing(polygon),
    })),
    walls: under('wall:').map(([key]) => {
      const [ax, ay, bx, by, mask] = key.split(',').map(Number);
      return { a: { x: ax, y: ay }, b: { x: bx, y: by }, blocksSight: (mask & 1) > 0, blocksMovement: (mask & 2) > 0 };
    }),
    doors: withIds<Known['doors'][0]>('door:'),
    pieces: withIds<Known['pieces'][0]>('piece:'),
    entities: withIds<Known['entities'][0]>('entity:'),
  };
}

const readRing = (numbers: readonly number[]): Point[] =>
  numbers.flatMap((x, index) => (index % 2 ? [] : { x, y: numbers[index + 1] }));
