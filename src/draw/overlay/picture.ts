import type { Point } from '../../core/point.js';
import type { Pixels } from '../grid/veil.js';
import type { Box } from '../svg.js';

export type Picture = Pixels & { readonly height: number };

/** What paints an overlay's cells: squares, hexes or diamonds, by day or in the dark. */
export interface Shader {
  /** Takes note of a cell, and returns whether it may look different now. */
  read(at: Point): boolean;
  paint(cells: Iterable<Point>): void;
  /** Where a rectangle of cells can be painted faster than one by one. */
  paintBox?(cells: Box): void;
  /** The pixels that show some cells, where those are not simply squares. */
  pixelsOf?(cells: Box): Box[];
}
