import { checkList, checkName, checkObject, duplicateId, refuse } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import { quote } from '../core/errors.js';
import { frozenJson, type Json } from '../core/json.js';
import { checkLimit, MAX_CELLS } from '../core/limits.js';
import type { Point } from '../core/point.js';
import { checkArt, checkArtLayout, type GridArt, type Tileset } from './art.js';
import { checkIsometric, type Isometric } from './isometric.js';
import { checkTileKinds, checkTops, type TileKind, type TileOptions, tileKinds } from './tiles.js';
import { type GridWrap, pointOf } from './topology/cells.js';
import { type HexLayout, hasHexRows } from './topology/hex.js';
import { checkShape, Topology } from './topology/topology.js';

/** Cells that open and close as one. Its state is that of its tiles. */
export interface GridDoor {
  readonly id: string;
  readonly cells: readonly Point[];
}

/** A marked rectangle of cells, such as a room. */
export interface GridRegion extends Point {
  readonly id: string;
  readonly width: number;
  readonly height: number;
}

/** Something that a map editor placed, kept for the game. Fogline does nothing with it. */
export interface GridObject extends GridRegion {
  readonly name: string;
  readonly kind: string;
  readonly layer: string;
  readonly properties: { readonly [name: string]: Json };
}

/** What a level holds beside its cells. */
export interface GridMarks {
  readonly start?: Point;
  /** Touching door tiles of one kind that are not listed here become a door named `door-x-y`, after its first cell. */
  readonly doors: readonly GridDoor[];
  readonly regions: readonly GridRegion[];
  readonly objects: readonly GridObject[];
  /** The pixel at the top left corner of cell (0, 0). */
  readonly origin: Point;
  /** A cell's size in pixels. For a hex, its full width and height. */
  readonly tileSize: { readonly width: number; readonly height: number };
  /**
   * The length in pixels of the two straight sides of a hex, as Tiled's `hexsidelength`. Defaults to half the height of a
   * pointy hex, and half the width of a flat one.
   */
  readonly hexSide?: number;
  /** Only for an isometric or staggered map. `origin` and `tileSize` measure such a map as if it were seen from above. */
  readonly isometric?: Isometric;
  /** What a reader assumed. */
  readonly notes: readonly string[];
}

export interface GridLevel extends GridMarks {
  readonly kind: 'grid';
  readonly width: number;
  readonly height: number;
  readonly hex?: HexLayout;
  readonly wrap?: GridWrap;
  readonly tiles: readonly TileKind[];
  /** Row by row, each cell's index in `tiles`. */
  readonly cells: Uint16Array;
  /** The pictures of its art, if it was read with `art: true`. They hold no secret. */
  readonly tilesets?: readonly Tileset[];
  /** Which pieces of those lie in each cell. Like `cells`, it is not for players. */
  readonly art?: GridArt;
}

export interface GridOptions extends Partial<GridMarks> {
  readonly width: number;
  readonly height: number;
  /** Makes the cells hexes. x and y stay column and row. */
  readonly hex?: HexLayout;
  /** Joins opposite edges. */
  readonly wrap?: GridWrap;
  /** The tile kind at each cell. Defaults to floor. */
  readonly tile?: (at: Point) => string;
  readonly tiles?: Readonly<Record<string, TileOptions>>;
}

const KEYS =
  'width height hex wrap tile tiles start doors regions objects origin tileSize hexSide isometric notes'.split(' ');

/** A level from a game's own data. */
export function createGrid(options: GridOptions): GridLevel {
  const { width, height, tile, tiles: ownTiles, ...marks } = checkObject(options, 'A grid', KEYS, 'bad-level');
  checkSize(width, height);
  if (tile !== undefined && typeof tile !== 'function') refuse('The tile of a grid', 'a function', tile, 'bad-level');
  const tiles = tileKinds(ownTiles);
  const indexOf = new Map(tiles.map(({ name }, index) => [name, index]));
  const cells = new Uint16Array(width * height);
  for (let y = 0; tile && y < height; y++) {
    for (let x = 0; x < width; x++) {
      const name = tile({ x, y });
      cells[y * width + x] = indexOf.get(name) ?? refuseTile(name, x, y, tiles);
    }
  }
  return checkGridLevel({ ...marks, kind: 'grid', width, height, tiles, cells });
}

function refuseTile(given: unknown, x: number, y: number, tiles: readonly TileKind[]): never {
  const names = tiles.slice(0, 20).map(({ name }) => quote(name));
  const expected = `a kind that is built in or defined in the option "tiles" (${names.join(', ')})`;
  return refuse(`The tile at ${x},${y}`, expected, given, 'bad-level');
}

export function checkSize(width: number, height: number): void {
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
    refuse('The size of a grid', 'whole numbers above 0', { width, height }, 'bad-level');
  }
  checkLimit(width * height, MAX_CELLS, 'cells');
}

