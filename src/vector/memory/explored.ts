// The explored area as users get it: the leaves of the unseen, turned inside out and joined into whole rings.
import { area, booleanOp, ClipType, FillRule, simplifyPaths } from 'clipper2-ts';
import type { Point } from '../../core/point.js';
import { distance, ringSegments } from '../geometry/plane.js';
import { boxRing, byCorners, fromLeast, type Ring, withoutNoise } from '../geometry/rings.js';
import { eachLeaf, NOISE, type Quad, type Unseen } from './unseen.js';

const isSliver = (path: Point[]) =>
  2 * Math.abs(area(path)) <= NOISE * ringSegments(path).reduce((sum, { a, b }) => sum + distance(a, b), 0);

// Clipper can loop for ever on a level edge that doubles back on itself, which rounding makes of a thin slit of sight.
function pathOf(ring: Ring): Point[] {
  const corners = withoutNoise(ring, 0);
  return corners.flatMap((x, index) => (index % 2 ? [] : { x, y: corners[index + 1] }));
}

/** What the rings leave of a quad. Holes are wound the other way. */
export function restOf({ box }: Quad, rings: readonly Ring[]): Ring[] {
  const rest = booleanOp(ClipType.Difference, [pathOf(boxRing(box))], rings.map(pathOf), FillRule.EvenOdd);
  return rest.map((path) => path.flatMap(({ x, y }) => [x, y]));
}

/** Most leaves stay as they are from one move to the next. */
const restOfLeaf = new WeakMap<readonly Ring[], Point[][]>();

/** In steps. Holes are wound the other way. */
export function exploredRings(root: Unseen, rootQuad: Quad): Ring[] {
  const parts: Point[][][] = [];
  eachLeaf(root, rootQuad, rootQuad.box, (rings, quad) => {
    if (rings.length === 0) parts.push([pathOf(boxRing(quad.box))]);
    else {
      if (!restOfLeaf.has(rings)) restOfLeaf.set(rings, restOf(quad, rings).map(pathOf));
      parts.push(restOfLeaf.get(rings) as Point[][]);
    }
  });
  const joined = parts.length === 1 ? parts[0] : booleanOp(ClipType.Union, parts.flat(), [], FillRule.NonZero);
  return simplifyPaths(joined, NOISE)
    .filter((path) => !isSliver(path))
    .map((path) => fromLeast(path.flatMap(({ x, y }) => [x, y])))
    .sort(byCorners);
}
