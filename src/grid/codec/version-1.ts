// Reads version 1 of a saved grid. Users hold such files, so this file is never edited, and shares no code with packets.
// docs/save-format.md describes the bytes. A cell is the number y × width + x.
import { BitReader, expectSound } from '../../core/bitstream.js';
import type { Json } from '../../core/json.js';
import { checkLimit, MAX_CELLS } from '../../core/limits.js';

type DoorState = 'closed' | 'open' | 'locked';

interface Point {
  readonly x: number;
  readonly y: number;
}

interface Rectangle extends Point {
  readonly id: string;
  readonly width: number;
  readonly height: number;
}

interface Kind {
  readonly name: string;
  readonly blocksSight: boolean;
  readonly blocksMovement: boolean;
  readonly door?: DoorState;
  readonly disguise?: string;
}

interface SeenEntity extends Point {
  readonly id: string;
  readonly kind?: string;
  readonly owner?: string;
  readonly facing?: number;
  readonly data?: Json;
}

interface World {
  readonly level: {
    readonly kind: 'grid';
    readonly width: number;
    readonly height: number;
    readonly tiles: readonly Kind[];
    readonly start?: Point;
    readonly doors: readonly { readonly id: string; readonly cells: readonly Point[] }[];
    readonly regions: readonly Rectangle[];
    readonly objects: readonly (Rectangle & {
      readonly name: string;
      readonly kind: string;
      readonly layer: string;
      readonly properties: { readonly [name: string]: Json };
    })[];
    readonly origin: Point;
    readonly tileSize: { readonly width: number; readonly height: number };
    readonly notes: readonly string[];
  };
  readonly options: {
    readonly sightRadius: number;
    readonly mapRadius: number;
    readonly scoutRadius: number;
    readonly litRegions: boolean;
  };
  /** `tile` is the index of the kind that the door was made of. */
  readonly doors: readonly { id: string; cells: readonly number[]; state: DoorState; tile: number }[];
  readonly entities: readonly (SeenEntity & {
    readonly sightRadius?: number;
    readonly angle?: number;
    readonly ghost?: boolean;
    readonly home: Point;
  })[];
  readonly shares: readonly (readonly [from: string, to: string])[];
}

interface Player {
  readonly name: string;
  /** The names of the kinds seen. */
  readonly kinds: readonly string[];
  /** Three numbers for each run of known cells: its first cell, its length, and its index in `kinds` plus 1. */
  readonly runs: readonly number[];
  readonly discovered: readonly number[];
  /** As last seen, under the world's ids. */
  readonly doors: readonly (readonly [id: string, cells: readonly number[], state: DoorState])[];
  readonly ghosts: readonly SeenEntity[];
}

export interface SavedGrid1 extends World {
  /** For each cell, its index in the level's tiles: at the start, and now. */
  readonly initial: Uint16Array;
  readonly present: Uint16Array;
  readonly players: readonly Player[];
}

/** Checks nothing that building the world will check. */
export function readVersion1(bytes: Uint8Array): SavedGrid1 {
  const reader = new BitReader(bytes);
  const { players, options, entities, ...world } = reader.json<World & { players: readonly string[] }>();
  const { width, height } = world.level;
  checkLimit(width * height, MAX_CELLS, 'cells');
  const initial = readTiles(reader, width * height);
  return {
    ...world,
    options: withInfinity(options),
    entities: entities.map(withInfinity),
    initial,
    present: readTiles(reader, width * height).map((bits, cell) => bits ^ initial[cell]),
    players: players.map((name) => readPlayer(name, new BitReader(reader.bytes()), width, height)),
  };
}

/** JSON has no Infinity, so an endless radius or angle is a string. */
function withInfinity<T extends object>(record: T): T {
  const endless = ['sightRadius', 'scoutRadius', 'angle'].filter((key) => record[key as keyof T] === 'Infinity');
  return { ...record, ...Object.fromEntries(endless.map((key) => [key, Infinity])) };
}

/** The low bytes and then the high bytes, each without the zeros at its end. */
export function readTiles(reader: BitReader, count: number): Uint16Array {
  const tiles = new Uint16Array(count);
  tiles.set(reader.bytes());
  reader.bytes().forEach((high, cell) => {
    tiles[cell] |= high << 8;
  });
  return tiles;
}

function readPlayer(name: string, outer: BitReader, width: number, height: number): Player {
  expectSound(outer.number() === width && outer.number() === height);
  const reader = new BitReader(outer.bytes());
  type Lists = { kinds?: Kind[]; doors?: Player['doors']; entities?: (SeenEntity & { fog: string })[] };
  const { kinds = [], doors = [], entities = [] } = reader.json<Lists>();
  expectSound(reader.number() === 0);
  return {
    name,
    kinds: kinds.map((kind) => kind.name),
    ...readCells(reader, width, height, 32 - Math.clz32(kinds.length)),
    doors,
    ghosts: entities.flatMap(({ fog, ...entity }) => (fog === 'remembered' ? entity : [])),
  };
}

function readCells(reader: BitReader, width: number, height: number, tileBits: number) {
  const runs: number[] = [];
  const discovered: number[] = [];
  const count = reader.number(4);
  // Runs are counted row by row within the rectangle around the cells.
  const [left, top, across] = count > 0 ? [reader.number(7), reader.number(7), reader.number(4)] : [0, 0, 0];
  for (let read = 0, place = 0; read < count; ) {
    place += reader.number(2);
    const end = place + reader.number() + 1;
    expectSound(left + across <= width && end <= (height - top) * across && reader.bits(1) === 1);
    const hasFlags = reader.bits(1) === 1;
    const tile = reader.bits(tileBits);
    // The other flag is "in sight", which follows from the entities.
    const isDiscovered = hasFlags && (reader.bits(2) & 1) === 1;
    read += end - place;
    while (place < end) {
      const first = (top + Math.floor(place / across)) * width + left + (place % across);
      const length = Math.min(end - place, across - (place % across));
      if (tile > 0) runs.push(first, length, tile);
      for (let cell = first; isDiscovered && cell < first + length; cell++) discovered.push(cell);
      place += length;
    }
  }
  return { runs, discovered };
}