export function checkHexSide(level: Pick<GridLevel, 'hex' | 'tileSize' | 'hexSide'>, code?: 'bad-level'): void {
  const { hex, tileSize, hexSide } = level;
  if (hexSide === undefined) return;
  if (!hex) refuse('hexSide', 'left out on a grid of squares', hexSide, code);
  const extent = hasHexRows(hex) ? 'height' : 'width';
  if (typeof hexSide !== 'number' || !(hexSide >= 0 && hexSide <= tileSize?.[extent])) {
    refuse('hexSide', `a number from 0 to the ${extent} of tileSize`, hexSide, code);
  }
}

/** A level with its defaults filled in, and frozen but for `cells`, which it shares with the argument. */
export function checkGridLevel(level: Omit<GridLevel, keyof GridMarks> & Partial<GridMarks>): GridLevel {
  if (level?.kind !== 'grid' || !(level.cells instanceof Uint16Array)) {
    refuse('The level', 'a grid from parseGrid, createGrid or loadLevel', level?.kind ?? level, 'bad-level');
  }
  const { kind, width, height, hex, wrap, cells, start, doors = [], regions = [], objects = [], notes = [] } = level;
  const { origin = { x: 0, y: 0 }, tileSize = { width: 1, height: 1 }, hexSide, isometric, tilesets } = level;
  checkSize(width, height);
  checkShape(level);
  checkHexSide({ hex, tileSize, hexSide }, 'bad-level');
  if (isometric !== undefined) checkIsometric(isometric, 'bad-level');
  if (isometric && hex) refuse('isometric', 'left out on a grid of hexes', isometric, 'bad-level');
  const art = level.art && checkArt(level.art, width * height);
  if (art) checkArtLayout({ ...art, tileSize });
  const tiles = checkTileKinds(level.tiles);
  checkTops(tiles, width * height);
  if (cells.length !== width * height) refuse('The cells', `${width} × ${height} in number`, cells.length, 'bad-level');
  const cellAt = (at: Point, what: string) =>
    Number.isInteger(at?.x) && Number.isInteger(at.y) && at.x >= 0 && at.y >= 0 && at.x < width && at.y < height
      ? at.y * width + at.x
      : refuse(what, `a cell of the ${width} × ${height} grid`, at, 'bad-level');

  if (start) cellAt(start, 'The start');
  for (const region of checkList(regions, 'The regions', 'bad-level')) {
    const what = `Each corner of the region "${checkName(region?.id, 'The id of a region', 'bad-level')}"`;
    checkSize(region.width, region.height);
    cellAt(region, what);
    cellAt({ x: region.x + region.width - 1, y: region.y + region.height - 1 }, what);
  }
  const marks = {
    start,
    doors: findDoors(new Topology(level), tiles, cells, doors, cellAt),
    regions,
    objects: checkList(objects, 'The objects', 'bad-level'),
    origin,
    tileSize,
    hexSide,
    isometric,
    tilesets,
    notes: checkList(notes, 'The notes', 'bad-level'),
  };
  return snapshot({ kind, width, height, hex, wrap, tiles, cells, art, ...frozenJson<GridMarks>(marks, 'The level') });
}

/** The name that a door gets from one of its cells. */
export const doorId = ({ x, y }: Point): string => `door-${x}-${y}`;

/** The cell after which a door of this name would be named, if it is such a name. */
export function cellInDoorId(id: string): Point | undefined {
  const [, x, y] = /^door-(\d+)-(\d+)$/.exec(id) ?? [];
  return x && doorId({ x: +x, y: +y }) === id ? { x: +x, y: +y } : undefined;
}

function findDoors(
  topology: Topology,
  tiles: readonly TileKind[],
  cells: Uint16Array,
  listed: readonly GridDoor[],
  cellAt: (at: Point, what: string) => number,
): GridDoor[] {
  const doors = new Map<string, GridDoor>();
  const taken = new Set<number>();
  const keep = (id: string, covered: readonly Point[]) =>
    doors.has(id) ? duplicateId('door', id) : doors.set(id, { id, cells: covered });

  for (const door of checkList(listed, 'The doors', 'bad-level')) {
    const what = `Each cell of the door "${checkName(door?.id, 'The id of a door', 'bad-level')}"`;
    const kind = cells[cellAt(door.cells?.[0], what)];
    for (const at of door.cells) {
      const cell = cellAt(at, what);
      if (cells[cell] !== kind || !tiles[kind]?.door || taken.has(cell)) {
        refuse(what, 'a door tile of one kind, and in no other door', at, 'bad-level');
      }
      taken.add(cell);
    }
    keep(door.id, door.cells);
  }

  const isDoor = tiles.map(({ door }) => door !== undefined);
  for (let first = 0; first < cells.length; first++) {
    const door = isDoor[cells[first]] ?? refuse('Each cell', 'an index in tiles', cells[first], 'bad-level');
    if (!door || taken.has(first)) continue;
    const group = [first];
    taken.add(first);
    for (const cell of group) {
      for (const next of topology.around(cell, topology.sides)) {
        if (cells[next] === cells[first] && !taken.has(next)) {
          taken.add(next);
          group.push(next);
        }
      }
    }
    const covered = group.sort((a, b) => a - b).map((cell) => pointOf(cell, topology.width));
    keep(doorId(covered[0]), covered);
  }
  return [...doors.values()];
}
