// Reads version 2 of a saved wall map, and upgrades version 1 to it. Users hold such files, so this file is never edited,
// and shares no code with packets. A new shape is a new version, whose file also upgrades what this one returns.
import { BitReader } from '../../core/bitstream.js';
import type { SavedWalls1 } from './version-1.js';

type Level1 = SavedWalls1['level'];
type View1 = SavedWalls1['players'][0]['view'];
type Door = Level1['doors'][0];
type Point = Door['a'];
/** JSON has no Infinity. */
type Reach = number | 'Infinity';

type Wall = Level1['walls'][0] & { readonly terrain?: boolean; readonly blocksFrom?: 'left' | 'right' };

interface Light extends Point {
  readonly id: string;
  readonly radius: number;
  readonly colour?: string;
}

/**
 * A stretch of wall from a to b. In the mask, 1 blocks sight, 2 blocks movement, 8 is terrain, 16 blocks from the left
 * alone and 32 from the right.
 */
type Stretch = readonly [ax: number, ay: number, bx: number, by: number, mask: number];

/**
 * A leaf of a quadtree. Its key is the path from the root, one digit a level, and its rings are [x, y, x, y, ...] in
 * steps: the power of ten that makes the map's longer side one to ten million steps.
 */
interface Leaf {
  readonly key: string;
  readonly rings: readonly (readonly number[])[];
}

type Entity<Radius> = Omit<SavedWalls1['entities'][0], 'sightRadius' | 'angle'> & {
  readonly sightRadius?: Radius;
  readonly angle?: Radius;
  readonly light?: Radius;
  readonly lightColour?: string;
  readonly darkvision?: Radius;
  readonly hidden?: boolean;
  readonly tags?: readonly string[];
  readonly senses?: readonly { readonly tag: string; readonly radius: Radius; readonly throughWalls?: boolean }[];
  readonly lastSeen?: boolean;
  readonly layer?: number;
  readonly radius?: number;
};

interface Player {
  readonly id: string;
  /** Secret doors. */
  readonly discovered: readonly string[];
  readonly leavesGhost: readonly string[];
  readonly leavesLastSeen: readonly string[];
  /** The leaves hold what was never seen, by the even-odd rule. From version 1 they hold what was seen. */
  readonly ground: { readonly holds: 'unseen' | 'explored'; readonly leaves: readonly Leaf[] };
  readonly walls: readonly Stretch[];
  readonly doors: View1['doors'];
  readonly pieces: View1['pieces'];
  readonly entities: readonly (View1['entities'][0] & { readonly layer?: number; readonly radius?: number })[];
}

/** What is in sight is not stored, since it follows from the rest. */
interface World<Radius> {
  /** Its picture may also be of the type 'image/svg+xml'. */
  readonly level: Omit<Level1, 'walls'> & { readonly walls: readonly Wall[]; readonly lights?: readonly Light[] };
  readonly options: { readonly sightRadius: Radius; readonly dark: boolean };
  // How the world differs from its level. A door or a light that was replaced is both removed and added.
  /** `removed` are indexes of the level's. */
  readonly walls: { readonly removed: readonly number[]; readonly added: readonly Wall[] };
  readonly doors: {
    readonly removed: readonly string[];
    readonly added: readonly Door[];
    readonly states: SavedWalls1['doors'];
  };
  readonly lights: { readonly removed: readonly string[]; readonly added: readonly Light[] };
  /** The removed walls and doors that some player still has. */
  readonly gone: readonly { readonly wall: Stretch; readonly door?: string }[];
  readonly pieces: SavedWalls1['pieces'];
  readonly entities: readonly Entity<Radius>[];
  readonly shares: readonly (readonly [from: string, to: string])[];
  readonly players: readonly Player[];
}

/** As it is in the file: one JSON value. */
export type StoredWalls2 = World<Reach>;

export type SavedWalls2 = World<number>;

const reach = <T>(value: T | 'Infinity') => (value === 'Infinity' ? Infinity : value);

/** Checks nothing that building the world will check. */
export function readVersion2(bytes: Uint8Array): SavedWalls2 {
  const stored = new BitReader(bytes).json<StoredWalls2>();
  return {
    ...stored,
    options: { ...stored.options, sightRadius: reach(stored.options.sightRadius) },
    entities: stored.entities.map((entity) => ({
      ...entity,
      sightRadius: reach(entity.sightRadius),
      angle: reach(entity.angle),
      light: reach(entity.light),
      darkvision: reach(entity.darkvision),
      senses: entity.senses?.map((sense) => ({ ...sense, radius: reach(sense.radius) })),
    })),
  };
}

export function upgradeVersion1({ level, sightRadius, doors, pieces, entities, players }: SavedWalls1): SavedWalls2 {
  return {
    level,
    options: { sightRadius, dark: false },
    walls: { removed: [], added: [] },
    doors: { removed: [], added: [], states: doors },
    lights: { removed: [], added: [] },
    gone: [],
    pieces,
    entities,
    shares: [],
    players: players.map(({ id, discovered, leavesGhost, view }) => ({
      ...{ id, discovered, leavesGhost, leavesLastSeen: [] },
      ground: {
        holds: 'explored',
        leaves: view.quads.map(({ key, rings }) => ({
          key,
          rings: rings.map((ring) => ring.flatMap(({ x, y }) => [x, y])),
        })),
      },
      walls: view.walls.map(({ a, b, blocksSight, blocksMovement }) => [
        a.x,
        a.y,
        b.x,
        b.y,
        +blocksSight + 2 * +blocksMovement,
      ]),
      ...{ doors: view.doors, pieces: view.pieces, entities: view.entities },
    })),
  };
}
