// A player's memory of the ground is kept the other way round: as what is still *unseen*. That is a quadtree whose leaves
// each hold their part as rings, in the steps of the rounding. A look cuts its polygon out of the leaves that it reaches,
// so it costs as much as the rim of the unseen nearby, and nothing where all is known.
//
//      +-----+--+--+
//      |     |##|##|      # unseen
//      |     +--+--+      A tree is never changed: a look gives a new one, which shares the parts that stayed.
//      |     | #|##|
//      +-----+--+--+
import type { Point } from '../../core/point.js';
import { Overlap } from '../geometry/overlap.js';
import type { Extent, Segment } from '../geometry/plane.js';
import {
  boxRing,
  cutOff,
  extentAround,
  extentsMeet,
  grown,
  holds,
  isNearEdge,
  type Ring,
  ringExtent,
  sameRings,
  segmentExtent,
  someEdge,
  withoutNoise,
} from '../geometry/rings.js';
import type { Rounding } from '../geometry/rounding.js';
import { either, type Spans, spansIn, WHOLE, without } from '../geometry/spans.js';

/** A leaf has rings. Any other node has none, and four quarters in reading order. */
export interface Unseen {
  readonly rings: readonly Ring[];
  readonly quarters: readonly Unseen[] | undefined;
}

/** Where a node lies: a square whose side is a power of two, and the part of that which is on the map. */
export interface Quad {
  readonly side: number;
  readonly box: Extent;
  readonly depth: number;
}

export const MAX_DEPTH = 8;
/** A leaf with more corners is split. */
const SPLIT_CORNERS = 64;
/** One that cannot be split any more is made coarser at this size, which bounds the whole. */
const MAX_CORNERS = 512;
/** In steps. Rounding scatters the points of a straight edge by less than this. */
export const NOISE = 2;
/** In steps: how far the rim of the explored area may be from where it was seen. */
export const RIM = 3;

export const leaf = (rings: readonly Ring[]): Unseen => ({ rings, quarters: undefined });
export const NOTHING = leaf([]);

export const branch = (quarters: readonly Unseen[]): Unseen =>
  quarters.every(isEmpty) ? NOTHING : { rings: NOTHING.rings, quarters };

const isEmpty = ({ rings, quarters }: Unseen) => !quarters && rings.length === 0;

export function rootOf(rounding: Rounding): Quad {
  const { width, height } = rounding.size;
  const corner = rounding.toSteps({ x: width, y: height });
  const side = 2 ** (32 - Math.clz32(Math.max(width, height) / rounding.step + 1));
  return { side, box: [0, 0, corner.x, corner.y], depth: 0 };
}

export function quarterOf({ side, box, depth }: Quad, quarter: number): Quad {
  const half = side / 2;
  const left = Math.min(box[0] + (quarter & 1) * half, box[2]);
  const top = Math.min(box[1] + (quarter >> 1) * half, box[3]);
  return {
    side: half,
    box: [left, top, Math.min(left + half, box[2]), Math.min(top + half, box[3])],
    depth: depth + 1,
  };
}

/** Whether an edge runs along a side of a quad. */
export const isOnBorder = ({ box }: Quad, ax: number, ay: number, bx: number, by: number): boolean =>
  (ax === bx && (ax === box[0] || ax === box[2])) || (ay === by && (ay === box[1] || ay === box[3]));

export const allUnseen = ({ box }: Quad): Unseen => leaf([boxRing(box)]);

export const sameUnseen = (p: Unseen, q: Unseen): boolean =>
  p === q ||
  (p.quarters && q.quarters
    ? p.quarters.every((each, quarter) => sameUnseen(each, (q.quarters as Unseen[])[quarter]))
    : p.quarters === q.quarters && sameRings(p.rings, q.rings));

/** Calls `visit` for each leaf that meets an extent. */
export function eachLeaf(
  node: Unseen,
  quad: Quad,
  extent: Extent,
  visit: (rings: readonly Ring[], quad: Quad) => void,
): void {
  const { box } = quad;
  if (box[0] === box[2] || box[1] === box[3] || !extentsMeet(box, extent)) return;
  if (!node.quarters) visit(node.rings, quad);
  else
    for (let quarter = 0; quarter < 4; quarter++)
      eachLeaf(node.quarters[quarter], quarterOf(quad, quarter), extent, visit);
}

/** The tree with an area taken out of it. It is the same tree if that is no news. */
export function explore(node: Unseen, quad: Quad, area: readonly Ring[], extent = ringExtent(area)): Unseen {
  if (isEmpty(node) || !extentsMeet(quad.box, extent)) return node;
  const part = trimmed(area, extent, grown(quad.box, 2 * NOISE));
  if (node.quarters) {
    const partExtent = part === area ? extent : ringExtent(part);
    const quarters = node.quarters.map((each, quarter) => explore(each, quarterOf(quad, quarter), part, partExtent));
    return quarters.every((each, quarter) => each === node.quarters?.[quarter]) ? node : branch(quarters);
  }
  const overlap = new Overlap(node.rings, part);
  // Seen again from elsewhere, a slanted wall is rounded differently. That is no news.
  if (overlap.inside().every((ring) => withoutNoise(ring, NOISE).length === 0)) return node;
  return nodeOf(tidied(overlap.outside(), quad, node.rings), quad);
}

