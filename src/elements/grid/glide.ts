import { type Point, samePoint } from '../../core/point.js';
import type { SeenEntity } from '../../core/sightings.js';
import type { Tiling } from '../../draw/grid/tiling.js';
import type { GridView } from '../../grid/view.js';
import { prefersReducedMotion } from '../theme.js';

const DURATION = 110;

/** A point on its short way from one place to another. */
export class Glide {
  readonly to: Point;
  readonly #from: Point;
  readonly #end = prefersReducedMotion() ? 0 : performance.now() + DURATION;

  constructor(from: Point, to: Point) {
    this.#from = from;
    this.to = to;
  }

  /** Where it is at a time of `performance.now()`: `to` itself once it has arrived. */
  at(now: number): Point {
    const left = (this.#end - now) / DURATION;
    const { x, y } = this.to;
    return left > 0 ? { x: x + (this.#from.x - x) * left, y: y + (this.#from.y - y) * left } : this.to;
  }
}

/** Whether two cells touch, across a seam too. The corners of squares count. */
export function isStep(from: Point, to: Point, { flat: tiling }: Tiling): boolean {
  const end = tiling.centreOf(to);
  const start = tiling.nearestCopy(tiling.centreOf(from), end);
  return Math.hypot(end.x - start.x, end.y - start.y) < 1.5;
}

/** Where each entity was last seen, and the way of its middle through the plane to get there. */
export class EntityGlides {
  readonly #entities = new Map<string, { readonly cell: Point; readonly glide: Glide }>();

  get isEmpty(): boolean {
    return this.#entities.size === 0;
  }

  cellOf(id: string): Point | undefined {
    return this.#entities.get(id)?.cell;
  }

  of(id: string): Glide | undefined {
    return this.#entities.get(id)?.glide;
  }

  /** An entity glides if it has taken one step, and otherwise jumps. */
  track(entities: readonly SeenEntity[], tiling: Tiling): void {
    const now = performance.now();
    for (const entity of entities) {
      const last = this.#entities.get(entity.id);
      const to = tiling.middleOf(entity);
      if (last && samePoint(last.cell, entity) && samePoint(last.glide.to, to)) continue;
      const from = last && isStep(last.cell, entity, tiling) ? tiling.nearestCopy(last.glide.at(now), to) : to;
      this.#entities.set(entity.id, { cell: entity, glide: new Glide(from, to) });
    }
  }

  /** Catches up with the entities that a change names, and drops those that have left the view. */
  update(ids: readonly string[], view: GridView, tiling: Tiling): void {
    for (const id of ids) {
      const entity = view.entity(id);
      if (entity) this.track([entity], tiling);
      else this.#entities.delete(id);
    }
  }

  clear(): void {
    this.#entities.clear();
  }
}
