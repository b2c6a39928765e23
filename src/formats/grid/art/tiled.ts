// The art of a Tiled map: its visible tile layers, as Tiled draws them.
import * as v from 'valibot';
import type { Point } from '../../../core/point.js';
import type { PlacedTile } from '../../../grid/art.js';
import { fromScreen } from '../../../grid/isometric.js';
import type { GridLevel } from '../../../grid/level.js';
import { type MapFile, unlessBroken } from '../../map-file.js';
import { hexesOf } from '../editor/hexes.js';
import { pixels, text } from '../editor/schemas.js';
import { listed } from '../editor/words.js';
import { isBlank, packedChunks } from '../tiled/data.js';
import { Part } from '../tiled/part.js';
import { readShape } from '../tiled/shape.js';
import { GID_MASK } from '../tiled/tilesets.js';
import { pictureFiles, readPictures } from './pictures.js';
import { plainTile, Stacker, wantsArt } from './stacks.js';
import { firstFrame, matrixOf, picturesOf, readSet, sourceOf, type TiledSet, tiledColour } from './tiled-sets.js';

const WITH_FLIPS = 0xffffffff;
/** A tile that is moved more than this many cells off the map is left out. */
const NEAR = 2;

const Header = v.object({
  renderorder: v.fallback(v.picklist(['right-down', 'right-up', 'left-down', 'left-up']), 'right-down'),
  backgroundcolor: text,
});
const LayerFields = v.object({
  name: text,
  type: text,
  visible: v.optional(v.unknown(), true),
  opacity: v.optional(pixels, 1),
  tintcolor: text,
  offsetx: v.optional(pixels, 0),
  offsety: v.optional(pixels, 0),
});

/** How a layer is drawn, with what it inherits from its groups. */
interface Style {
  readonly offset: Point;
  readonly opacity: number;
  readonly tint: number;
}

const multiplied = (a: number, b: number) =>
  [16, 8, 0].reduce(
    (rgb, shift) => rgb | (Math.round((((a >> shift) & 255) * ((b >> shift) & 255)) / 255) << shift),
    0,
  );

function visibleLayers(parent: Part, above: Style): (Style & { part: Part; name: string; isImage: boolean })[] {
  return parent.list('layers', 'layer', 'imagelayer', 'group').flatMap((part) => {
    const { name, type, visible, opacity, tintcolor, offsetx, offsety } = part.read(LayerFields);
    const tag = part.element?.name ?? type;
    if (tag === 'objectgroup' || ['false', '0'].includes(String(visible)) || opacity <= 0) return [];
    const { rgb = 0xffffff, alpha = 1 } = tiledColour(tintcolor) ?? {};
    const style = {
      offset: { x: above.offset.x + offsetx, y: above.offset.y + offsety },
      opacity: above.opacity * Math.min(1, opacity) * alpha,
      tint: multiplied(above.tint, rgb),
    };
    return tag === 'group' ? visibleLayers(part, style) : { ...style, part, name, isImage: tag === 'imagelayer' };
  });
}

/** Takes one of Tiled's cells to the level's. */
function cellFinder(map: Part, level: GridLevel): (at: Point) => Point {
  const { origin, tileSize, isometric } = level;
  const { staggered } = readShape(map);
  if (staggered && isometric) {
    return (at) => {
      const { x, y } = fromScreen(isometric, staggered.middleOf(at));
      return { x: Math.floor(x), y: Math.floor(y) };
    };
  }
  const onSquares = ({ x, y }: Point) => ({ x: x - origin.x / tileSize.width, y: y - origin.y / tileSize.height });
  return hexesOf(level)?.mover({ x: 0, y: 0 }) ?? onSquares;
}

/**
 * A layer's offset moves each tile to the cell that it then lies over, or to the nearest on the map. This gives that cell,
 * and the pixels that are left to move. On an isometric map, an offset lifts a tile and leaves it in its cell.
 */
