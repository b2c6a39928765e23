// A tree of boxes round segments. Each box is turned to lie along a long segment of its own, because upright boxes round long
// slanted walls all overlap, and every wall would be compared with every other.
//
//      +--------+           /  / /  /
//      |  / / / |          /  / /  /      Two halves of a bundle of walls share nearly all of one upright box,
//      | / / /  |         /__/ /__/       but their turned boxes are apart.
//      +--------+
import type { Point } from '../../core/point.js';
import type { Segment } from '../geometry/plane.js';

const LEAF_SIZE = 8;
/** A box is turned by the longest of about so many of its segments. */
const SAMPLES = 8;

/** It holds the segments from `start` up to `end` of the tree's order. `u` is the way along it, and `v` across it. */
interface Node {
  readonly start: number;
  readonly end: number;
  readonly cos: number;
  readonly sin: number;
  readonly u: number;
  readonly v: number;
  readonly halfLength: number;
  readonly halfWidth: number;
  first: Node | undefined;
  second: Node | undefined;
}

/**
 * How some segments lie in one direction. A typed array, because filling an object after the measuring loop makes V8
 * discard that loop's compiled code on every call.
 */
type Measures = Float64Array;
const LEAST = 0;
const MOST = 1;
const LEAST_MIDDLE = 2;
const MOST_MIDDLE = 3;
const SUM_OF_MIDDLES = 4;
const SUM_OF_SIZES = 5;

const NO_MEASURES = [Infinity, -Infinity, Infinity, -Infinity, 0, 0];
const along = new Float64Array(6);
const across = new Float64Array(6);

/**
 * How well a split in a direction would part the segments: how far their middles are spread, for their size. The small
 * terms keep segments that lie in one line from being parted by rounding errors.
 */
const gainOf = (measures: Measures) =>
  (measures[MOST_MIDDLE] - measures[LEAST_MIDDLE]) /
  (measures[SUM_OF_SIZES] + 1e-9 * (Math.abs(measures[LEAST]) + Math.abs(measures[MOST])) + 1e-100);

export class SegmentTree {
  /** By place in the tree's order: a segment's index, and its middle and the way from there to its b. */
  readonly #indices: Int32Array;
  readonly #shapes: Float64Array;
  readonly #root: Node;

  constructor(segments: readonly Segment[]) {
    this.#indices = new Int32Array(segments.length);
    this.#shapes = new Float64Array(4 * segments.length);
    segments.forEach(({ a, b }, index) => {
      this.#indices[index] = index;
      this.#shapes[4 * index] = (a.x + b.x) / 2;
      this.#shapes[4 * index + 1] = (a.y + b.y) / 2;
      this.#shapes[4 * index + 2] = (b.x - a.x) / 2;
      this.#shapes[4 * index + 3] = (b.y - a.y) / 2;
    });
    this.#root = this.#build(0, segments.length);
  }

