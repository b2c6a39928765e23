import { createGrid, FoglineError, type GridLevel, GridWorld, type HexLayout, type Point } from '../index.js';
import { sidesOf } from './dungeon-state.js';

/** An area of this many cells is room enough, and ends the search. */
const ROOMY = 4000;

/** The level's start. Without one, the open cell nearest the middle that is in a roomy area, or else in the largest. */
export function startCell({ start, width, height, hex, tiles, cells }: GridLevel): Point {
  if (start) return start;
  const walkable = tiles.map(({ blocksMovement, door }) => !blocksMovement || door === 'closed');
  const visited = new Uint8Array(cells.length);
  const steps = stepsOn(hex);
  let best: { at: Point; size: number } | undefined;

  function areaFrom(first: number): number {
    const area = [first];
    visited[first] = 1;
    for (const cell of area) {
      if (area.length >= ROOMY) break;
      const [x, y] = [cell % width, Math.floor(cell / width)];
      for (const by of steps[(y % 2) * 2 + (x % 2)]) {
        const next = x + by.x >= 0 && x + by.x < width ? cell + by.y * width + by.x : -1;
        if (!walkable[cells[next]] || visited[next]) continue;
        visited[next] = 1;
        area.push(next);
      }
    }
    return area.length;
  }

  const columns = fromTheMiddle(width);
  for (const y of fromTheMiddle(height)) {
    for (const x of columns) {
      const cell = y * width + x;
      if (visited[cell] || tiles[cells[cell]].blocksMovement) continue;
      const size = areaFrom(cell);
      if (size >= ROOMY) return { x, y };
      if (size > (best?.size ?? 0)) best = { at: { x, y }, size };
    }
  }
  if (!best) throw new FoglineError('bad-level', 'The map has no open cell to stand on.');
  return best.at;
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
