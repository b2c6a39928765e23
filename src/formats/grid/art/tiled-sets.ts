// Where each tile of a Tiled tileset is in its picture, and how it is turned and placed in a cell.
import * as v from 'valibot';
import type { Point } from '../../../core/point.js';
import type { PlacedTile, Tileset } from '../../../grid/art.js';
import { count, pixels, text } from '../editor/schemas.js';
import type { Size } from '../editor/sheet.js';
import { Part } from '../tiled/part.js';
import { Reference } from '../tiled/tilesets.js';
import type { PictureName } from './pictures.js';

const zero = v.optional(count, 0);
const Header = v.object({
  tilewidth: zero,
  tileheight: zero,
  margin: zero,
  spacing: zero,
  tilerendersize: text,
  fillmode: text,
});
const Offset = v.object({ x: v.optional(pixels, 0), y: v.optional(pixels, 0) });
const Cutting = v.object({ x: zero, y: zero, width: zero, height: zero });
const XmlImage = v.object({ source: text, trans: text });
const JsonImage = v.object({ image: text, transparentcolor: text });

/** The top four bits of a gid. On hexes, the last two turn a tile by 60° and by 120°. */
const [ACROSS, DOWN, DIAGONAL, THIRD_TURN] = [31, 30, 29, 28].map((bit) => 2 ** bit);

export interface TiledSet extends v.InferOutput<typeof Header> {
  readonly firstgid: number;
  readonly offset: Point;
  /** Undefined for an image collection. */
  readonly picture: PictureName | undefined;
  readonly tiles: ReadonlyMap<number, { readonly part: Part; readonly picture: PictureName | undefined }>;
}

/** Tiled writes colours as RRGGBB or AARRGGBB, with or without a #. */
export function tiledColour(written: string): { rgb: number; alpha: number } | undefined {
  const [, alpha = 'ff', rgb] = /^#?([\da-f]{2})?([\da-f]{6})$/i.exec(written) ?? [];
  return rgb ? { rgb: Number.parseInt(rgb, 16), alpha: Number.parseInt(alpha, 16) / 255 } : undefined;
}

function pictureOf(part: Part): PictureName | undefined {
  const xml = part.element && part.child('image')?.read(XmlImage);
  const json = part.element ? undefined : part.read(JsonImage);
  if (!xml && !json?.image) return undefined;
  const transparent = tiledColour(xml?.trans ?? json?.transparentcolor ?? '')?.rgb;
  return { owner: part.file, path: xml?.source ?? json?.image ?? '', transparent };
}

function tilesOf(set: Part): [number, Part][] {
  if (set.element || Array.isArray(set.fields.tiles))
    return set.list('tiles', 'tile').map((tile) => [tile.read(v.object({ id: count })).id, tile]);
  // Old JSON has an object keyed by id.
  const table = set.child('tiles');
  return Object.keys(table?.fields ?? {}).map((id) => [Number(id), table?.child(id) as Part]);
}

export async function readSet(reference: Part): Promise<TiledSet> {
  const { firstgid, source } = reference.read(Reference);
  const set = source ? Part.root(await reference.file.open(source, 'tileset'), 'tileset') : reference;
  return {
    ...set.read(Header),
    firstgid,
    offset: set.child('tileoffset')?.read(Offset) ?? { x: 0, y: 0 },
    picture: pictureOf(set),
    tiles: new Map(tilesOf(set).map(([id, part]) => [id, { part, picture: pictureOf(part) }])),
  };
}

export const picturesOf = ({ picture, tiles }: TiledSet): PictureName[] =>
  [picture, ...[...tiles.values()].map((tile) => tile.picture)].filter((name) => name !== undefined);

/** An animated tile is drawn as its first frame. */
export function firstFrame({ tiles }: TiledSet, id: number): number {
  const tile = tiles.get(id)?.part;
  const [frame] = (tile?.element ? tile.child('animation') : tile)?.list('animation', 'frame') ?? [];
  return frame ? frame.read(v.object({ tileid: count })).tileid : id;
}

/** The part of its picture that a tile is. Undefined if the picture has no such tile. */
export function sourceOf(set: TiledSet, id: number, picture: Tileset): PlacedTile['source'] | undefined {
  if (!set.picture) {
    const { x, y, width, height } = set.tiles.get(id)?.part.read(Cutting) ?? { x: 0, y: 0 };
    return [x, y, width || picture.width, height || picture.height];
  }
  const { tilewidth, tileheight, margin, spacing } = set;
  const columns = Math.floor((picture.width - margin + spacing) / (tilewidth + spacing));
  const x = margin + (id % columns) * (tilewidth + spacing);
  const y = margin + Math.floor(id / columns) * (tileheight + spacing);
  const fits = tilewidth > 0 && tileheight > 0 && columns > 0 && y + tileheight <= picture.height;
  return fits ? [x, y, tilewidth, tileheight] : undefined;
}

/** Flips and turns a tile as its gid says, and hangs it from the bottom left corner of a cell whose middle is at (0, 0). */
export function matrixOf(
  set: TiledSet,
  gid: number,
  [, , width, height]: PlacedTile['source'],
  cell: Size,
  onHexes: boolean,
): PlacedTile['matrix'] {
  const box = set.tilerendersize === 'grid' ? cell : { width, height };
  let [wide, tall] = [box.width / width, box.height / height];
  if (set.fillmode === 'preserve-aspect-fit') wide = tall = Math.min(wide, tall);
  const [across, down] = [gid & ACROSS ? -1 : 1, gid & DOWN ? -1 : 1];
  const isMirrored = !onHexes && (gid & DIAGONAL) !== 0;
  const angle = onHexes ? ((gid & DIAGONAL ? 1 : 0) + (gid & THIRD_TURN ? 2 : 0)) * (Math.PI / 3) : 0;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [a, b, c, d] = isMirrored
    ? [0, down * wide, across * tall, 0]
    : [cos * across * wide, sin * across * wide, -sin * down * tall, cos * down * tall];
  const hung = isMirrored ? { width: box.height, height: box.width } : box;
  const middle = {
    x: set.offset.x * wide + (hung.width - cell.width) / 2,
    y: set.offset.y * tall + (cell.height - hung.height) / 2,
  };
  const matrix = [a, b, c, d, middle.x - (a * width + c * height) / 2, middle.y - (b * width + d * height) / 2];
  return matrix.map((part) => +part.toFixed(6)) as unknown as PlacedTile['matrix'];
}
