import type { Body } from './bodies.js';
import { Darkness } from './light/darkness.js';
import type { KnownLight } from './light/known-light.js';
import { Lamps, type Tiles } from './light/lamps.js';
import { findWallLights, shadeOpenCells, type WallLight } from './light/shading.js';
import type { Observer } from './observer.js';
import type { Settings } from './options.js';
import type { Sight } from './sight/sight.js';
import { AreaIndex } from './topology/area-index.js';
import { type Bounds, grown } from './topology/bounds.js';

const NO_WALLS: readonly WallLight[] = [];

/** What a dark world has beyond a bright one: its lamps, and the viewers whom a change of light concerns. */
export class Lighting {
  readonly lamps: Lamps;
  readonly darkness: Darkness;
  /** By the cells whose light or tile could change what they see. */
  readonly #viewers = new AreaIndex<Body>();

  constructor(tiles: Tiles, bodies: Iterable<Body>, sight: Sight) {
    this.lamps = new Lamps(tiles, sight);
    this.darkness = new Darkness(this.lamps, sight);
    for (const { id, entity } of bodies) this.lamps.carry(id, entity);
  }

  /** Visits the viewers near these cells, and near any light that has changed since the last call. */
  eachAffected(reshaped: readonly Bounds[], visit: (viewer: Body) => void): void {
    const { lamps } = this;
    lamps.refresh();
    for (const area of reshaped) lamps.changed.push(area);
    for (let area = lamps.changed.pop(); area; area = lamps.changed.pop()) {
      for (const viewer of this.#viewers.search(area)) visit(viewer);
    }
  }

  /** Follows a body's look: tells its audience of the light on what it saw. */
  shade(body: Body, oldAudience: Body['audience'], { litRegions }: Settings): void {
    const { darkness } = this;
    const { field } = body;
    const audience = body.audience as readonly Observer[];
    if (audience !== oldAudience)
      for (const { wallLights } of oldAudience as Observer[]) wallLights.set(body, NO_WALLS);
    if (audience.length === 0) {
      this.#viewers.delete(body);
      return;
    }
    const around = grown(field.cellBounds(), 1);
    this.#viewers.set(body, around);
    // A lit region may have added cells that the look did not ask about.
    if (litRegions) darkness.near = this.lamps.shiningOn(around);
    const onWalls = darkness.hasOddSources || litRegions ? findWallLights(darkness, field) : NO_WALLS;
    for (const { knowledge, wallLights } of audience) {
      knowledge.setDark(true);
      const changed = knowledge.listeners.active ? knowledge.changed : undefined;
      shadeOpenCells(darkness, field, knowledge.light as KnownLight, changed);
      wallLights.set(body, onWalls);
    }
  }
}
