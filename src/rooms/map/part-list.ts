import { sameJson } from '../../core/json.js';

export const NOTHING: readonly never[] = /* @__PURE__ */ Object.freeze([]);

/** Past this many insertions and removals, putting the list together again is quicker than making each. */
const MAX_SPLICES = 64;
/** How far on an old part is looked for, so that a room with thousands of exits does not compare each with each. */
const LOOK_AHEAD = 16;

/** One of a map's lists. Its parts come in groups, one for each key, in the order of the keys. */
export class PartList<T> {
  readonly #groups = new Map<number, readonly T[]>();
  // The list itself, with each part's key. Users get a frozen copy, because a frozen array is slow to copy in turn.
  #parts: T[] = [];
  #keys: number[] = [];
  #splices = 0;
  #frozen: readonly T[] | undefined = NOTHING;

  get(key: number): readonly T[] {
    return this.#groups.get(key) ?? NOTHING;
  }

  /** Like `set`, but an old part stays in place of a new one that equals it. */
  update(key: number, parts: T[]): void {
    const old = this.get(key);
    for (let position = 0, next = 0; position < parts.length; position++) {
      for (let at = next; at < Math.min(old.length, next + LOOK_AHEAD); at++) {
        if (!sameJson(old[at], parts[position])) continue;
        parts[position] = old[at];
        next = at + 1;
        break;
      }
    }
    if (parts.length !== old.length || parts.some((part, position) => part !== old[position])) this.set(key, parts);
  }

  set(key: number, parts: readonly T[]): void {
    const count = this.get(key).length;
    if (count === 0 && parts.length === 0) return;
    if (parts.length > 0) this.#groups.set(key, parts);
    else this.#groups.delete(key);
    this.#frozen = undefined;
    if (count !== parts.length) this.#splices++;
    if (this.#splices > MAX_SPLICES) return;
    const start = this.#find(key);
    if (count === parts.length) {
      for (let position = 0; position < count; position++) this.#parts[start + position] = parts[position];
    } else {
      this.#parts.splice(start, count, ...parts);
      this.#keys.splice(start, count, ...parts.map(() => key));
    }
  }

  /** Replaces each part by what `change` makes of it. */
  change(change: (part: T, key: number) => T): void {
    this.#tidy();
    const [parts, keys] = [this.#parts, this.#keys];
    for (let start = 0, end = 0; start < parts.length; start = end) {
      let changed = false;
      for (; keys[end] === keys[start]; end++) {
        const part = change(parts[end], keys[end]);
        changed ||= part !== parts[end];
        parts[end] = part;
      }
      if (!changed) continue;
      this.#groups.set(keys[start], parts.slice(start, end));
      this.#frozen = undefined;
    }
  }

  /** The same array until a part changes. */
  frozen(): readonly T[] {
    this.#tidy();
    this.#frozen ??= Object.freeze(this.#parts.slice());
    return this.#frozen;
  }

  #tidy(): void {
    if (this.#splices > MAX_SPLICES) {
      const groups = [...this.#groups].sort(([a], [b]) => a - b);
      this.#parts = groups.flatMap(([, parts]) => parts);
      this.#keys = groups.flatMap(([key, parts]) => parts.map(() => key));
    }
    this.#splices = 0;
  }

  /** The position of the first part with this key or a greater one. */
  #find(key: number): number {
    let [low, high] = [0, this.#keys.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#keys[middle] < key) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
