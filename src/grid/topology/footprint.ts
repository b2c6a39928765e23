import type { Point } from '../../core/point.js';
import type { Bounds } from './bounds.js';

/** Where an entity stands: one cell, or with a size a rectangle of them. */
export interface Footprint extends Point {
  readonly size?: { readonly width: number; readonly height: number };
}

export const boundsOf = ({ x, y, size }: Footprint): Bounds => ({
  left: x,
  top: y,
  right: x + (size?.width ?? 1) - 1,
  bottom: y + (size?.height ?? 1) - 1,
});

export function coversAny(footprint: Footprint, test: (x: number, y: number) => boolean): boolean {
  const { left, top, right, bottom } = boundsOf(footprint);
  for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) if (test(x, y)) return true;
  return false;
}

export function cellsUnder(footprint: Footprint, gridWidth: number): number[] {
  const cells: number[] = [];
  const { left, top, right, bottom } = boundsOf(footprint);
  for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) cells.push(y * gridWidth + x);
  return cells;
}

/** Items by the cells under them. */
export class CellIndex<Item> {
  readonly #items = new Map<number, Item[]>();
  readonly #gridWidth: number;

  constructor(gridWidth: number) {
    this.#gridWidth = gridWidth;
  }

  /** Undefined if there are none. The list is replaced and never edited, so it may be walked while items are removed. */
  at(cell: number): readonly Item[] | undefined {
    return this.#items.size > 0 ? this.#items.get(cell) : undefined;
  }

  add(item: Item, footprint: Footprint): void {
    for (const cell of cellsUnder(footprint, this.#gridWidth)) this.#items.set(cell, [...(this.at(cell) ?? []), item]);
  }

  remove(item: Item, footprint: Footprint): void {
    for (const cell of cellsUnder(footprint, this.#gridWidth)) {
      const rest = this.at(cell)?.filter((other) => other !== item) ?? [];
      if (rest.length > 0) this.#items.set(cell, rest);
      else this.#items.delete(cell);
    }
  }
}
