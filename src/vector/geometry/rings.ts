// A *ring* is a closed polygon as a flat list, [x, y, x, y, ...]. An area is a list of rings, and holds the points that
// an odd number of them enclose. Which way a ring is wound means nothing.
import type { Point } from '../../core/point.js';
import { type Extent, type Segment, TURN } from './plane.js';

export type Ring = readonly number[];

export const boxRing = ([left, top, right, bottom]: Extent): Ring => [
  left,
  top,
  right,
  top,
  right,
  bottom,
  left,
  bottom,
];

export function ringExtent(rings: readonly Ring[], margin = 0): Extent {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const ring of rings) {
    for (let index = 0; index < ring.length; index += 2) {
      const x = ring[index];
      const y = ring[index + 1];
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < top) top = y;
      if (y > bottom) bottom = y;
    }
  }
  return [left - margin, top - margin, right + margin, bottom + margin];
}

export const extentsMeet = (p: Extent, q: Extent): boolean =>
  p[0] <= q[2] && q[0] <= p[2] && p[1] <= q[3] && q[1] <= p[3];

export const grown = ([left, top, right, bottom]: Extent, margin: number): Extent => [
  left - margin,
  top - margin,
  right + margin,
  bottom + margin,
];

export const extentAround = ({ x, y }: Point, reach = 0): Extent => [x - reach, y - reach, x + reach, y + reach];

export const segmentExtent = ({ a, b }: Segment): Extent => [
  Math.min(a.x, b.x),
  Math.min(a.y, b.y),
  Math.max(a.x, b.x),
  Math.max(a.y, b.y),
];

/** Orders rings by their numbers, so that the order in which they were found does not show. */
export function byCorners(p: Ring, q: Ring): number {
  for (let index = 0; index < p.length && index < q.length; index++) {
    if (p[index] !== q[index]) return p[index] - q[index];
  }
  return p.length - q.length;
}

export const sameRing = (p: Ring, q: Ring): boolean => p === q || (p.length === q.length && byCorners(p, q) === 0);

export const sameRings = (p: readonly Ring[], q: readonly Ring[]): boolean =>
  p === q || (p.length === q.length && p.every((ring, index) => sameRing(ring, q[index])));

/** The same ring from its least corner, so that its start tells nothing. */
export function fromLeast(ring: Ring): Ring {
  let least = 0;
  for (let index = 2; index < ring.length; index += 2) {
    if ((ring[index] - ring[least] || ring[index + 1] - ring[least + 1]) < 0) least = index;
  }
  return least === 0 ? ring : ring.slice(least).concat(ring.slice(0, least));
}

/** The same ring, wound clockwise on the screen. */
export function clockwise(ring: Ring): Ring {
  let area = 0;
  for (let index = 2; index + 2 < ring.length; index += 2) {
    area +=
      (ring[index] - ring[0]) * (ring[index + 3] - ring[1]) - (ring[index + 1] - ring[1]) * (ring[index + 2] - ring[0]);
  }
  return area >= 0 ? ring : backwards(ring);
}

export const backwards = (ring: Ring): Ring => ring.map((_, index) => ring[ring.length - 2 - index + 2 * (index % 2)]);

/** Calls `visit` with the ends of each edge until it returns true, and returns whether it did. */
export function someEdge(ring: Ring, visit: (ax: number, ay: number, bx: number, by: number) => unknown): boolean {
  for (let from = ring.length - 2, to = 0; to < ring.length; from = to, to += 2) {
    if (visit(ring[from], ring[from + 1], ring[to], ring[to + 1])) return true;
  }
  return false;
}

/** A point on a left or an upper edge is inside, and one on a right or a lower edge is not. */
export function holds(rings: readonly Ring[], { x, y }: Point): boolean {
  let inside = false;
  for (const ring of rings) {
    someEdge(ring, (ax, ay, bx, by) => {
      if (ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax)) inside = !inside;
    });
  }
  return inside;
}

export function isNearEdge(ax: number, ay: number, bx: number, by: number, { x, y }: Point, reach: number): boolean {
  const dx = bx - ax;
  const dy = by - ay;
  const t = Math.max(0, Math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0));
  return (ax + dx * t - x) ** 2 + (ay + dy * t - y) ** 2 <= reach * reach;
}

