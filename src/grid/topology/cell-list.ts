import { NumberedCells, type SomeCells } from './some-cells.js';

/** Up to this many cells, a plain array is quicker to make than a typed one. */
const MANY = 1024;

/** Sorts cells in place, and returns the first part of their array, which then holds each of them once. */
export function inReadingOrder(cells: Int32Array): Int32Array {
  cells.sort();
  let length = Math.min(cells.length, 1);
  for (let index = 1; index < cells.length; index++) {
    if (cells[index] !== cells[length - 1]) cells[length++] = cells[index];
  }
  return cells.subarray(0, length);
}

/** A list of cells that keeps its memory when it is emptied, which an array does not. */
export class CellList {
  cells = new Int32Array(64);
  length = 0;

  /** Makes room for more cells, and returns the array to write them to. */
  reserve(more: number): Int32Array {
    const old = this.cells;
    if (this.length + more > old.length) {
      this.cells = new Int32Array((this.length + more) * 2);
      this.cells.set(old);
    }
    return this.cells;
  }

  push(cell: number): void {
    this.reserve(1)[this.length++] = cell;
  }

  /** Adds a cell for each set bit. The lowest bit stands for `first`. */
  pushBits(first: number, bits: number): void {
    const cells = this.reserve(32);
    let { length } = this;
    for (; bits !== 0; bits &= bits - 1) cells[length++] = first + 31 - Math.clz32(bits & -bits);
    this.length = length;
  }

  /** Not a copy: it holds until the list next changes. */
  toArray(): Int32Array {
    return this.cells.subarray(0, this.length);
  }

  /** A copy, with each cell once. */
  toReadingOrder(width: number): SomeCells {
    if (!this.#isInReadingOrder()) this.length = inReadingOrder(this.toArray()).length;
    const { cells, length } = this;
    if (length > MANY) return new NumberedCells(cells.slice(0, length), width);
    const copy: number[] = new Array(length);
    for (let index = 0; index < length; index++) copy[index] = cells[index];
    return new NumberedCells(copy, width);
  }

  #isInReadingOrder(): boolean {
    const { cells, length } = this;
    for (let index = 1; index < length; index++) if (cells[index - 1] >= cells[index]) return false;
    return true;
  }

  /** Sorts the cells from this place on, and drops each two that are the same. */
  dropPairsFrom(start: number): void {
    const { cells, length } = this;
    cells.subarray(start, length).sort();
    let end = start;
    for (let index = start; index < length; index++) {
      if (end > start && cells[end - 1] === cells[index]) end--;
      else cells[end++] = cells[index];
    }
    this.length = end;
  }

  keep(test: (cell: number) => boolean): void {
    const kept = this.toArray().filter(test);
    this.cells.set(kept);
    this.length = kept.length;
  }

  clear(): void {
    // One change to a whole map must not leave its list behind for good.
    if (this.cells.length > 1 << 17) this.cells = new Int32Array(64);
    this.length = 0;
  }
}
