// Finds where segments must be split: where another one crosses, and where the end of another one touches.
import type { Point } from '../../core/point.js';
import { along, cross, distanceToSegment, meet, type Segment } from '../geometry/plane.js';
import { byPlace } from '../geometry/rounding.js';
import { SegmentTree } from './segment-tree.js';
import { grown } from './vertices.js';

/** A line or an edge, and the vertices that stand for its ends. */
export interface Span extends Segment {
  readonly from: number;
  readonly to: number;
}

/** Gives the number of the vertex at a crossing. */
export type AddVertex = (x: number, y: number) => number;

/** The ends of a span with the vertices that cut it between them, in order. */
export function chainOf(span: Span, cuts: readonly number[] | undefined, pointOf: (vertex: number) => Point): number[] {
  const { a, b, from, to } = span;
  if (from === to) return [from];
  if (!cuts) return [from, to];
  const stops = [...new Set(cuts)]
    .filter((vertex) => vertex !== from && vertex !== to)
    .map((vertex) => ({ vertex, place: along(a, b, pointOf(vertex)) }))
    .sort((p, q) => p.place - q.place || byPlace(pointOf(p.vertex), pointOf(q.vertex)));
  return [from, ...stops.map(({ vertex }) => vertex), to];
}

/** By span: the vertices at which it must be split, if any. Two spans that are not new are known to be apart. */
export function findCuts(spans: readonly Span[], isNew: (index: number) => boolean, add: AddVertex, snap: number) {
  const news = spans.map((_, index) => isNew(index));
  const cutter = new Cutter(spans, add, snap);
  if (!news.includes(true)) return cutter.bySpan();
  const tree = new SegmentTree(spans);
  spans.forEach(({ a, b }, index) => {
    if (!news[index]) return;
    const others = tree.near(a, b, snap).filter((other) => other > index || !news[other]);
    // Of two close crossings the first stays, so their order must not depend on the tree.
    const sorted = others.length > 16 ? new Int32Array(others).sort() : others.sort((p, q) => p - q);
    for (let place = 0; place < sorted.length; place++) cutter.cutPair(index, sorted[place]);
  });
  return cutter.bySpan();
}

/** It works in typed arrays, because a map with too many crossings has to be found out soon. */
class Cutter {
  readonly #spans: readonly Span[];
  readonly #add: AddVertex;
  readonly #snap: number;
  /** By span: the x and y of its a, and of its b. */
  readonly #ends: Float64Array;
  /** By span: the vertex of its last cut. Many lines through one point would otherwise each list it many times. */
  readonly #last: Int32Array;
  /** A span and a vertex for each cut. */
  #log = new Int32Array(16);
  #logged = 0;

  constructor(spans: readonly Span[], add: AddVertex, snap: number) {
    this.#spans = spans;
    this.#add = add;
    this.#snap = snap;
    this.#last = new Int32Array(spans.length).fill(2 ** 31 - 1);
    this.#ends = new Float64Array(4 * spans.length);
    spans.forEach(({ a, b }, index) => {
      this.#ends[4 * index] = a.x;
      this.#ends[4 * index + 1] = a.y;
      this.#ends[4 * index + 2] = b.x;
      this.#ends[4 * index + 3] = b.y;
    });
  }

  bySpan(): (number[] | undefined)[] {
    const cuts = this.#spans.map((): number[] | undefined => undefined);
    for (let at = 0; at < this.#logged; at += 2) {
      const index = this.#log[at];
      const vertex = this.#log[at + 1];
      if (vertex === this.#spans[index].from || vertex === this.#spans[index].to) continue;
      if (!cuts[index]?.push(vertex)) cuts[index] = [vertex];
    }
    return cuts;
  }

  /** The spans are ab and cd. Most pairs have each end far from the other's line, and plain arithmetic settles those. */
  cutPair(index: number, other: number): void {
    const ends = this.#ends;
    const ax = ends[4 * index];
    const ay = ends[4 * index + 1];
    const cx = ends[4 * other];
    const cy = ends[4 * other + 1];
    const abX = ends[4 * index + 2] - ax;
    const abY = ends[4 * index + 3] - ay;
    const cdX = ends[4 * other + 2] - cx;
    const cdY = ends[4 * other + 3] - cy;
    // How far each end is to the side of the other span, times that span's length.
    const turn = abX * cdY - abY * cdX;
    const offC = abX * (cy - ay) - abY * (cx - ax);
    const offD = offC + turn;
    const offA = cdX * (ay - cy) - cdY * (ax - cx);
    const offB = offA - turn;
    const clearOfAB = Math.min(Math.abs(offC), Math.abs(offD)) > 1.5 * this.#snap * (Math.abs(abX) + Math.abs(abY));
    const clearOfCD = Math.min(Math.abs(offA), Math.abs(offB)) > 1.5 * this.#snap * (Math.abs(cdX) + Math.abs(cdY));
    if ((clearOfAB && offC > 0 === offD > 0) || (clearOfCD && offA > 0 === offB > 0)) return;
    if (clearOfAB && clearOfCD) {
      const t = offA / turn;
      this.#cutBoth(index, other, cdX === 0 ? cx : ax + abX * t, cdY === 0 ? cy : ay + abY * t);
    } else this.#cutWithCare(index, other);
  }

  #cutWithCare(index: number, other: number): void {
    const { a, b, from, to } = this.#spans[index];
    const { a: c, b: d, from: otherFrom, to: otherTo } = this.#spans[other];
    const touching =
      +this.#touches(index, c, otherFrom) +
      +this.#touches(index, d, otherTo) +
      +this.#touches(other, a, from) +
      +this.#touches(other, b, to);
    if (touching || !cross(a, b, c, d)) return;
    // Worked out along one span, and made exact if the other is level or upright.
    const { x, y } = meet(a, b, c, d);
    this.#cutBoth(index, other, c.x === d.x ? c.x : x, c.y === d.y ? c.y : y);
  }

  #touches(index: number, at: Point, vertex: number): boolean {
    const { a, b } = this.#spans[index];
    // With an obtuse angle at the vertex both halves are shorter than the whole, so splitting comes to an end.
    if ((a.x - at.x) * (b.x - at.x) + (a.y - at.y) * (b.y - at.y) >= 0) return false;
    if (distanceToSegment(a, b, at) > this.#snap) return false;
    this.#cut(index, vertex);
    return true;
  }

  #cutBoth(index: number, other: number, x: number, y: number): void {
    const vertex = this.#add(x, y);
    this.#cut(index, vertex);
    this.#cut(other, vertex);
  }

  #cut(index: number, vertex: number): void {
    if (this.#last[index] === vertex) return;
    this.#last[index] = vertex;
    if (this.#logged === this.#log.length) this.#log = grown(this.#log, 4 * this.#logged);
    this.#log[this.#logged++] = index;
    this.#log[this.#logged++] = vertex;
  }
}
