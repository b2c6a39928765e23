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
  readonly #height: number;

  constructor(width: number, height: number) {
    this.words = new Int32Array(((width >> 5) + 1) * height);
    this.#height = height;
  }

  has(x: number, y: number): boolean {
    return (this.words[((x + 1) >> 5) * this.#height + y] & (1 << (x + 1))) !== 0;
  }

  fill(value: boolean): void {
    this.words.fill(-value);
  }

  copyFrom(other: Strips): void {
    this.words.set(other.words);
  }

  set(x: number, y: number, value: boolean): void {
    if (this.has(x, y) !== value) this.words[((x + 1) >> 5) * this.#height + y] ^= 1 << (x + 1);
  }
}
