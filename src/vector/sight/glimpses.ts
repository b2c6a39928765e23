import type { Entity } from '../../core/entity.js';
import { type Point, samePoint } from '../../core/point.js';
import { along, type Segment, TURN } from '../geometry/plane.js';
import type { Mesh } from '../mesh/mesh.js';
import { hit, type Trace, type Viewer } from './expand.js';
import { inRange } from './outline.js';

export const viewerOf = (entity: Entity, sightRadius: number): Required<Viewer> => ({
  x: entity.x,
  y: entity.y,
  range: entity.sightRadius ?? sightRadius,
  facing: entity.angle === undefined ? 0 : (entity.facing ?? 0),
  angle: entity.angle ?? TURN,
});

/** Whether a point is within the viewer's angle. */
export function faces(viewer: Required<Viewer>, at: Point): boolean {
  const { x, y, facing, angle } = viewer;
  if (angle >= TURN || samePoint(viewer, at)) return true;
  const off = Math.atan2(at.y - y, at.x - x) - facing;
  return Math.abs(off - TURN * Math.round(off / TURN)) <= angle / 2 + 1e-12;
}

/** Calls `glimpse` with each part of an edge of the mesh that sight reaches. The part runs the way of its half-edge. */
export function eachGlimpse(
  mesh: Mesh,
  viewer: Required<Viewer>,
  { wedges, edgeOn }: Trace,
  glimpse: (half: number, part: Segment) => void,
): void {
  const offer = (half: number, a: Point, b: Point) => {
    const part = inRange(viewer, a, b);
    if (part) glimpse(half, part);
  };
  for (let index = 0; index < wedges.length; index += 3) {
    const half = wedges[index];
    offer(half, hit(mesh, viewer, half, wedges[index + 1]), hit(mesh, viewer, half, wedges[index + 2]));
  }
  for (const half of edgeOn) {
    const [a, b] = [mesh.start(half), mesh.end(half)];
    const t = along(a, b, viewer);
    if (t <= 0 || t >= 1) offer(half, a, b);
    else {
      if (faces(viewer, a)) offer(half, a, viewer);
      if (faces(viewer, b)) offer(half, viewer, b);
    }
  }
}
