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
import { arrange } from './arrange.js';
import { addToEdge, type Edge, type Line, type Sourced } from './lines.js';
import { ONE_WAY, reversed, stopsFor, stopsFromRight, TERRAIN, WALL_SOURCES } from './masks.js';
import { next, Triangulation } from './triangulation.js';
import { grown } from './vertices.js';

/** How much of a line a wall stops: a terrain wall stops 1, and any other wall all. */
const ALL = 2;

/**
 * A triangulated map. It holds every segment that could block, so opening a door only changes the mask of some edges.
 * A query costs as much as the triangles that it passes, however large the map.
 */
export class Mesh extends Triangulation {
  readonly size: Size;
  readonly snap: number;
  /** A point this close to a wall is on it. */
  readonly touch: number;
  /** One that no line runs along is unused. */
  readonly edges: Edge[];
  /** By source. */
  readonly masks: number[];
  /** The lines that are too short to have an edge. */
  readonly specks: readonly Line[];
  readonly isCoarse: boolean;
  /** Every stop that an edge has had, so that a query need not look for the others. */
  usedStops = 0;
  /** Two for each edge: what it stops from its right, and from its left. */
  #stops: Uint8Array;
  readonly #unusedEdges: number[] = [];
  /** By source, for doors and pieces. */
  readonly #lines = new Map<number, Line>();
  // A grid over the map, with a half-edge near each cell to start walks from.
  #columns = 0;
  #hints = new Int32Array(0);
  #lastFound = 0;
  #visited = new Float64Array(0);
  #visit = 0;

  constructor(size: Size, segments: readonly Sourced[], masks: number[], snap: number) {
    const { vertices, edges, lines, isCoarse } = arrange(size, segments, snap);
    super(vertices, edges);
    this.size = size;
    this.snap = snap;
    this.touch = snap / 16;
    this.edges = edges;
    this.masks = masks;
    this.specks = lines.filter(({ chain }) => chain.length < 2);
    this.isCoarse = isCoarse;
    this.#stops = new Uint8Array(2 * edges.length);
    for (let edge = 0; edge < edges.length; edge++) this.#updateStops(edge);
    for (const line of lines) if (line.source >= WALL_SOURCES) this.#lines.set(line.source, line);
    this.#fitTables();
  }

  /** For the source of a door or a piece. */
  setMask(source: number, mask: number): void {
    if (this.masks[source] === mask) return;
    this.masks[source] = mask;
    const chain = this.#lines.get(source)?.chain ?? [];
    for (let place = 1; place < chain.length; place++) {
      this.#updateStops(this.edge[this.find(chain[place - 1], chain[place])]);
    }
  }

  /** Lets a line run between two vertices. */
  lay(line: Line, from: number, to: number): void {
    let index = this.edge[this.find(from, to)] ?? -1;
    if (index >= 0) addToEdge(this.edges[index], line, from, to);
    else {
      index = this.#unusedEdges.pop() ?? this.edges.length;
      this.edges[index] = addToEdge(undefined, line, from, to);
      if (2 * index === this.#stops.length) this.#stops = grown(this.#stops, 4 * index + 2);
      this.constrain(from, to, index);
    }
    if (line.source >= WALL_SOURCES) this.#lines.set(line.source, line);
    this.#updateStops(index);
  }

  /** Takes a line off the edge between two vertices, and the edge away with its last line. */
  lift(line: Line, from: number, to: number): void {
    const half = this.find(from, to);
    const index = this.edge[half];
    const { lines, sources } = this.edges[index];
    sources.splice(lines.indexOf(line), 1);
    lines.splice(lines.indexOf(line), 1);
    if (line.count === 0) this.#lines.delete(line.source);
    this.#updateStops(index);
    if (lines.length > 0) return;
    this.release(half);
    this.#unusedEdges.push(index);
  }

  #updateStops(edge: number): void {
    let fromRight = 0;
    let fromLeft = 0;
    for (const source of this.edges[edge].sources) {
      fromRight |= stopsFromRight(this.masks[source]);
      fromLeft |= stopsFromRight(reversed(this.masks[source]));
    }
    this.#stops[2 * edge] = fromRight;
    this.#stops[2 * edge + 1] = fromLeft;
    this.usedStops |= fromRight | fromLeft;
  }

  /** What a half-edge stops of all that leaves its triangle, which is on its right. */
  stops(half: number): number {
    const edge = this.edge[half];
    return edge < 0 ? 0 : this.#stops[2 * edge + (this.from[half] < this.from[next(half)] ? 0 : 1)];
  }

  blocks(half: number, stops: number): boolean {
    return (this.stops(half) & stops) !== 0;
  }

  /** The mask of a wall among the sources of a half-edge's edge, for a wall from the half-edge's start to its end. */
  maskAlong(half: number, mask: number): number {
    return this.from[half] < this.from[next(half)] ? mask : reversed(mask);
  }

