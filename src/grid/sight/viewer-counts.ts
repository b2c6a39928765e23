/**
 * For each cell, its viewers beyond the first. Counting viewers, not flagging cells, lets one unit leave without
 * recomputing the others. Each binary digit of the counts has its own words, so 32 cells are counted at a time:
 *
 *   counts    0 1 2 3
 *   digit 0   0 1 0 1
 *   digit 1   0 0 1 1
 *   shared    0 1 1 1
 */
export class ViewerCounts {
  /** Set where the count is not 0. */
  readonly shared: Int32Array;
  readonly #digits: Int32Array[] = [];

  constructor(words: number) {
    this.shared = new Int32Array(words);
  }

  /** Adds one to some cells of a word, and takes one from others. */
  count(word: number, more: number, fewer: number): void {
    const digits = this.#digits;
    let shared = 0;
    for (let place = 0; place < digits.length || more !== 0; place++) {
      digits[place] ??= new Int32Array(this.shared.length);
      const digit = digits[place][word] ^ (more | fewer);
      digits[place][word] = digit;
      shared |= digit;
      more &= ~digit;
      fewer &= digit;
    }
    this.shared[word] = shared;
  }
}
