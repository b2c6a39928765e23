import { type Bounds, GrowingBounds, overlap } from './bounds.js';
import type { Topology } from './topology.js';

/** A bucket is 32 × 32 cells. */
const SHIFT = 5;
/** An item that would lie in more buckets than this is kept apart, and tried in every search. */
const MAX_BUCKETS = 64;

interface Entry<Item> {
  readonly item: Item;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/**
 * Items that each cover a rectangle of cells, which may reach over a seam. A search costs by the items near it, however many
 * lie elsewhere.
 */
export class AreaIndex<Item> {
  readonly #entries = new Map<Item, Entry<Item>>();
  readonly #buckets = new Map<number, Entry<Item>[]>();
  readonly #wide: Entry<Item>[] = [];
  readonly #topology: Topology;
  /** Around all that it has held. */
  readonly #extent = new GrowingBounds();

  constructor(topology: Topology) {
    this.#topology = topology;
  }

  get size(): number {
    return this.#entries.size;
  }

  boundsOf(item: Item): Bounds | undefined {
    return this.#entries.get(item);
  }

  /** Adds or moves an item. */
  set(item: Item, bounds: Bounds): void {
    const { left, top, right, bottom } = bounds;
    this.#extent.include(left, top, right);
    this.#extent.include(left, bottom);
    const old = this.#entries.get(item);
    if (old && ((old.left ^ left) | (old.top ^ top) | (old.right ^ right) | (old.bottom ^ bottom)) >> SHIFT === 0) {
      old.left = left;
      old.top = top;
      old.right = right;
      old.bottom = bottom;
      return;
    }
    this.#file({ item, left, top, right, bottom });
  }

  #file(entry: Entry<Item>): void {
    const { item } = entry;
    this.delete(item);
    this.#entries.set(item, entry);
    for (const list of this.#listsFor(entry)) list.push(entry);
  }

  delete(item: Item): void {
    const entry = this.#entries.get(item);
    if (!entry) return;
    this.#entries.delete(item);
    for (const list of this.#listsFor(entry)) {
      list[list.indexOf(entry)] = list[list.length - 1];
      list.pop();
    }
  }

  /** The items that overlap a rectangle, each once. */
  search(bounds: Bounds): Item[] {
    return this.#topology.wrap ? this.#searchCopies(bounds) : this.#searchUnrolled(bounds);
  }

  #searchCopies(bounds: Bounds): Item[] {
    const copies = this.#topology.copiesOf(bounds).filter((copy) => overlap(copy, this.#extent));
    return [...new Set(copies.flatMap((copy) => this.#searchUnrolled(copy)))];
  }

  #searchUnrolled(bounds: Bounds): Item[] {
    const found: Item[] = [];
    if (countBuckets(bounds) >= this.#entries.size) {
      for (const entry of this.#entries.values()) if (overlap(entry, bounds)) found.push(entry.item);
      return found;
    }
    for (const entry of this.#wide) if (overlap(entry, bounds)) found.push(entry.item);
    for (let row = bounds.top >> SHIFT; row <= bounds.bottom >> SHIFT; row++) {
      for (let column = bounds.left >> SHIFT; column <= bounds.right >> SHIFT; column++) {
        const bucket = this.#buckets.get(keyOf(column, row));
        for (let index = 0; bucket && index < bucket.length; index++) {
          const entry = bucket[index];
          // An item may lie in several of these buckets. It is taken from the one with the overlap's top left corner.
          const isFirst =
            Math.max(entry.left, bounds.left) >> SHIFT === column && Math.max(entry.top, bounds.top) >> SHIFT === row;
          if (isFirst && overlap(entry, bounds)) found.push(entry.item);
        }
      }
    }
    return found;
  }

  #listsFor(bounds: Bounds): Entry<Item>[][] {
    if (countBuckets(bounds) > MAX_BUCKETS) return [this.#wide];
    const lists: Entry<Item>[][] = [];
    for (let row = bounds.top >> SHIFT; row <= bounds.bottom >> SHIFT; row++) {
      for (let column = bounds.left >> SHIFT; column <= bounds.right >> SHIFT; column++) {
        const list = this.#buckets.get(keyOf(column, row)) ?? [];
        this.#buckets.set(keyOf(column, row), list);
        lists.push(list);
      }
    }
    return lists;
  }
}

/** No grid is 2 ** 20 buckets wide. */
const keyOf = (column: number, row: number) => row * 2 ** 20 + column;

const countBuckets = ({ left, top, right, bottom }: Bounds) =>
  ((right >> SHIFT) - (left >> SHIFT) + 1) * ((bottom >> SHIFT) - (top >> SHIFT) + 1);
