// A player keeps a removed wall or door until they see its place again. Checking every known wall at every step would be
// slow, so the world lists what is gone for as long as some player still believes in it.
import { sortedIds } from '../core/sightings.js';
import { ExtentIndex } from './geometry/extent-index.js';
import type { Extent, Size } from './geometry/plane.js';
import { segmentExtent } from './geometry/rings.js';
import { keyOf, type Stretch } from './memory/stretches.js';

/** A wall, or with an id a door. A secret door is gone as both. */
export interface Lost extends Stretch {
  readonly door?: string;
}

const lostKey = (lost: Lost) => `${keyOf(lost)} ${lost.door ?? ''}`;

export class Gone {
  readonly #byKey = new Map<string, Lost>();
  readonly #index: ExtentIndex<string>;
  /** Those that perhaps nobody believes in any more. */
  readonly #doubted = new Set<string>();

  constructor(size: Size) {
    this.#index = new ExtentIndex(size);
  }

  /** Lists something as gone, or as there again. Returns the undoing. */
  set(lost: Lost, isGone: boolean): () => void {
    const key = lostKey(lost);
    const wasGone = this.#byKey.has(key);
    if (isGone) {
      this.#byKey.set(key, lost);
      this.#doubted.add(key);
    } else this.#byKey.delete(key);
    this.#index.set(key, isGone ? segmentExtent(lost) : undefined);
    return () => this.set(lost, wasGone);
  }

  list(): Lost[] {
    return this.#inOrder(this.#byKey.keys());
  }

  /** What is gone near a player who is about to look there. */
  near(extent: Extent): Lost[] {
    if (this.#byKey.size === 0) return [];
    const keys = this.#index.search(extent);
    for (const key of keys) this.#doubted.add(key);
    return this.#inOrder(keys);
  }

  doubtAll(): void {
    for (const key of this.#byKey.keys()) this.#doubted.add(key);
  }

  /** Drops each doubted one that is not believed in. */
  prune(isBelieved: (lost: Lost) => boolean): void {
    for (const key of this.#doubted) {
      const lost = this.#byKey.get(key);
      if (lost && !isBelieved(lost)) this.set(lost, false);
      this.#doubted.delete(key);
    }
  }

  #inOrder(keys: Iterable<string>): Lost[] {
    return sortedIds(keys).map((key) => this.#byKey.get(key) as Lost);
  }
}
