// Freezing a point is slow. A cell that comes into sight soon leaves it again, so its point is kept to serve twice.
import type { Point } from '../../core/point.js';

const SLOTS = 1 << 13;
/** Rows lie this many slots apart, so the cells of a view up to this wide do not push each other out. */
const ROW = 91;

const points: Point[] = new Array(SLOTS).fill(Object.freeze({ x: 0, y: 0 }));
/** The x and y of each point, which are quicker to compare here than in the point itself. */
const places = new Int32Array(2 * SLOTS);

export function frozenPoint(x: number, y: number): Point {
  const slot = (Math.imul(y, ROW) + x) & (SLOTS - 1);
  if (places[slot << 1] === x && places[(slot << 1) | 1] === y) return points[slot];
  const point = Object.freeze({ x, y });
  places[slot << 1] = x;
  places[(slot << 1) | 1] = y;
  points[slot] = point;
  return point;
}
