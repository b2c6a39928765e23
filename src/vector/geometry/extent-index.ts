// Finds things by where they are, while they come and go. There are square grids of ever larger cells. A thing is filed
// once: in the finest grid whose cells are as large as it is, under the cell of its upper left corner.
import type { Extent, Size } from './plane.js';
import { extentsMeet } from './rings.js';

interface Entry<T> {
  readonly item: T;
  readonly extent: Extent;
  readonly level: number;
  readonly key: number;
}

/** The cells along the map's longer side in the finest grid. Each next grid has a quarter as many. */
const FINEST = 1024;
const LEVELS = 6;

export class ExtentIndex<T> {
  readonly #entries = new Map<T, Entry<T>>();
  readonly #grids = Array.from({ length: LEVELS }, () => new Map<number, Entry<T>[]>());
  readonly #side: number;

  constructor({ width, height }: Size) {
    this.#side = Math.max(width, height);
  }

  items(): T[] {
    return [...this.#entries.keys()];
  }

  /** Files an item, or moves it. Without an extent, removes it. */
  set(item: T, extent?: Extent): void {
    const old = this.#entries.get(item);
    if (old) {
      const cell = this.#grids[old.level].get(old.key) as Entry<T>[];
      if (cell.length === 1) this.#grids[old.level].delete(old.key);
      else cell.splice(cell.indexOf(old), 1);
      this.#entries.delete(item);
    }
    if (!extent) return;
    const cells = (Math.max(extent[2] - extent[0], extent[3] - extent[1]) / this.#side) * FINEST;
    let level = 0;
    while (level < LEVELS - 1 && cells > 4 ** level) level++;
    const key = this.#cell(extent[1], level) * FINEST + this.#cell(extent[0], level);
    const entry = { item, extent, level, key };
    this.#entries.set(item, entry);
    if (!this.#grids[level].get(key)?.push(entry)) this.#grids[level].set(key, [entry]);
  }

  /** The items whose extents meet this one, in no useful order. */
  search(extent: Extent): T[] {
    const found: T[] = [];
    const take = (cell: readonly Entry<T>[]) => {
      for (const entry of cell) if (extentsMeet(entry.extent, extent)) found.push(entry.item);
    };
    for (let level = 0; level < LEVELS; level++) {
      const grid = this.#grids[level];
      if (grid.size === 0) continue;
      // A thing reaches at most into the next cell.
      const left = Math.max(0, this.#cell(extent[0], level) - 1);
      const top = Math.max(0, this.#cell(extent[1], level) - 1);
      const right = this.#cell(extent[2], level);
      const bottom = this.#cell(extent[3], level);
      if ((right - left + 1) * (bottom - top + 1) > grid.size) grid.forEach(take);
      else {
        for (let y = top; y <= bottom; y++) {
          for (let x = left; x <= right; x++) {
            const cell = grid.get(y * FINEST + x);
            if (cell) take(cell);
          }
        }
      }
    }
    return found;
  }

  /** What lies off the map is filed in the cells along its edge. */
  #cell(place: number, level: number): number {
    return Math.max(0, Math.min(FINEST - 1, Math.floor((place / this.#side) * FINEST))) >> (2 * level);
  }
}