/** The tree with an area made unseen again. */
export function unexplore(node: Unseen, quad: Quad, area: readonly Ring[], extent = ringExtent(area)): Unseen {
  if (!extentsMeet(quad.box, extent)) return node;
  if (node.quarters) {
    return branch(node.quarters.map((each, quarter) => unexplore(each, quarterOf(quad, quarter), area, extent)));
  }
  const box = [boxRing(quad.box)];
  const explored = tidied(new Overlap(box, node.rings).outside(), quad);
  const overlap = new Overlap(explored, trimmed(area, extent, grown(quad.box, 2 * NOISE)));
  if (tidied(overlap.inside(), quad).length === 0) return node;
  return nodeOf(tidied(new Overlap(box, tidied(overlap.outside(), quad)).outside(), quad), quad);
}

/** An area without the corners that lie beyond a box. Inside the box it is as it was. */
function trimmed(area: readonly Ring[], extent: Extent, box: Extent): readonly Ring[] {
  for (const axis of [0, 1] as const) {
    if (extent[axis] < box[axis]) area = cutOff(area, axis, box[axis], 1);
    if (extent[axis + 2] > box[axis + 2]) area = cutOff(area, axis, box[axis + 2], -1);
  }
  return area;
}

/** Rings in whole steps and without noise. Those that are `tidy` already stay as they are. */
function tidied(rings: readonly Ring[], { box }: Quad, tidy: readonly Ring[] = []): Ring[] {
  // A corner next to the border is put on it. Otherwise the border itself could be taken for noise, and open a crack.
  const settle = (value: number, index: number) => {
    const [low, high] = [box[index % 2], box[2 + (index % 2)]];
    return value <= low + NOISE ? low : value >= high - NOISE ? high : Math.round(value);
  };
  return rings.map((ring) => (tidy.includes(ring) ? ring : withoutNoise(ring.map(settle), NOISE))).filter(hasCorners);
}

const hasCorners = (ring: Ring) => ring.length > 0;
const countCorners = (rings: readonly Ring[]) => rings.reduce((sum, ring) => sum + ring.length / 2, 0);

function nodeOf(rings: readonly Ring[], quad: Quad): Unseen {
  if (countCorners(rings) > SPLIT_CORNERS && quad.depth < MAX_DEPTH) {
    const [x, y] = [quad.box[0] + quad.side / 2, quad.box[1] + quad.side / 2];
    const { side } = quad;
    const quarterNode = (quarter: number) => {
      const [left, top] = [quarter & 1 ? x : x - side, quarter >> 1 ? y : y - side];
      const part = new Overlap(rings, [boxRing([left, top, left + side, top + side])]).inside();
      return nodeOf(tidied(part, quarterOf(quad, quarter)), quarterOf(quad, quarter));
    };
    return branch([0, 1, 2, 3].map(quarterNode));
  }
  for (let tolerance = 2 * NOISE; countCorners(rings) > MAX_CORNERS; tolerance *= 2) {
    rings = rings.map((ring) => withoutNoise(ring, tolerance)).filter(hasCorners);
  }
  return leaf(rings);
}

/** Whether a point of the map is explored, or within `RIM` of what is. */
export function isExplored(root: Unseen, quad: Quad, { x, y }: Point): boolean {
  // The right and lower edges of a ring are not in it.
  const at = { x: Math.min(x, quad.box[2] - 0.5), y: Math.min(y, quad.box[3] - 0.5) };
  let found = false;
  eachLeaf(root, quad, extentAround(at, RIM), (rings, here) => {
    const [left, top, right, bottom] = here.box;
    const isRimNear = (ax: number, ay: number, bx: number, by: number) =>
      !isOnBorder(here, ax, ay, bx, by) && isNearEdge(ax, ay, bx, by, at, RIM);
    const isHere = at.x >= left && at.x < right && at.y >= top && at.y < bottom;
    found ||= (isHere && !holds(rings, at)) || rings.some((ring) => someEdge(ring, isRimNear));
  });
  return found;
}

/** The spans of a segment, given in steps, that lie in the explored area. */
export function exploredSpans(root: Unseen, quad: Quad, segment: Segment): Spans {
  let unseen = without(WHOLE, spansIn([boxRing(quad.box)], segment));
  eachLeaf(root, quad, segmentExtent(segment), (rings) => {
    unseen = either(unseen, spansIn(rings, segment));
  });
  return without(WHOLE, unseen);
}
