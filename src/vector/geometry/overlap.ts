// Splits one area, the *subject*, by another, the *cutter* (Greiner and Hormann's method). The places where their rims
// cross cut both rims into *legs*, which lie by turns inside and outside the other area:
//
//      +-------+                  inside:   the subject's legs in the cutter, and the cutter's legs in the subject
//      |   x---+---+              outside:  the subject's legs out of the cutter, and the cutter's legs in the subject
//      |   |   |   |
//      +---+---x   |              At each crossing one wanted leg of each rim ends, so following them gives closed rings.
//          +-------+
//
// The cutter counts as moved right by an endlessly small amount, and down by a far smaller one. So no corner lies on an
// edge, and since every sign is exact the legs always alternate, whatever the input. Where two rims run together this
// leaves spikes of no width, for `withoutNoise` to remove.
import { orient2d } from 'robust-predicates';
import { type Ring, ringExtent } from './rings.js';

/** A crossing, as one of the two rims meets it. */
class Stop {
  /** The same crossing on the other rim. */
  twin: Stop = this;
  next: Stop = this;
  previous: Stop = this;
  /** Whether the leg from here to `next` lies in the other area. */
  leadsInside = false;
  /** Whether that leg passes the start of the ring. */
  wraps = false;
  /** The last tracing that came by. */
  traced = 0;
  readonly ring: Ring;
  /** The index in the ring of the corner that comes after it. */
  readonly edge: number;
  /** How far along that edge, from 0 to 1. */
  readonly along: number;
  readonly x: number;
  readonly y: number;

  constructor(ring: Ring, edge: number, along: number, x: number, y: number) {
    this.ring = ring;
    this.edge = edge;
    this.along = along;
    this.x = x;
    this.y = y;
  }
}

export class Overlap {
  // The rings that cross nothing are kept as the very objects that were given.
  readonly #subjectInside: Ring[] = [];
  readonly #subjectOutside: Ring[] = [];
  readonly #cutterInside: Ring[] = [];
  readonly #stops: Stop[] = [];
  #tracings = 0;

  constructor(subject: readonly Ring[], cutter: readonly Ring[]) {
    const cutterStops = cutter.map((): Stop[] => []);
    for (const ring of subject) {
      const stops = findCrossings(ring, cutter, cutterStops);
      const isInside = lastCornerIsIn(ring, cutter, 1);
      if (stops.length === 0) (isInside ? this.#subjectInside : this.#subjectOutside).push(ring);
      link(stops, isInside);
      for (const stop of stops) this.#stops.push(stop);
    }
    cutter.forEach((ring, index) => {
      const isInside = lastCornerIsIn(ring, subject, -1);
      if (cutterStops[index].length === 0 && isInside) this.#cutterInside.push(ring);
      link(cutterStops[index], isInside);
    });
  }

  /** The part of the subject that is in the cutter. */
  inside(): Ring[] {
    return this.#trace(true).concat(this.#subjectInside, this.#cutterInside);
  }

  /** The rest of the subject. */
  outside(): Ring[] {
    return this.#trace(false).concat(this.#subjectOutside, this.#cutterInside);
  }

  #trace(wantsInside: boolean): Ring[] {
    const tracing = ++this.#tracings;
    const rings: Ring[] = [];
    for (let stop of this.#stops) {
      if (stop.traced === tracing) continue;
      const ring: number[] = [];
      while (stop.traced !== tracing) {
        const end = follow(stop, wantsInside, ring);
        stop.traced = end.traced = tracing;
        stop = follow(end.twin, true, ring).twin;
      }
      rings.push(ring);
    }
    return rings;
  }
}

/** Adds to `corners` the wanted one of the two legs at a stop, and returns the stop at its other end. */
function follow(stop: Stop, wantsInside: boolean, corners: number[]): Stop {
  const { ring } = stop;
  const isForward = stop.leadsInside === wantsInside;
  const [from, to] = isForward ? [stop, stop.next] : [stop.previous, stop];
  const end = to.edge + (from.wraps ? ring.length : 0);
  corners.push(stop.x, stop.y);
  for (let passed = 0; passed < end - from.edge; passed += 2) {
    const index = (isForward ? from.edge + passed : end - 2 - passed) % ring.length;
    corners.push(ring[index], ring[index + 1]);
  }
  return isForward ? to : from;
}

