import { sameJson } from '../../core/json.js';
import { sortedIds } from '../../core/sightings.js';

/** Frozen items by id, which knows what really changed. An item that ends up as it was keeps its identity. */
export class Table<T extends object> {
  readonly items = new Map<string, T>();
  readonly #before = new Map<string, T | undefined>();
  #ids: readonly string[] | undefined;
  #list: readonly T[] | undefined;

  /** Without an item, removes the id. */
  set(id: string, item?: T): void {
    if (!this.#before.has(id)) this.#before.set(id, this.items.get(id));
    if (item) this.items.set(id, Object.freeze(item));
    else this.items.delete(id);
  }

  clear(): void {
    for (const id of this.items.keys()) this.set(id);
  }

  /** The ids that were set since the last commit. */
  touched(): Iterable<string> {
    return this.#before.keys();
  }

  /** Ends a round of changes, and returns the ids that differ from before it. */
  commit(): readonly string[] {
    const changed: string[] = [];
    for (const [id, old] of this.#before) {
      if (!sameJson(old, this.items.get(id))) changed.push(id);
      else if (old) this.items.set(id, old);
    }
    this.#before.clear();
    if (changed.length > 0) this.#ids = this.#list = undefined;
    return sortedIds(changed);
  }

  /** Sorted, as of the last commit. */
  ids(): readonly string[] {
    this.#ids ??= sortedIds(this.items.keys());
    return this.#ids;
  }

  list(): readonly T[] {
    this.#list ??= Object.freeze(this.ids().map((id) => this.items.get(id) as T));
    return this.#list;
  }
}
