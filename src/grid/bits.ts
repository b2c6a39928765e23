/** A rectangle of cells, with its last column and row. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/**
 * One bit a cell, kept both row by row and column by column, so that a run of cells in either direction is found 32 at
 * a time. A border of set bits surrounds the grid and stops every scan, so cell (x, y) is bit x + 1 of line y + 1.
 */
export class BitGrid {
  readonly rows: Int32Array;
  readonly columns: Int32Array;
  readonly rowWords: number;
  readonly columnWords: number;
  readonly width: number;
  readonly height: number;

  /** `isSet` has an answer for each tile. All cells outside `box` must hold tile 0. */
  constructor(width: number, height: number, tiles: Uint16Array, isSet: readonly boolean[], box?: Box) {
    const { left = 0, top = 0, right = width - 1, bottom = height - 1 } = box ?? {};
    this.width = width;
    this.height = height;
    // An odd number of words keeps the lines of a large grid from sharing one set of the processor's cache.
    this.rowWords = ((width + 33) >> 5) | 1;
    this.columnWords = ((height + 33) >> 5) | 1;
    // A spare word lets a read begin at any bit.
    this.rows = new Int32Array(this.rowWords * (height + 2) + 1).fill(-isSet[0]);
    this.columns = new Int32Array(this.columnWords * (width + 2) + 1).fill(-isSet[0]);
    for (let x = -1; x <= width; x++) for (const y of [-1, height]) this.set(x, y, true);
    for (let y = 0; y < height; y++) for (const x of [-1, width]) this.set(x, y, true);

    // The columns are gathered 32 rows at a time, because a write to each of them for every row would miss the cache.
    const differs = Uint8Array.from(isSet, (value) => +(value !== isSet[0]));
    const band = new Int32Array(width + 1);
    const { rows, rowWords, columns, columnWords } = this;
    for (let line = top + 1; line <= bottom + 1; line++) {
      for (let bit = left + 1, cell = (line - 1) * width + left, word = 0; bit <= right + 1; bit++) {
        const flip = differs[tiles[cell++]];
        word |= flip << bit;
        band[bit] |= flip << line;
        if ((bit & 31) < 31 && bit <= right) continue;
        rows[line * rowWords + (bit >> 5)] ^= word;
        word = 0;
      }
      if ((line & 31) < 31 && line <= bottom) continue;
      for (let bit = left + 1; bit <= right + 1; bit++) columns[bit * columnWords + (line >> 5)] ^= band[bit];
      band.fill(0);
    }
  }

  has(x: number, y: number): boolean {
    return hasBit(this.rows, (y + 1) * this.rowWords, x + 1);
  }

  /** Returns whether the bit changed. */
  set(x: number, y: number, value: boolean): boolean {
    if (this.has(x, y) === value) return false;
    this.rows[(y + 1) * this.rowWords + ((x + 1) >> 5)] ^= 1 << (x + 1);
    this.columns[(x + 1) * this.columnWords + ((y + 1) >> 5)] ^= 1 << (y + 1);
    return true;
  }
}

/**
 * One bit a cell, in *strips*: a strip is one word of every row, from top to bottom. So all that a viewer sees lies in a
 * few lines of the processor's cache, and not in one for each row. The words of a row are cut as those of a BitGrid are.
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

  set(x: number, y: number, value: boolean): void {
    if (this.has(x, y) !== value) this.words[((x + 1) >> 5) * this.#height + y] ^= 1 << (x + 1);
  }
}

// Here and wherever bits are shifted, the count is taken modulo 32 by the language.
export const hasBit = (words: Int32Array, line: number, bit: number): boolean =>
  (words[line + (bit >> 5)] & (1 << bit)) !== 0;

export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & (0 - bits));

/** The bits from `first` to `last`, which may lie beyond either end of the word. */
export const span = (first: number, last: number): number => bitsFrom(first) & ~bitsFrom(last + 1);

// Without branches, which the processor could not predict here.
const bitsFrom = (first: number) => (-1 << (first & ~(first >> 31))) & ((first - 32) >> 31);
