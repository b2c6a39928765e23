import type { Entity } from '../../core/entity.js';
import type { GridRegion } from '../level.js';
import type { Settings } from '../options.js';
import { inRange } from '../topology/cells.js';
import type { Field } from './field.js';
import type { Sight } from './sight.js';

/** Stands in for the rule of sight where there is more to it, as in the dark. */
interface Lens {
  look(viewer: Entity, radius: number, field: Field): void;
}

/** Works out what an entity has in sight: the rule of sight, narrowed to its cone, and widened by the regions that it is in. */
export class Eyes {
  readonly #sight: Sight;
  readonly #regions: readonly GridRegion[];

  constructor(sight: Sight, regions: readonly GridRegion[]) {
    this.#sight = sight;
    this.#regions = regions;
  }

  look(viewer: Entity, settings: Settings, field: Field, lens: Lens | undefined): void {
    const radius = viewer.sightRadius ?? settings.sightRadius;
    if (lens) lens.look(viewer, radius, field);
    else this.#sight.look(viewer.x, viewer.y, radius, field);
    if (viewer.angle !== undefined) narrowToCone(field, viewer, viewer.angle);
    if (settings.litRegions) for (const region of this.#regions) if (isIn(region, viewer)) field.addRectangle(region);
  }
}

/** Whether a viewer is sure to see the cells next to it, wherever it stands. */
export function seesAround(viewer: Entity, { sightRadius, dark }: Settings): boolean {
  if (viewer.angle !== undefined || !inRange(1, 1, viewer.sightRadius ?? sightRadius)) return false;
  return !dark || inRange(1, 1, Math.max(viewer.light ?? 0, viewer.darkvision ?? 0));
}

const isIn = ({ x, y, width, height }: GridRegion, at: Entity) =>
  at.x >= x && at.y >= y && at.x < x + width && at.y < y + height;

/** Keeps the viewer's own cell, and those whose centres lie in the cone or on its edge. */
function narrowToCone(field: Field, viewer: Entity, angle: number): void {
  const { x, y, facing = 0 } = viewer;
  const aheadX = Math.cos(facing);
  const aheadY = Math.sin(facing);
  const least = Math.cos(Math.min(angle / 2, Math.PI)) - 1e-12;
  field.keep(
    (atX, atY) => (atX - x) * aheadX + (atY - y) * aheadY >= least * Math.sqrt((atX - x) ** 2 + (atY - y) ** 2),
  );
}