/** Chains the stops of one ring in their order. The first edge of a ring runs from its last corner. */
function link(stops: Stop[], startsInside: boolean): void {
  stops.sort((p, q) => p.edge - q.edge || p.along - q.along);
  for (let index = 0; index < stops.length; index++) {
    const stop = stops[index];
    stop.wraps = index === stops.length - 1;
    stop.next = stops[stop.wraps ? 0 : index + 1];
    stop.next.previous = stop;
    stop.leadsInside = (index % 2 === 0) !== startsInside;
  }
}

/** The side of the edge ab on which a point lies. `shift` is 1 if the edge is the cutter's, and -1 if the point is. */
const sideOf = (turn: number, dx: number, dy: number, shift: number) => (turn || (-dy || dx) * shift) > 0;

/** Returns the stops on a ring of the subject, and adds their twins to the lists of the cutter's rings. */
function findCrossings(ring: Ring, cutter: readonly Ring[], cutterStops: Stop[][]): Stop[] {
  const [left, top, right, bottom] = ringExtent([ring]);
  const stops: Stop[] = [];
  for (let which = 0; which < cutter.length; which++) {
    const other = cutter[which];
    for (let start = other.length - 2, end = 0; end < other.length; start = end, end += 2) {
      const cx = other[start];
      const dx = other[end];
      if ((cx < left && dx < left) || (cx > right && dx > right)) continue;
      const cy = other[start + 1];
      const dy = other[end + 1];
      if ((cy < top && dy < top) || (cy > bottom && dy > bottom)) continue;
      const [low, high] = cx < dx ? [cx, dx] : [dx, cx];
      for (let from = ring.length - 2, to = 0; to < ring.length; from = to, to += 2) {
        const ax = ring[from];
        const bx = ring[to];
        if ((ax < low && bx < low) || (ax > high && bx > high)) continue;
        const ay = ring[from + 1];
        const by = ring[to + 1];
        const atA = orient2d(cx, cy, dx, dy, ax, ay);
        const atB = orient2d(cx, cy, dx, dy, bx, by);
        if (sideOf(atA, dx - cx, dy - cy, 1) === sideOf(atB, dx - cx, dy - cy, 1)) continue;
        const atC = orient2d(ax, ay, bx, by, cx, cy);
        const atD = orient2d(ax, ay, bx, by, dx, dy);
        if (sideOf(atC, bx - ax, by - ay, -1) === sideOf(atD, bx - ax, by - ay, -1)) continue;
        const along = atA / (atA - atB);
        const stop = new Stop(ring, to, along, ax + (bx - ax) * along, ay + (by - ay) * along);
        stop.twin = new Stop(other, end, atC / (atC - atD), stop.x, stop.y);
        stop.twin.twin = stop;
        stops.push(stop);
        cutterStops[which].push(stop.twin);
      }
    }
  }
  return stops;
}

/** `shift` is 1 if the area is the cutter, and -1 if the ring is the cutter's. */
function lastCornerIsIn(ring: Ring, area: readonly Ring[], shift: number): boolean {
  const x = ring[ring.length - 2];
  const y = ring[ring.length - 1];
  let isInside = false;
  for (const other of area) {
    for (let from = other.length - 2, to = 0; to < other.length; from = to, to += 2) {
      const ay = other[from + 1];
      const by = other[to + 1];
      if ((ay - y || shift) > 0 === (by - y || shift) > 0) continue;
      const turn = orient2d(other[from], ay, other[to], by, x, y);
      if (sideOf(turn, other[to] - other[from], by - ay, shift) === by < ay) isInside = !isInside;
    }
  }
  return isInside;
}
