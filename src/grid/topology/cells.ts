// Inside the grid a cell is one number, y × width + x, so that counting up is reading order.
import { refuse } from '../../core/check.js';
import type { Point } from '../../core/point.js';
import type { HexLayout } from './hex.js';

export interface GridSize {
  readonly width: number;
  readonly height: number;
}

/** Which edges of a map are joined: 'x' joins east to west, and 'y' north to south. */
export type GridWrap = 'x' | 'y' | 'both';

export const WRAPS = ['x', 'y', 'both'] as const;

/** All that decides which cells a grid has, and which of them touch. Levels and views have these fields. */
export interface GridShape extends GridSize {
  readonly hex?: HexLayout | undefined;
  readonly wrap?: GridWrap | undefined;
}

export const wrapsX = ({ wrap }: GridShape): boolean => wrap === 'x' || wrap === 'both';
export const wrapsY = ({ wrap }: GridShape): boolean => wrap === 'y' || wrap === 'both';

/** The remainder that is never negative. */
export const modulo = (value: number, size: number): number => ((value % size) + size) % size;

/** The number of a cell, or -1 beyond the edge. Where a map wraps it has no edge, and begins again. */
export function cellAt(x: number, y: number, shape: GridShape): number {
  const { width, height } = shape;
  // Adding 0 turns -0, which rounding may give, into 0.
  if (x >= 0 && y >= 0 && x < width && y < height) return y * width + x + 0;
  const column = wrapsX(shape) ? modulo(x, width) : x;
  const row = wrapsY(shape) ? modulo(y, height) : y;
  return column >= 0 && row >= 0 && column < width && row < height ? row * width + column + 0 : -1;
}

/** `cellAt` for a point that a user gave. */
export function cellOf(at: Point, shape: GridShape): number {
  if (!Number.isInteger(at?.x) || !Number.isInteger(at.y)) refuse('A cell', '{ x, y } with whole numbers', at);
  return cellAt(at.x, at.y, shape);
}

export const pointOf = (cell: number, width: number): Point =>
  Object.freeze({ x: cell % width, y: Math.floor(cell / width) });

/** A point beyond the seam of a map that wraps, brought onto the map. Any other point stays as it is. */
export function ontoMap(at: Point, shape: GridShape): Point {
  const cell = shape.wrap ? cellOf(at, shape) : -1;
  return cell < 0 ? at : pointOf(cell, shape.width);
}

/** The one rule of range on squares, for sight, scrolls and orders. For a whole radius it is "closer than radius + ½". */
export const inRange = (dx: number, dy: number, radius: number): boolean => dx * dx + dy * dy <= radius * (radius + 1);
