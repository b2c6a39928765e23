import { lowestBit, span } from '../../core/bits.js';
import { type Bounds, GrowingBounds } from '../topology/bounds.js';
import type { Strips } from '../topology/strips.js';

/**
 * What one viewer sees: a rectangle of bits, laid out as Strips are. Its own bounds and `words` count the border of the
 * BitGrid, and are for sight/ and light/ alone. Methods that take an x and a y take those of a cell.
 *
 * What is seen across the seam of a map that wraps lies in further *pieces*, each a field. Methods work on one piece unless
 * they say otherwise.
 */
export class Field {
  /** A plain array lies beside its field in memory, which a typed one does not. It grows as it is written, in order. */
  readonly words: number[] = [];
  left = 0;
  top = 0;
  right = -1;
  bottom = -1;
  next: Field | undefined = undefined;
  /** Added to a cell of this piece, these give the copy of it that was seen. They are 0 for the first piece. */
  shiftX = 0;
  shiftY = 0;

  clear(): void {
    this.resize(0, 0, -1, -1);
    this.next = undefined;
  }

  /** This and the further pieces. */
  pieces(): Field[] {
    return this.next ? [this, ...this.next.pieces()] : [this];
  }

  /** Whether any piece has this cell. */
  sees(x: number, y: number): boolean {
    return (this.readAll(x, y) & (1 << (x + 1))) !== 0;
  }

  /** Around all the pieces, each where it was seen. */
  unrolledBounds(): Bounds {
    const bounds = new GrowingBounds();
    for (let piece: Field | undefined = this; piece; piece = piece.next) {
      bounds.include(piece.left - 1 + piece.shiftX, piece.top - 1 + piece.shiftY);
      bounds.include(piece.right - 1 + piece.shiftX, piece.bottom - 1 + piece.shiftY);
    }
    return bounds;
  }

  cellBounds(): Bounds {
    return { left: this.left - 1, top: this.top - 1, right: this.right - 1, bottom: this.bottom - 1 };
  }

  has(x: number, y: number): boolean {
    return (this.read(x, y) & (1 << (x + 1))) !== 0;
  }

  /** For a cell within the bounds. */
  include(x: number, y: number): void {
    this.words[this.start((x + 1) >> 5) + y + 1] |= 1 << (x + 1);
  }

  overlaps({ left, top, right, bottom }: Field): boolean {
    return right >= this.left && left <= this.right && bottom >= this.top && top <= this.bottom;
  }

  keep(test: (x: number, y: number) => boolean): void {
    this.edit((bits, x, y) => {
      for (let rest = bits; rest; rest &= rest - 1) if (!test(x + lowestBit(rest), y)) bits ^= rest & -rest;
      return bits;
    });
  }

  add(other: Field): void {
    this.#grow(other, (x, y) => other.read(x, y));
  }

