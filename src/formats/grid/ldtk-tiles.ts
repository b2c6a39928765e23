// LDtk's tilesets, and the tiles of its layers.
import * as v from 'valibot';
import { count, pixels, text, whole } from './editor/schemas.js';
import type { Chunk, Size, Traits } from './editor/sheet.js';

export const listOf = <Schema extends v.GenericSchema>(item: Schema) => v.nullish(v.array(item), []);
export const pair = v.tuple([pixels, pixels]);

export const TilesetDefinition = v.object({
  uid: whole,
  identifier: text,
  __cWid: v.optional(count),
  __cHei: v.optional(count),
  enumTags: listOf(v.object({ enumValueId: text, tileIds: listOf(count) })),
});
export const PlacedTile = v.object({ px: pair, t: v.optional(count, 0) });

/** In a layer a tile's number is its id plus one, since 0 is an empty cell. */
export class Tileset {
  readonly name: string;
  readonly first = 1;
  readonly count: number;
  /** By tile id. */
  readonly tags = new Map<number, string[]>();

  constructor({ identifier, __cWid, __cHei, enumTags }: v.InferOutput<typeof TilesetDefinition>) {
    this.name = identifier;
    this.count = __cWid && __cHei ? __cWid * __cHei : Infinity;
    for (const { enumValueId, tileIds } of enumTags) {
      for (const id of tileIds) if (!this.tags.get(id)?.push(enumValueId)) this.tags.set(id, [enumValueId]);
    }
  }
}

export const tileTraits = (tileset: Tileset | undefined, id: number): Traits => ({
  kind: '',
  properties: {},
  tags: tileset?.tags.get(id),
  inTileset: { name: tileset?.name ?? '', id },
});

/** One chunk for the layer, and one of a single cell for each tile that is stacked on another. */
export function tileChunks(tiles: readonly v.InferOutput<typeof PlacedTile>[], size: Size, gridSize: number): Chunk[] {
  const { width, height } = size;
  const ids = new Uint32Array(width * height);
  const chunks = [{ x: 0, y: 0, width, height, ids }];
  for (const { px, t } of tiles) {
    const [x, y] = px.map((pixel) => Math.floor(pixel / gridSize));
    if (x < 0 || x >= width || y < 0 || y >= height) continue;
    if (ids[y * width + x]) chunks.push({ x, y, width: 1, height: 1, ids: Uint32Array.of(t + 1) });
    else ids[y * width + x] = t + 1;
  }
  return chunks;
}
