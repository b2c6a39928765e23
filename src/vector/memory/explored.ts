// The explored area as users get it: the leaves of the unseen, turned inside out and joined into whole rings. Its rim is
// the map's edge and all the leaves' rings, less each stretch that two of those run along:
//
//      +--+--+        +  .  +        Such stretches lie on the borders of leaves. The rest of each ring is kept as
//      |##|##|   ->   |     |        *trails* between borders and crossings, which are then joined end to end.
//      +--+--+        +-----+
import {
  backwards,
  boxRing,
  byCorners,
  fromLeast,
  holds,
  type Ring,
  someEdge,
  withCrossings,
  withoutNoise,
} from '../geometry/rings.js';
import { eachLeaf, isOnBorder, NOISE, type Quad, type Unseen } from './unseen.js';

/** An open line, in the form of a ring. */
type Trail = number[];

const placeOf = (line: Ring, index: number) => line[index] * 2 ** 26 + line[index + 1];

const addTo = <T>(lists: Map<number, T[]>, key: number, item: T) =>
  lists.get(key)?.push(item) ?? lists.set(key, [item]);

/** What a tree leaves of its quad, in steps. Outer rings are clockwise, and holes the other way. */
export function exploredRings(root: Unseen, quad: Quad): Ring[] {
  const isExploredAt = (x: number, y: number) => {
    let found = false;
    eachLeaf(root, quad, [x, y, x, y], (rings) => {
      found = !holds(rings, { x, y });
    });
    return found;
  };
  /** Whether the explored side of a line is on its right, as inside a clockwise ring. Undefined for a sliver. */
  const runsRightWay = (line: Ring) => {
    for (let index = 2; index < line.length; index += 2) {
      const [dx, dy] = [line[index] - line[index - 2], line[index + 1] - line[index - 1]];
      const length = Math.sqrt(dx * dx + dy * dy);
      // Off the middle of the edge, which may be on a border.
      const [x, y] = [line[index] - 0.4937 * dx, line[index + 1] - 0.4937 * dy];
      const [right, left] = [NOISE, -NOISE].map((offset) =>
        isExploredAt(x - (dy / length) * offset, y + (dx / length) * offset),
      );
      // Both sides of a sliver are alike.
      if (length > 4 * NOISE && right !== left) return right;
    }
    return undefined;
  };
  return joinTrails(trailsOf(root, quad), runsRightWay)
    .flatMap(simpleRings)
    .map((ring) => withoutNoise(runsRightWay([...ring, ring[0], ring[1]]) ? ring : backwards(ring), NOISE))
    .filter((ring) => ring.length > 0)
    .map(fromLeast)
    .sort(byCorners);
}

/** What one leaf adds to the rim. */
interface Share {
  readonly trails: readonly Trail[];
  /** Its edges along the border, each [ax, ay, bx, by]. */
  readonly borders: readonly Trail[];
}

/** Most leaves stay as they are from one move to the next. */
const shares = new WeakMap<readonly Ring[], Share>();

function shareOf(rings: readonly Ring[], quad: Quad): Share {
  const kept = shares.get(rings);
  if (kept) return kept;
  const share = { trails: [] as Trail[], borders: [] as Trail[] };
  const marked = withCrossings(rings);
  const visits = new Map<number, number[]>();
  for (const ring of marked)
    for (let index = 0; index < ring.length; index += 2) addTo(visits, placeOf(ring, index), index);
  for (const ring of marked) {
    let trail: Trail | undefined;
    someEdge(ring, (ax, ay, bx, by) => {
      const edge = [ax, ay, bx, by];
      if (isOnBorder(quad, ax, ay, bx, by)) {
        share.borders.push(edge);
        trail = undefined;
      } else if (trail && visits.get(placeOf(edge, 0))?.length === 1) trail.push(bx, by);
      else {
        share.trails.push(edge);
        trail = edge;
      }
    });
  }
  shares.set(rings, share);
  return share;
}

function trailsOf(root: Unseen, rootQuad: Quad): Trail[] {
  const all = [shareOf([boxRing(rootQuad.box)], rootQuad)];
  eachLeaf(root, rootQuad, rootQuad.box, (rings, quad) => all.push(shareOf(rings, quad)));
  const trails = all.flatMap((share) => share.trails);
  // The ends of the stretches along each upright border, by its x, and along each level one, by its y.
  const [upright, level] = [new Map<number, number[]>(), new Map<number, number[]>()];
  for (const [ax, ay, bx, by] of all.flatMap((share) => share.borders)) {
    if (ax === bx) for (const y of [ay, by]) addTo(upright, ax, y);
    else for (const x of [ax, bx]) addTo(level, ay, x);
  }
  for (const [x, ends] of upright) for (const [from, to] of coveredOnce(ends)) trails.push([x, from, x, to]);
  for (const [y, ends] of level) for (const [from, to] of coveredOnce(ends)) trails.push([from, y, to, y]);
  return trails;
}

/** The parts of a line that an odd number of stretches cover, from the ends of those. */
function coveredOnce(ends: number[]): [from: number, to: number][] {
  ends.sort((p, q) => p - q);
  return ends.flatMap((end, index) => (index % 2 === 0 && end < ends[index + 1] ? [[end, ends[index + 1]]] : []));
}

/** An even number of trails end at each place, so following them always leads back to the start. */
function joinTrails(trails: readonly Trail[], runsRightWay: (line: Ring) => boolean | undefined): Ring[] {
  const byEnd = new Map<number, Trail[]>();
  for (const trail of trails) for (const index of [0, trail.length - 2]) addTo(byEnd, placeOf(trail, index), trail);
  const unused = new Set(trails);
  const rings: Ring[] = [];
  const startAt = (first: Trail, isForward: boolean) => {
    const ring: number[] = [];
    let next: { trail: Trail; line: Ring } | undefined = {
      trail: first,
      line: isForward ? first : backwards(first),
    };
    while (next) {
      const { trail, line }: { trail: Trail; line: Ring } = next;
      unused.delete(trail);
      for (let index = 0; index < line.length - 2; index++) ring.push(line[index]);
      const end = placeOf(line, line.length - 2);
      const ways = (byEnd.get(end) as Trail[])
        .filter((each) => unused.has(each))
        .map((each) => ({ trail: each, line: placeOf(each, 0) === end ? each : backwards(each) }));
      // Where rings touch there is a choice: best one that runs the right way, and else a sliver, which has no way.
      const facing = (way: boolean | undefined) => ways.find((each) => runsRightWay(each.line) === way);
      next = end === placeOf(ring, 0) ? undefined : (ways.length > 1 && (facing(true) ?? facing(undefined))) || ways[0];
    }
    rings.push(ring);
  };
  for (const first of unused) {
    const isForward = runsRightWay(first);
    if (isForward !== undefined) startAt(first, isForward);
  }
  for (const sliver of unused) startAt(sliver, true);
  return rings;
}

/** A ring cut up at the corners that it passes twice. */
function simpleRings(ring: Ring): Ring[] {
  const rings: Ring[] = [];
  const open: number[] = [];
  const passed = new Map<number, number>();
  for (let index = 0; index < ring.length; index += 2) {
    const place = placeOf(ring, index);
    const earlier = passed.get(place);
    if (earlier !== undefined && placeOf(open, earlier) === place) rings.push(open.splice(earlier));
    passed.set(place, open.length);
    open.push(ring[index], ring[index + 1]);
  }
  return [...rings, open];
}
