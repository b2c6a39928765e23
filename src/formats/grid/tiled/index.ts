import * as v from 'valibot';
import { checkLimit, MAX_CELLS, MAX_FILE_BYTES } from '../../../core/limits.js';
import type { Point } from '../../../core/point.js';
import { type MapFile, unlessBroken } from '../../map-file.js';
import type { Reader } from '../../reader.js';
import { tiledPictures, withTiledArt } from '../art/tiled.js';
import { sheetToLevel } from '../editor/level.js';
import { pixels, positive, text } from '../editor/schemas.js';
import type { Chunk, Layer, Properties, Sheet, SheetObject, Size } from '../editor/sheet.js';
import { isTrue, textOf } from '../editor/words.js';
import type { GridReadOptions } from '../options.js';
import { checkLateChunks, isBlank, packedChunks } from './data.js';
import { ObjectReader, templateParts } from './objects.js';
import { Part } from './part.js';
import { readShape } from './shape.js';
import { findTile, Reference, readTilesets } from './tilesets.js';

const FiniteSize = v.object({ width: positive, height: positive });
const LayerFields = v.object({
  name: text,
  class: text,
  type: v.optional(v.picklist(['tilelayer', 'objectgroup', 'imagelayer', 'group']), 'tilelayer'),
  offsetx: v.optional(pixels, 0),
  offsety: v.optional(pixels, 0),
});

/** A layer with what it inherits from its groups. */
interface Leaf {
  readonly part: Part;
  readonly holds: 'tiles' | 'objects';
  readonly name: string;
  readonly kind: string;
  readonly projectClasses: readonly string[];
  readonly groups: readonly string[];
  readonly properties: Properties;
  readonly offset: Point;
}

type Inherited = Omit<Leaf, 'part' | 'holds' | 'name'>;

const TOP: Inherited = { kind: '', projectClasses: [], groups: [], properties: {}, offset: { x: 0, y: 0 } };

function leavesOf(parent: Part, above = TOP): Leaf[] {
  return parent.list('layers', 'layer', 'objectgroup', 'group').flatMap((part) => {
    const { name, class: kind, type, offsetx, offsety } = part.read(LayerFields);
    const tag = part.element?.name ?? type;
    const own = {
      kind: kind || above.kind,
      projectClasses: [...above.projectClasses, ...part.propertyClasses()],
      groups: above.groups,
      properties: { ...above.properties, ...part.properties() },
      offset: { x: above.offset.x + offsetx, y: above.offset.y + offsety },
    };
    if (tag === 'group') return leavesOf(part, { ...own, groups: [...above.groups, name] });
    if (tag === 'imagelayer') return [];
    return [{ ...own, part, holds: tag === 'objectgroup' ? 'objects' : 'tiles', name }];
  });
}

/** The box around the tiles that are not empty. */
function boundsOf(chunks: readonly Chunk[]): (Point & Size) | undefined {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, ids } of chunks) {
    for (let index = 0; index < ids.length; index++) {
      if (ids[index] === 0) continue;
      const row = Math.floor(index / width);
      left = Math.min(left, x + index - row * width);
      right = Math.max(right, x + index - row * width);
      top = Math.min(top, y + row);
      bottom = Math.max(bottom, y + row);
    }
  }
  return left > right ? undefined : { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

async function readSheet(file: MapFile): Promise<Sheet> {
  const map = Part.root(file, 'map');
  const shape = readShape(map);
  const { isometric, staggered, tileSize } = shape;
  const finite = isTrue(map.fields.infinite) ? undefined : { x: 0, y: 0, ...map.read(FiniteSize) };
  if (finite) checkLimit(finite.width * finite.height, MAX_CELLS, 'cells');

  const leaves = leavesOf(map);
  const packed = leaves.map(({ holds, part }) =>
    holds === 'tiles' && (finite || !isBlank(part)) ? packedChunks(part) : [],
  );
  const bytes = packed.flat().reduce((sum, { width, height }) => sum + width * height * 4, 0);
  checkLimit(bytes, MAX_FILE_BYTES, 'bytes of tiles once decompressed');
  await checkLateChunks(packed.flat());

  const tilesets = await readTilesets(map.list('tilesets', 'tileset'));
  const objectReader = new ObjectReader(tilesets, isometric ? tileSize.height : undefined);
  const layers: Layer[] = [];
  for (const [index, { part, holds, ...leaf }] of leaves.entries()) {
    // In an isometric map, an offset lifts a layer off the ground and leaves it over the same cells.
    const offset = isometric ? { x: 0, y: 0 } : leaf.offset;
    if (holds === 'objects') {
      const objects: SheetObject[] = [];
      for (const object of part.list('objects', 'object')) objects.push(await objectReader.read(object, offset));
      layers.push({ ...leaf, holds, objects });
    } else {
      const chunks: Chunk[] = [];
      for (const chunk of packed[index]) chunks.push(await chunk.unpack());
      layers.push({ ...leaf, holds, offset, tileSize, chunks, traits: (gid) => findTile(tilesets, gid).traits });
    }
  }

  const { x, y, width, height } =
    finite ??
    boundsOf(layers.flatMap((layer) => (layer.holds === 'objects' ? [] : layer.chunks))) ??
    file.fail('This map is infinite and has no tiles, so it has no size.');
  checkLimit(width * height, MAX_CELLS, 'cells');
  const frame = shape.frame({ x, y, width, height });
  const notes = [];
  if (!finite) notes.push(`The map is infinite. The level is the box around its tiles, from Tiled's cell ${x},${y}.`);
  if (isometric) notes.push('The map is isometric. It was read as a square grid, in the pixels that its objects use.');
  if (staggered)
    notes.push('The map is staggered. It was read as a square grid, turned by 45°, with walls in its corners.');
  return {
    layers: staggered ? layers.map((layer) => staggered.turned(layer)) : layers,
    tilesets: tilesets.map(({ name, firstgid, count }) => ({ name, first: firstgid, count })),
    tiles: tilesets.flatMap(({ tiles }) => [...tiles.values()]),
    notes,
    frame: () => frame,
  };
}

export const tiledReader: Reader<GridReadOptions> = {
  format: 'Tiled',
  options: ['walls', 'seeThrough', 'kinds', 'art'],
  detect(file) {
    const [xml, json] = [file.xml(), file.json()];
    if (xml) return xml.name === 'map' && ('tilewidth' in xml.attributes || 'orientation' in xml.attributes);
    return json !== undefined && (json.type === 'map' || ('layers' in json && 'tilewidth' in json));
  },
  read: async (file, options, findings) =>
    withTiledArt(file, sheetToLevel(file, await readSheet(file), options, findings), options),

  async referred(file) {
    const files: MapFile[] = [];
    const addTileset = async (reference: Part) => {
      const { source } = reference.read(Reference);
      if (source) files.push(Part.root(await reference.file.open(source, 'tileset'), 'tileset').file);
    };
    const map = Part.root(file, 'map');
    for (const reference of map.list('tilesets', 'tileset')) await unlessBroken(() => addTileset(reference));
    const objects = leavesOf(map).flatMap(({ part }) => part.list('objects', 'object'));
    for (const source of new Set(objects.map(({ fields }) => textOf(fields.template)).filter(Boolean))) {
      await unlessBroken(async () => {
        const { object, tilesets } = templateParts(await file.open(source, 'template'));
        files.push(object.file);
        for (const reference of tilesets) await addTileset(reference);
      });
    }
    return [...files, ...(await tiledPictures(file))];
  },
};
