import { lowestBit } from './bits.js';
import type { CellList } from './cell-list.js';

/** What one viewer sees: a box of bit rows, in coordinates that count the grid's border. */
export class Field {
  words = new Int32Array(0);
  top = 0;
  bottom = -1;
  /** The first and last bit of the box. No cell outside the box had a say in the field. */
  left = 0;
  right = 0;
  /** The column of the first bit of each row, and the words in a row. */
  origin = 0;
  stride = 0;

  /** The words are left as they were. */
  resize(left: number, top: number, right: number, bottom: number, origin = left & ~31): void {
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
    this.origin = origin;
    this.stride = ((right - origin) >> 5) + 1;
    const size = this.stride * (bottom - top + 1);
    if (size > this.words.length) this.words = new Int32Array(size * 2);
  }

  clear(): void {
    this.resize(0, 0, -1, -1);
  }

  /** The cell (x, y) and the 31 to its right. */
  read(x: number, y: number): number {
    const offset = x + 1 - this.origin;
    const word = (column: number) =>
      y + 1 < this.top || y + 1 > this.bottom || column < 0 || column >= this.stride
        ? 0
        : this.words[(y + 1 - this.top) * this.stride + column];
    return (word(offset >> 5) >>> offset) | ((word((offset >> 5) + 1) << 1) << ~offset);
  }

  /** Adds to `list` the cells of this field that are not in `other`. */
  listNew(other: Field, width: number, list: CellList): void {
    const { words, top, bottom, stride } = this;
    const { words: otherWords, top: otherTop, bottom: otherBottom, stride: otherStride } = other;
    for (let column = 0; column < stride; column++) {
      // As `read` does, with all that is the same for each line worked out beforehand.
      const offset = (this.origin + (column << 5) - other.origin) | 0;
      const low = offset >> 5;
      const hasLow = low >= 0 && low < otherStride;
      const hasHigh = low >= -1 && low + 1 < otherStride;
      let at = (Math.imul(top - otherTop, otherStride) + low) | 0;
      const cells = list.reserve((bottom - top + 1) << 5);
      let length = list.length | 0;
      let base = (Math.imul(top - 1, width) + this.origin + (column << 5) + 30) | 0;
      for (let line = top | 0, index = column; line <= bottom; line = (line + 1) | 0) {
        let bits = words[index];
        if (line >= otherTop && line <= otherBottom) {
          if (hasLow) bits &= ~(otherWords[at] >>> offset);
          if (hasHigh) bits &= ~((otherWords[(at + 1) | 0] << 1) << ~offset);
        }
        // Most lines have one such cell or none, so the first is written without a branch.
        cells[length] = base - Math.clz32(bits & (0 - bits));
        length = (length + ((bits | (0 - bits)) >>> 31)) | 0;
        for (bits &= bits - 1; bits !== 0; bits &= bits - 1) cells[length++] = base - Math.clz32(bits & (0 - bits));
        index = (index + stride) | 0;
        at = (at + otherStride) | 0;
        base = (base + width) | 0;
      }
      list.length = length;
    }
  }

  dependsOn(x: number, y: number): boolean {
    return x + 1 >= this.left && x + 1 <= this.right && y + 1 >= this.top && y + 1 <= this.bottom;
  }

  /** Replaces each word. `x` and `y` are the cell of its lowest bit. */
  edit(change: (bits: number, x: number, y: number) => number): void {
    for (let line = this.top, index = 0; line <= this.bottom; line++) {
      for (let column = 0; column < this.stride; column++, index++) {
        this.words[index] = change(this.words[index], this.origin + (column << 5) - 1, line - 1);
      }
    }
  }

  keep(test: (x: number, y: number) => boolean): void {
    this.edit((bits, x, y) => {
      for (let rest = bits; rest; rest &= rest - 1) if (!test(x + lowestBit(rest), y)) bits ^= rest & -rest;
      return bits;
    });
  }

  /** Grows the box to hold another as well. */
  cover(left: number, top: number, right: number, bottom: number): void {
    const old = Object.assign(new Field(), this, { words: this.words.slice() });
    const { min, max } = Math;
    this.resize(min(left, old.left), min(top, old.top), max(right, old.right), max(bottom, old.bottom));
    this.edit((_, x, y) => old.read(x, y));
  }
}
