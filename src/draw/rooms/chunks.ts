import type { Point } from '../../core/point.js';
import { entry } from '../../rooms/layout/graph.js';

/** A rectangle of cells, by its first and last column and row. */
export interface Extent {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export const EVERYWHERE: Extent = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/** The side of a chunk, in cells. */
const SIDE = 8;

export const extentOf = (points: readonly Point[]): Extent =>
  union(points.map(({ x, y }) => ({ left: x, top: y, right: x, bottom: y })));

function union(extents: Iterable<Extent>): Extent {
  const all = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { left, top, right, bottom } of extents) {
    if (left < all.left) all.left = left;
    if (top < all.top) all.top = top;
    if (right > all.right) all.right = right;
    if (bottom > all.bottom) all.bottom = bottom;
  }
  return all;
}

export const intersection = (a: Extent, b: Extent): Extent => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

const overlap = (a: Extent, b: Extent) =>
  a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;

interface Chunk<Item> {
  readonly key: string;
  readonly items: Map<Item, Extent>;
  /** All that its items cover, which may reach beyond its square. Undefined when it must be measured again. */
  reach: Extent | undefined;
}

/**
 * Finds what lies in a part of one floor. Items are grouped by the square in which their top left corner is, so a
 * search looks at each group once, and at the items of only those that reach that part.
 */
export class Chunks<Item> {
  readonly #chunks = new Map<string, Chunk<Item>>();
  readonly #homes = new Map<Item, Chunk<Item>>();

  add(item: Item, extent: Extent): void {
    const key = `${Math.floor(extent.left / SIDE)} ${Math.floor(extent.top / SIDE)}`;
    const chunk = entry(this.#chunks, key, () => ({ key, items: new Map(), reach: undefined }));
    chunk.items.set(item, extent);
    chunk.reach = undefined;
    this.#homes.set(item, chunk);
  }

  remove(item: Item): void {
    const chunk = this.#homes.get(item);
    if (!chunk) return;
    this.#homes.delete(item);
    chunk.items.delete(item);
    chunk.reach = undefined;
    if (chunk.items.size === 0) this.#chunks.delete(chunk.key);
  }

  /** The items that reach into `part`, in no fixed order. */
  within(part: Extent): Item[] {
    const found: Item[] = [];
    for (const chunk of this.#chunks.values()) {
      if (!overlap(reachOf(chunk), part)) continue;
      for (const [item, extent] of chunk.items) if (overlap(extent, part)) found.push(item);
    }
    return found;
  }

  /** All that the items cover. */
  extent(): Extent {
    return union([...this.#chunks.values()].map(reachOf));
  }
}

function reachOf(chunk: Chunk<unknown>): Extent {
  chunk.reach ??= union(chunk.items.values());
  return chunk.reach;
}
