// An agent may be put anywhere, and a wall may be drawn beside it, but no path starts where its body overlaps a wall.
import type { Point } from '../core/point.js';
import { point, TURN } from '../vector/geometry/plane.js';

/** A board's, a world's or a view's search. */
type FindPath = (from: Point, to: Point, radius: number) => readonly Point[] | undefined;

const DIRECTIONS = 16;

/** A point, and then places on rings around it that are `gap` apart, the nearest first. */
export function* placesAround(at: Point, gap: number, rings: number): Generator<Point> {
  yield point(at.x, at.y);
  for (let ring = 1; ring <= rings; ring++) {
    for (let index = 0; index < DIRECTIONS; index++) {
      const angle = (index * TURN) / DIRECTIONS;
      yield point(at.x + ring * gap * Math.cos(angle), at.y + ring * gap * Math.sin(angle));
    }
  }
}

/** The nearest place within two radii where a body fits, reached in a straight line through no wall. */
export function stepClear(findPath: FindPath, from: Point, radius: number): Point | undefined {
  for (const place of placesAround(from, radius / 8, radius > 0 ? 16 : 0)) {
    if (findPath(place, place, radius) && (findPath(from, place, 0)?.length ?? Infinity) <= 2) return place;
  }
  return undefined;
}

/** The shortest path, after a step clear of the wall if it needs one. */
export function pathFromAnywhere(findPath: FindPath, from: Point, to: Point, radius = 0): readonly Point[] | undefined {
  const direct = findPath(from, to, radius);
  if (direct || !radius || findPath(from, from, radius) || !findPath(to, to, radius)) return direct;
  const clear = stepClear(findPath, from, radius);
  const onward = clear && findPath(clear, to, radius);
  return onward && Object.freeze([point(from.x, from.y), ...onward]);
}