/** Whether a disc has a point in common with the inside of a ring. */
export const meetsDisc = (ring: Ring, centre: Point, radius: number): boolean =>
  holds([ring], centre) || someEdge(ring, (ax, ay, bx, by) => isNearEdge(ax, ay, bx, by, centre, radius));

/** A polygon with its corners on a circle, at fixed angles. None is in line with the centre's x or y. */
export function circleRing({ x, y }: Point, radius: number, corners: number): Ring {
  const ring: number[] = [];
  for (let corner = 0; corner < corners; corner++) {
    const angle = ((corner + 0.5) * TURN) / corners;
    ring.push(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
  }
  return ring;
}

/**
 * A ring without the corners that add nothing: those within `tolerance` of a straight line, and the tips of spikes that
 * are no wider. Nothing is left of a ring that is all spike.
 */
export function withoutNoise(ring: Ring, tolerance: number): Ring {
  const kept: number[] = [];
  const addsNothing = (before: number, corner: number, x: number, y: number) => {
    const ax = kept[before] - kept[corner];
    const ay = kept[before + 1] - kept[corner + 1];
    const bx = x - kept[corner];
    const by = y - kept[corner + 1];
    return (ax * by - ay * bx) ** 2 <= tolerance * tolerance * Math.max(ax * ax + ay * ay, bx * bx + by * by);
  };
  let end = 0;
  for (let index = 0; index < ring.length; index += 2) {
    while (end >= 4 && addsNothing(end - 4, end - 2, ring[index], ring[index + 1])) end -= 2;
    kept[end++] = ring[index];
    kept[end++] = ring[index + 1];
  }
  // Then the two corners at which the ring closes.
  for (let start = 0; end - start >= 6; ) {
    if (addsNothing(end - 4, end - 2, kept[start], kept[start + 1])) end -= 2;
    else if (addsNothing(end - 2, start, kept[start + 2], kept[start + 3])) start += 2;
    else return kept.slice(start, end);
  }
  return [];
}

/**
 * The rings cut off at the line on which x (axis 0) or y (axis 1) is `limit`. `keep` is -1 for the side below the limit and
 * 1 for the other. What was cut off is replaced by edges along the line, so the area is right only away from it.
 */
export function cutOff(rings: readonly Ring[], axis: 0 | 1, limit: number, keep: -1 | 1): Ring[] {
  const parts: Ring[] = [];
  for (const ring of rings) {
    const part: number[] = [];
    for (let from = ring.length - 2, to = 0; to < ring.length; from = to, to += 2) {
      const before = (ring[from + axis] - limit) * keep;
      const after = (ring[to + axis] - limit) * keep;
      if (before >= 0 !== after >= 0) {
        const t = before / (before - after);
        part.push(ring[from] + (ring[to] - ring[from]) * t, ring[from + 1] + (ring[to + 1] - ring[from + 1]) * t);
      }
      if (after >= 0) part.push(ring[to], ring[to + 1]);
    }
    if (part.length > 0) parts.push(part);
  }
  return parts;
}

/** Rings of whole numbers with a corner, rounded, wherever an edge meets another. */
export function withCrossings(rings: readonly Ring[]): Ring[] {
  return rings.map((ring) => {
    const marked: number[] = [];
    someEdge(ring, (ax, ay, bx, by) => {
      const found: { along: number; x: number; y: number }[] = [];
      for (const other of rings) {
        someEdge(other, (cx, cy, dx, dy) => {
          const across = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx);
          const along = ((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)) / across;
          if (!(along > 0 && along < 1)) return;
          const onOther = ((cx - ax) * (by - ay) - (cy - ay) * (bx - ax)) / across;
          if (!(onOther >= 0 && onOther <= 1)) return;
          // Halfway between the two results, so that both edges get the very same point.
          const middle = (a: number, b: number, c: number, d: number) =>
            Math.round((a + (b - a) * along + (c + (d - c) * onOther)) / 2);
          found.push({ along, x: middle(ax, bx, cx, dx), y: middle(ay, by, cy, dy) });
        });
      }
      for (const { x, y } of found.sort((p, q) => p.along - q.along)) marked.push(x, y);
      marked.push(bx, by);
    });
    return marked;
  });
}
