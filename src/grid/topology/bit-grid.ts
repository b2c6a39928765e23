import { hasBit } from '../../core/bits.js';
import { type Bounds, GrowingBounds } from './bounds.js';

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

  /** `isSet` has an answer for each tile. All cells outside `bounds` must hold tile 0. */
  constructor(width: number, height: number, tiles: Uint16Array, isSet: readonly boolean[], bounds?: Bounds) {
    const { left = 0, top = 0, right = width - 1, bottom = height - 1 } = bounds ?? {};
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

  copy(): BitGrid {
    const copy = new BitGrid(this.width, this.height, new Uint16Array(0), [false], new GrowingBounds());
    copy.rows.set(this.rows);
    copy.columns.set(this.columns);
    return copy;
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
