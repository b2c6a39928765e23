// Inside the grid a cell is one number, y × width + x, so that counting up is reading order.
import { refuse } from '../../core/check.js';
import type { Point } from '../../core/point.js';

export interface GridSize {
  readonly width: number;
  readonly height: number;
}

/** The number of a cell, or -1 beyond the edge. */
export function cellOf(at: Point, { width, height }: GridSize): number {
  if (!Number.isInteger(at?.x) || !Number.isInteger(at.y)) refuse('A cell', '{ x, y } with whole numbers', at);
  return at.x >= 0 && at.y >= 0 && at.x < width && at.y < height ? at.y * width + at.x : -1;
}

export const pointOf = (cell: number, width: number): Point =>
  Object.freeze({ x: cell % width, y: Math.floor(cell / width) });

/** The cells that share a side with this one. */
export function cellsBeside(cell: number, { width, height }: GridSize): number[] {
  const x = cell % width;
  const all = [cell - width, x > 0 ? cell - 1 : -1, x < width - 1 ? cell + 1 : -1, cell + width];
  return all.filter((other) => other >= 0 && other < width * height);
}

/** The one rule of range, for sight, scrolls and orders. For a whole radius it is "closer than radius + ½". */
export const inRange = (dx: number, dy: number, radius: number): boolean => dx * dx + dy * dy <= radius * (radius + 1);
