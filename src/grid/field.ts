import { type Box, lowestBit } from './bits.js';

/** What one viewer sees: a box of bits, strip by strip, in coordinates that count the grid's border. */
export class Field {
  /** A plain array lies beside its field in memory, which a typed one does not. It grows as it is written, in order. */
  readonly words: number[] = [];
  /** No cell outside the box had a say in the field. */
  left = 0;
  top = 0;
  right = -1;
  bottom = -1;

  /** The words are left as they were, and must all be written next. */
  resize(left: number, top: number, right: number, bottom: number): void {
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
  }

  /** Where in `words` line 0 of a strip would be. */
  start(strip: number): number {
    return Math.imul(strip - (this.left >> 5), this.bottom - this.top + 1) - this.top;
  }

  /** The last line of a strip, or -1 if the strip is outside the box. */
  end(strip: number): number {
    return strip >= this.left >> 5 && strip <= this.right >> 5 ? this.bottom : -1;
  }

  /** The word that holds the cell (x, y). */
  read(x: number, y: number): number {
    const strip = (x + 1) >> 5;
    return y + 1 >= this.top && y < this.end(strip) ? this.words[this.start(strip) + y + 1] : 0;
  }

  overlaps(left: number, top: number, right = left, bottom = top): boolean {
    return right >= this.left && left <= this.right && bottom >= this.top && top <= this.bottom;
  }

  /** Replaces each word. `x` and `y` are the cell of its lowest bit. */
  edit(change: (bits: number, x: number, y: number) => number): void {
    for (let strip = this.left >> 5, index = 0; strip <= this.right >> 5; strip++) {
      for (let line = this.top; line <= this.bottom; line++, index++) {
        this.words[index] = change(this.words[index], (strip << 5) - 1, line - 1);
      }
    }
  }

  keep(test: (x: number, y: number) => boolean): void {
    this.edit((bits, x, y) => {
      for (let rest = bits; rest; rest &= rest - 1) if (!test(x + lowestBit(rest), y)) bits ^= rest & -rest;
      return bits;
    });
  }

  /** Grows the box to hold another as well, and adds the bits that `more` gives for each word. */
  add({ left, top, right, bottom }: Box, more: (x: number, y: number) => number): void {
    const old = Object.assign(new Field(), this, { words: this.words.slice() });
    const { min, max } = Math;
    this.resize(min(left, old.left), min(top, old.top), max(right, old.right), max(bottom, old.bottom));
    this.edit((_, x, y) => old.read(x, y) | more(x, y));
  }
}
