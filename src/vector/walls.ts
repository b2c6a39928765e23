import { type Point, samePoint } from '../core/point.js';
import { ExtentIndex } from './geometry/extent-index.js';
import type { Extent, Segment } from './geometry/plane.js';
import { segmentExtent } from './geometry/rings.js';
import type { CheckedWall, VectorLevel } from './level.js';

export const sameEnds = (p: Segment, q: Segment): boolean => {
  const runs = (from: Point, to: Point) => samePoint(p.a, from) && samePoint(p.b, to);
  return runs(q.a, q.b) || runs(q.b, q.a);
};

/** The walls of a world as they are now: the level's, less those that were removed, and those that were added. */
export class Walls {
  readonly #level: VectorLevel;
  /** Of the level's. */
  readonly removed = new Set<CheckedWall>();
  readonly #added = new Set<CheckedWall>();
  /** The turn of each wall that was ever added, so that one whose removal is taken back has its old place in the list. */
  readonly #turns = new WeakMap<CheckedWall, number>();
  #turn = 0;
  /** Made at the first search. */
  #index: ExtentIndex<CheckedWall> | undefined;
  #list: readonly CheckedWall[] | undefined;

  constructor(level: VectorLevel) {
    this.#level = level;
    this.#list = level.walls;
  }

  get count(): number {
    return this.#level.walls.length - this.removed.size + this.#added.size;
  }

  list(): readonly CheckedWall[] {
    this.#list ??= Object.freeze([...this.#level.walls.filter((wall) => !this.removed.has(wall)), ...this.added()]);
    return this.#list;
  }

  /** In the order in which they came. */
  added(): CheckedWall[] {
    return [...this.#added].sort((p, q) => (this.#turns.get(p) as number) - (this.#turns.get(q) as number));
  }

  near(extent: Extent): CheckedWall[] {
    if (!this.#index) {
      this.#index = new ExtentIndex(this.#level);
      for (const wall of this.list()) this.#index.set(wall, segmentExtent(wall));
    }
    return this.#index.search(extent);
  }

  /** Those between two ends, either way round. */
  between(ends: Segment): CheckedWall[] {
    return this.near(segmentExtent(ends)).filter((wall) => sameEnds(wall, ends));
  }

  add(wall: CheckedWall): void {
    if (!this.removed.delete(wall)) {
      if (!this.#turns.has(wall)) this.#turns.set(wall, this.#turn++);
      this.#added.add(wall);
    }
    this.#index?.set(wall, segmentExtent(wall));
    this.#list = undefined;
  }

  remove(wall: CheckedWall): void {
    if (!this.#added.delete(wall)) this.removed.add(wall);
    this.#index?.set(wall);
    this.#list = undefined;
  }
}
