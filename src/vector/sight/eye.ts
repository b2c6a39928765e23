import type { Entity } from '../../core/entity.js';
import { type Point, samePoint } from '../../core/point.js';
import { isShut } from '../doors.js';
import { along, distance, type Extent, extentOf, meetsExtent, TURN } from '../geometry/plane.js';
import { fromLeast, type Rounding } from '../geometry/rounding.js';
import { byEnds, joinStretches, type Stretch, stretch } from '../memory/stretches.js';
import { maskOf, SIGHT, SOLID } from '../mesh/masks.js';
import type { Door, Obstacles } from '../mesh/obstacles.js';
import { expand, hit, type Trace, type Viewer } from './expand.js';
import { inRange, outline } from './outline.js';

/** What there is to see. */
interface Surroundings {
  readonly obstacles: Obstacles;
  readonly doors: ReadonlyMap<string, Door>;
}

/** What one entity sees from where it stands. It is kept until something that it touches changes. */
export class Eye {
  readonly viewer: Required<Viewer>;
  readonly extent: Extent;
  /** Rounded, like the walls. */
  readonly polygon: readonly Point[];
  readonly walls: readonly Stretch[];
  /** Every door that sight reaches, and whether the player can make it out as one. */
  readonly doors = new Map<string, boolean>();
  /** Every piece that sight reaches, and the segments of it that can be made out. */
  readonly pieces = new Map<string, Set<number>>();

  constructor(around: Surroundings, rounding: Rounding, viewer: Required<Viewer>, discovered: ReadonlySet<string>) {
    const { mesh, parts } = around.obstacles;
    const trace: Trace = { wedges: [], edgeOn: [], vertices: [] };
    const exact = outline(mesh, viewer, expand(mesh, viewer, SIGHT, trace));
    const rounded = exact.map((at) => rounding.round(at));
    const corners = rounded.filter((at, index) => !samePoint(at, rounded[(index + 1) % rounded.length]));
    this.viewer = viewer;
    this.extent = extentOf([viewer, ...exact], rounding.step + (viewer.range < Infinity ? viewer.range / 1000 : 0));
    this.polygon = Object.freeze(corners.length > 2 ? fromLeast(corners) : []);

    // Joined before they are rounded, so that the places where unseen things split a wall leave no trace.
    const walls: Stretch[] = [];
    const glimpse = (half: number, a: Point, b: Point) => {
      const seen = inRange(viewer, a, b);
      if (!seen) return;
      const isPlain = distance(seen.a, seen.b) > rounding.step;
      for (const source of mesh.edges[mesh.edge[half]].sources) {
        const part = parts[source];
        let mask = part.of === 'wall' ? part.mask : 0;
        if (part.of === 'door') {
          const { secret, state } = around.doors.get(part.id) as Door;
          if (secret && isShut(state) && !discovered.has(part.id)) mask = SOLID;
          this.doors.set(part.id, this.doors.get(part.id) || (isPlain && !mask));
        } else if (part.of === 'piece') {
          const segments = this.pieces.get(part.id) ?? new Set();
          this.pieces.set(part.id, isPlain ? segments.add(part.index) : segments);
        }
        if (mask && distance(seen.a, seen.b) > mesh.touch) walls.push(stretch(seen, mask));
      }
    };
    for (let index = 0; index < trace.wedges.length; index += 3) {
      const half = trace.wedges[index];
      glimpse(half, hit(mesh, viewer, half, trace.wedges[index + 1]), hit(mesh, viewer, half, trace.wedges[index + 2]));
    }
    for (const half of trace.edgeOn) {
      const [a, b] = [mesh.start(half), mesh.end(half)];
      const t = along(a, b, viewer);
      if (t <= 0 || t >= 1) glimpse(half, a, b);
      else for (const end of [a, b]) if (this.#faces(end)) glimpse(half, viewer, end);
    }
    this.walls = [...joinStretches([], walls, 2 * mesh.touch)]
      .filter(({ a, b }) => distance(a, b) > 2.1 * rounding.step)
      .map((wall) => stretch({ a: rounding.round(wall.a), b: rounding.round(wall.b) }, maskOf(wall)))
      .sort(byEnds);
  }

  #faces(at: Point): boolean {
    const { x, y, facing, angle } = this.viewer;
    if (angle >= TURN || samePoint(this.viewer, at)) return true;
    const off = Math.atan2(at.y - y, at.x - x) - facing;
    return Math.abs(off - TURN * Math.round(off / TURN)) <= angle / 2 + 1e-12;
  }

  /** For a point of the map. */
  sees(around: Surroundings, at: Point): boolean {
    const { viewer } = this;
    if (!meetsExtent(this.extent, at, at) || distance(viewer, at) > viewer.range) return false;
    return this.#faces(at) && around.obstacles.mesh.lineIsClear(viewer, at, SIGHT);
  }
}

export const viewerOf = (entity: Entity, sightRadius: number): Required<Viewer> => ({
  x: entity.x,
  y: entity.y,
  range: entity.sightRadius ?? sightRadius,
  facing: entity.angle === undefined ? 0 : (entity.facing ?? 0),
  angle: entity.angle ?? TURN,
});
