import { refuse } from '../../core/check.js';
import type { Point } from '../../core/point.js';

/** A rectangle of cells, with its last column and row. */
export interface Bounds {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** The smallest rectangle around the cells that it was given. With none, `right` is -1. */
export class GrowingBounds implements Bounds {
  left = 2 ** 24;
  top = 2 ** 24;
  right = -1;
  bottom = -1;

  /** Takes in a cell, or a row of cells up to `lastX`. */
  include(x: number, y: number, lastX = x): void {
    if (x < this.left) this.left = x;
    if (lastX > this.right) this.right = lastX;
    if (y < this.top) this.top = y;
    if (y > this.bottom) this.bottom = y;
  }

  clear(): void {
    this.left = this.top = 2 ** 24;
    this.right = this.bottom = -1;
  }
}

export const EVERYWHERE: Bounds = { left: 0, top: 0, right: 2 ** 24, bottom: 2 ** 24 };

export const overlap = (a: Bounds, b: Bounds): boolean =>
  a.right >= b.left && a.left <= b.right && a.bottom >= b.top && a.top <= b.bottom;

export const grown = ({ left, top, right, bottom }: Bounds, by: number): Bounds => ({
  left: left - by,
  top: top - by,
  right: right + by,
  bottom: bottom + by,
});

export const union = (a: Bounds, b: Bounds): Bounds => ({
  left: Math.min(a.left, b.left),
  top: Math.min(a.top, b.top),
  right: Math.max(a.right, b.right),
  bottom: Math.max(a.bottom, b.bottom),
});

export const intersection = (a: Bounds, b: Bounds): Bounds => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

/** The square around a cell that holds all cells within a radius. The radius may be endless. */
export function boundsAround({ x, y }: Point, radius: number): Bounds {
  const reach = Math.min(Math.ceil(radius), 2 ** 24);
  return { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach };
}

/** The bounds of a user's rectangle, which may reach beyond the map. */
export function checkArea(area: Point & { readonly width: number; readonly height: number }): Bounds {
  const { x, y, width, height } = area ?? {};
  if (![x, y, width, height].every(Number.isInteger) || width < 0 || height < 0) {
    refuse('An area', '{ x, y, width, height } with whole numbers', area);
  }
  // An empty one lies nowhere, so that it cannot cut through a large ghost.
  return width * height === 0 ? new GrowingBounds() : { left: x, top: y, right: x + width - 1, bottom: y + height - 1 };
}
