import { sameJson } from '../../core/json.js';
import { sortedIds } from '../../core/sightings.js';
import { ExtentIndex } from '../geometry/extent-index.js';
import type { Extent, Size } from '../geometry/plane.js';

/** Frozen items by id and by place, which knows what really changed. An item that ends up as it was keeps its identity. */
export class Table<T extends object> {
  readonly items = new Map<string, T>();
  /** The ids that the last commit found changed, sorted. */
  changed: readonly string[] = [];
  /** Counts the commits that changed something, so that what is worked out from the items knows when it is old. */
  edition = 0;
  readonly #before = new Map<string, T | undefined>();
  readonly #extentOf: (item: T) => Extent;
  readonly #same: (p: T, q: T) => boolean;
  #size: Size;
  /** Made at the first search. */
  #index: ExtentIndex<string> | undefined;
  #list: readonly T[] | undefined;

  constructor(size: Size, extentOf: (item: T) => Extent, same: (p: T, q: T) => boolean = sameJson) {
    this.#size = size;
    this.#extentOf = extentOf;
    this.#same = same;
  }

  /** For another map. */
  resize(size: Size): void {
    this.#size = size;
    this.#index = undefined;
  }

  /** Without an item, removes the id. */
  set(id: string, item?: T): void {
    if (!this.#before.has(id)) this.#before.set(id, this.items.get(id));
    if (item) this.items.set(id, Object.freeze(item));
    else this.items.delete(id);
    this.#index?.set(id, item && this.#extentOf(item));
  }

  clear(): void {
    for (const id of this.items.keys()) this.set(id);
  }

  /** The ids of the items whose extents meet this one, in no useful order. */
  idsNear(extent: Extent): string[] {
    if (!this.#index) {
      this.#index = new ExtentIndex(this.#size);
      for (const [id, item] of this.items) this.#index.set(id, this.#extentOf(item));
    }
    return this.#index.search(extent);
  }

  /** Those items, by id. */
  near(extent: Extent): T[] {
    return this.idsNear(extent)
      .sort()
      .map((id) => this.items.get(id) as T);
  }

  /** The ids that were set since the last commit. */
  touched(): Iterable<string> {
    return this.#before.keys();
  }

  /** Ends a round of changes, and returns the ids that differ from before it. */
  commit(): readonly string[] {
    const changed: string[] = [];
    for (const [id, old] of this.#before) {
      const item = this.items.get(id);
      if (old && item && this.#same(old, item)) this.items.set(id, old);
      else if (old || item) changed.push(id);
    }
    if (this.#before.size > 0) this.#before.clear();
    if (changed.length > 0) {
      this.#list = undefined;
      this.edition++;
    }
    this.changed = sortedIds(changed);
    return this.changed;
  }

  /** By id, as of the last commit. */
  list(): readonly T[] {
    this.#list ??= Object.freeze(sortedIds(this.items.keys()).map((id) => this.items.get(id) as T));
    return this.#list;
  }
}
