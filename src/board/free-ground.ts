import type { Point } from '../core/point.js';
import { between, distance, onMap } from '../vector/geometry/plane.js';
import type { VectorLevel } from '../vector/level.js';
import { MOVEMENT } from '../vector/mesh/masks.js';
import type { Mesh } from '../vector/mesh/mesh.js';
import { next } from '../vector/mesh/triangulation.js';
import { findPath } from '../vector/path/search.js';
import { placesAround } from './footing.js';
import type { Page } from './page.js';

const RINGS = 200;
/** What reaches the edge of the map is more often the margin of a drawing, or rock, than its floor. */
const EDGE_WEIGHT = 0.1;

/** A place near a point where a body touches no wall and no agent. */
export function freeGround(mesh: Mesh, level: VectorLevel, page: Page, near: Point, radius: number): Point | undefined {
  const gap = Math.hypot(level.width, level.height) / RINGS;
  const room = Math.max(radius, gap);
  const floor = floorOf(mesh, level, page);
  let anywhere: Point | undefined;
  for (const place of placesAround(near, gap, RINGS)) {
    const isTaken = page.agents.some((agent) => distance(agent, place) < 2 * Math.max(room, agent.radius ?? 0));
    if (isTaken || !findPath(mesh, place, place, radius)) continue;
    if (floor.has(mesh.locate(place))) return place;
    anywhere ??= place;
  }
  return anywhere;
}

/**
 * The half-edges that can be walked to from an agent, the start or a door. Walls alone do not tell a room from the inside
 * of a crate or of solid rock, but nothing leads into those. With none of the three, the floor is taken to be the largest room.
 */
function floorOf(mesh: Mesh, { start, doors }: VectorLevel, { agents }: Page): Set<number> {
  const floor = new Set<number>();
  const besideDoors = doors.flatMap(({ a, b }) => {
    const { x, y } = between(a, b, 0.5);
    return [-0.01, 0.01].map((side) => ({ x: x + side * (a.y - b.y), y: y + side * (b.x - a.x) }));
  });
  for (const at of [...agents, ...(start ? [start] : []), ...besideDoors]) {
    if (!onMap(mesh.size, at) || floor.has(mesh.locate(at))) continue;
    for (const half of roomFrom(mesh, mesh.locate(at))) floor.add(half);
  }
  return floor.size > 0 ? floor : largestRoom(mesh);
}

/** The half-edges of all the triangles that can be walked to from that of one. */
function roomFrom(mesh: Mesh, half: number): Set<number> {
  const room = new Set([half]);
  for (const each of room) {
    room.add(next(each));
    if (mesh.twin[each] >= 0 && !mesh.blocks(each, MOVEMENT)) room.add(mesh.twin[each]);
  }
  return room;
}

function largestRoom(mesh: Mesh): Set<number> {
  const measured = new Set<number>();
  let best = { room: new Set<number>(), size: 0 };
  for (let first = 0; first < mesh.count; first += 3) {
    if (mesh.from[first] < 0 || measured.has(first)) continue;
    const room = roomFrom(mesh, first);
    let [area, weight] = [0, 1];
    for (const half of room) {
      const [a, b] = [mesh.start(half), mesh.end(half)];
      area += (a.x * b.y - b.x * a.y) / 2;
      if (mesh.twin[half] < 0) weight = EDGE_WEIGHT;
      measured.add(half);
    }
    const size = Math.abs(area) * weight;
    if (size > best.size) best = { room, size };
  }
  return best.room;
}
