/** This many digits of a word lie side by side in a table, so that one read from memory brings them all. */
const DIGITS = 4;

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
  /** The first holds the lowest digits. Each is made when a count first needs it. */
  readonly #tables: Int32Array[] = [];

  constructor(words: number) {
    this.shared = new Int32Array(words);
  }

  /** Adds one to some cells of a word, and takes one from others. */
  count(word: number, more: number, fewer: number): void {
    const tables = this.#tables;
    let shared = 0;
    for (let table = 0; table < tables.length || more !== 0; table++) {
      tables[table] ??= new Int32Array(this.shared.length * DIGITS);
      const digits = tables[table];
      for (let index = word * DIGITS; index < (word + 1) * DIGITS; index++) {
        const digit = digits[index] ^ (more | fewer);
        digits[index] = digit;
        shared |= digit;
        more &= ~digit;
        fewer &= digit;
      }
    }
    this.shared[word] = shared;
  }
}
