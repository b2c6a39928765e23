// The art of an LDtk level: the tiles of its visible layers, those that rules have placed included.
import * as v from 'valibot';
import type { GridLevel } from '../../../grid/level.js';
import { type MapFile, unlessBroken } from '../../map-file.js';
import { count, pixels, positive, text, whole } from '../editor/schemas.js';
import { type PictureName, pictureFiles, readPictures } from './pictures.js';
import { plainTile, Stacker, wantsArt } from './stacks.js';

const pair = v.tuple([pixels, pixels]);
const Tiles = v.nullish(
  v.array(v.object({ px: pair, src: pair, f: v.optional(count, 0), a: v.optional(pixels, 1) })),
  [],
);
const LayerInstance = v.object({
  __gridSize: positive,
  __opacity: v.optional(pixels, 1),
  __pxTotalOffsetX: v.optional(pixels, 0),
  __pxTotalOffsetY: v.optional(pixels, 0),
  __tilesetDefUid: v.nullish(whole),
  __tilesetRelPath: text,
  visible: v.optional(v.boolean(), true),
  gridTiles: Tiles,
  autoLayerTiles: Tiles,
});
const LevelData = v.object({ __bgColor: text, bgRelPath: text, layerInstances: v.array(LayerInstance) });
const Definition = v.object({ uid: whole, relPath: text, tileGridSize: v.optional(positive) });
const Project = v.object({ defs: v.optional(v.object({ tilesets: v.nullish(v.array(Definition), []) }), {}) });

/** Where a level's JSON is. */
interface LevelPlace {
  readonly file: MapFile;
  readonly value: unknown;
  readonly path: readonly (string | number)[];
}

const definitionsOf = (project: MapFile) => project.check(Project, project.json()).defs.tilesets;

/**
 * Cuts one side of a tile at the borders of cells. `start` is its first pixel from the grid's corner. Each part has its
 * cell, its place in the picture from the tile's corner, its length, and how a matrix scales and moves it.
 */
function cut(start: number, size: number, isFlipped: boolean, cellSize: number, cells: number) {
  const parts = [];
  const last = Math.min(cells, Math.ceil((start + size) / cellSize));
  for (let cell = Math.max(0, Math.floor(start / cellSize)); cell < last; cell++) {
    const [from, to] = [Math.max(start, cell * cellSize), Math.min(start + size, (cell + 1) * cellSize)];
    const [source, scale, edge] = isFlipped ? [start + size - to, -1, to] : [from - start, 1, from];
    parts.push({ cell, source, length: to - from, scale, move: edge - (cell + 0.5) * cellSize });
  }
  return parts;
}

/** The level that was read from this project, and with the option `art` its art too. */
export async function withLdtkArt(
  project: MapFile,
  level: GridLevel,
  options: { art?: boolean },
  { file, value, path }: LevelPlace,
): Promise<GridLevel> {
  if (!wantsArt(options)) return level;
  const { __bgColor, bgRelPath, layerInstances } = file.check(LevelData, value, path);
  const layers = layerInstances.filter(({ visible }) => visible).reverse();
  const definitions = definitionsOf(project);
  // All of the project's come first, so that its levels have the same tilesets.
  const paths = [...definitions.map(({ relPath }) => relPath), ...layers.map((layer) => layer.__tilesetRelPath)];
  const names = new Map(paths.map((path) => [path, { owner: project, path }]));
  const { tilesets, indexOf } = await readPictures([...names.values()]);
  const stacker = new Stacker(level);
  const { origin, tileSize } = level;

  for (const [layer, instance] of layers.entries()) {
    const definition = definitions.find(({ uid }) => uid === instance.__tilesetDefUid);
    const name = names.get(instance.__tilesetRelPath || (definition?.relPath ?? '')) as PictureName;
    const tileset = indexOf.get(name);
    const size = definition?.tileGridSize ?? instance.__gridSize;
    const [left, top] = [instance.__pxTotalOffsetX - origin.x, instance.__pxTotalOffsetY - origin.y];
    for (const { px, src, f: flips, a: alpha } of [...instance.autoLayerTiles, ...instance.gridTiles]) {
      if (tileset === undefined) stacker.missing.add(name.path || "LDtk's own icons");
      // Layers have grids of their own, so a tile may lie over several cells. Each of them gets its own part.
      const columns = cut(left + px[0], size, (flips & 1) > 0, tileSize.width, level.width);
      for (const row of cut(top + px[1], size, (flips & 2) > 0, tileSize.height, level.height)) {
        for (const column of columns) {
          const source = [src[0] + column.source, src[1] + row.source, column.length, row.length] as const;
          const matrix = [column.scale, 0, 0, row.scale, column.move, row.move] as const;
          const opacity = instance.__opacity * alpha;
          const tile = { ...plainTile(layer), ...(tileset !== undefined && { tileset, source, matrix, opacity }) };
          stacker.put(row.cell * level.width + column.cell, stacker.shared(tile));
        }
      }
    }
  }
  const background = /^#[\da-f]{6}$/i.test(__bgColor) ? __bgColor : undefined;
  const notes = bgRelPath && tilesets.length > 0 ? ["The level's background picture is not drawn."] : [];
  return stacker.finish(tilesets, layers.length, { background }, notes);
}

/** The pictures of a project's tilesets that are there. */
export async function ldtkPictures(project: MapFile): Promise<MapFile[]> {
  const files: MapFile[] = [];
  await unlessBroken(async () => {
    const names = definitionsOf(project).map(({ relPath }) => ({ owner: project, path: relPath }));
    files.push(...(await pictureFiles(names)));
  });
  return files;
}
