// The art of a map is in two parts. Its *tilesets* are pictures, and hold no secret. Which pieces of them lie in a cell is
// that cell's *stack*, and a player learns it as they learn the cell's kind.
import { checkList, refuse } from '../core/check.js';
import { frozenJson } from '../core/json.js';
import { checkLimit } from '../core/limits.js';
import { checkIsometric, type Isometric } from './isometric.js';

export const MAX_STACKED_TILES = 256;

/** One picture that tiles are cut from. Each picture of an image collection is a tileset of its own. */
export interface Tileset {
  /** The picture's path, from the map's folder. */
  readonly name: string;
  /** A `data:` address, or any other that a page can load. */
  readonly url: string;
  readonly width: number;
  readonly height: number;
  /** The colour that stands for nothing, as 0xRRGGBB. */
  readonly transparent?: number;
}

/** A piece of a tileset, as it lies in a cell. */
export interface PlacedTile {
  /** Its index in the tilesets. Where there is no such picture, as for -1, the cell's kind is drawn in its place. */
  readonly tileset: number;
  /** Higher layers lie over lower ones, in all cells. */
  readonly layer: number;
  readonly source: readonly [x: number, y: number, width: number, height: number];
  /** From the piece's own pixels to pixels from the middle of the cell, as a canvas's `transform` takes it. */
  readonly matrix: readonly [a: number, b: number, c: number, d: number, x: number, y: number];
  readonly opacity: number;
  /** What its colours are multiplied by, as 0xRRGGBB. */
  readonly tint: number;
}

/** The tiles of one cell, the lowest first. */
export type Stack = readonly PlacedTile[];

/** What holds for the art of all cells, and so tells of none. */
export interface ArtLayout {
  /** These three are the level's. */
  readonly tileSize: { readonly width: number; readonly height: number };
  readonly hexSide?: number;
  readonly isometric?: Isometric;
  readonly background?: string;
  readonly order?: string;
}

/** Which tiles lie in the cells of a level. */
export interface GridArt {
  readonly stacks: readonly (readonly PlacedTile[])[];
  /** Row by row, each cell's index in `stacks`. */
  readonly cells: Uint32Array;
  /** The colour under the tiles. */
  readonly background?: string;
  /** The order in which the cells of a layer are drawn, as Tiled's `renderorder`. Defaults to 'right-down'. */
  readonly order?: 'right-down' | 'right-up' | 'left-down' | 'left-up';
}

/** The art that one player knows. */
export interface KnownArt {
  readonly layout: ArtLayout;
  /** By cell. Undefined where the cell was never seen, or was seen as another kind than it was drawn as. */
  readonly stacks: (Stack | undefined)[];
}

export const noArtKnown = (layout: ArtLayout | undefined, cells: number): KnownArt | undefined =>
  layout && { layout, stacks: new Array(cells) };

/** The frozen copies that are known to be sound. Stacks share them, and each new world checks its level again. */
const checked = /* @__PURE__ */ new WeakSet<PlacedTile>();

export function checkPlacedTile(tile: PlacedTile): PlacedTile {
  if (checked.has(tile)) return tile;
  const { tileset, layer, source, matrix, opacity, tint } = tile ?? {};
  const numbers = [tileset, layer, opacity, tint].concat(source, matrix);
  if (source?.length !== 4 || matrix?.length !== 6 || !numbers.every(Number.isFinite))
    refuse('Each placed tile', '{ tileset, layer, source, matrix, opacity, tint } in numbers', tile, 'bad-level');
  const copy = frozenJson<PlacedTile>({ tileset, layer, source, matrix, opacity, tint }, 'The art');
  checked.add(copy);
  return copy;
}

export function checkStack(stack: Stack): Stack {
  checkLimit(checkList(stack, 'Each stack of tiles', 'bad-level').length, MAX_STACKED_TILES, 'tiles in one cell');
  return Object.freeze(stack.map(checkPlacedTile));
}

export function checkArtLayout({ tileSize, isometric, background = '', order = '' }: ArtLayout): void {
  if (isometric !== undefined) checkIsometric(isometric, 'bad-level');
  if (![tileSize?.width, tileSize?.height].every((side) => Number.isFinite(side) && side > 0))
    refuse('The tileSize of a level with art', 'above 0', tileSize, 'bad-level');
  if (typeof background !== 'string' || typeof order !== 'string')
    refuse('The background and the order of the art', 'strings', { background, order }, 'bad-level');
}

/** Frozen but for `cells`, which it shares with the argument. */
export function checkArt(art: GridArt, count: number): GridArt {
  const { cells, background, order } = art;
  const stacks = Object.freeze(checkList(art.stacks, 'The stacks of the art', 'bad-level').map(checkStack));
  if (!(cells instanceof Uint32Array) || cells.length !== count || cells.some((index) => index >= stacks.length))
    refuse('The cells of the art', 'a Uint32Array with an index in stacks for each cell', cells?.length, 'bad-level');
  return Object.freeze({ stacks, cells, background, order });
}
