// Triangle t has the half-edges 3t, 3t + 1 and 3t + 2, which run round it by increasing angle. A half-edge's twin runs the
// other way in the next triangle; on the map's edge it is -1. Every decision is made by an exact predicate.
//
// It is not made with Delaunator and Constrainautor, because those can neither add nor remove a vertex, which a local
// repair needs, and flipping edges into place takes about cubic time among long parallel walls.
import type { Point } from '../../core/point.js';
import { side } from '../geometry/plane.js';
import type { Edge } from './lines.js';
import { fillAround, fillBeside, inCircle } from './polygons.js';
import { grown } from './vertices.js';

export const next = (half: number): number => (half % 3 === 2 ? half - 2 : half + 1);
export const previous = (half: number): number => (half % 3 === 0 ? half + 2 : half - 1);

/**
 * The constrained Delaunay triangulation of an arrangement. It covers the map. The numbers of vertices and triangles that
 * are removed are used again, so it does not grow with the number of edits.
 */
export class Triangulation {
  readonly vertices: Point[];
  /** The vertices again, for the hot loop, and at the end two more slots for the rays that bound a cone. */
  xs = new Float64Array(0);
  ys = new Float64Array(0);
  /** By half-edge: the vertex that it starts at, or -1 if its triangle is unused. */
  from = new Int32Array(0);
  twin = new Int32Array(0);
  /** By half-edge: the edge of the arrangement that it lies on, or -1. */
  edge = new Int32Array(0);
  /** The number of half-edges, with those of unused triangles. */
  count = 6;
  /** By vertex: a half-edge that starts at it, or -1. */
  #leaving = new Int32Array(0);
  readonly #unusedVertices: number[] = [];
  readonly #unusedTriangles: number[] = [];

  constructor(vertices: Point[], edges: readonly Edge[]) {
    this.vertices = vertices;
    this.#reserve(vertices.length);
    vertices.forEach(({ x, y }, vertex) => {
      this.xs[vertex] = x;
      this.ys[vertex] = y;
    });
    this.#leaving.fill(-1);
    this.twin.fill(-1);
    this.edge.fill(-1);
    this.#write(0, 0, 1, 2);
    this.#write(3, 2, 3, 0);
    this.#link(2, 5);
    this.#relax([2]);

    // Each edge goes in with its ends. With all vertices in first, each long wall would cut through thousands of triangles.
    let last = 0;
    for (const index of insertionOrder(edges, vertices)) {
      const { from, to } = edges[index];
      if (this.#leaving[from] < 0) this.#insert(from, this.#leaving[last]);
      if (this.#leaving[to] < 0) this.#insert(to, this.#leaving[from]);
      this.constrain(from, to, index);
      last = from;
    }
  }

  get vertexCount(): number {
    return this.vertices.length - this.#unusedVertices.length;
  }

  start(half: number): Point {
    return this.vertices[this.from[half]];
  }

  end(half: number): Point {
    return this.vertices[this.from[next(half)]];
  }

  /** The first half-edge of a triangle that holds a point of the map, found by walking from the half-edge `near`. */
  walk(at: Point, near: number): number {
    let first = near - (near % 3);
    // Trying the sides in an irregular order keeps the walk from going round in a circle.
    for (let shuffle = 1, tried = 0; tried < 3; ) {
      const half = first + (((shuffle >>> 16) + tried++) % 3);
      if (side(this.start(half), this.end(half), at) >= 0 || this.twin[half] < 0) continue;
      first = this.twin[half] - (this.twin[half] % 3);
      shuffle = (Math.imul(shuffle, 1664525) + 1013904223) | 0;
      tried = 0;
    }
    return first;
  }

  /** A half-edge that starts at a vertex. */
  leaving(vertex: number): number {
    return this.#leaving[vertex];
  }

  /** The half-edges that start at a vertex, by increasing angle. */
  around(vertex: number): number[] {
    const first = this.#leaving[vertex];
    const found = [first];
    let half = this.twin[previous(first)];
    for (; half >= 0 && half !== first; half = this.twin[previous(half)]) found.push(half);
    if (half >= 0) return found;
    const earlier: number[] = [];
    for (half = this.twin[first]; half >= 0; half = this.twin[next(half)]) earlier.push(next(half));
    return earlier.reverse().concat(found);
  }

  /** A half-edge between two vertices, in either direction, or -1. */
  find(a: number, b: number): number {
    for (const half of this.around(a)) {
      if (this.from[next(half)] === b) return half;
      if (this.from[previous(half)] === b) return previous(half);
    }
    return -1;
  }

  /** Adds a point that is on no edge of the arrangement, and returns its number. `near` is a half-edge to walk from. */
  addVertex(at: Point, near: number): number {
    const vertex = this.#unusedVertices.pop() ?? this.vertices.length;
    if (vertex === this.#leaving.length) this.#reserve(Math.ceil(1.5 * vertex));
    this.vertices[vertex] = at;
    this.xs[vertex] = at.x;
    this.ys[vertex] = at.y;
    this.#insert(vertex, near);
    return vertex;
  }

  /** For a vertex at which no edge of the arrangement ends, and that is no corner of the map. */
  removeVertex(vertex: number): void {
    const halves = this.around(vertex);
    const ring = halves.map((half) => this.from[next(half)]);
    const closing = previous(halves[halves.length - 1]);
    if (this.twin[closing] < 0) ring.push(this.from[closing]);
    this.#relax(this.#replace(halves, fillAround(ring, this.vertices, this.vertices[vertex])));
    this.#unusedVertices.push(vertex);
  }

  /** Makes an edge of the arrangement between two vertices. No other edge of it, and no vertex, may be in the way. */
  constrain(a: number, b: number, index: number): void {
    let half = this.find(a, b);
    if (half < 0) {
      this.#cutThrough(a, b);
      half = this.find(a, b);
    }
    this.#mark(half, index);
  }

  /** Takes an edge of the arrangement away. */
  release(half: number): void {
    this.#mark(half, -1);
    this.#relax([half]);
  }

  #mark(half: number, index: number): void {
    this.edge[half] = index;
    if (this.twin[half] >= 0) this.edge[this.twin[half]] = index;
  }

  /** Makes room for so many vertices. There are fewer than two triangles for each. */
  #reserve(count: number): void {
    this.xs = grown(this.xs, count + 2);
    this.ys = grown(this.ys, count + 2);
    this.#leaving = grown(this.#leaving, count);
    this.from = grown(this.from, 6 * count);
    this.twin = grown(this.twin, 6 * count);
    this.edge = grown(this.edge, 6 * count);
  }

  #newTriangle(): number {
    const unused = this.#unusedTriangles.pop();
    if (unused !== undefined) return unused;
    this.count += 3;
    return this.count - 3;
  }

