import type { Point } from '../../core/point.js';
import { along, between, distance, distanceToLine, point, type Segment, TURN, trueCorners } from '../geometry/plane.js';
import type { Mesh } from '../mesh/mesh.js';
import { GAP, hit, type Viewer } from './expand.js';

/** Arcs have their corners at these fixed angles, so a chord is at most 0.031% of the range inside the circle. */
const ARC_STEP = TURN / 128;

/** The part of the segment ab that is in range. */
export function inRange(viewer: Viewer, a: Point, b: Point): Segment | undefined {
  const { range = Infinity } = viewer;
  const hasA = distance(viewer, a) <= range;
  const hasB = distance(viewer, b) <= range;
  if (hasA && hasB) return { a, b };
  const half = Math.sqrt(range ** 2 - distanceToLine(a, b, viewer) ** 2) / distance(a, b);
  const middle = along(a, b, viewer);
  const from = hasA ? 0 : Math.max(0, middle - half);
  const to = hasB ? 1 : Math.min(1, middle + half);
  return from < to ? { a: between(a, b, from), b: between(a, b, to) } : undefined;
}

/** The polygon that the wedges fill. It has true corners only, so it shows nothing of the triangles or of unseen walls. */
export function outline(mesh: Mesh, viewer: Viewer, wedges: readonly number[]): readonly Point[] {
  const { x, y, range = Infinity } = viewer;
  const points: Point[] = [];
  const add = (at: Point) => points.push(at);
  const addAngle = (angle: number) => add({ x: x + range * Math.cos(angle), y: y + range * Math.sin(angle) });
  const angleOf = (at: Point) => Math.atan2(at.y - y, at.x - x);

  // Arcs that follow one another are one arc. `sweep` is negative while none is open.
  let arcStart = 0;
  let sweep = -1;
  let openedWithArc = false;
  const growArc = (a: Point, b: Point) => {
    if (sweep < 0) {
      openedWithArc ||= points.length === 0;
      arcStart = angleOf(a);
      sweep = 0;
      addAngle(arcStart);
    }
    const [ax, ay, bx, by] = [a.x - x, a.y - y, b.x - x, b.y - y];
    sweep += Math.atan2(Math.abs(ax * by - ay * bx), ax * bx + ay * by);
  };
  const closeArc = (withEnd: boolean) => {
    if (sweep < 0) return;
    const end = arcStart + sweep;
    // The slack keeps a fixed angle that falls on the seam of a closed polygon.
    for (let step = Math.ceil(arcStart / ARC_STEP - 1e-11); step * ARC_STEP < end; step++) addAngle(step * ARC_STEP);
    if (withEnd) addAngle(end);
    sweep = -1;
  };

  for (let index = 0; index < wedges.length; index += 3) {
    const half = wedges[index];
    if (half === GAP) {
      closeArc(true);
      add({ x, y });
      continue;
    }
    const a = hit(mesh, viewer, half, wedges[index + 1]);
    const b = hit(mesh, viewer, half, wedges[index + 2]);
    if (range === Infinity) {
      add(a);
      add(b);
      continue;
    }
    const near = inRange(viewer, a, b);
    // An edge that only touches the circle with one end, which may be an unseen one, makes no corner.
    if (
      !near ||
      (distance(near.a, near.b) <= mesh.touch && Math.max(distance(viewer, a), distance(viewer, b)) > range)
    ) {
      growArc(a, b);
      continue;
    }
    if (distance(viewer, a) > range) growArc(a, near.a);
    closeArc(true);
    add(near.a);
    add(near.b);
    if (distance(viewer, b) > range) growArc(near.b, b);
  }
  // The seam is in the direction of some vertex, which may be out of range: an arc across it gets no corner there.
  const acrossSeam = openedWithArc && sweep >= 0;
  closeArc(!acrossSeam);
  if (acrossSeam) {
    const seam = angleOf(points[0]) / ARC_STEP;
    if (Math.abs(seam - Math.round(seam)) * ARC_STEP * range > mesh.touch) points.shift();
  }

  return Object.freeze(trueCorners(points, mesh.touch).map((at) => point(at.x, at.y)));
}
