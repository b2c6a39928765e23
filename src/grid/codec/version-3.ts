// Reads version 3 of a saved grid: version 2, with `wallDepth`, `isometric`, the tilesets and the art. Once released, this
// file is never edited. docs/save-format.md describes the bytes.
import { BitReader } from '../../core/bitstream.js';
import { readReaches } from '../../core/json.js';
import { readTiles } from './version-1.js';
import { readVersion2, type SavedGrid2 } from './version-2.js';

interface Size {
  readonly width: number;
  readonly height: number;
}

type Point = SavedGrid2['level']['origin'];

interface Tile3 {
  readonly tileset: number;
  readonly layer: number;
  readonly source: readonly [number, number, number, number];
  readonly matrix: readonly [number, number, number, number, number, number];
  readonly opacity: number;
  readonly tint: number;
}

interface Drawing3 {
  readonly background?: string;
  readonly order?: 'right-down' | 'right-up' | 'left-down' | 'left-up';
}

/** The part of the art that is JSON. A stack is a list of indexes in `tiles`. */
export interface StoredArt3 extends Drawing3 {
  readonly tiles: readonly Tile3[];
  readonly stacks: readonly (readonly number[])[];
}

export interface SavedGrid3 extends SavedGrid2 {
  readonly level: SavedGrid2['level'] & {
    readonly isometric?: Size & { readonly top: Point; readonly bounds: Point & Size };
    readonly tilesets?: readonly (Size & {
      readonly name: string;
      readonly url: string;
      readonly transparent?: number;
    })[];
    readonly art?: Drawing3 & { readonly stacks: readonly (readonly Tile3[])[]; readonly cells: Uint32Array };
  };
  readonly options: SavedGrid2['options'] & { readonly wallDepth?: number };
}

/** Checks nothing that building the world will check. */
export function readVersion3(bytes: Uint8Array): SavedGrid3 {
  const reader = new BitReader(bytes);
  const saved = readVersion2(reader.bytes());
  const stored = reader.json<StoredArt3 | undefined>();
  const art = stored && readArt(reader, stored, saved.initial.length);
  return { ...saved, level: { ...saved.level, art }, options: readReaches(saved.options, ['wallDepth']) };
}

function readArt(reader: BitReader, { tiles, stacks, background, order }: StoredArt3, count: number) {
  const [low, high] = [readTiles(reader, count), readTiles(reader, count)];
  const cells = Uint32Array.from(low, (part, cell) => part + high[cell] * 2 ** 16);
  return { stacks: stacks.map((stack) => stack.map((tile) => tiles[tile])), cells, background, order };
}
