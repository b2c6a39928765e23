const NONE: ReadonlySet<never> = /* @__PURE__ */ new Set();

/** A set of values under each key, such as the entities in each room. */
export class Groups<Key, Value> {
  // An emptied set stays: a large Map slows down when one key is deleted and set again and again.
  readonly #sets = new Map<Key, Set<Value>>();

  /** The live set. Copy it before changing the group in a loop over it. */
  get(key: Key): ReadonlySet<Value> {
    return this.#sets.get(key) ?? NONE;
  }

  add(key: Key, value: Value): void {
    const set = this.#sets.get(key);
    if (set) set.add(value);
    else this.#sets.set(key, new Set([value]));
  }

  delete(key: Key, value: Value): void {
    this.#sets.get(key)?.delete(value);
  }

  /** The keys that have a value. */
  keys(): Key[] {
    return [...this.#sets].filter(([, set]) => set.size > 0).map(([key]) => key);
  }
}
