import * as v from 'valibot';
import { count, pixels, positive, text } from '../editor/schemas.js';
import type { Properties, Traits } from '../editor/sheet.js';
import { Part } from './part.js';

/** The top four bits of a gid say how the tile is flipped and turned. */
export const GID_MASK = 0x0fffffff;

export interface Tileset {
  readonly firstgid: number;
  readonly tilewidth: number;
  readonly tileheight: number;
  readonly objectalignment: string;
  readonly tiles: ReadonlyMap<number, Traits>;
}

export const Reference = v.object({ firstgid: v.optional(positive, 1), source: text });
const Header = v.object({ tilewidth: v.optional(pixels, 0), tileheight: v.optional(pixels, 0), objectalignment: text });
const Classed = v.object({ type: text, class: text });
const Numbered = v.object({ id: count });

/** Tiled 1.9 wrote `class` where the versions before and after write `type`. */
export function classOf(part: Part): string {
  const fields = part.read(Classed);
  return fields.type || fields.class;
}

const PLAIN: Traits = { kind: '', properties: {} };

function readTiles(tileset: Part): Map<number, Traits> {
  const traits = (tile: Part): Traits => ({
    kind: classOf(tile),
    properties: tile.properties(),
    shaped: Boolean(tile.child('objectgroup')?.list('objects', 'object').length),
  });
  // Old JSON has objects keyed by id, and the properties apart from the rest.
  const keyed = (key: string) => {
    const table = tileset.child(key);
    return Object.keys(table?.fields ?? {}).map((id) => [Number(id), table?.child(id) as Part] as const);
  };
  const tiles = new Map(
    tileset.element || Array.isArray(tileset.fields.tiles)
      ? tileset.list('tiles', 'tile').map((tile) => [tile.read(Numbered).id, traits(tile)])
      : keyed('tiles').map(([id, tile]) => [id, traits(tile)]),
  );
  for (const [id, { fields }] of keyed('tileproperties')) {
    tiles.set(id, { ...(tiles.get(id) ?? PLAIN), properties: fields as Properties });
  }
  return tiles;
}

/** The tilesets that a map or a template names, by falling `firstgid`. */
export async function readTilesets(references: readonly Part[]): Promise<Tileset[]> {
  const tilesets: Tileset[] = [];
  for (const reference of references) {
    const { firstgid, source } = reference.read(Reference);
    const tileset = source ? Part.root(await reference.file.open(source, 'tileset'), 'tileset') : reference;
    tilesets.push({ firstgid, ...tileset.read(Header), tiles: readTiles(tileset) });
  }
  return tilesets.sort((a, b) => b.firstgid - a.firstgid);
}

export function findTile(tilesets: readonly Tileset[], gid: number): { tileset?: Tileset; traits: Traits } {
  const tileset = tilesets.find(({ firstgid }) => firstgid <= gid);
  return { tileset, traits: tileset?.tiles.get(gid - tileset.firstgid) ?? PLAIN };
}
