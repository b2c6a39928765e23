import type { Bounds } from './bounds.js';

/**
 * One bit a cell, in *strips*: a strip is one word of every row, from top to bottom. So all that a viewer sees lies in a
 * few lines of the processor's cache, and not in one for each row. The words of a row are cut as those of a BitGrid are,
 * so the first begins at x = -1:
 *
 *           x = -1..30   31..62
 *   y = 0     word 0     word 3
 *   y = 1     word 1     word 4
 *   y = 2     word 2     word 5
 */
export class Strips {
  readonly words: Int32Array;
  readonly height: number;

  constructor(width: number, height: number) {
    this.words = new Int32Array(((width >> 5) + 1) * height);
    this.height = height;
  }

  has(x: number, y: number): boolean {
    return (this.words[((x + 1) >> 5) * this.height + y] & (1 << (x + 1))) !== 0;
  }

  /** The word that holds the cell (x, y). */
  wordAt(x: number, y: number): number {
    return this.words[((x + 1) >> 5) * this.height + y];
  }

  /** Whether any bit is set in the words that hold these cells. So it may be true for a cell just beside them. */
  hasAnyNear({ left, top, right, bottom }: Bounds): boolean {
    const { words, height } = this;
    for (let strip = Math.max(left + 1, 0) >> 5; strip <= (right + 1) >> 5 && strip * height < words.length; strip++) {
      for (let y = Math.max(top, 0); y <= bottom && y < height; y++) if (words[strip * height + y] !== 0) return true;
    }
    return false;
  }

  fill(value: boolean): void {
    this.words.fill(-value);
  }

  copyFrom(other: Strips): void {
    this.words.set(other.words);
  }

  set(x: number, y: number, value: boolean): void {
    if (this.has(x, y) !== value) this.words[((x + 1) >> 5) * this.height + y] ^= 1 << (x + 1);
  }
}
