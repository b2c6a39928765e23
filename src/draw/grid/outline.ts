// The shapes that follow a cell's outline, as path data in the 24 × 24 box of a tile's art.
import type { Point } from '../../core/point.js';
import { ontoMap } from '../../grid/topology/cells.js';
import type { GridView } from '../../grid/view.js';
import { short } from '../svg.js';
import type { CellSide } from './looks.js';
import { ART_SIZE } from './shapes.js';
import type { Tiling } from './tiling.js';

/** A line through points that are given from the cell's middle, in a box that is `span` across in the plane. */
export function lineThrough(points: readonly Point[], span: number): string {
  const inArt = (part: number) => short(ART_SIZE * (0.5 + part / span));
  return `M${points.map(({ x, y }) => `${inArt(x)} ${inArt(y)}`).join('L')}`;
}

export const scaled = ({ x, y }: Point, by: number): Point => ({ x: x * by, y: y * by });

export const between = (from: Point, to: Point, share: number): Point => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/** A cell's outline, at a share of its size. */
export function outlineOf({ sides }: Tiling, span: number, size = 1): string {
  const corners = sides.map(({ from }) => scaled(from, size));
  return `${lineThrough(corners, span)}z`;
}

/** A bracket at each corner of a cell. */
export function cornersOf({ sides }: Tiling, span: number): string {
  const brackets = sides.map(({ from, to }, side) => {
    const next = sides[(side + 1) % sides.length].to;
    return lineThrough([between(to, from, 0.3), to, between(to, next, 0.3)], span);
  });
  return brackets.join('');
}

/** The sides of a cell as a game's `paint` gets them. */
export function sidesToPaint(view: GridView, tiling: Tiling, at: Point): CellSide[] {
  const inSquare = ({ x, y }: Point) => ({ x: 0.5 + x / tiling.span, y: 0.5 + y / tiling.span });
  return tiling.around(at).map((beyond, side) => {
    const { from, to } = tiling.sides[side];
    const neighbour = view.fog(beyond) === 'outside' ? undefined : ontoMap(beyond, view);
    return { from: inSquare(from), to: inSquare(to), middle: inSquare(between(from, to, 0.5)), neighbour };
  });
}
