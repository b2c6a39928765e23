import { refuse } from '../core/check.js';
import { checkLimit } from '../core/limits.js';
import type { Point } from '../core/point.js';
import type { Ring } from './geometry/rings.js';
import { type Rounding, roundRing } from './geometry/rounding.js';
import { checkPosition } from './level.js';

/** A polygon, or a rectangle from its upper left corner. */
export type VectorArea = readonly Point[] | (Point & { readonly width: number; readonly height: number });

const MAX_CORNERS = 10_000;

/** An area's outline, in steps of the rounding. */
export const areaRing = (area: VectorArea, rounding: Rounding): Ring =>
  roundRing(rounding.scalePolygon(checkArea(area)));

/** The corners of an area. */
export function checkArea(area: VectorArea): Point[] {
  if (Array.isArray(area)) {
    if (area.length < 3) refuse('A polygon', 'three or more points', area);
    checkLimit(area.length, MAX_CORNERS, 'corners of a polygon');
    return Array.from(area, (at) => checkPosition(at, 'Each corner of a polygon'));
  }
  const { x, y, width, height } = (area ?? {}) as Exclude<VectorArea, readonly Point[]>;
  if (![x, y, width, height].every(Number.isFinite) || width < 0 || height < 0) {
    refuse('An area', 'a list of points, or { x, y, width, height }', area);
  }
  const [right, bottom] = [x + width, y + height];
  return checkArea([
    { x, y },
    { x: right, y },
    { x: right, y: bottom },
    { x, y: bottom },
  ]);
}
