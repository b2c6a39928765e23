// Adds segments to a mesh, or takes them out, and leaves it just as a new mesh would be.
//
// The zone is a narrow strip along the segments. Only there can vertices come or go, and they depend only on the lines that
// pass through it. So those lines are split afresh, and each keeps its old vertices outside the zone and takes the new ones
// inside it. Lines are kept straight, so one that is no longer crossed has no dent.
//
//              : zone :
//     o-----o--:--x---:----o        x comes or goes; each o stays
//              :  |   :
//     o--------:--x---:--o---o
//
// All of that is planned before anything changes. If the plan meets a tangle (see arrange.ts), a new mesh is built.
import type { Point } from '../../core/point.js';
import { distanceToSegment, type Segment } from '../geometry/plane.js';
import { fittingSnap, splitLines } from './arrange.js';
import { chainOf, findCuts, type Span } from './cuts.js';
import { byLine, type Edge, type Line, linesOf, type Sourced } from './lines.js';
import { Mesh } from './mesh.js';
import { SegmentTree } from './segment-tree.js';
import { checkVertexCount } from './vertices.js';

/** In snaps: how far from a segment lines are gathered. The zone reaches half as far. */
const REACH = 16;

/** A line's part in one edge. */
interface Link extends Span {
  readonly line: Line;
}

/** A vertex that is yet to be added has a negative number: -1 for the first of `added`. */
interface Plan {
  readonly counts: ReadonlyMap<Line, number>;
  readonly chains: ReadonlyMap<Line, number[]>;
  readonly added: readonly Point[];
  readonly removed: readonly number[];
  readonly laid: readonly Link[];
  readonly lifted: readonly Link[];
}

/** The mesh with the segments added (1) or removed (-1): the same one repaired, or a new one. */
export function edited(mesh: Mesh, segments: readonly Sourced[], sign: 1 | -1): Mesh {
  const snap = fittingSnap(mesh.size, mesh.snap);
  const changes = linesOf(mesh.size, segments, snap);
  if (changes.length === 0) return mesh;
  for (const change of changes) change.count *= sign;

  const plan = mesh.isCoarse ? undefined : planRepair(mesh, changes, snap);
  if (plan && staysUntangled(mesh, plan, snap)) {
    checkVertexCount(mesh.vertexCount + plan.added.length - plan.removed.length);
    carryOut(mesh, plan);
    return mesh;
  }
  const counts = countsAfter([...linesAlong(mesh.edges), ...mesh.specks], changes);
  const all = [...counts].map(([{ a, b, source }, count]) => ({ a, b, source, count }));
  return new Mesh(mesh.size, all, mesh.masks, mesh.snap);
}

const linesAlong = (edges: readonly Edge[]) => [...new Set(edges.flatMap(({ lines }) => lines))];

/** How many times each line will be there, in the order of lines. A change that matches no old line is a new one. */
function countsAfter(old: readonly Line[], changes: readonly Line[]): Map<Line, number> {
  const counts = new Map<Line, number>();
  let last: Line | undefined;
  // The sort is stable, so a change comes just after the line that it matches.
  for (const line of [...old, ...changes].sort(byLine)) {
    if (!last || byLine(last, line) !== 0) last = line;
    const count = (counts.get(last) ?? 0) + line.count;
    if (count < 0) throw new Error('A segment that is not in the mesh cannot be removed.');
    counts.set(last, count);
  }
  return counts;
}

/** The edges within `reach` of some segments, or undefined if a tangled line or a speck is as near. */
function edgesNear(mesh: Mesh, segments: readonly Segment[], reach: number): Edge[] | undefined {
  const edges = new Set<Edge>();
  for (const { a, b } of segments) {
    if (mesh.specks.some((speck) => distanceToSegment(a, b, speck.a) < reach)) return undefined;
    const isTangled = mesh.someNear(a, b, reach, (half) => {
      if (mesh.edge[half] < 0) return false;
      const edge = mesh.edges[mesh.edge[half]];
      edges.add(edge);
      return edge.lines.some(({ tangled }) => tangled);
    });
    if (isTangled) return undefined;
  }
  return [...edges];
}

