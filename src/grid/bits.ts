/**
 * One bit a cell, kept both row by row and column by column, so that a run of cells in either direction is found 32 at
 * a time. A border of set bits surrounds the grid and stops every scan, so cell (x, y) is bit x + 1 of line y + 1.
 */
export class BitGrid {
  readonly rows: Int32Array;
  readonly columns: Int32Array;
  readonly rowWords: number;
  readonly columnWords: number;
  /** The same bits, to be read from any byte on. They begin with a spare word. */
  readonly rowBytes: DataView;
  readonly columnBytes: DataView;
  readonly width: number;
  readonly height: number;

  constructor(width: number, height: number, isSet: (cell: number) => boolean) {
    this.width = width;
    this.height = height;
    // An odd number of words keeps the lines of a large grid from sharing one set of the processor's cache.
    this.rowWords = ((width + 33) >> 5) | 1;
    this.columnWords = ((height + 33) >> 5) | 1;
    this.rows = spareWords(this.rowWords * (height + 2)).fill(-1);
    this.columns = spareWords(this.columnWords * (width + 2)).fill(-1);
    this.rowBytes = new DataView(this.rows.buffer);
    this.columnBytes = new DataView(this.columns.buffer);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) if (!isSet(y * width + x)) this.set(x, y, false);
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

/** Words with one to spare in their buffer at each end, for reads that begin at any byte. */
export const spareWords = (count: number): Int32Array => new Int32Array(count + 2).subarray(1, -1);

// Here and wherever bits are shifted, the count is taken modulo 32 by the language.
export const hasBit = (words: Int32Array, line: number, bit: number): boolean =>
  (words[line + (bit >> 5)] & (1 << bit)) !== 0;

export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & (0 - bits));

/** The bits from `first` to `last`, which may lie beyond either end of the word. */
export const span = (first: number, last: number): number => bitsFrom(first) & ~bitsFrom(last + 1);

// Without branches, which the processor could not predict here.
const bitsFrom = (first: number) => (-1 << (first & ~(first >> 31))) & ((first - 32) >> 31);
