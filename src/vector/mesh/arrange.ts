import Flatbush from 'flatbush';
import { checkLimit, MAX_WALLS } from '../../core/limits.js';
import type { Point } from '../../core/point.js';
import {
  along,
  clipToMap,
  cross,
  distance,
  distanceToSegment,
  type Extent,
  extentOf,
  mapCorners,
  meet,
  type Segment,
  type Size,
  staysAside,
} from '../geometry/plane.js';

/** A segment, and a number for what it is part of. Walls of one kind share a number, which keeps overlaps cheap. */
export interface Sourced extends Segment {
  readonly source: number;
}

/** A stretch between two vertices, and the sources of the segments that run along it. */
export interface Edge {
  readonly from: number;
  readonly to: number;
  readonly sources: number[];
}

/** Segments as a plane graph: edges meet only at their ends. The first four vertices are the map's corners. */
export interface Arrangement {
  readonly vertices: readonly Point[];
  readonly edges: readonly Edge[];
  readonly crossings: number;
  readonly overlaps: number;
}

const MAX_VERTICES = 5 * MAX_WALLS;
const MAX_ROUNDS = 24;

/** Numbers points, and gives a point that is within `reach` of an earlier one the number of the nearest. */
export class Vertices {
  readonly points: Point[] = [];
  readonly #cells = new Map<number, number[]>();
  readonly #reach: number;

  constructor(reach: number) {
    this.#reach = reach;
  }

  add(at: Point): number {
    const reach = this.#reach;
    // Cells are wide and off round numbers, so most points look in only one.
    const cell = (value: number) => Math.floor(value / (16 * reach) + 0.37);
    const key = (x: number, y: number) => (Math.imul(x, 0x9e3779b1) + y) & 0x3fffffff;
    let nearest = -1;
    let least = reach;
    for (let x = cell(at.x - reach); x <= cell(at.x + reach); x++) {
      for (let y = cell(at.y - reach); y <= cell(at.y + reach); y++) {
        for (const index of this.#cells.get(key(x, y)) ?? []) {
          const apart = distance(this.points[index], at);
          if (apart > least) continue;
          nearest = index;
          least = apart;
        }
      }
    }
    if (nearest >= 0) return nearest;
    checkLimit(this.points.length + 1, MAX_VERTICES, 'ends and crossings of walls');
    const home = key(cell(at.x), cell(at.y));
    if (!this.#cells.get(home)?.push(this.points.length)) this.#cells.set(home, [this.points.length]);
    return this.points.push(at) - 1;
  }
}

/** Indexes segments, and returns a search for those whose extents meet a given one. */
export function indexSegments(segments: readonly Segment[]): (extent: Extent) => number[] {
  if (segments.length === 0) return () => [];
  const index = new Flatbush(segments.length);
  for (const { a, b } of segments) index.add(...extentOf([a, b]));
  index.finish();
  return (extent) => index.search(...extent);
}

/**
 * Clips segments to the map and splits them wherever they cross, touch or overlap. A crossing cannot be stored exactly,
 * so splitting there bends both edges a little, which can make new crossings: it goes on until exact tests find none.
 */
export function arrange(size: Size, segments: readonly Sourced[], snap: number): Arrangement {
  const vertices = new Vertices(snap);
  const { points } = vertices;
  const pull = (value: number, limit: number) => (value <= snap ? 0 : value >= limit - snap ? limit : value);
  const add = ({ x, y }: Point) => vertices.add({ x: pull(x, size.width), y: pull(y, size.height) });
  for (const corner of mapCorners(size)) add(corner);
  // Only on a map that is too thin to tell its sides apart.
  if (points.length < 4) return arrange(size, segments, snap / 16);

  let edges = new Map<number, Edge>();
  let overlaps = 0;
  const link = (edge: Edge) => {
    const { from, to, sources } = edge;
    if (from === to) return;
    const key = Math.min(from, to) * MAX_VERTICES + Math.max(from, to);
    const old = edges.get(key);
    if (old) overlaps++;
    if (!old) edges.set(key, edge);
    else if (!sources.every((source) => old.sources.includes(source))) {
      edges.set(key, { from, to, sources: [...new Set([...old.sources, ...sources])] });
    }
  };
  for (const segment of segments) {
    const clipped = clipToMap(size, segment);
    if (clipped) link({ from: add(clipped.a), to: add(clipped.b), sources: [segment.source] });
  }

  const ends = points.length;
  let tested = new Set<Edge>();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const list = [...edges.values()];
    const cuts = findCuts(list, tested, points, add, snap);
    if (cuts.size === 0) return { vertices: points, edges: list, crossings: points.length - ends, overlaps };
    tested = new Set(list);
    edges = new Map();
    for (const edge of list) {
      const stops = cuts.get(edge);
      if (!stops) {
        link(edge);
        continue;
      }
      const place = (vertex: number) => along(points[edge.from], points[edge.to], points[vertex]);
      let from = edge.from;
      for (const to of [...[...stops].sort((p, q) => place(p) - place(q)), edge.to]) {
        link({ from, to, sources: edge.sources });
        from = to;
      }
    }
  }
  // A knot of crossings that will not settle becomes one point at a coarser scale.
  return arrange(size, segments, snap * 4);
}

/** The vertices at which each edge must be split. Two edges that are both in `tested` are known to be apart. */
function findCuts(edges: Edge[], tested: Set<Edge>, points: Point[], add: (at: Point) => number, snap: number) {
  const cuts = new Map<Edge, Set<number>>();
  const cut = (edge: Edge, vertex: number) => {
    if (vertex !== edge.from && vertex !== edge.to) cuts.set(edge, (cuts.get(edge) ?? new Set<number>()).add(vertex));
  };
  const touches = (edge: Edge, vertex: number) => {
    const a = points[edge.from];
    const b = points[edge.to];
    const at = points[vertex];
    // With an obtuse angle at the vertex both halves are shorter than the whole, so splitting comes to an end.
    if ((a.x - at.x) * (b.x - at.x) + (a.y - at.y) * (b.y - at.y) >= 0) return false;
    if (distanceToSegment(a, b, at) > snap) return false;
    cut(edge, vertex);
    return true;
  };
  const segments = edges.map(({ from, to }) => ({ a: points[from], b: points[to] }));
  const search = indexSegments(segments);
  const old = edges.map((edge) => tested.has(edge));
  edges.forEach((edge, index) => {
    if (old[index]) return;
    const { a, b } = segments[index];
    for (const found of search(extentOf([a, b], snap))) {
      if (found <= index && !old[found]) continue;
      const { a: c, b: d } = segments[found];
      if (staysAside(a, b, c, d, snap)) continue;
      const other = edges[found];
      const touching =
        +touches(edge, other.from) + +touches(edge, other.to) + +touches(other, edge.from) + +touches(other, edge.to);
      if (touching || !cross(a, b, c, d)) continue;
      // Worked out along one edge, and made exact if the other is level or upright.
      const { x, y } = meet(a, b, c, d);
      const vertex = add({ x: c.x === d.x ? c.x : x, y: c.y === d.y ? c.y : y });
      cut(edge, vertex);
      cut(other, vertex);
    }
  });
  return cuts;
}
