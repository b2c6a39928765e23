import type { Entity } from '../core/entity.js';
import type { Point } from '../core/point.js';
import type { Body } from './bodies.js';
import type { Darkness } from './light/darkness.js';
import { lightOnWall } from './light/shading.js';
import type { Observer } from './observer.js';
import type { Settings } from './options.js';
import { exchangePieces, NOWHERE } from './sight/coverage.js';
import { Depths } from './sight/depths.js';
import type { Field } from './sight/field.js';
import type { TileKind, Tiles } from './tiles.js';
import { AreaIndex } from './topology/area-index.js';
import { boundsAround, grown, union } from './topology/bounds.js';

/** What one viewer sees behind the faces of walls, and for whom. */
interface DeepLook {
  readonly field: Field;
  readonly audience: readonly Observer[];
}

const NOTHING: DeepLook = { field: NOWHERE, audience: [] };

/**
 * What a world with a `wallDepth` above 1 has beyond others. The cells deep in a wall are in sight like any others, but they
 * show no entity. So each observer also keeps its *direct* sight, which is what it would see at a depth of 1.
 */
export class DeepSight {
  readonly #depths: Depths;
  readonly #width: number;
  readonly #looks = new Map<Body, DeepLook>();
  /** By the cells whose becoming solid or hollow could change what they see. */
  readonly #viewers: AreaIndex<Body>;

  constructor(tiles: Tiles) {
    this.#depths = new Depths(tiles);
    this.#width = tiles.topology.width;
    this.#viewers = new AreaIndex(tiles.topology);
  }

  /** Takes note of a cell's new kind, and returns the viewers that must look again. */
  setTile(at: Point, kind: TileKind): readonly Body[] {
    return this.#depths.setTile(at, kind) ? this.#viewers.search(boundsAround(at, 0)) : [];
  }

  /** Follows a body's look, which has replaced `oldField`. */
  follow(body: Body, oldField: Field, { sightRadius, wallDepth }: Settings, darkness: Darkness | undefined): void {
    const old = this.#looks.get(body) ?? NOTHING;
    const audience = body.audience as readonly Observer[];
    const direct = (observers: readonly Observer[]) => observers.map((observer) => observer.keepDirectSight());
    exchangePieces(direct(old.audience), oldField, direct(audience), body.field);
    if (audience.length === 0) {
      this.#replace(old, NOTHING);
      this.#looks.delete(body);
      this.#viewers.delete(body);
      return;
    }
    const viewer = body.entity as Entity;
    const lightOn = darkness && ((at: Point) => lightOnWall(darkness, at));
    const cells = this.#depths.look(viewer, viewer.sightRadius ?? sightRadius, wallDepth, body.field, lightOn);
    const look = { field: this.#depths.fieldOf(viewer, cells), audience };
    this.#replace(old, look);
    this.#looks.set(body, look);
    const seen = body.field.unrolledBounds();
    this.#viewers.set(body, grown(cells.length > 0 ? union(seen, look.field.unrolledBounds()) : seen, 1));
    if (!darkness) return;
    const lights = cells
      .filter(({ brightness }) => brightness > 0)
      .map(({ x, y, brightness, colour }) => ({ cell: y * this.#width + x, brightness, colour }));
    for (const { wallLights } of audience) wallLights.set(look, lights);
  }

  /** Takes all that it has shown out of sight, for a world that goes back to a depth of 1. */
  end(observers: readonly Observer[]): void {
    for (const look of this.#looks.values()) this.#replace(look, NOTHING);
    for (const observer of observers) observer.dropDirectSight();
  }

  #replace(old: DeepLook, look: DeepLook): void {
    exchangePieces(old.audience, old.field, look.audience, look.field);
    for (const { wallLights } of old.audience) wallLights.set(old, []);
  }
}