function mover(level: GridLevel, offset: Point): (at: Point) => { to: Point; rest: Point } | undefined {
  if (level.isometric || (offset.x === 0 && offset.y === 0)) return (to) => ({ to, rest: offset });
  const { origin, tileSize } = level;
  const hexes = hexesOf(level);
  const cornerOf = (at: Point) => {
    if (!hexes) return { x: at.x * tileSize.width, y: at.y * tileSize.height };
    const { x: place, y: line } = hexes.swap(at);
    return hexes.swap({ x: (place + hexes.push(line)) * hexes.pitch.x, y: line * hexes.pitch.y });
  };
  const within = (value: number, size: number) => Math.max(0, Math.min(Math.floor(value), size - 1));
  return (at) => {
    const from = cornerOf(at);
    const [x, y] = [from.x + offset.x + tileSize.width / 2, from.y + offset.y + tileSize.height / 2];
    const over = hexes?.cellAt({ x: origin.x + x, y: origin.y + y }) ?? {
      x: x / tileSize.width,
      y: y / tileSize.height,
    };
    const to = { x: within(over.x, level.width), y: within(over.y, level.height) };
    if (Math.max(Math.abs(Math.floor(over.x) - to.x), Math.abs(Math.floor(over.y) - to.y)) > NEAR) return undefined;
    const corner = cornerOf(to);
    return { to, rest: { x: from.x + offset.x - corner.x, y: from.y + offset.y - corner.y } };
  };
}

/** The level that was read from this map, and with the option `art` its art too. */
export async function withTiledArt(file: MapFile, level: GridLevel, options: { art?: boolean }): Promise<GridLevel> {
  if (!wantsArt(options)) return level;
  const map = Part.root(file, 'map');
  const sets: TiledSet[] = [];
  for (const reference of map.list('tilesets', 'tileset')) sets.push(await readSet(reference));
  const { tilesets, indexOf } = await readPictures(sets.flatMap(picturesOf));
  sets.sort((a, b) => b.firstgid - a.firstgid);
  const stacker = new Stacker(level);
  const cellSize = level.isometric ?? level.tileSize;

  function placed(gid: number, layer: number, { opacity, tint }: Style, rest: Point): PlacedTile {
    const set = sets.find(({ firstgid }) => firstgid <= (gid & GID_MASK));
    if (!set) return plainTile(layer);
    const id = firstFrame(set, (gid & GID_MASK) - set.firstgid);
    const name = set.picture ?? set.tiles.get(id)?.picture;
    const tileset = name && indexOf.get(name);
    if (name && tileset === undefined) stacker.missing.add(name.path);
    const source = tileset === undefined ? undefined : sourceOf(set, id, tilesets[tileset]);
    if (tileset === undefined || !source) return plainTile(layer);
    const [a, b, c, d, x, y] = matrixOf(set, gid, source, cellSize, level.hex !== undefined);
    return { tileset, layer, source, matrix: [a, b, c, d, x + rest.x, y + rest.y], opacity, tint };
  }

  const layers = visibleLayers(map, { offset: { x: 0, y: 0 }, opacity: 1, tint: 0xffffff });
  const cellOf = cellFinder(map, level);
  for (const [index, layer] of layers.entries()) {
    if (layer.isImage || isBlank(layer.part)) continue;
    const move = mover(level, layer.offset);
    const tiles = new Map<string | number, PlacedTile>();
    for (const packed of packedChunks(layer.part)) {
      const chunk = await packed.unpack(WITH_FLIPS);
      chunk.ids.forEach((gid, place) => {
        if ((gid & GID_MASK) === 0) return;
        const at = cellOf({ x: chunk.x + (place % chunk.width), y: chunk.y + Math.floor(place / chunk.width) });
        if (at.x < 0 || at.y < 0 || at.x >= level.width || at.y >= level.height) return;
        const moved = move(at);
        if (!moved) return;
        const { to, rest } = moved;
        const key = rest === layer.offset ? gid : `${gid} ${rest.x} ${rest.y}`;
        if (!tiles.has(key)) tiles.set(key, stacker.shared(placed(gid, index, layer, rest)));
        stacker.put(to.y * level.width + to.x, tiles.get(key) as PlacedTile);
      });
    }
  }

  const { renderorder, backgroundcolor } = map.read(Header);
  const colour = tiledColour(backgroundcolor);
  const background = colour?.alpha ? `#${colour.rgb.toString(16).padStart(6, '0')}` : undefined;
  const order = level.hex || level.isometric || renderorder === 'right-down' ? undefined : renderorder;
  const images = layers.filter(({ isImage }) => isImage).map(({ name }) => name);
  const notes = images.length > 0 && tilesets.length > 0 ? [`Image layers are not drawn: ${listed(images)}.`] : [];
  return stacker.finish(tilesets, layers.length, { background, order }, notes);
}

/** The pictures of a map's tilesets that are there. */
export async function tiledPictures(file: MapFile): Promise<MapFile[]> {
  const files: MapFile[] = [];
  for (const reference of Part.root(file, 'map').list('tilesets', 'tileset')) {
    await unlessBroken(async () => files.push(...(await pictureFiles(picturesOf(await readSet(reference))))));
  }
  return files;
}
