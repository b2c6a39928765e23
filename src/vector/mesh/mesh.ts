import type { Point } from '../../core/point.js';
import {
  along,
  distanceToSegment,
  extentOf,
  meetsExtent,
  type Size,
  segmentDistance,
  side,
  staysAside,
} from '../geometry/plane.js';
import { arrange, type Edge, type Sourced } from './arrange.js';
import { Triangulation } from './triangulation.js';

/**
 * A triangulated map. It holds every segment that could block, so opening a door only changes the mask of some edges.
 * A query costs as much as the triangles that it passes, however large the map.
 */
export class Mesh extends Triangulation {
  readonly size: Size;
  readonly snap: number;
  /** A point this close to a wall is on it. */
  readonly touch: number;
  readonly edges: readonly Edge[];
  /** The vertices again, for the hot loop, and two more slots for the rays that bound a cone. */
  readonly xs: Float64Array;
  readonly ys: Float64Array;
  readonly #masks: Uint8Array;
  readonly #edgeMasks: Uint8Array;
  readonly #edgesOf: number[][];
  readonly #columns: number;
  readonly #hints: Int32Array;
  readonly #visited: Float64Array;
  #visit = 0;

  /** Nothing blocks until `setMask` says so. */
  constructor(size: Size, segments: readonly Sourced[], sourceCount: number, snap: number) {
    const arrangement = arrange(size, segments, snap);
    super(arrangement);
    const { vertices, edges } = arrangement;
    this.size = size;
    this.snap = snap;
    this.touch = snap / 16;
    this.edges = edges;
    this.xs = new Float64Array(vertices.length + 2);
    this.ys = new Float64Array(vertices.length + 2);
    vertices.forEach(({ x, y }, vertex) => {
      this.xs[vertex] = x;
      this.ys[vertex] = y;
    });
    this.#masks = new Uint8Array(sourceCount);
    this.#edgeMasks = new Uint8Array(edges.length);
    this.#edgesOf = Array.from({ length: sourceCount }, () => []);
    edges.forEach(({ sources }, edge) => {
      for (const source of sources) this.#edgesOf[source].push(edge);
    });
    this.#visited = new Float64Array(this.count / 3);

    this.#columns = Math.ceil(Math.sqrt(vertices.length));
    this.#hints = new Int32Array(this.#columns ** 2).fill(-1);
    for (let half = 0; half < this.count; half++) this.#hints[this.#cell(this.start(half))] = half;
  }

  setMask(source: number, mask: number): void {
    this.#masks[source] = mask;
    for (const edge of this.#edgesOf[source]) {
      this.#edgeMasks[edge] = this.edges[edge].sources.reduce((all, each) => all | this.#masks[each], 0);
    }
  }

  blocks(half: number, mask: number): boolean {
    const edge = this.edge[half];
    return edge >= 0 && (this.#edgeMasks[edge] & mask) !== 0;
  }

  isOn(half: number, at: Point): boolean {
    return distanceToSegment(this.start(half), this.end(half), at) <= this.touch;
  }

  #cell({ x, y }: Point): number {
    const last = this.#columns - 1;
    return Math.round((y / this.size.height) * last) * this.#columns + Math.round((x / this.size.width) * last);
  }

  /** The first half-edge of a triangle that holds a point of the map. */
  locate(at: Point): number {
    const cell = this.#cell(at);
    const found = this.walk(at, Math.max(0, this.#hints[cell]));
    if (this.#hints[cell] < 0) this.#hints[cell] = found;
    return found;
  }

  /** Spreads from a point over the half-edges that `decide` lets it cross. Returns false if it was stopped. */
  flood(at: Point, decide: (half: number) => 'cross' | 'skip' | 'stop'): boolean {
    const visit = ++this.#visit;
    const queue = [this.locate(at)];
    this.#visited[queue[0] / 3] = visit;
    for (const first of queue) {
      for (let half = first; half < first + 3; half++) {
        const decision = decide(half);
        if (decision === 'stop') return false;
        const beyond = Math.floor(this.twin[half] / 3);
        if (decision === 'skip' || beyond < 0 || this.#visited[beyond] === visit) continue;
        this.#visited[beyond] = visit;
        queue.push(beyond * 3);
      }
    }
    return true;
  }

  /**
   * Whether the line between two points of the map is clear. It may graze walls, but on one side only, so it never slips
   * through a joint. Walls that either point is on do not count.
   */
  lineIsClear(a: Point, b: Point, mask: number): boolean {
    if (a.x === b.x && a.y === b.y) return true;
    const extent = extentOf([a, b]);
    let left = false;
    let right = false;
    return this.flood(a, (half) => {
      const c = this.start(half);
      const d = this.end(half);
      const sideC = Math.sign(side(a, b, c));
      const sideD = Math.sign(side(a, b, d));
      if (sideC * sideD > 0 || !meetsExtent(extent, c, d)) return 'skip';
      const ends = Math.sign(side(c, d, a)) * Math.sign(side(c, d, b));
      if (ends > 0) return 'skip';
      if (sideC === 0 && sideD === 0 && this.twin[half] < 0) {
        // Along the map's edge, the outer side is shut.
        if (along(c, d, b) > along(c, d, a)) left = true;
        else right = true;
      } else if (ends < 0 && this.blocks(half, mask) && !this.isOn(half, a) && !this.isOn(half, b)) {
        left ||= sideC < 0 || sideD < 0;
        right ||= sideC > 0 || sideD > 0;
      }
      return left && right ? 'stop' : 'cross';
    });
  }

  /** Whether any way, however narrow, leads from a to b. */
  connects(a: Point, b: Point, mask: number): boolean {
    const goal = this.locate(b);
    return !this.flood(a, (half) => {
      if (half === goal) return 'stop';
      return this.blocks(half, mask) && !this.isOn(half, a) && !this.isOn(half, b) ? 'skip' : 'cross';
    });
  }

  /** Whether the line ab stays `gap` away from all that blocks. Walls as near as that to a point of `excused` do not count. */
  keepsAway(a: Point, b: Point, gap: number, mask: number, excused: readonly Point[] = []): boolean {
    const extent = extentOf([a, b], gap);
    return this.flood(a, (half) => {
      const c = this.start(half);
      const d = this.end(half);
      if (!meetsExtent(extent, c, d) || staysAside(a, b, c, d, gap) || segmentDistance(a, b, c, d) >= gap)
        return 'skip';
      return this.blocks(half, mask) && !excused.some((at) => distanceToSegment(c, d, at) < gap) ? 'stop' : 'cross';
    });
  }
}
