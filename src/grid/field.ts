import { lowestBit } from './bits.js';
import type { CellList } from './cell-list.js';

/** What one viewer sees: a box of whole words cut from the grid's bit rows, in their bordered coordinates. */
export class Field {
  words = new Int32Array(0);
  top = 0;
  bottom = -1;
  /** The first and last bit of the box. No cell outside the box had a say in the field. */
  left = 0;
  right = 0;
  firstWord = 0;
  stride = 0;

  /** The words are left as they were. */
  resize(left: number, top: number, right: number, bottom: number): void {
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
    this.firstWord = left >> 5;
    this.stride = (right >> 5) - this.firstWord + 1;
    const size = this.stride * (bottom - top + 1);
    if (size > this.words.length) this.words = new Int32Array(size * 2);
  }

  clear(): void {
    this.resize(0, 0, -1, -1);
  }

  word(line: number, word: number): number {
    const column = word - this.firstWord;
    if (line < this.top || line > this.bottom || column < 0 || column >= this.stride) return 0;
    return this.words[(line - this.top) * this.stride + column];
  }

  /** Adds to `gained` the cells of this field that are not in `old`. */
  listNew(old: Field, width: number, gained: CellList): void {
    const { words, top, bottom, stride } = this;
    const { words: oldWords, top: oldTop, bottom: oldBottom, stride: oldStride } = old;
    for (let column = 0; column < stride; column++) {
      const oldColumn = column + this.firstWord - old.firstWord;
      const oldEnd = oldColumn >= 0 && oldColumn < oldStride ? oldBottom : -1;
      const cells = gained.reserve((bottom - top + 1) * 32);
      let { length } = gained;
      let base = (top - 1) * width + ((this.firstWord + column) << 5) + 30;
      for (let line = top, index = column; line <= bottom; line++, index += stride, base += width) {
        let bits = words[index];
        if (line >= oldTop && line <= oldEnd) bits &= ~oldWords[(line - oldTop) * oldStride + oldColumn];
        // Most lines gain one cell or none, so the first is written without a branch.
        cells[length] = base - Math.clz32(bits & -bits);
        length += (bits | -bits) >>> 31;
        for (bits &= (bits - 1) | 0; bits !== 0; bits &= (bits - 1) | 0)
          cells[length++] = base - Math.clz32(bits & -bits);
      }
      gained.length = length;
    }
  }

  dependsOn(x: number, y: number): boolean {
    return x + 1 >= this.left && x + 1 <= this.right && y + 1 >= this.top && y + 1 <= this.bottom;
  }

  /** Replaces each word. `x` and `y` are the cell of its lowest bit. */
  edit(change: (bits: number, x: number, y: number) => number): void {
    for (let line = this.top, index = 0; line <= this.bottom; line++) {
      for (let word = this.firstWord; word < this.firstWord + this.stride; word++, index++) {
        this.words[index] = change(this.words[index], (word << 5) - 1, line - 1);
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
    this.edit((_, x, y) => old.word(y + 1, (x + 1) >> 5));
  }
}
