// The explored area is kept in *quads*: the leaves of a quadtree, each with its rings in the steps of the rounding. A move
// then costs, and sends, only the quads to which it adds. A quad's key is its path from the root, one digit a level.
import { area, booleanOp, ClipType, FillRule, simplifyPaths } from 'clipper2-ts';
import type { Point } from '../../core/point.js';
import { distance, extentOf, ringSegments, trueCorners } from '../geometry/plane.js';
import { byPlace, fromLeast, type Rounding } from '../geometry/rounding.js';
import type { Table } from './table.js';

export type Quad = Point[][];

export const MAX_DEPTH = 8;
/** A quad with more points is split. */
const SPLIT_POINTS = 64;
/** One that cannot be split any more is made coarser at this size, which bounds the whole. */
const MAX_POINTS = 512;
/** In steps. Rounding scatters the points of a straight edge by less than this. */
const NOISE = 2;
const QUARTERS = [0, 1, 2, 3];

const countPoints = (rings: Quad) => rings.reduce((sum, ring) => sum + ring.length, 0);

const isSliver = (ring: Point[]) =>
  2 * Math.abs(area(ring)) <= NOISE * ringSegments(ring).reduce((sum, { a, b }) => sum + distance(a, b), 0);

// Clipper can loop for ever on a level edge that doubles back on itself, which rounding makes of a thin slit of sight.
const combine = (type: ClipType, subject: Quad, clip: Quad): Quad =>
  booleanOp(type, withoutSpikes(subject), withoutSpikes(clip), FillRule.NonZero);

const withoutSpikes = (rings: Quad): Quad =>
  rings.map((ring) => trueCorners(ring, 0)).filter((ring) => ring.length > 0);

const tidy = (rings: Quad, tolerance = NOISE): Quad =>
  simplifyPaths(rings, tolerance)
    .filter((ring) => !isSliver(ring))
    .map((ring) => fromLeast(ring.map(({ x, y }) => ({ x, y }))))
    .sort((a, b) => byPlace(a[0], b[0]));

function squareOf(key: string, { size, step }: Rounding): Point[] {
  let side = 2 ** (32 - Math.clz32(Math.max(size.width, size.height) / step + 1));
  let [x, y] = [0, 0];
  for (const digit of key) {
    side /= 2;
    x += (+digit & 1) * side;
    y += (+digit >> 1) * side;
  }
  return squareAround({ x: x + side / 2, y: y + side / 2 }, side / 2);
}

export const squareAround = ({ x, y }: Point, reach: number): Point[] => [
  { x: x - reach, y: y - reach },
  { x: x + reach, y: y - reach },
  { x: x + reach, y: y + reach },
  { x: x - reach, y: y + reach },
];

/** Adds a polygon to the explored area. */
export function explore(quads: Table<Quad>, rounding: Rounding, polygon: readonly Point[]): void {
  if (polygon.length === 0) return;
  const seen = [polygon.map((at) => rounding.toSteps(at))];
  const [minX, minY, maxX, maxY] = extentOf(seen[0]);
  const within = (rings: Quad, key: string) => combine(ClipType.Intersection, rings, [squareOf(key, rounding)]);

  const store = (key: string, rings: Quad) => {
    if (countPoints(rings) > SPLIT_POINTS && key.length < MAX_DEPTH) {
      quads.set(key);
      for (const quarter of QUARTERS) store(key + quarter, tidy(within(rings, key + quarter)));
      return;
    }
    for (let tolerance = 2 * NOISE; countPoints(rings) > MAX_POINTS; tolerance *= 2) rings = tidy(rings, tolerance);
    quads.set(key, rings);
  };
  const visit = (key: string) => {
    const [low, , high] = squareOf(key, rounding);
    if (maxX <= low.x || maxY <= low.y || minX >= high.x || minY >= high.y) return;
    const rings = quads.items.size > 0 ? quads.items.get(key) : [];
    if (!rings) {
      if (key.length < MAX_DEPTH) for (const quarter of QUARTERS) visit(key + quarter);
      return;
    }
    const part = key ? within(seen, key) : seen;
    // Seen again from elsewhere, a slanted wall is rounded differently. That is no news.
    if (part.length === 0 || combine(ClipType.Difference, part, rings).every(isSliver)) return;
    store(key, tidy(combine(ClipType.Union, rings, part)));
  };
  visit('');
}

/** Quads as one area in the map's units. */
export function joinQuads(quads: readonly Quad[], rounding: Rounding): readonly (readonly Point[])[] {
  const rings = quads.length === 1 ? quads[0] : tidy(combine(ClipType.Union, quads.flat(), []));
  return Object.freeze(rings.map((ring) => Object.freeze(ring.map((at) => rounding.fromSteps(at)))));
}
