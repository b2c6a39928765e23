// Triangle t has the half-edges 3t, 3t + 1 and 3t + 2, which run round it by increasing angle. A half-edge's twin runs the
// other way in the next triangle; on the map's edge it is -1. Every decision is made by an exact predicate.
import { incircle } from 'robust-predicates';
import type { Point } from '../../core/point.js';
import { cross, side } from '../geometry/plane.js';
import type { Arrangement } from './arrange.js';

export const next = (half: number): number => (half % 3 === 2 ? half - 2 : half + 1);
export const previous = (half: number): number => (half % 3 === 0 ? half + 2 : half - 1);

/** The constrained Delaunay triangulation of an arrangement. It covers the map, and never changes once it is built. */
export class Triangulation {
  readonly vertices: readonly Point[];
  /** By half-edge: the vertex that it starts at. */
  readonly from: Int32Array;
  readonly twin: Int32Array;
  /** By half-edge: the edge of the arrangement that it lies on, or -1. */
  readonly edge: Int32Array;
  /** The number of half-edges. */
  count = 6;
  readonly #leaving: Int32Array;

  constructor({ vertices, edges }: Arrangement) {
    this.vertices = vertices;
    this.from = new Int32Array(6 * vertices.length);
    this.twin = new Int32Array(6 * vertices.length).fill(-1);
    this.edge = new Int32Array(6 * vertices.length).fill(-1);
    this.#leaving = new Int32Array(vertices.length);
    this.#write(0, 0, 1, 2);
    this.#write(3, 2, 3, 0);
    this.#link(2, 5);

    const used = new Set(edges.flatMap(({ from, to }) => [from, to]).filter((vertex) => vertex > 3));
    let last = 0;
    for (const vertex of insertionOrder([...used], vertices)) {
      this.#insert(vertex, this.walk(vertices[vertex], last));
      last = this.#leaving[vertex];
    }
    for (const [index, { from, to }] of edges.entries()) this.#constrain(from, to, index);
    this.#relax(Array.from({ length: this.count }, (_, half) => half));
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

  /** The half-edges that start at a vertex. */
  around(vertex: number): number[] {
    const first = this.#leaving[vertex];
    const found = [first];
    let half = this.twin[previous(first)];
    for (; half >= 0 && half !== first; half = this.twin[previous(half)]) found.push(half);
    if (half < 0) for (half = this.twin[first]; half >= 0; half = this.twin[next(half)]) found.push(next(half));
    return found;
  }

  #write(first: number, a: number, b: number, c: number): void {
    this.from[first] = a;
    this.from[first + 1] = b;
    this.from[first + 2] = c;
    this.#leaving[a] = first;
    this.#leaving[b] = first + 1;
    this.#leaving[c] = first + 2;
  }

  #link(half: number, twin: number): void {
    this.twin[half] = twin;
    this.edge[half] = twin < 0 ? -1 : this.edge[twin];
    if (twin >= 0) this.twin[twin] = half;
  }

  #insert(vertex: number, first: number): void {
    // On an inner edge one new triangle is flat, and is flipped away at once. On the map's edge it is left out.
    const sides = [first, first + 1, first + 2].map((half) => ({
      a: this.from[half],
      b: this.from[next(half)],
      twin: this.twin[half],
      made: -1,
    }));
    const made: number[] = [];
    for (const each of sides) {
      if (each.twin < 0 && side(this.vertices[each.a], this.vertices[each.b], this.vertices[vertex]) === 0) continue;
      each.made = made.length > 0 ? this.count : first;
      if (made.push(each.made) > 1) this.count += 3;
      this.#write(each.made, each.a, each.b, vertex);
      this.twin[each.made + 1] = this.twin[each.made + 2] = -1;
      this.#link(each.made, each.twin);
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
    const [a, b, p, q] = [from[half], from[other], from[previous(half)], from[previous(other)]];
    const left = half - (half % 3);
    const right = other - (other % 3);
    const outer = [next(other), previous(half), previous(other), next(half)];
    const twins = outer.map((each) => twin[each]);
    const edges = outer.map((each) => edge[each]);
    this.#write(left, a, q, p);
    this.#write(right, q, b, p);
    [left, left + 2, right, right + 1].forEach((each, index) => {
      this.#link(each, twins[index]);
      edge[each] = edges[index];
    });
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
      if (incircle(a.x, a.y, b.x, b.y, p.x, p.y, q.x, q.y) <= 0) continue;
      this.#flip(half);
      const left = half - (half % 3);
      const right = other - (other % 3);
      stack.push(left, right);
      if (!facing) stack.push(left + 2, right + 1);
    }
  }

  /** A half-edge between two vertices, in either direction, or -1. */
  #find(a: number, b: number): number {
    for (const half of this.around(a)) {
      if (this.from[next(half)] === b) return half;
      if (this.from[previous(half)] === b) return previous(half);
    }
    return -1;
  }

  /** Makes an edge between two vertices, by flipping away the edges that cross it. */
  #constrain(a: number, b: number, index: number): void {
    const { from, twin, vertices } = this;
    let found = this.#find(a, b);
    if (found < 0) {
      const crossing: [number, number][] = [];
      const crosses = (half: number) => cross(vertices[a], vertices[b], this.start(half), this.end(half));
      let half = this.around(a).map(next).find(crosses);
      while (half !== undefined) {
        crossing.push([from[half], from[next(half)]]);
        half = [next(twin[half]), previous(twin[half])].find(crosses);
      }
      for (const [c, d] of crossing) {
        const each = this.#find(c, d);
        const [p, q] = [from[previous(each)], from[previous(twin[each])]];
        // Where the two triangles are not convex, another flip has to come first.
        if (!cross(vertices[c], vertices[d], vertices[p], vertices[q])) {
          crossing.push([c, d]);
          continue;
        }
        this.#flip(each);
        if (cross(vertices[a], vertices[b], vertices[p], vertices[q])) crossing.push([p, q]);
      }
      found = this.#find(a, b);
    }
    this.edge[found] = index;
    if (twin[found] >= 0) this.edge[twin[found]] = index;
  }
}

/** Scattered rounds of growing size keep flips few, and a Z curve within each round keeps walks short. */
function insertionOrder(used: number[], vertices: readonly Point[]): number[] {
  const scale = 0x7fff / Math.max(vertices[2].x, vertices[2].y);
  const keys = new Float64Array(vertices.length);
  for (const vertex of used) {
    const x = vertices[vertex].x * scale;
    const y = vertices[vertex].y * scale;
    let curve = 0;
    for (let bit = 0; bit < 15; bit++) curve |= ((x & (1 << bit)) << bit) | ((y & (1 << bit)) << (bit + 1));
    keys[vertex] = curve - (Math.clz32(Math.imul(vertex, 0x9e3779b1)) >> 1) * 2 ** 30;
  }
  return used.sort((a, b) => keys[a] - keys[b]);
}
