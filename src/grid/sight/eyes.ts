import type { Entity } from '../../core/entity.js';
import type { GridRegion } from '../level.js';
import type { Settings } from '../options.js';
import type { Bounds } from '../topology/bounds.js';
import { hexCentre } from '../topology/hex.js';
import type { Topology } from '../topology/topology.js';
import type { Field } from './field.js';
import type { Sight } from './sight.js';

/** Stands in for the rule of sight where there is more to it, as in the dark. */
interface Lens {
  look(viewer: Entity, radius: number, field: Field): void;
}

/** Works out what an entity has in sight: the rule of sight, narrowed to its cone, and widened by the regions that it is in. */
export class Eyes {
  readonly #sight: Sight;
  readonly #topology: Topology;
  readonly #regions: readonly GridRegion[];

  constructor(sight: Sight, topology: Topology, regions: readonly GridRegion[]) {
    this.#topology = topology;
    this.#sight = sight;
    this.#regions = regions;
  }

  look(viewer: Entity, settings: Settings, field: Field, lens: Lens | undefined): void {
    const radius = viewer.sightRadius ?? settings.sightRadius;
    if (lens) lens.look(viewer, radius, field);
    else this.#sight.look(viewer, radius, field);
    if (viewer.angle !== undefined) this.#narrow(viewer, field);
    if (settings.litRegions) this.#widen(viewer, field);
  }

  #narrow(viewer: Entity, field: Field): void {
    const isInCone = coneOf(viewer, this.#topology);
    for (const piece of field.pieces()) piece.keep((x, y) => isInCone(x + piece.shiftX, y + piece.shiftY));
  }

  #widen(viewer: Entity, field: Field): void {
    for (const region of this.#regions) if (isIn(region, viewer)) field.addRectangle(region);
  }

  /** Whether a look by daylight may come out otherwise, now that these cells block differently. */
  isAffected(viewer: Entity, settings: Settings, field: Field, reshaped: readonly Bounds[]): boolean {
    const bounds = this.#sight.boundsOf(viewer, viewer.sightRadius ?? settings.sightRadius, field);
    for (const cells of reshaped) if (this.#topology.overlap(bounds, cells)) return true;
    return false;
  }
}

/** Whether a viewer is sure to see the cells next to it, wherever it stands on level ground. */
export function seesAround(viewer: Entity, { sightRadius, dark }: Settings): boolean {
  if (viewer.angle !== undefined || (viewer.sightRadius ?? sightRadius) < 1) return false;
  return !dark || Math.max(viewer.light ?? 0, viewer.darkvision ?? 0) >= 1;
}

const isIn = ({ x, y, width, height }: GridRegion, at: Entity) =>
  at.x >= x && at.y >= y && at.x < x + width && at.y < y + height;

/** Whether a cell is the viewer's own, or has its centre in the cone or on its edge. The cell may lie beyond a seam. */
export function coneOf({ x, y, facing = 0, angle = 0 }: Entity, { hex }: Topology): (x: number, y: number) => boolean {
  const aheadX = Math.cos(facing);
  const aheadY = Math.sin(facing);
  const least = Math.cos(Math.min(angle / 2, Math.PI)) - 1e-12;
  const isInCone = (dx: number, dy: number) => dx * aheadX + dy * aheadY >= least * Math.sqrt(dx * dx + dy * dy);
  if (!hex) return (atX, atY) => isInCone(atX - x, atY - y);
  // Counted from a hex near the viewer, so that rounding is the same all over the map.
  const [baseX, baseY] = [x & ~1, y & ~1];
  const eye = hexCentre(hex, x - baseX, y - baseY);
  return (atX, atY) => {
    const centre = hexCentre(hex, atX - baseX, atY - baseY);
    return isInCone(centre.x - eye.x, centre.y - eye.y);
  };
}