  addRectangle({ x, y, width, height }: { x: number; y: number; width: number; height: number }): void {
    this.#grow({ left: x + 1, top: y + 1, right: x + width, bottom: y + height }, (atX, atY) =>
      atY >= y && atY < y + height ? span(x - atX, x + width - 1 - atX) : 0,
    );
  }

  /** Becomes like a field of one piece. */
  copy(other: Field): void {
    this.resize(other.left, other.top, other.right, other.bottom);
    this.next = undefined;
    for (let index = 0, count = other.wordCount(); index < count; index++) this.words[index] = other.words[index];
  }

  /** Takes the bounds of another field, and within them the bits of a whole map. */
  copyFrom(map: Strips, { left, top, right, bottom }: Field): void {
    this.resize(left, top, right, bottom);
    const { words } = this;
    for (let strip = left >> 5, index = 0; strip <= right >> 5; strip++) {
      for (let line = top; line <= bottom; line++) words[index++] = map.words[strip * map.height + line - 1];
    }
  }

  /** Keeps only the cells that are set in a whole map. */
  keepOnly(map: Strips): void {
    const { words, top, bottom } = this;
    for (let strip = this.left >> 5, index = 0; strip <= this.right >> 5; strip++) {
      for (let line = top; line <= bottom; line++) words[index++] &= map.words[strip * map.height + line - 1];
    }
  }

  /** Adds those cells of another field that lie in this one's words. */
  addWithin(other: Field): void {
    const lastLine = Math.min(this.bottom, other.bottom);
    const lastStrip = Math.min(this.right, other.right) >> 5;
    for (let strip = Math.max(this.left, other.left) >> 5; strip <= lastStrip; strip++) {
      const start = this.start(strip);
      const otherStart = other.start(strip);
      for (let line = Math.max(this.top, other.top); line <= lastLine; line++) {
        this.words[start + line] |= other.words[otherStart + line];
      }
    }
  }

  /** Takes the bounds of another field, and within them its cells and all that touch those. */
  spreadFrom({ words: from, left, top, right, bottom }: Field): void {
    this.resize(left, top, right, bottom);
    const { words } = this;
    const lines = bottom - top + 1;
    const count = this.wordCount();
    for (let first = 0; first < count; first += lines) {
      let above = 0;
      for (let index = first; index < first + lines; index++) {
        const west = index >= lines ? from[index - lines] >>> 31 : 0;
        const east = index + lines < count ? from[index + lines] << 31 : 0;
        const row = from[index] | (from[index] << 1) | (from[index] >>> 1) | west | east;
        words[index] = row | above;
        if (index > first) words[index - 1] |= row;
        above = row;
      }
    }
  }

  wordCount(): number {
    return ((this.right >> 5) - (this.left >> 5) + 1) * (this.bottom - this.top + 1);
  }

  /** The words are left as they were, and must all be written next. */
  resize(left: number, top: number, right: number, bottom: number): void {
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
  }

  /** The words, with room for this many. They may then be written in any order, and more quickly. */
  reserve(count: number): number[] {
    const { words } = this;
    while (words.length < count) words.push(0);
    return words;
  }

  /** Where in `words` line 0 of a strip would be. */
  start(strip: number): number {
    return Math.imul(strip - (this.left >> 5), this.bottom - this.top + 1) - this.top;
  }

  /** The last line of a strip, or -1 if the strip is outside the bounds. */
  end(strip: number): number {
    return strip >= this.left >> 5 && strip <= this.right >> 5 ? this.bottom : -1;
  }

  /** The word that holds the cell (x, y). */
  read(x: number, y: number): number {
    const strip = (x + 1) >> 5;
    return y + 1 >= this.top && y < this.end(strip) ? this.words[this.start(strip) + y + 1] : 0;
  }

  /** The same word of all the pieces together. */
  readAll(x: number, y: number): number {
    let bits = this.read(x, y);
    for (let piece = this.next; piece; piece = piece.next) bits |= piece.read(x, y);
    return bits;
  }

  /** Replaces each word. `x` and `y` are the cell of its lowest bit. */
  edit(change: (bits: number, x: number, y: number) => number): void {
    for (let strip = this.left >> 5, index = 0; strip <= this.right >> 5; strip++) {
      for (let line = this.top; line <= this.bottom; line++, index++) {
        this.words[index] = change(this.words[index], (strip << 5) - 1, line - 1);
      }
    }
  }

  /** Grows to hold other bounds as well, and adds the bits that `more` gives for each word. */
  #grow({ left, top, right, bottom }: Bounds, more: (x: number, y: number) => number): void {
    const old = new Field();
    old.resize(this.left, this.top, this.right, this.bottom);
    old.edit((_, x, y) => this.read(x, y));
    const { min, max } = Math;
    this.resize(min(left, old.left), min(top, old.top), max(right, old.right), max(bottom, old.bottom));
    this.edit((_, x, y) => old.read(x, y) | more(x, y));
  }
}
