// A point is in sight when the line to it is clear, or can be made so by an endlessly small shift to one side. Walls that the
// viewer stands on do not block. Sight spreads from triangle to triangle in ever narrower wedges (triangular expansion).
// A wedge goes on through the first terrain wall that it meets, and through a one-sided wall from its open side.
// A wedge is three numbers: the half-edge that it has reached, and the vertices on its `low` and `high` rays, by angle.
import { orient2d } from 'robust-predicates';
import type { Point } from '../../core/point.js';
import { side, TURN } from '../geometry/plane.js';
import { stopsFor, TERRAIN } from '../mesh/masks.js';
import type { Mesh } from '../mesh/mesh.js';
import { next, previous } from '../mesh/triangulation.js';

/** Where someone stands and how they look. Without `angle` they look all round. */
export interface Viewer extends Point {
  /** Defaults to `Infinity`. */
  readonly range?: number;
  /** Radians, 0 east and clockwise. Defaults to 0. */
  readonly facing?: number;
  /** The full width of the cone, in radians. */
  readonly angle?: number;
}

/** What sight passes on its way. */
export interface Trace {
  /** Wedges that reach an edge of the arrangement, whether it blocks or not. */
  readonly wedges: number[];
  /** Half-edges that lie along a ray. */
  readonly edgeOn: number[];
  /** Vertices in sight, some more than once. */
  readonly vertices: number[];
}

/** In place of a half-edge: the directions in which a cone, or a viewer on the map's edge, does not look. */
export const GAP = -1;

/** The wedges at which sight ends, by increasing angle. */
export function expand(mesh: Mesh, viewer: Viewer, mask: number, trace?: Trace): number[] {
  const { xs, ys, from, twin, edge, touch } = mesh;
  const { x, y, range = Infinity } = viewer;
  const ends: number[] = [];
  const stack = firstWedges(mesh, viewer, trace);
  const minded = stopsFor(mask);
  // The parts of a wedge lie on top of the stack, so those from this height up have passed a terrain wall. -1 if none has.
  let pastTerrain = -1;
  while (stack.length > 0) {
    let high = stack.pop() as number;
    const low = stack.pop() as number;
    let half = stack.pop() as number;
    if (stack.length < pastTerrain) pastTerrain = -1;
    while (half !== GAP) {
      if (trace && edge[half] >= 0) trace.wedges.push(half, low, high);
      const beyond = twin[half];
      if (beyond < 0) break;
      const stops = edge[half] < 0 ? 0 : mesh.stops(half) & minded;
      if (stops !== 0 || range < Infinity) {
        const a = from[half];
        const b = from[beyond];
        const apart = squaredDistance(xs[a] - x, ys[a] - y, xs[b] - x, ys[b] - y);
        if (apart > range * range) break;
        if (stops !== 0 && apart > touch * touch) {
          if (stops !== TERRAIN || pastTerrain >= 0) break;
          pastTerrain = stack.length;
        }
      }

      const lowHalf = next(beyond);
      const highHalf = previous(beyond);
      const apex = from[highHalf];
      const pastLow = orient2d(xs[apex], ys[apex], xs[low], ys[low], x, y);
      // What is before the low ray is before the high one too.
      const pastHigh = pastLow < 0 ? -1 : orient2d(xs[apex], ys[apex], xs[high], ys[high], x, y);
      if (trace && pastLow >= 0 && pastHigh <= 0) {
        trace.vertices.push(apex);
        for (const each of [lowHalf, highHalf]) {
          if (edge[each] >= 0 && side(viewer, mesh.start(each), mesh.end(each)) === 0) trace.edgeOn.push(each);
        }
      }
      if (pastLow <= 0) half = highHalf;
      else {
        if (pastHigh < 0) {
          stack.push(highHalf, apex, high);
          high = apex;
        }
        half = lowHalf;
      }
    }
    ends.push(half, low, high);
  }
  return ends;
}

/** From the origin to the segment ab. */
function squaredDistance(ax: number, ay: number, bx: number, by: number): number {
  const dx = bx - ax;
  const dy = by - ay;
  if (ax * dx + ay * dy >= 0) return ax * ax + ay * ay;
  if (bx * dx + by * dy <= 0) return bx * bx + by * by;
  return (ax * dy - ay * dx) ** 2 / (dx * dx + dy * dy);
}

/**
 * The wedges with which sight begins: one to each far side of the triangles that hold the viewer, V. A cone cuts the
 * wedges that its two rays pass through, drops those outside it, and leaves a GAP where it does not look.
 *
 *      all round                 in a cone
 *          a                         a   / low ray
 *         /|\                       / \ /
 *        / | \                     /   p        three wedges on the left: a to b, b to c, c to a
 *       /  V  \                   /   V \       on the right: p to b, cut from the first of them,
 *      / /   \ \                 /     `.\      and a GAP from b round to p
 *     c---------b               c---------b high ray
 *
 * A viewer on an edge or a corner is held by several triangles, and the sides that it stands on are no wedges. The result
 * is a stack: the last wedge comes first.
 */
