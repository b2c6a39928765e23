// The cells that wait in a search, least total first. A heap alone would spend most of the search sorting cells whose turn
// is far off. So those go unsorted into a ring of *buckets*, one for each small range of totals, and only the bucket whose
// turn has come is poured into the heap:
//
//   heap          buckets
//   7.0  7.1      7.25..  7.5..  7.75..  8.0..
//
// The heap also takes what lies beyond the ring, so costs of any size come out in order.
import { Heap } from './heap.js';

const BUCKETS = 1024;
const BUCKETS_TO_A_STEP = 16;
const NONE = -1;

export class Queue {
  readonly #heap = new Heap();
  /** Cells whose total is that of the last one taken. The newest goes first, which on open ground leads straight to the goal. */
  readonly #ties: number[] = [];
  #tieLimit = 0;
  #tolerance = 0;
  /** Buckets to a unit of cost. */
  #scale = 1;
  /** Where the range of the last bucket poured ends, counted in buckets, and that bucket's place in the ring. */
  #end = 0;
  #slot = 0;
  #inBuckets = 0;
  // Each bucket is a list of entries, linked by `#next`. So are the entries that are free to be used again.
  readonly #first = new Int32Array(BUCKETS);
  readonly #next: number[] = [];
  readonly #cells: number[] = [];
  readonly #totals: number[] = [];
  #free = NONE;
  #used = 0;

  /** `step` is about the least that a step costs. Totals within `tolerance` of each other count as equal. */
  reset(step: number, tolerance: number): void {
    this.#heap.length = this.#ties.length = this.#inBuckets = this.#used = this.#end = 0;
    this.#first.fill(NONE);
    this.#free = NONE;
    this.#scale = BUCKETS_TO_A_STEP / step;
    this.#tolerance = tolerance;
    this.#tieLimit = 0;
  }

  push(cell: number, total: number): void {
    const ahead = total * this.#scale - this.#end;
    if (total <= this.#tieLimit) this.#ties.push(cell);
    else if (ahead >= 0 && ahead < BUCKETS - 1) {
      const slot = (this.#slot + 1 + (ahead | 0)) & (BUCKETS - 1);
      const entry = this.#free === NONE ? this.#used++ : this.#free;
      if (entry === this.#free) this.#free = this.#next[entry];
      this.#cells[entry] = cell;
      this.#totals[entry] = total;
      this.#next[entry] = this.#first[slot];
      this.#first[slot] = entry;
      this.#inBuckets++;
    } else this.#heap.push(cell, total);
  }

  /** -1 once it is empty. */
  pop(): number {
    if (this.#ties.length > 0) return this.#ties.pop() as number;
    const heap = this.#heap;
    while (this.#inBuckets > 0 && (heap.length === 0 || heap.least * this.#scale >= this.#end)) this.#pour();
    if (heap.length === 0) return NONE;
    this.#tieLimit = heap.least + this.#tolerance;
    if (this.#inBuckets === 0) this.#end = Math.floor(heap.least * this.#scale) + 1;
    return heap.pop();
  }

  #pour(): void {
    this.#end++;
    this.#slot = (this.#slot + 1) & (BUCKETS - 1);
    for (let entry = this.#first[this.#slot]; entry !== NONE; this.#inBuckets--) {
      const next = this.#next[entry];
      this.#heap.push(this.#cells[entry], this.#totals[entry]);
      this.#next[entry] = this.#free;
      this.#free = entry;
      entry = next;
    }
    this.#first[this.#slot] = NONE;
  }
}
