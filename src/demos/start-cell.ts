import { createGrid, FoglineError, type GridLevel, GridWorld, type HexLayout, type Point } from '../index.js';
import { sidesOf } from './dungeon-state.js';

/** An area of this many cells is room enough, and ends the search. */
const ROOMY = 4000;

/** Where the hero begins on a map that marks no start, and why there. */
export interface ChosenStart {
  readonly at: Point;
  readonly news: string;
}

const chosen = new WeakMap<GridLevel, ChosenStart>();

export const startCell = (level: GridLevel): Point => level.start ?? chooseStart(level).at;

export function chooseStart(level: GridLevel): ChosenStart {
  const start = chosen.get(level) ?? amongThings(level) ?? inRoomyArea(level);
  chosen.set(level, start);
  return start;
}

const startAt = (at: Point, where: string): ChosenStart => ({
  at,
  news: `The map has no start, so you begin at ${at.x},${at.y}, ${where}.`,
});

/**
 * Returns a function that gives the cells that can be walked to from one, or the `most` nearest. Every door leads on, since
 * a locked one can be forced. No cell is given twice, and a result holds only until the next call.
 */
function areaFinder({ width, hex, tiles, cells }: GridLevel): (first: number, most?: number) => Int32Array {
  const walkable = tiles.map(({ blocksMovement, door }) => !blocksMovement || door !== undefined);
  const visited = new Uint8Array(cells.length);
  const area = new Int32Array(cells.length);
  const none = area.subarray(0, 0);
  const steps = stepsOn(hex);
  return (first, most = Infinity) => {
    if (visited[first] || !walkable[cells[first]]) return none;
    visited[first] = 1;
    area[0] = first;
    let size = 1;
    for (let index = 0; index < size && size < most; index++) {
      const cell = area[index];
      const x = cell % width;
      const y = (cell - x) / width;
      for (const by of steps[(y % 2) * 2 + (x % 2)]) {
        const next = cell + by.y * width + by.x;
        if (x + by.x < 0 || x + by.x >= width || next < 0 || next >= cells.length) continue;
        if (visited[next] || !walkable[cells[next]]) continue;
        visited[next] = 1;
        area[size++] = next;
      }
    }
    return area.subarray(0, size);
  };
}

/** The cell of each door, and the middle one of each other object that is on the map. */
function thingsOf({ width, height, doors, objects, tiles, cells }: GridLevel): Point[] {
  const middles = objects
    .map((object) => ({ x: object.x + (object.width >> 1), y: object.y + (object.height >> 1) }))
    .filter(({ x, y }) => x >= 0 && y >= 0 && x < width && y < height && !tiles[cells[y * width + x]].door);
  return [...doors.map((door) => door.cells[0]), ...middles];
}

/** The middle of the doors and objects of the area that has most. The empty ground around a dungeon is often larger. */
function amongThings(level: GridLevel): ChosenStart | undefined {
  const { width, tiles, cells } = level;
  const counts = new Map<number, number>();
  for (const { x, y } of thingsOf(level)) counts.set(y * width + x, (counts.get(y * width + x) ?? 0) + 1);
  if (counts.size === 0) return undefined;
  // Far cheaper to ask for each cell of a large area than the map of counts is.
  const hasThing = new Uint8Array(cells.length);
  for (const cell of counts.keys()) hasThing[cell] = 1;

  const areaFrom = areaFinder(level);
  let best = { things: 0, size: 0, cell: -1 };
  for (const first of counts.keys()) {
    const area = areaFrom(first);
    let [things, sumX, sumY] = [0, 0, 0];
    for (const cell of area) {
      const count = hasThing[cell] && (counts.get(cell) ?? 0);
      things += count;
      sumX += count && count * (cell % width);
      sumY += count && count * Math.floor(cell / width);
    }
    if (things < best.things || (things === best.things && area.length <= best.size)) continue;
    let [nearest, least] = [-1, Infinity];
    for (const cell of area) {
      const distance = ((cell % width) - sumX / things) ** 2 + (Math.floor(cell / width) - sumY / things) ** 2;
      if (distance < least && !tiles[cells[cell]].door) [nearest, least] = [cell, distance];
    }
    if (nearest >= 0) best = { things, size: area.length, cell: nearest };
  }
  if (best.cell < 0) return undefined;
  return startAt({ x: best.cell % width, y: Math.floor(best.cell / width) }, 'in reach of the most doors and objects');
}

/** The open cell nearest the middle that is in a roomy area, or else in the largest. */
function inRoomyArea(level: GridLevel): ChosenStart {
  const { width, height, tiles, cells } = level;
  const areaFrom = areaFinder(level);
  let best: { at: Point; size: number } | undefined;
  const columns = fromTheMiddle(width);
  for (const y of fromTheMiddle(height)) {
    for (const x of columns) {
      const cell = y * width + x;
      const size = tiles[cells[cell]].blocksMovement ? 0 : areaFrom(cell, ROOMY).length;
      if (size >= ROOMY) return startAt({ x, y }, 'in a large open area');
      if (size > (best?.size ?? 0)) best = { at: { x, y }, size };
    }
  }
  if (!best) throw new FoglineError('bad-level', 'The map has no open cell to stand on.');
  return startAt(best.at, 'in the largest open area');
}

/**
 * The steps across a cell's sides, for each cell of a block of 2 × 2, after which they repeat. A small world is asked,
 * since the map may have millions of cells.
 */
function stepsOn(hex: HexLayout | undefined): Point[][] {
  const sample = new GridWorld(createGrid({ width: 6, height: 6, hex }));
  const block = [2, 3].flatMap((y) => [2, 3].map((x) => ({ x, y })));
  return block.map((at) => sidesOf(sample, at).map(({ x, y }) => ({ x: x - at.x, y: y - at.y })));
}

const fromTheMiddle = (length: number) =>
  Int32Array.from({ length }, (_, index) => (length >> 1) + (index % 2 ? -(index + 1) / 2 : index / 2));
