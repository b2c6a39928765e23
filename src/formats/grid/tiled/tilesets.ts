import * as v from 'valibot';
import type { Point } from '../../../core/point.js';
import { count, pixels, positive, text } from '../editor/schemas.js';
import type { Properties, Size, Traits } from '../editor/sheet.js';
import { textOf } from '../editor/words.js';
import { Part } from './part.js';
import { readTerrains } from './wang.js';

/** The top four bits of a gid say how the tile is flipped and turned. */
export const GID_MASK = 0x0fffffff;

export interface Tile extends Traits {
  /** In a collection of images, the size of its own. */
  readonly size?: Size;
}

export interface Tileset {
  readonly name: string;
  /** Infinity where the file does not say, and in a collection of images, whose ids have gaps. */
  readonly count: number;
  /** How far its tiles are drawn from their place. */
  readonly offset: Point;
  readonly firstgid: number;
  readonly tilewidth: number;
  readonly tileheight: number;
  readonly objectalignment: string;
  readonly tiles: ReadonlyMap<number, Tile>;
}

export const Reference = v.object({ firstgid: v.optional(positive, 1), source: text });
const length = v.optional(pixels, 0);
const Offset = v.object({ x: length, y: length });
const Image = v.object({ width: length, height: length, imagewidth: length, imageheight: length });
const Header = v.object({
  name: text,
  tilecount: length,
  tilewidth: length,
  tileheight: length,
  objectalignment: text,
});
const Classed = v.object({ type: text, class: text });
const Numbered = v.object({ id: count });

/** Tiled 1.9 wrote `class` where the versions before and after write `type`. */
export function classOf(part: Part): string {
  const fields = part.read(Classed);
  return fields.type || fields.class;
}

const PLAIN: Traits = { kind: '', properties: {} };

function sizeOf(tile: Part): Size | undefined {
  const own = tile.read(Image);
  const image = tile.element && tile.child('image')?.read(Image);
  const width = own.width || own.imagewidth || image?.width;
  const height = own.height || own.imageheight || image?.height;
  return width && height ? { width, height } : undefined;
}

/** Since Tiled 1.9, a project may give a class members. A tile that has a class and nothing else may rely on them. */
function projectClassesOf(tile: Part, isRecent: boolean): string[] {
  const kind = classOf(tile);
  const mayRely = isRecent && kind && !/wall|door/i.test(kind) && Object.keys(tile.properties()).length === 0;
  return [...(mayRely ? [kind] : []), ...tile.propertyClasses()];
}

function readTiles(tileset: Part, isRecent: boolean): Map<number, Tile> {
  const traits = (tile: Part): Tile => ({
    kind: classOf(tile),
    properties: tile.properties(),
    shaped: Boolean(tile.child('objectgroup')?.list('objects', 'object').length),
    animated: Boolean(tile.element ? tile.child('animation') : tile.fields.animation),
    size: sizeOf(tile),
    projectClasses: projectClassesOf(tile, isRecent),
  });
  // Old JSON has objects keyed by id, and the properties apart from the rest.
  const keyed = (key: string) => {
    const table = tileset.child(key);
    return Object.keys(table?.fields ?? {}).map((id) => [Number(id), table?.child(id) as Part] as const);
  };
  const entries =
    tileset.element || Array.isArray(tileset.fields.tiles)
      ? tileset.list('tiles', 'tile').map((tile) => [tile.read(Numbered).id, tile] as const)
      : keyed('tiles');
  const tiles = new Map(entries.map(([id, tile]) => [id, traits(tile)]));
  for (const [id, terrains] of readTerrains(tileset, entries)) tiles.set(id, { ...(tiles.get(id) ?? PLAIN), terrains });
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
    const { tilecount, ...header } = tileset.read(Header);
    const version = tileset.file.xml()?.attributes.version ?? tileset.file.json()?.version;
    const tiles = readTiles(tileset, /^1\.(9|\d\d)/.test(textOf(version)));
    const count = tilecount && ![...tiles.values()].some(({ size }) => size) ? tilecount : Infinity;
    const offset = tileset.child('tileoffset')?.read(Offset) ?? { x: 0, y: 0 };
    tilesets.push({ firstgid, ...header, count, offset, tiles });
  }
  return tilesets.sort((a, b) => b.firstgid - a.firstgid);
}

export function findTile(tilesets: readonly Tileset[], gid: number): { tileset?: Tileset; traits: Tile } {
  const tileset = tilesets.find(({ firstgid }) => firstgid <= gid);
  if (!tileset) return { traits: PLAIN };
  const id = gid - tileset.firstgid;
  return { tileset, traits: { ...(tileset.tiles.get(id) ?? PLAIN), inTileset: { name: tileset.name, id } } };
}
