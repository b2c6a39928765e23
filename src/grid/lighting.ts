import type { Entity } from '../core/entity.js';
import type { Body } from './bodies.js';
import { Darkness } from './light/darkness.js';
import type { KnownLight } from './light/known-light.js';
import { Lamps } from './light/lamps.js';
import { findWallLights, isOneSmallLamp, shadeByOneLamp, shadeOpenCells, type WallLight } from './light/shading.js';
import type { Observer } from './observer.js';
import type { Settings } from './options.js';
import type { Field } from './sight/field.js';
import type { Sight } from './sight/sight.js';
import type { Tiles } from './tiles.js';
import { AreaIndex } from './topology/area-index.js';
import { type Bounds, boundsAround, grown, union } from './topology/bounds.js';

const NO_WALLS: readonly WallLight[] = [];

/** What a dark world has beyond a bright one: its lamps, and the viewers whom a change of light concerns. */
export class Lighting {
  readonly lamps: Lamps;
  readonly darkness: Darkness;
  /** By the cells whose light or tile could change what they see. */
  readonly #viewers: AreaIndex<Body>;
  readonly #sight: Sight;

  constructor(tiles: Tiles, bodies: Iterable<Body>, sight: Sight) {
    this.#viewers = new AreaIndex(tiles.topology);
    this.#sight = sight;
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
  shade(body: Body, oldAudience: Body['audience'], { litRegions, sightRadius }: Settings): void {
    const { darkness } = this;
    const { field } = body;
    const audience = body.audience as readonly Observer[];
    if (audience !== oldAudience)
      for (const { wallLights } of oldAudience as Observer[]) wallLights.set(body, NO_WALLS);
    if (audience.length === 0) {
      this.#viewers.delete(body);
      return;
    }
    const viewer = body.entity as Entity;
    const radius = viewer.sightRadius ?? sightRadius;
    const around = darkness.isByOwnTorch
      ? boundsAround(viewer, radius + 1)
      : grown(this.#sight.boundsOf(viewer, radius + 2, field), 1);
    this.#viewers.set(body, litRegions ? union(around, field.cellBounds()) : around);
    // A lit region may have added cells that the look did not ask about.
    if (litRegions) darkness.near = this.lamps.shiningOn(grown(field.unrolledBounds(), 1));
    const isOdd = darkness.hasOddSources || litRegions;
    const onWalls = isOdd ? findWallLights(darkness, field) : NO_WALLS;
    const shade = !isOdd && isOneSmallLamp(darkness.near) ? shadeByOneLamp : shadeOpenCells;
    for (const { knowledge, wallLights } of audience) {
      knowledge.setDark(true);
      const changed = knowledge.listeners.active ? knowledge.changed : undefined;
      for (let piece: Field | undefined = field; piece; piece = piece.next) {
        shade(darkness, piece, knowledge.light as KnownLight, changed);
      }
      wallLights.set(body, onWalls);
    }
  }
}