/** Splits the lines near the changes afresh, and finds the old and the new vertices in the zone. */
function splitZone(mesh: Mesh, changes: readonly Line[], snap: number) {
  const tree = new SegmentTree(changes);
  for (let reach = REACH * snap; ; reach *= 4) {
    const edges = edgesNear(mesh, changes, reach);
    if (!edges) return undefined;
    const counts = countsAfter(linesAlong(edges), changes);
    const lines = [...counts.keys()].filter((line) => counts.get(line));
    const { points, chains } = splitLines(mesh.size, lines, snap);

    // Close points become one, so a vertex just outside the zone could bear on one inside. The zone then has to be wider.
    let hasClearRim = true;
    const isInZone = (at: Point) => {
      let apart = Infinity;
      for (const index of tree.near(at, at, reach)) {
        apart = Math.min(apart, distanceToSegment(changes[index].a, changes[index].b, at));
      }
      if (apart > reach / 2 && apart <= reach) hasClearRim = false;
      return apart <= reach / 2;
    };
    const ends = new Set([0, 1, 2, 3, ...edges.flatMap(({ from, to }) => [from, to])]);
    const oldInZone = new Set([...ends].filter((vertex) => isInZone(mesh.vertices[vertex])));
    const newInZone = points.map((at) => (isInZone(at) ? at : undefined));
    if (hasClearRim) return { counts, lines, chains, oldInZone, newInZone };
  }
}

function planRepair(mesh: Mesh, changes: readonly Line[], snap: number): Plan | undefined {
  const zone = splitZone(mesh, changes, snap);
  if (!zone) return undefined;
  const { counts, oldInZone } = zone;

  // A new vertex in the very place of an old one is that one.
  const added: Point[] = [];
  const placeOf = ({ x, y }: Point) => `${x},${y}`;
  const oldByPlace = new Map([...oldInZone].map((vertex) => [placeOf(mesh.vertices[vertex]), vertex]));
  const numbers = zone.newInZone.map((at) => at && (oldByPlace.get(placeOf(at)) ?? -added.push(at)));
  const staying = new Set(numbers);
  const removed = [...oldInZone].filter((vertex) => !staying.has(vertex));
  const pointOf = (vertex: number) => (vertex < 0 ? added[-1 - vertex] : mesh.vertices[vertex]);

  const chains = new Map<Line, number[]>();
  for (const [index, line] of zone.lines.entries()) {
    const fresh = zone.chains[index].map((vertex) => numbers[vertex]);
    const from = fresh[0] ?? line.chain[0];
    const to = fresh[fresh.length - 1] ?? line.chain[line.chain.length - 1];
    if (fresh.length < 2 || from === to) return undefined;
    const outside = line.chain.filter((vertex) => !oldInZone.has(vertex));
    const inside = fresh.filter((vertex) => vertex !== undefined);
    chains.set(line, chainOf({ a: line.a, b: line.b, from, to }, [...outside, ...inside], pointOf));
  }

  /** The links of one chain of a line that its other chain lacks. */
  const linksOnlyIn = (line: Line, chain: readonly number[], other: readonly number[]): Link[] => {
    const following = new Map(other.map((vertex, place) => [vertex, other[place + 1]]));
    return chain.slice(1).flatMap((to, place) => {
      const from = chain[place];
      return following.get(from) === to ? [] : { line, from, to, a: pointOf(from), b: pointOf(to) };
    });
  };
  const laid = [...chains].flatMap(([line, chain]) => linksOnlyIn(line, chain, line.chain));
  const lifted = [...counts.keys()].flatMap((line) => linksOnlyIn(line, line.chain, chains.get(line) ?? []));
  return { counts, chains, added, removed, laid, lifted };
}

/** Whether the new links meet each other, and the edges that stay, only at their ends. */
function staysUntangled(mesh: Mesh, { laid, lifted }: Plan, snap: number): boolean {
  const near = edgesNear(mesh, laid, REACH * snap);
  if (!near) return false;
  const losses = new Map<Edge, number>();
  for (const { from, to } of lifted) {
    const edge = mesh.edges[mesh.edge[mesh.find(from, to)]];
    losses.set(edge, (losses.get(edge) ?? 0) + 1);
  }
  const spans: Span[] = laid.map(({ a, b, from, to }) => ({ a, b, from, to }));
  for (const edge of near) {
    const { from, to, lines } = edge;
    if (losses.get(edge) !== lines.length) spans.push({ a: mesh.vertices[from], b: mesh.vertices[to], from, to });
  }
  const anyNewVertex = () => mesh.vertices.length;
  return !findCuts(spans, (index) => index < laid.length, anyNewVertex, snap).some(Boolean);
}

function carryOut(mesh: Mesh, { counts, chains, added, removed, laid, lifted }: Plan): void {
  for (const [line, count] of counts) line.count = count;
  for (const { line, from, to } of lifted) mesh.lift(line, from, to);
  for (const vertex of removed) mesh.removeVertex(vertex);
  const numbers = added.map((at) => mesh.addVertex(at, mesh.locate(at)));
  const numberOf = (vertex: number) => (vertex < 0 ? numbers[-1 - vertex] : vertex);
  for (const { line, from, to } of laid) mesh.lay(line, numberOf(from), numberOf(to));
  for (const [line, chain] of chains) line.chain = chain.map(numberOf);
}
