import type { Point } from '../core/point.js';
import { between, distance, onMap } from '../vector/geometry/plane.js';
import type { VectorLevel } from '../vector/level.js';
import { MOVEMENT } from '../vector/mesh/masks.js';
import type { Mesh } from '../vector/mesh/mesh.js';
import { findPath } from '../vector/path/search.js';
import { placesAround } from './footing.js';
import type { Page } from './page.js';

const RINGS = 200;

/** A place near a point where a body touches no wall and no agent. */
export function freeGround(mesh: Mesh, level: VectorLevel, page: Page, near: Point, radius: number): Point | undefined {
  const gap = Math.hypot(level.width, level.height) / RINGS;
  const room = Math.max(radius, gap);
  const floor = floorOf(mesh, level, page);
  let anywhere: Point | undefined;
  for (const place of placesAround(near, gap, RINGS)) {
    const isTaken = page.agents.some((agent) => distance(agent, place) < 2 * Math.max(room, agent.radius ?? 0));
    if (isTaken || !findPath(mesh, place, place, radius)) continue;
    if (floor.size === 0 || floor.has(mesh.locate(place))) return place;
    anywhere ??= place;
  }
  return anywhere;
}

/**
 * The half-edges that can be walked to from an agent, the start or a door. Walls alone do not tell a room from the inside
 * of a crate or of solid rock, but nothing leads into those.
 */
function floorOf(mesh: Mesh, { start, doors }: VectorLevel, { agents }: Page): Set<number> {
  const floor = new Set<number>();
  const besideDoors = doors.flatMap(({ a, b }) => {
    const { x, y } = between(a, b, 0.5);
    return [-0.01, 0.01].map((side) => ({ x: x + side * (a.y - b.y), y: y + side * (b.x - a.x) }));
  });
  for (const at of [...agents, ...(start ? [start] : []), ...besideDoors]) {
    if (!onMap(mesh.size, at) || floor.has(mesh.locate(at))) continue;
    mesh.flood(at, (half) => {
      floor.add(half);
      return mesh.blocks(half, MOVEMENT) ? 'skip' : 'cross';
    });
  }
  return floor;
}
