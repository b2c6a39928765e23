import { orient2d } from 'robust-predicates';
import type { Point } from '../../core/point.js';

/** A straight line between two points. */
export interface Segment {
  readonly a: Point;
  readonly b: Point;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export const TURN = 2 * Math.PI;

/** Adding 0 turns -0 into 0, which JSON would do anyway. */
export const point = (x: number, y: number): Point => Object.freeze({ x: x + 0, y: y + 0 });

export const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

export const between = (a: Point, b: Point, t: number): Point =>
  t === 1 ? b : { x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t };

export const onMap = ({ width, height }: Size, { x, y }: Point): boolean =>
  x >= 0 && y >= 0 && x <= width && y <= height;

export const mapCorners = ({ width, height }: Size): Point[] => [
  point(0, 0),
  point(width, 0),
  point(width, height),
  point(0, height),
];

export const ringSegments = (ring: readonly Point[]): Segment[] =>
  ring.map((a, index) => ({ a, b: ring[(index + 1) % ring.length] }));

/** Points closer than this are one point. It is far above rounding errors, and far below anything drawn on purpose. */
export const snapOf = ({ width, height }: Size): number => Math.max(width, height) * 2 ** -27;

/** Twice the area of abc: positive if c is at a greater angle than b, seen from a. The sign is exact. */
export const side = (a: Point, b: Point, c: Point): number => orient2d(a.x, a.y, c.x, c.y, b.x, b.y);

/** Where `at` falls on the line from a (0) to b (1). */
export function along(a: Point, b: Point, at: Point): number {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  return ((at.x - a.x) * dx + (at.y - a.y) * dy) / (dx * dx + dy * dy) || 0;
}

export function distanceToSegment(a: Point, b: Point, at: Point): number {
  const t = Math.max(0, Math.min(1, along(a, b, at)));
  return Math.sqrt((a.x + (b.x - a.x) * t - at.x) ** 2 + (a.y + (b.y - a.y) * t - at.y) ** 2);
}

export const distanceToLine = (a: Point, b: Point, at: Point): number => Math.abs(side(a, b, at)) / distance(a, b);

const opposite = (p: number, q: number) => (p < 0 && q > 0) || (p > 0 && q < 0);

/** Whether ab and cd cross at a point inside both. */
export const cross = (a: Point, b: Point, c: Point, d: Point): boolean =>
  opposite(side(a, b, c), side(a, b, d)) && opposite(side(c, d, a), side(c, d, b));

/** The point of the segment ab that is nearest to the line cd. */
export function meet(a: Point, b: Point, c: Point, d: Point): Point {
  const fromA = side(c, d, a);
  return between(a, b, Math.max(0, Math.min(1, fromA / (fromA - side(c, d, b)) || 0)));
}

/** A quick test that cd is more than `gap` from the line ab. It errs toward no. */
export function staysAside(a: Point, b: Point, c: Point, d: Point, gap: number): boolean {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const atC = dx * (c.y - a.y) - dy * (c.x - a.x);
  const atD = dx * (d.y - a.y) - dy * (d.x - a.x);
  const margin = 1.5 * gap * (Math.abs(dx) + Math.abs(dy));
  return (atC > margin && atD > margin) || (atC < -margin && atD < -margin);
}

export function segmentDistance(a: Point, b: Point, c: Point, d: Point): number {
  if (cross(a, b, c, d)) return 0;
  return Math.min(
    distanceToSegment(a, b, c),
    distanceToSegment(a, b, d),
    distanceToSegment(c, d, a),
    distanceToSegment(c, d, b),
  );
}

/** The part of a segment that is on the map. */
export function clipToMap(size: Size, { a, b }: Segment): Segment | undefined {
  for (const [axis, limit, sign] of [
    ['x', 0, -1],
    ['y', 0, -1],
    ['x', size.width, 1],
    ['y', size.height, 1],
  ] as const) {
    const outA = (a[axis] - limit) * sign > 0;
    const outB = (b[axis] - limit) * sign > 0;
    if (outA && outB) return undefined;
    if (!outA && !outB) continue;
    const cut = { ...between(a, b, (limit - a[axis]) / (b[axis] - a[axis])), [axis]: limit };
    if (outA) a = cut;
    else b = cut;
  }
  return { a, b };
}

/** What is left of a wall without the stretch that `gap` lies on, or undefined if it does not lie on the wall. */
export function cutOut<T extends Segment>(wall: T, gap: Segment, tolerance: number): T[] | undefined {
  const { a, b } = wall;
  const [first, last] = along(a, b, gap.a) < along(a, b, gap.b) ? [gap.a, gap.b] : [gap.b, gap.a];
  const from = between(a, b, Math.max(0, along(a, b, first)));
  const to = between(a, b, Math.min(1, along(a, b, last)));
  if ((along(a, b, to) - along(a, b, from)) * distance(a, b) <= tolerance) return undefined;
  if (![from, to].every((end) => distanceToLine(first, last, end) <= tolerance)) return undefined;
  const rest: T[] = [];
  if (distance(a, from) > tolerance) rest.push({ ...wall, b: first });
  if (distance(to, b) > tolerance) rest.push({ ...wall, a: last });
  return rest;
}

/** A ring without the points that add nothing to its shape. It is empty if it has no area. */
export function trueCorners(ring: readonly Point[], tolerance: number): Point[] {
  const points: Point[] = [];
  for (const at of ring) {
    while (points.length > 1 && isStraight(points[points.length - 2], points[points.length - 1], at, tolerance))
      points.pop();
    points.push(at);
  }
  while (points.length > 2) {
    const last = points.length - 1;
    if (isStraight(points[last - 1], points[last], points[0], tolerance)) points.pop();
    else if (isStraight(points[last], points[0], points[1], tolerance)) points.shift();
    else return points;
  }
  return [];
}

/** Whether b adds nothing between a and c: it is on their line, repeats one of them, or ends a spike of no width. */
function isStraight(a: Point, b: Point, c: Point, tolerance: number): boolean {
  const ax = a.x - b.x;
  const ay = a.y - b.y;
  const cx = c.x - b.x;
  const cy = c.y - b.y;
  return (ax * cy - ay * cx) ** 2 <= tolerance * tolerance * Math.max(ax * ax + ay * ay, cx * cx + cy * cy);
}

export type Extent = readonly [minX: number, minY: number, maxX: number, maxY: number];

export function extentOf(points: Iterable<Point>, margin = 0): Extent {
  let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    minX = Math.min(minX, x);
    minY = Math.min(minY, y);
    maxX = Math.max(maxX, x);
    maxY = Math.max(maxY, y);
  }
  return [minX - margin, minY - margin, maxX + margin, maxY + margin];
}

/** Whether an extent meets that of a and b. */
export const meetsExtent = (extent: Extent, a: Point, b: Point): boolean =>
  (a.x >= extent[0] || b.x >= extent[0]) &&
  (a.y >= extent[1] || b.y >= extent[1]) &&
  (a.x <= extent[2] || b.x <= extent[2]) &&
  (a.y <= extent[3] || b.y <= extent[3]);

/** Whether a point is inside the rings, by the even-odd rule, or within `margin` of one. */
export function inRings(rings: readonly (readonly Point[])[], at: Point, margin: number): boolean {
  let inside = false;
  for (const ring of rings) {
    let a = ring[ring.length - 1];
    for (const b of ring) {
      if (distanceToSegment(a, b, at) <= margin) return true;
      if (a.y > at.y !== b.y > at.y && side(a, b, at) > 0 === b.y > a.y) inside = !inside;
      a = b;
    }
  }
  return inside;
}
