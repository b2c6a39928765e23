import type { BitBox } from '../topology/bit-box.js';
import type { CellList } from '../topology/cell-list.js';

/** A box with more words than this may hold far more memory than a list of its cells would. */
const MAX_KEPT_WORDS = 1024;

/** The cells that have *flipped*, by coming into sight or leaving it: a box for each look that flipped any. */
export class Flips {
  /** Apart from the others, because most changes are one step, and it then needs no list. */
  #first: BitBox | undefined;
  #others: BitBox[] = [];

  add(box: BitBox): void {
    if (this.#first) this.#others.push(box);
    else this.#first = box;
  }

  /** Takes the box, if there is only one, and it is small. */
  takeOnly(): BitBox | undefined {
    const box = this.#first;
    if (!box || this.#others.length > 0 || box.words.length > MAX_KEPT_WORDS) return undefined;
    this.#first = undefined;
    return box;
  }

  /** Takes all the boxes, and adds their cells to a list. */
  moveTo(list: CellList, width: number): void {
    if (!this.#first) return;
    const start = list.length;
    this.#first.addTo(list, width);
    this.#first = undefined;
    if (this.#others.length === 0) return;
    for (const box of this.#others) box.addTo(list, width);
    this.#others = [];
    // A cell that passes from one viewer to another flips twice, which is no change.
    list.dropPairsFrom(start);
  }
}
