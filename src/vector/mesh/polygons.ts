// Fills the holes that an edit leaves in a triangulation. Polygons and triangles are lists of vertices by increasing angle.
import { incircle } from 'robust-predicates';
import type { Point } from '../../core/point.js';
import { side } from '../geometry/plane.js';
import { byPlace } from '../geometry/rounding.js';

/**
 * Whether d is in the circle through the triangle abc. Of four points on one circle the greatest counts as just outside,
 * so that a set of walls has one triangulation, whatever edits led to it.
 */
export function inCircle(a: Point, b: Point, c: Point, d: Point): boolean {
  const inside = incircle(a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y);
  if (inside !== 0) return inside > 0;
  let greatest = d;
  if (byPlace(a, greatest) > 0) greatest = a;
  if (byPlace(b, greatest) > 0) greatest = b;
  if (byPlace(c, greatest) > 0) greatest = c;
  if (greatest === d) return false;
  return (greatest === a ? side(b, c, d) : greatest === b ? side(c, a, d) : side(a, b, d)) > 0;
}

/** The Delaunay triangles of the hole on one side of a new edge, which joins the polygon's last vertex to its first. */
export function fillBeside(polygon: readonly number[], points: readonly Point[]): number[] {
  const triangles: number[] = [];
  const at = (place: number) => points[polygon[place]];
  const stack = [0, polygon.length - 1];
  while (stack.length > 0) {
    const last = stack.pop() as number;
    const first = stack.pop() as number;
    if (last - first < 2) continue;
    let apex = first + 1;
    for (let place = apex + 1; place < last; place++) {
      if (inCircle(at(first), at(apex), at(last), at(place))) apex = place;
    }
    triangles.push(polygon[first], polygon[apex], polygon[last]);
    stack.push(first, apex, apex, last);
  }
  return triangles;
}

/** Some triangles for the hole round a vertex that is gone. Corners are cut off, as long as its place stays in the rest. */
export function fillAround(polygon: readonly number[], points: readonly Point[], centre: Point): number[] {
  const triangles: number[] = [];
  const ring = [...polygon];
  for (let place = 0; ring.length > 3; place = (place + 1) % ring.length) {
    const corner = [0, 1, 2].map((step) => ring[(place + step) % ring.length]);
    const [a, b, c] = corner.map((vertex) => points[vertex]);
    if (side(a, b, c) <= 0 || side(a, c, centre) < 0) continue;
    triangles.push(...corner);
    ring.splice((place + 1) % ring.length, 1);
  }
  return [...triangles, ...ring];
}
