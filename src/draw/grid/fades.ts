// Tables of how much each of the nine cells of `AROUND` bears on each pixel of the middle one, which has `size` pixels
// along a side. The outermost pixels stand for the cell's very border.
import { AROUND } from './area.js';

type Weights = readonly Float32Array[];

/** How far a soft edge reaches into the lighter cell, in cells. */
const FADE = 0.55;

/** Makes each size's table once. */
function tables(weigh: (size: number, side: (typeof AROUND)[0], column: number, row: number) => number) {
  const made: Weights[] = [];
  return (size: number): Weights => {
    made[size] ??= AROUND.map((side) =>
      Float32Array.from({ length: size ** 2 }, (_, pixel) => weigh(size, side, pixel % size, Math.floor(pixel / size))),
    );
    return made[size];
  };
}

/**
 * How much of each neighbour's fog a pixel takes on. Fog only ever spreads into a lighter cell, and is whole in that
 * cell's outermost pixels, so not even a texture filter can uncover a never-seen cell.
 */
export const fadeWeights = tables((size, { x, y }, column, row) => {
  const gap = (side: number, pixel: number) => (side < 0 ? pixel : side > 0 ? size - 1 - pixel : 0);
  return Math.max(0, 1 - Math.hypot(gap(x, column), gap(y, row)) / size / FADE) ** 2;
});

/**
 * A quadratic B-spline: the weight of the cell before (-1), the cell itself (0) or the next (1), a `part` of the way across.
 * Unlike a straight blend, it leaves no creases along the grid.
 */
export const spline = (side: number, part: number): number =>
  side < 0 ? (1 - part) ** 2 / 2 : side > 0 ? part ** 2 / 2 : 0.5 + part * (1 - part);

/** The nine weights add up to 1. */
export const splineWeights = tables(
  (size, { x, y }, column, row) => spline(x, column / (size - 1)) * spline(y, row / (size - 1)),
);