  #write(first: number, a: number, b: number, c: number): void {
    this.from[first] = a;
    this.from[first + 1] = b;
    this.from[first + 2] = c;
    this.#leaving[a] = first;
    this.#leaving[b] = first + 1;
    this.#leaving[c] = first + 2;
  }

  #link(half: number, twin: number, edge = -1): void {
    this.twin[half] = twin;
    this.edge[half] = edge;
    if (twin >= 0) this.twin[twin] = half;
  }

  #insert(vertex: number, near: number): void {
    const first = this.walk(this.vertices[vertex], near);
    // On an inner edge one new triangle is flat, and is flipped away at once. On the map's edge it is left out.
    const sides = [first, first + 1, first + 2].map((half) => ({
      a: this.from[half],
      b: this.from[next(half)],
      twin: this.twin[half],
      edge: this.edge[half],
      made: -1,
    }));
    const made: number[] = [];
    for (const each of sides) {
      if (each.twin < 0 && side(this.vertices[each.a], this.vertices[each.b], this.vertices[vertex]) === 0) continue;
      each.made = made.length > 0 ? this.#newTriangle() : first;
      made.push(each.made);
      this.#write(each.made, each.a, each.b, vertex);
      this.twin[each.made + 1] = this.twin[each.made + 2] = -1;
      this.edge[each.made + 1] = this.edge[each.made + 2] = -1;
      this.#link(each.made, each.twin, each.edge);
    }
    for (let index = 0; index < 3; index++) {
      const after = sides[(index + 1) % 3].made;
      if (sides[index].made >= 0 && after >= 0) this.#link(sides[index].made + 1, after + 2);
    }
    this.#relax(made, true);
  }

  /** Swaps the diagonal of two triangles. The first half-edge of each then faces the corner that `half` faced. */
  #flip(half: number): void {
    const { from, twin, edge } = this;
    const other = twin[half];
    const a = from[half];
    const b = from[other];
    const p = from[previous(half)];
    const q = from[previous(other)];
    const left = half - (half % 3);
    const right = other - (other % 3);
    // The four outer sides, named by their ends.
    const twinAQ = twin[next(other)];
    const edgeAQ = edge[next(other)];
    const twinPA = twin[previous(half)];
    const edgePA = edge[previous(half)];
    const twinQB = twin[previous(other)];
    const edgeQB = edge[previous(other)];
    const twinBP = twin[next(half)];
    const edgeBP = edge[next(half)];
    this.#write(left, a, q, p);
    this.#write(right, q, b, p);
    this.#link(left, twinAQ, edgeAQ);
    this.#link(left + 2, twinPA, edgePA);
    this.#link(right, twinQB, edgeQB);
    this.#link(right + 1, twinBP, edgeBP);
    edge[right + 2] = -1;
    this.#link(left + 1, right + 2);
  }

  /** Flips until the half-edges are Delaunay. Those that are `facing` one new vertex need fewer second looks. */
  #relax(stack: number[], facing = false): void {
    for (let half = stack.pop(); half !== undefined; half = stack.pop()) {
      const other = this.twin[half];
      if (other < 0 || this.edge[half] >= 0) continue;
      const a = this.start(half);
      const b = this.start(other);
      const p = this.start(previous(half));
      const q = this.start(previous(other));
      if (!inCircle(a, b, p, q)) continue;
      this.#flip(half);
      const left = half - (half % 3);
      const right = other - (other % 3);
      stack.push(left, right);
      if (!facing) stack.push(left + 2, right + 1);
    }
  }

  /** Replaces the triangles that the line between two vertices crosses with ones that have it as a side. */
  #cutThrough(a: number, b: number): void {
    const { from, twin, vertices } = this;
    const sideOf = (half: number) => side(vertices[a], vertices[b], this.start(half));
    const first = this.around(a).find((half) => sideOf(next(half)) < 0 && sideOf(previous(half)) > 0) as number;
    const crossed = [first];
    const left = [a, from[next(first)]];
    const right = [a, from[previous(first)]];
    for (let half = twin[next(first)]; ; ) {
      crossed.push(half);
      const apex = from[previous(half)];
      if (apex === b) break;
      const isLeft = sideOf(previous(half)) < 0;
      (isLeft ? left : right).push(apex);
      half = twin[isLeft ? previous(half) : next(half)];
    }
    this.#replace(crossed, fillBeside([...left, b], vertices).concat(fillBeside([b, ...right.reverse()], vertices)));
  }

  /** Puts triangles in place of those that the half-edges belong to, and returns their half-edges. */
  #replace(halves: readonly number[], corners: readonly number[]): number[] {
    const { from, twin, edge } = this;
    const key = (a: number, b: number) => a * this.vertices.length + b;
    const old = new Map<number, { twin: number; edge: number }>();
    for (const each of halves) {
      const first = each - (each % 3);
      for (let half = first; half < first + 3; half++) {
        old.set(key(from[half], from[next(half)]), { twin: twin[half], edge: edge[half] });
      }
      from[first] = from[first + 1] = from[first + 2] = -1;
      this.#unusedTriangles.push(first);
    }
    const made = new Map<number, number>();
    for (let index = 0; index < corners.length; index += 3) {
      const first = this.#newTriangle();
      this.#write(first, corners[index], corners[index + 1], corners[index + 2]);
      for (let half = first; half < first + 3; half++) made.set(key(from[half], from[next(half)]), half);
    }
    for (const [ends, half] of made) {
      const was = old.get(ends);
      this.#link(half, made.get(key(from[next(half)], from[half])) ?? was?.twin ?? -1, was?.edge);
    }
    return [...made.values()];
  }
}

/** Scattered rounds of growing size keep flips few, and a Z curve within each round keeps walks short. */
function insertionOrder(edges: readonly Edge[], vertices: readonly Point[]): Int32Array {
  const scale = 0x1fff / Math.max(vertices[2].x, vertices[2].y);
  // A key is 4 bits of round, 26 of curve and 22 of index, which is enough for three edges a vertex.
  const keys = new Float64Array(edges.length);
  edges.forEach(({ from }, index) => {
    const x = vertices[from].x * scale;
    const y = vertices[from].y * scale;
    let curve = 0;
    for (let bit = 0; bit < 13; bit++) curve |= ((x & (1 << bit)) << bit) | ((y & (1 << bit)) << (bit + 1));
    const round = 15 - (Math.clz32(Math.imul(index + 1, 0x9e3779b1)) >> 1);
    keys[index] = (round * 2 ** 26 + curve) * 2 ** 22 + index;
  });
  return new Int32Array(keys.sort().map((key) => key % 2 ** 22));
}
