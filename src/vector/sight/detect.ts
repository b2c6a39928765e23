// Whether one entity sees or senses a place. `world.sees` and every view ask here, so they always agree.
import type { Entity } from '../../core/entity.js';
import { isSensedBy } from '../../core/perception.js';
import { type Point, samePoint } from '../../core/point.js';
import { distance } from '../geometry/plane.js';
import { extentAround, meetsDisc, type Ring } from '../geometry/rings.js';
import type { Rounding } from '../geometry/rounding.js';
import { SIGHT } from '../mesh/masks.js';
import type { Door, Obstacles } from '../mesh/obstacles.js';
import { expand } from './expand.js';
import { faces, viewerOf } from './glimpses.js';
import type { Lamps } from './lamps.js';
import { outline } from './outline.js';

/** What there is to see. */
export interface Surroundings {
  readonly obstacles: Obstacles;
  readonly doors: ReadonlyMap<string, Door>;
  readonly rounding: Rounding;
  readonly sightRadius: number;
  /** Only in the dark. */
  readonly lamps: Lamps | undefined;
}

/** A point, or a round body. */
export type Place = Point & Pick<Entity, 'radius'>;

/** In steps. A body that travels along a wall may overlap it by this much, and must not show on the other side. */
const SLACK = 100;

/** `inSight` gives what the entity has in sight, in steps. It is asked only for a body whose centre is not seen. */
export function seesPlace(around: Surroundings, entity: Entity, place: Place, inSight: () => readonly Ring[]): boolean {
  return seesPoint(around, entity, place) || (!!place.radius && showsBody(inSight(), place, around.rounding));
}

function seesPoint({ obstacles, lamps, sightRadius }: Surroundings, entity: Entity, at: Point): boolean {
  if (samePoint(entity, at)) return true;
  const viewer = viewerOf(entity, sightRadius);
  const apart = distance(viewer, at);
  const { mesh } = obstacles;
  if (apart > viewer.range || !faces(viewer, at) || !mesh.lineIsClear(viewer, at, SIGHT)) return false;
  return (
    !lamps || apart <= (entity.darkvision ?? 0) || lamps.near(extentAround(at)).some((lamp) => lamp.lights(mesh, at))
  );
}

function showsBody(rings: readonly Ring[], body: Place, rounding: Rounding): boolean {
  const [centre, radius] = [rounding.scale(body), (body.radius ?? 0) / rounding.step - SLACK];
  return radius > 0 && rings.some((ring) => meetsDisc(ring, centre, radius));
}

export const sensesPlace = (around: Surroundings, entity: Entity, target: Place & Pick<Entity, 'tags'>): boolean =>
  isSensedBy(entity, target, ({ radius: range, throughWalls }) => {
    const apart = distance(entity, target);
    if (apart - (target.radius ?? 0) > range) return false;
    if (throughWalls) return true;
    const { mesh } = around.obstacles;
    if (apart <= range && mesh.lineIsClear(entity, target, SIGHT)) return true;
    if (!target.radius) return false;
    const viewer = { x: entity.x, y: entity.y, range: Math.min(range, 1.01 * (apart + target.radius)) };
    const { rounding } = around;
    return showsBody([rounding.scalePolygon(outline(mesh, viewer, expand(mesh, viewer, SIGHT)))], target, rounding);
  });