  /** The indices of all segments within `gap` of ab, and of a few more, in no order. */
  near(a: Point, b: Point, gap: number): number[] {
    const shapes = this.#shapes;
    const x = (a.x + b.x) / 2;
    const y = (a.y + b.y) / 2;
    const dx = (b.x - a.x) / 2;
    const dy = (b.y - a.y) / 2;
    // Half as much again covers rounding errors.
    const margin = 1.5 * gap;
    const aside = margin * (Math.abs(dx) + Math.abs(dy));
    const found: number[] = [];
    const stack = [this.#root];
    for (let node = stack.pop(); node; node = stack.pop()) {
      const { cos, sin, halfLength, halfWidth } = node;
      const u = x * cos + y * sin - node.u;
      const v = y * cos - x * sin - node.v;
      const du = dx * cos + dy * sin;
      const dv = dy * cos - dx * sin;
      if (Math.abs(u) > halfLength + Math.abs(du) + margin || Math.abs(v) > halfWidth + Math.abs(dv) + margin) continue;
      if (Math.abs(u * dv - v * du) > halfLength * Math.abs(dv) + halfWidth * Math.abs(du) + aside) continue;
      if (node.first && node.second) {
        stack.push(node.second, node.first);
        continue;
      }
      for (let place = node.start; place < node.end; place++) {
        const offX = shapes[4 * place] - x;
        const offY = shapes[4 * place + 1] - y;
        const ex = shapes[4 * place + 2];
        const ey = shapes[4 * place + 3];
        if (Math.abs(offX) > Math.abs(dx) + Math.abs(ex) + margin) continue;
        if (Math.abs(offY) > Math.abs(dy) + Math.abs(ey) + margin) continue;
        if (Math.abs(offX * dy - offY * dx) <= Math.abs(ex * dy - ey * dx) + aside) found.push(this.#indices[place]);
      }
    }
    return found;
  }

  #build(start: number, end: number): Node {
    const { cos, sin } = this.#longestWay(start, end);
    this.#measure(start, end, cos, sin, along);
    this.#measure(start, end, -sin, cos, across);
    const node: Node = {
      start,
      end,
      cos,
      sin,
      u: (along[LEAST] + along[MOST]) / 2,
      v: (across[LEAST] + across[MOST]) / 2,
      halfLength: (along[MOST] - along[LEAST]) / 2,
      halfWidth: (across[MOST] - across[LEAST]) / 2,
      first: undefined,
      second: undefined,
    };
    if (end - start <= LEAF_SIZE) return node;
    let middle =
      gainOf(along) >= gainOf(across)
        ? this.#partition(start, end, cos, sin, along[SUM_OF_MIDDLES] / (end - start))
        : this.#partition(start, end, -sin, cos, across[SUM_OF_MIDDLES] / (end - start));
    if (middle === start || middle === end) middle = (start + end) >> 1;
    node.first = this.#build(start, middle);
    node.second = this.#build(middle, end);
    return node;
  }

  #longestWay(start: number, end: number) {
    let dx = 0;
    let dy = 0;
    const stride = 4 * Math.ceil((end - start) / SAMPLES);
    for (let at = 4 * start; at < 4 * end; at += stride) {
      if (this.#shapes[at + 2] ** 2 + this.#shapes[at + 3] ** 2 <= dx * dx + dy * dy) continue;
      dx = this.#shapes[at + 2];
      dy = this.#shapes[at + 3];
    }
    const length = Math.sqrt(dx * dx + dy * dy);
    return length > 1e-100 ? { cos: dx / length, sin: dy / length } : { cos: 1, sin: 0 };
  }

  #measure(start: number, end: number, cos: number, sin: number, measures: Measures): void {
    const shapes = this.#shapes;
    measures.set(NO_MEASURES);
    for (let at = 4 * start; at < 4 * end; at += 4) {
      const middle = shapes[at] * cos + shapes[at + 1] * sin;
      const size = Math.abs(shapes[at + 2] * cos + shapes[at + 3] * sin);
      if (middle - size < measures[LEAST]) measures[LEAST] = middle - size;
      if (middle + size > measures[MOST]) measures[MOST] = middle + size;
      if (middle < measures[LEAST_MIDDLE]) measures[LEAST_MIDDLE] = middle;
      if (middle > measures[MOST_MIDDLE]) measures[MOST_MIDDLE] = middle;
      measures[SUM_OF_MIDDLES] += middle;
      measures[SUM_OF_SIZES] += size;
    }
  }

  /** Moves to the front the segments whose middles are before `cut` in a direction, and returns where the rest begin. */
  #partition(start: number, end: number, cos: number, sin: number, cut: number): number {
    const shapes = this.#shapes;
    let front = start;
    for (let place = start; place < end; place++) {
      if (shapes[4 * place] * cos + shapes[4 * place + 1] * sin >= cut) continue;
      const index = this.#indices[place];
      this.#indices[place] = this.#indices[front];
      this.#indices[front] = index;
      for (let part = 0; part < 4; part++) {
        const value = shapes[4 * place + part];
        shapes[4 * place + part] = shapes[4 * front + part];
        shapes[4 * front + part] = value;
      }
      front++;
    }
    return front;
  }
}
