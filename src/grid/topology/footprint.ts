import type { Point } from '../../core/point.js';
import type { Bounds } from './bounds.js';
import { cellAt, type GridShape, type GridSize } from './cells.js';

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

/** A footprint may reach over a seam. `test` gets the cells of the map. */
export function coversAny(footprint: Footprint, grid: GridSize, test: (x: number, y: number) => boolean): boolean {
  const { left, top, right, bottom } = boundsOf(footprint);
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) if (test(x % grid.width, y % grid.height)) return true;
  }
  return false;
}

export function cellsUnder(footprint: Footprint, grid: GridSize): number[] {
  const cells: number[] = [];
  const { left, top, right, bottom } = boundsOf(footprint);
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) cells.push((y % grid.height) * grid.width + (x % grid.width));
  }
  return cells;
}

/** Whether every cell of a footprint is on the map, and no cell twice. */
export function fitsOn({ x, y, size }: Footprint, shape: GridShape): boolean {
  const { width = 1, height = 1 } = size ?? {};
  return width <= shape.width && height <= shape.height && cellAt(x + width - 1, y + height - 1, shape) >= 0;
}

/** Items by the cells under them. */
export class CellIndex<Item> {
  readonly #items = new Map<number, Item[]>();
  readonly #grid: GridSize;

  constructor(grid: GridSize) {
    this.#grid = grid;
  }

  /** Undefined if there are none. The list is replaced and never edited, so it may be walked while items are removed. */
  at(cell: number): readonly Item[] | undefined {
    return this.#items.size > 0 ? this.#items.get(cell) : undefined;
  }

  add(item: Item, footprint: Footprint): void {
    for (const cell of cellsUnder(footprint, this.#grid)) this.#items.set(cell, [...(this.at(cell) ?? []), item]);
  }

  remove(item: Item, footprint: Footprint): void {
    for (const cell of cellsUnder(footprint, this.#grid)) {
      const rest = this.at(cell)?.filter((other) => other !== item) ?? [];
      if (rest.length > 0) this.#items.set(cell, rest);
      else this.#items.delete(cell);
    }
  }
}
