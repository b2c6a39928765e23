// An isometric map is a grid of squares that is drawn as diamonds. Its x runs down to the right, and its y down to the left:
//
//          top
//          /\
//        /0,0 \
//      /\     /\
//    /0,1 \ /1,0 \
//
// A staggered map is the same diamonds, cut to an upright rectangle.
import { checkFinite, refuse } from '../core/check.js';
import type { Point } from '../core/point.js';

/** Where the cells of an isometric or staggered map lie on the screen, in the pixels of its editor. */
export interface Isometric {
  /** The size of one diamond. */
  readonly width: number;
  readonly height: number;
  /** The top corner of cell (0, 0). */
  readonly top: Point;
  /** The rectangle around the map. */
  readonly bounds: Point & { readonly width: number; readonly height: number };
}

/** The pixel of a place on the grid. Whole numbers give a cell's top corner, and halves its middle. */
export const toScreen = ({ width, height, top }: Isometric, { x, y }: Point): Point => ({
  x: top.x + ((x - y) * width) / 2,
  y: top.y + ((x + y) * height) / 2,
});

/** The place on the grid of a pixel. Rounded down, it is the cell. */
export function fromScreen({ width, height, top }: Isometric, pixel: Point): Point {
  const [across, down] = [(pixel.x - top.x) / width, (pixel.y - top.y) / height];
  return { x: down + across, y: down - across };
}

export function checkIsometric(isometric: Isometric, code?: 'bad-level'): void {
  const { width, height, top, bounds } = isometric ?? {};
  const sizes = [width, height, bounds?.width, bounds?.height];
  for (const value of [top?.x, top?.y, bounds?.x, bounds?.y, ...sizes])
    checkFinite(value, 'Each isometric measure', code);
  if (Math.min(...sizes) <= 0) refuse('Each isometric size', 'above 0', Math.min(...sizes), code);
}
