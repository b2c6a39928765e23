import type { Point } from '../core/point.js';
import { along, between, distance, distanceToLine, point, type Segment, TURN } from './geometry.js';
import type { Mesh } from './mesh.js';
import { GAP, hit, type Viewer } from './sight.js';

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
  const add = (at: Point) => {
    let count = points.length;
    while (count > 1 && isStraight(points[count - 2], points[count - 1], at, mesh.touch)) {
      points.pop();
      count--;
    }
    points.push(at);
  };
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
    if (!near) {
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

  while (points.length > 2) {
    const last = points.length - 1;
    if (isStraight(points[last - 1], points[last], points[0], mesh.touch)) points.pop();
    else if (isStraight(points[last], points[0], points[1], mesh.touch)) points.shift();
    else return Object.freeze(points.map((at) => point(at.x, at.y)));
  }
  return Object.freeze([]);
}

/** Whether b adds nothing between a and c: it is on their line, repeats one of them, or ends a spike of no width. */
function isStraight(a: Point, b: Point, c: Point, tolerance: number): boolean {
  const ax = a.x - b.x;
  const ay = a.y - b.y;
  const cx = c.x - b.x;
  const cy = c.y - b.y;
  return (ax * cy - ay * cx) ** 2 <= tolerance * tolerance * Math.max(ax * ax + ay * ay, cx * cx + cy * cy);
}
