// The cells that wait in a search, least total first. Sorting them is most of a search's work, so a search that can do with
// a rough order has them put into a ring of *buckets*, one for each small range of totals:
//
//   7.00..   7.25..   7.50..   7.75..        The newest cell of the lowest bucket goes first. On open ground,
//   7.1 7.0           7.6      7.9 7.8       where many totals are equal, that leads straight to the goal.
//
// A heap takes what lies beyond the ring, and everything when the order must be exact.
import { Heap } from './heap.js';

const BUCKETS = 2048;
/** Keeps totals that are whole numbers, but for rounding, away from the line between two buckets. */
const OFFSET = 0.37;
const NONE = 0;

export class Queue {
  readonly #heap = new Heap();
  /** Buckets to a unit of cost, or 0 for exact order. */
  #scale = 0;
  /** The number of the lowest bucket, and its place in the ring. */
  #lowest = 0;
  #slot = 0;
  #inBuckets = 0;
  /** Each bucket is a list of entries. So are the entries that are free to be used again. */
  readonly #first = new Int32Array(BUCKETS);
  /** Two numbers for each entry: its cell, and the next entry of its list. */
  #entries = new Int32Array(1024);
  #free = NONE;
  #last = NONE;

  /** `roughness` is by how much a cell's total may exceed the least when it is taken. */
  reset(roughness: number): void {
    if (this.#inBuckets > 0) this.#first.fill(NONE);
    this.#heap.length = this.#inBuckets = 0;
    this.#free = this.#last = NONE;
    this.#scale = roughness > 0 ? 1 / roughness : 0;
    this.#lowest = 0;
  }

  /** No waiting total is below this. For rough order only. */
  get floor(): number {
    return (this.#lowest - OFFSET) / this.#scale;
  }

  push(cell: number, total: number): void {
    const ahead = total * this.#scale + OFFSET - this.#lowest;
    if (this.#scale === 0 || !(ahead < BUCKETS)) {
      this.#heap.push(cell, total);
      return;
    }
    const slot = (this.#slot + Math.max(ahead | 0, 0)) & (BUCKETS - 1);
    let entry = this.#free;
    if (entry === NONE) entry = this.#newEntry();
    else this.#free = this.#entries[entry + 1];
    this.#entries[entry] = cell;
    this.#entries[entry + 1] = this.#first[slot];
    this.#first[slot] = entry;
    this.#inBuckets++;
  }

  /** -1 once it is empty. */
  pop(): number {
    const heap = this.#heap;
    const first = this.#first;
    if (this.#inBuckets === 0 && heap.length === 0) return -1;
    while (first[this.#slot] === NONE) {
      const inHeap = heap.length > 0 ? Math.floor(heap.least * this.#scale + OFFSET) : Infinity;
      if (this.#inBuckets === 0) this.#lowest = inHeap;
      if (!(inHeap > this.#lowest)) return heap.pop();
      this.#lowest++;
      this.#slot = (this.#slot + 1) & (BUCKETS - 1);
    }
    const entry = first[this.#slot];
    first[this.#slot] = this.#entries[entry + 1];
    this.#entries[entry + 1] = this.#free;
    this.#free = entry;
    this.#inBuckets--;
    return this.#entries[entry];
  }

  #newEntry(): number {
    this.#last += 2;
    if (this.#last === this.#entries.length) {
      const old = this.#entries;
      this.#entries = new Int32Array(old.length * 4);
      this.#entries.set(old);
    }
    return this.#last;
  }
}
