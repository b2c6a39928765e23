import { FoglineError, type GridLevel, type Point } from '../index.js';

/** An area of this many cells is room enough, and ends the search. */
const ROOMY = 4000;

/** The level's start. Without one, the open cell nearest the middle that is in a roomy area, or else in the largest. */
export function startCell({ start, width, height, tiles, cells }: GridLevel): Point {
  if (start) return start;
  const walkable = tiles.map(({ blocksMovement, door }) => !blocksMovement || door === 'closed');
  const visited = new Uint8Array(cells.length);
  let best: { at: Point; size: number } | undefined;

  function areaFrom(first: number): number {
    const area = [first];
    visited[first] = 1;
    for (const cell of area) {
      if (area.length >= ROOMY) break;
      const x = cell % width;
      for (const next of [cell - width, cell + width, x > 0 ? cell - 1 : -1, x < width - 1 ? cell + 1 : -1]) {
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

const fromTheMiddle = (length: number) =>
  Int32Array.from({ length }, (_, index) => (length >> 1) + (index % 2 ? -(index + 1) / 2 : index / 2));
