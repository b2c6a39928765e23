// Turns lines into a plane graph, in two stages.
//
// 1. Each line is split wherever another one crosses or touches it. That is worked out from the straight lines, pair by
//    pair, so the vertices in one place depend only on the lines that pass there. Repairs rely on this.
// 2. A crossing cannot be stored exactly, and close points become one, so splitting bends lines a little. Now and then that
//    makes new crossings. The edges are split again until exact tests find none, and their lines are marked as tangled.
import Flatbush from 'flatbush';
import type { Point } from '../../core/point.js';
import { type Extent, extentOf, mapCorners, type Segment, type Size } from '../geometry/plane.js';
import { byPlace } from '../geometry/rounding.js';
import { type AddVertex, chainOf, findCuts } from './cuts.js';
import { addToEdge, type Edge, type Line, linesOf, pull, type Sourced } from './lines.js';
import { Vertices } from './vertices.js';

/** Segments as a plane graph: edges meet only at their ends. The first four vertices are the map's corners. */
export interface Arrangement {
  readonly vertices: Point[];
  readonly edges: Edge[];
  readonly lines: readonly Line[];
  readonly crossings: number;
  /** Whether points farther apart than the snap had to become one. */
  readonly isCoarse: boolean;
}

const MAX_ROUNDS = 24;

/** Indexes segments, and returns a search for those whose extents meet a given one. */
export function indexSegments(segments: readonly Segment[]): (extent: Extent) => number[] {
  if (segments.length === 0) return () => [];
  const index = new Flatbush(segments.length);
  for (const { a, b } of segments) index.add(...extentOf([a, b]));
  index.finish();
  return (extent) => index.search(...extent);
}

/** The snap itself, but on a map that is too thin to tell its sides apart with it. */
export const fittingSnap = (size: Size, snap: number): number =>
  Math.min(size.width, size.height) > snap ? snap : fittingSnap(size, snap / 16);

/** Clips segments to the map and splits them wherever they cross, touch or overlap. */
export function arrange(size: Size, segments: readonly Sourced[], snap: number): Arrangement {
  const fine = fittingSnap(size, snap);
  const lines = linesOf(size, segments, fine);
  // A knot of crossings that will not settle becomes one point at a coarser scale.
  for (let reach = fine; ; reach *= 4) {
    const settled = settle(size, lines, reach);
    if (settled) return { ...settled, lines, isCoarse: reach > fine };
  }
}

/** The first stage. It gives the chain of each line, and changes none of them. */
export function splitLines(size: Size, lines: readonly Line[], snap: number) {
  const vertices = new Vertices(snap);
  const add: AddVertex = (x, y) => vertices.add(pull(x, size.width, snap), pull(y, size.height, snap));
  for (const { x, y } of mapCorners(size)) add(x, y);
  const spans = lines.map(({ a, b }) => ({ a, b, from: add(a.x, a.y), to: add(b.x, b.y) }));
  const ends = vertices.count;
  const cuts = findCuts(spans, () => true, add, snap);
  const points = vertices.list();
  const chains = spans.map((span, index) => chainOf(span, cuts[index], (vertex) => points[vertex]));
  return { vertices, add, ends, points, chains };
}

function settle(size: Size, lines: readonly Line[], snap: number) {
  const { vertices, add, ends, points, chains } = splitLines(size, lines, snap);
  lines.forEach((line, index) => {
    line.chain = chains[index];
  });
  // Edges that have been tested against each other need not be again. At first those are the lines that stayed as they were.
  let isTested = ({ lines: [{ a, b }], from, to }: Edge) =>
    (byPlace(a, points[from]) === 0 && byPlace(b, points[to]) === 0) ||
    (byPlace(a, points[to]) === 0 && byPlace(b, points[from]) === 0);
  for (let round = 1; round < MAX_ROUNDS; round++) {
    const { edges, indexOf } = edgesOf(lines, points.length);
    const spans = edges.map(({ from, to }) => ({ a: points[from], b: points[to], from, to }));
    const cuts = findCuts(spans, (index) => !isTested(edges[index]), add, snap);
    if (!cuts.some(Boolean)) return { vertices: points, edges, crossings: points.length - ends };

    vertices.list(points);
    const inner = spans.map(
      (span, index) => cuts[index] && chainOf(span, cuts[index], (at) => points[at]).slice(1, -1),
    );
    for (const line of new Set(edges.flatMap((edge, index) => (cuts[index] ? edge.lines : [])))) {
      line.tangled = true;
      line.chain = line.chain.flatMap((to, place, chain) => {
        const stops = (place > 0 && inner[indexOf(chain[place - 1], to)]) || [];
        return [...(chain[place - 1] < to ? stops : [...stops].reverse()), to];
      });
    }
    isTested = ({ from, to }) => indexOf(from, to) >= 0 && !cuts[indexOf(from, to)];
  }
  return undefined;
}

/** The edges that the chains of the lines run along, and a search for the one between two vertices, which gives -1 if none. */
function edgesOf(lines: readonly Line[], vertexCount: number) {
  const edges: Edge[] = [];
  // By vertex the newest edge from it, and by edge the one before.
  const newest = new Int32Array(vertexCount).fill(-1);
  const before: number[] = [];
  const indexOf = (p: number, q: number) => {
    let index = newest[Math.min(p, q)] ?? -1;
    while (index >= 0 && edges[index].to !== Math.max(p, q)) index = before[index];
    return index;
  };
  for (const line of lines) {
    const { chain } = line;
    for (let place = 1; place < chain.length; place++) {
      const index = indexOf(chain[place - 1], chain[place]);
      const edge = addToEdge(index < 0 ? undefined : edges[index], line, chain[place - 1], chain[place]);
      if (index >= 0) continue;
      before.push(newest[edge.from]);
      newest[edge.from] = edges.push(edge) - 1;
    }
  }
  return { edges, indexOf };
}
