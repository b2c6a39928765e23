import type { Point } from '../../core/point.js';
import { frozenPoint } from './frozen-points.js';

/** Cells that no longer change, each once, in reading order. */
export interface SomeCells {
  count(): number;
  each(visit: (x: number, y: number) => void): void;
  /** A new list of frozen points. */
  points(): Point[];
}

/** Any cells, by their numbers. Those of one step are a `BitBox`, which is quicker to make. */
export class NumberedCells implements SomeCells {
  readonly #cells: ArrayLike<number>;
  readonly #width: number;

  constructor(cells: ArrayLike<number>, width: number) {
    this.#cells = cells;
    this.#width = width;
  }

  count(): number {
    return this.#cells.length;
  }

  each(visit: (x: number, y: number) => void): void {
    const cells = this.#cells;
    const width = this.#width;
    for (let index = 0; index < cells.length; index++) {
      const y = (cells[index] / width) | 0;
      visit(cells[index] - y * width, y);
    }
  }

  /** Not through `each`, whose one call is quick only while it meets few different functions. */
  points(): Point[] {
    const cells = this.#cells;
    const width = this.#width;
    const points: Point[] = new Array(cells.length);
    for (let index = 0; index < cells.length; index++) {
      const y = (cells[index] / width) | 0;
      points[index] = frozenPoint(cells[index] - y * width, y);
    }
    return points;
  }
}