function firstWedges(mesh: Mesh, viewer: Viewer, trace?: Trace): number[] {
  const { from, xs, ys } = mesh;
  const { x, y, facing = 0, angle = TURN } = viewer;
  const faces = (half: number) => side(mesh.start(half), mesh.end(half), viewer) > 0;
  // From the triangle's least corner, because the numbers of its sides depend on the edits that led to it.
  const triangle = mesh.locate(viewer);
  let first = triangle;
  for (let half = triangle + 1; half < triangle + 3; half++) {
    if ((xs[from[half]] - xs[from[first]] || ys[from[half]] - ys[from[first]]) < 0) first = half;
  }
  let halves = [previous(first), next(first), first];
  const stack: number[] = [];
  if (angle >= TURN && !trace && halves.every(faces)) {
    for (const half of halves) stack.push(half, from[half], from[next(half)]);
    return stack;
  }

  // Cross every side that the viewer stands on, and keep those that face it.
  halves = [];
  mesh.flood(viewer, (half) => {
    if (!faces(half)) return 'cross';
    halves.push(half);
    return 'skip';
  });
  const isCone = angle < TURN;
  const start = isCone ? (facing - angle / 2) % TURN : 0;
  const [coneLow, coneHigh] = [xs.length - 2, xs.length - 1];
  const reach = mesh.size.width + mesh.size.height;
  xs[coneLow] = x + reach * Math.cos(start);
  ys[coneLow] = y + reach * Math.sin(start);
  xs[coneHigh] = x + reach * Math.cos(start + angle);
  ys[coneHigh] = y + reach * Math.sin(start + angle);
  const turn = (a: number, b: number) => orient2d(xs[b], ys[b], xs[a], ys[a], x, y);
  // Which part of a whole turn from the cone's low ray a vertex lies in: 0 on the ray, 1 in the first half, 2 in the second.
  const halfTurn = (vertex: number) => {
    const past = turn(coneLow, vertex);
    if (past !== 0) return past > 0 ? 1 : 2;
    return (xs[vertex] - x) * (xs[coneLow] - x) + (ys[vertex] - y) * (ys[coneLow] - y) > 0 ? 0 : 2;
  };
  // Sorts vertices by their angle from that ray, with no rounding.
  const order = (a: number, b: number) => halfTurn(a) - halfTurn(b) || (halfTurn(a) && -turn(a, b));
  // A cone that is all but empty or all but whole can have its rays rounded past each other.
  if (isCone && angle < 1 && halfTurn(coneHigh) !== 1) return stack;
  const clips = isCone && !(angle > 6 && halfTurn(coneHigh) !== 2);

  const wedges: number[][] = [];
  for (const half of halves) {
    const [a, b] = [from[half], from[next(half)]];
    // A side that the low ray passes through gives the part after the ray.
    if (clips && halfTurn(b) > 0 && order(a, b) > 0)
      wedges.push([half, coneLow, order(b, coneHigh) > 0 ? coneHigh : b]);
    if (!clips) wedges.push([half, a, b]);
    else if (order(a, coneHigh) < 0) wedges.push([half, a, order(a, b) > 0 || order(b, coneHigh) > 0 ? coneHigh : b]);
  }
  wedges.sort((p, q) => order(q[1], p[1]));
  wedges.forEach(([half, low, high], index) => {
    stack.push(half, low, high);
    if (low !== wedges[(index + 1) % wedges.length][2]) stack.push(GAP, 0, 0);
    if (!trace) return;
    for (const [vertex, beside] of [
      [low, previous(half)],
      [high, next(half)],
    ]) {
      if (vertex >= coneLow) continue;
      trace.vertices.push(vertex);
      if (mesh.edge[beside] >= 0 && !faces(beside)) trace.edgeOn.push(beside);
    }
  });
  return stack;
}

/** Where the ray from the viewer through a vertex meets a half-edge. */
export function hit(mesh: Mesh, { x, y }: Point, half: number, vertex: number): Point {
  const { xs, ys, from } = mesh;
  const a = from[half];
  const b = from[next(half)];
  if (vertex === a || vertex === b) return mesh.vertices[vertex];
  const before = orient2d(xs[vertex], ys[vertex], xs[a], ys[a], x, y);
  const after = orient2d(xs[b], ys[b], xs[vertex], ys[vertex], x, y);
  if (after === 0) return mesh.vertices[b];
  const t = before / (before + after);
  return { x: xs[a] + (xs[b] - xs[a]) * t, y: ys[a] + (ys[b] - ys[a]) * t };
}
