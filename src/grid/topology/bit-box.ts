import { countBits } from '../../core/bits.js';
import type { Point } from '../../core/point.js';
import type { CellList } from './cell-list.js';
import { frozenPoint } from './frozen-points.js';
import type { SomeCells } from './some-cells.js';

/** Some cells of a rectangle, as bits in reading order. Each row is `across` words, and the lowest bit of the first is at `x`. */
export class BitBox implements SomeCells {
  /** A word that was never written counts as 0. */
  readonly words: number[];
  readonly #x: number;
  readonly #y: number;
  readonly #across: number;

  constructor(x: number, y: number, across: number, rows: number) {
    this.words = new Array(across * rows);
    this.#x = x;
    this.#y = y;
    this.#across = across;
  }

  count(): number {
    const { words } = this;
    let count = 0;
    for (let index = 0; index < words.length; index++) count += countBits(words[index] ?? 0);
    return count;
  }

  /** In the loop, `x` is that of the word's highest bit, from which `clz32` counts. */
  each(visit: (x: number, y: number) => void): void {
    const { words } = this;
    const first = (this.#x + 31) | 0;
    const end = (first + (this.#across << 5)) | 0;
    for (let index = 0, x = first, y = this.#y | 0; index < words.length; index++) {
      for (let bits = (words[index] ?? 0) | 0; bits !== 0; bits &= bits - 1) {
        visit((x - Math.clz32(bits & (0 - bits))) | 0, y);
      }
      x = (x + 32) | 0;
      if (x === end) {
        x = first;
        y = (y + 1) | 0;
      }
    }
  }

  /** Not through `each`, whose one call is quick only while it meets few different functions. */
  points(): Point[] {
    const { words } = this;
    const first = (this.#x + 31) | 0;
    const end = (first + (this.#across << 5)) | 0;
    const points: Point[] = new Array(this.count());
    let count = 0;
    for (let index = 0, x = first, y = this.#y | 0; index < words.length; index++) {
      for (let bits = (words[index] ?? 0) | 0; bits !== 0; bits &= bits - 1) {
        points[count++] = frozenPoint((x - Math.clz32(bits & (0 - bits))) | 0, y);
      }
      x = (x + 32) | 0;
      if (x === end) {
        x = first;
        y = (y + 1) | 0;
      }
    }
    return points;
  }

  addTo(list: CellList, width: number): void {
    const { words } = this;
    for (let index = 0, y = this.#y; index < words.length; y++) {
      for (let word = 0; word < this.#across; word++) {
        const bits = words[index++] ?? 0;
        if (bits !== 0) list.pushBits(y * width + this.#x + (word << 5), bits);
      }
    }
  }
}
