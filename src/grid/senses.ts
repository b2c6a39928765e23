import type { Entity } from '../core/entity.js';
import { isSensedBy } from '../core/perception.js';
import type { Body } from './bodies.js';
import type { Sight } from './sight/sight.js';
import { AreaIndex } from './topology/area-index.js';
import { type Bounds, boundsAround } from './topology/bounds.js';
import { boundsOf, coversAny, type Footprint } from './topology/footprint.js';
import type { Topology } from './topology/topology.js';

type Target = Footprint & Pick<Entity, 'tags'>;

/** Knows where the *sensors* are, the bodies with senses, and the tagged bodies that they may find. */
export class Senses {
  readonly #sight: Sight;
  readonly #topology: Topology;
  /** By the square that their senses reach. */
  readonly #sensors: AreaIndex<Body>;
  readonly #tagged: AreaIndex<Body>;

  constructor(sight: Sight, topology: Topology) {
    this.#topology = topology;
    this.#sensors = new AreaIndex(topology);
    this.#tagged = new AreaIndex(topology);
    this.#sight = sight;
  }

  get areInUse(): boolean {
    return this.#sensors.size > 0;
  }

  finds(viewer: Entity, target: Target): boolean {
    return isSensedBy(viewer, target, ({ radius, throughWalls }) =>
      coversAny(target, this.#topology, (x, y) =>
        throughWalls ? this.#topology.inRange(viewer, x, y, radius) : this.#sight.canSee(viewer, { x, y }, radius),
      ),
    );
  }

  /** Whether any sensor that sees for this player finds the target. */
  findFor(player: Body['audience'][0], target: Target): boolean {
    return this.#sensors
      .search(boundsOf(target))
      .some(({ entity, audience }) => audience.includes(player) && this.finds(entity as Entity, target));
  }

  /** Takes note of changed bodies, and of cells that block differently. Returns the bodies that may now be sensed or not. */
  update(changed: readonly Body[], reshaped: readonly Bounds[]): Body[] {
    const reaches: Bounds[] = [];
    for (const body of changed) {
      const { entity } = body;
      if (entity?.tags) this.#tagged.set(body, boundsOf(entity));
      else this.#tagged.delete(body);
      const oldReach = this.#sensors.boundsOf(body);
      if (oldReach) reaches.push({ ...oldReach });
      if (entity?.senses?.length && entity.owner !== undefined) {
        const reach = boundsAround(entity, Math.max(...entity.senses.map(({ radius }) => radius)));
        this.#sensors.set(body, reach);
        reaches.push(reach);
      } else this.#sensors.delete(body);
    }
    for (const sensor of new Set(reshaped.flatMap((cell) => this.#sensors.search(cell)))) {
      reaches.push(this.#sensors.boundsOf(sensor) as Bounds);
    }
    return reaches.flatMap((reach) => this.#tagged.search(reach));
  }
}