  isOn(half: number, at: Point): boolean {
    return distanceToSegment(this.start(half), this.end(half), at) <= this.touch;
  }

  #cell({ x, y }: Point): number {
    const last = this.#columns - 1;
    return Math.round((y / this.size.height) * last) * this.#columns + Math.round((x / this.size.width) * last);
  }

  /** Sizes the tables for as many triangles as there is room for. */
  #fitTables(): void {
    this.#visited = new Float64Array(this.from.length / 3);
    this.#columns = Math.ceil(Math.sqrt(this.vertices.length));
    this.#hints = new Int32Array(this.#columns ** 2).fill(-1);
    for (let half = 0; half < this.count; half++) {
      if (this.from[half] >= 0) this.#hints[this.#cell(this.start(half))] = half;
    }
  }

  /** The first half-edge of a triangle that holds a point of the map. */
  locate(at: Point): number {
    if (3 * this.#visited.length < this.from.length) this.#fitTables();
    const cell = this.#cell(at);
    let near = this.#hints[cell];
    if (near < 0 || this.from[near] < 0) near = this.#lastFound;
    if (this.from[near] < 0) near = this.leaving(0);
    this.#lastFound = this.#hints[cell] = this.walk(at, near);
    return this.#lastFound;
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
   * Whether the line from one point of the map to another is clear. It may graze walls, but on one side only, so it never
   * slips through a joint. Walls that either point is on do not count.
   */
  lineIsClear(a: Point, b: Point, mask: number): boolean {
    if (a.x === b.x && a.y === b.y) return true;
    const extent = extentOf([a, b]);
    const minded = stopsFor(mask);
    // How much is stopped of the line when it is shifted by a hair to each side. Each crosses one of two walls that join.
    let left = 0;
    let right = 0;
    return this.flood(a, (half) => {
      const c = this.start(half);
      const d = this.end(half);
      const sideC = Math.sign(side(a, b, c));
      const sideD = Math.sign(side(a, b, d));
      if (sideC * sideD > 0 || !meetsExtent(extent, c, d)) return 'skip';
      const sideA = Math.sign(side(c, d, a));
      const ends = sideA * Math.sign(side(c, d, b));
      if (ends > 0) return 'skip';
      if (sideC === 0 && sideD === 0 && this.twin[half] < 0) {
        // Along the map's edge, the outer side is shut.
        if (along(c, d, b) > along(c, d, a)) left = ALL;
        else right = ALL;
      } else if (ends < 0 && sideA > 0 && this.blocks(half, minded) && !this.isOn(half, a) && !this.isOn(half, b)) {
        const stopped = this.blocks(half, minded & ~TERRAIN) ? ALL : 1;
        if (sideC < 0 || sideD < 0) left += stopped;
        if (sideC > 0 || sideD > 0) right += stopped;
      }
      return left >= ALL && right >= ALL ? 'stop' : 'cross';
    });
  }

  /** Whether any way, however narrow, leads from a to b. It is sought backward from b. */
  connects(a: Point, b: Point, stops: number): boolean {
    const start = this.locate(a);
    return !this.flood(b, (half) => {
      if (half === start) return 'stop';
      const inward = this.twin[half];
      return inward >= 0 && this.blocks(inward, stops) && !this.isOn(half, a) && !this.isOn(half, b) ? 'skip' : 'cross';
    });
  }

  /** Goes through the half-edges that are nearer than `gap` to the line ab. Returns whether one passes the test. */
  someNear(a: Point, b: Point, gap: number, test: (half: number) => boolean): boolean {
    const extent = extentOf([a, b], gap);
    return !this.flood(a, (half) => {
      const c = this.start(half);
      const d = this.end(half);
      if (!meetsExtent(extent, c, d) || staysAside(a, b, c, d, gap) || segmentDistance(a, b, c, d) >= gap)
        return 'skip';
      return test(half) ? 'stop' : 'cross';
    });
  }

  /**
   * Whether the line from a to b stays `gap` away from all that blocks. Walls as near as that to a point of `excused` do
   * not count, nor do one-sided walls that it starts on or comes at from their open side.
   */
  keepsAway(a: Point, b: Point, gap: number, stops: number, excused: readonly Point[] = []): boolean {
    if (!(stops & this.usedStops)) return true;
    return !this.someNear(a, b, gap, (half) => {
      const met = this.stops(half) & stops;
      if (!met) return false;
      const c = this.start(half);
      const d = this.end(half);
      if (met === ONE_WAY && (side(c, d, a) <= 0 || distanceToSegment(c, d, a) < gap)) return false;
      return !excused.some((at) => distanceToSegment(c, d, at) < gap);
    });
  }
}
