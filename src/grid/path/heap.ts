/** A binary heap of whole numbers, least total first. It is not a library's, so that the grid alone bundles none. */
export class Heap {
  length = 0;
  #items = new Int32Array(256);
  #totals = new Float64Array(256);

  /** The least total. */
  get least(): number {
    return this.#totals[0];
  }

  push(item: number, total: number): void {
    if (this.length === this.#items.length) this.#grow();
    this.#rise(this.length++, item, total);
  }

  pop(): number {
    const items = this.#items;
    const totals = this.#totals;
    const least = items[0];
    const last = --this.length;
    // The gap sinks all the way, without a branch to mispredict, and the last item rises from there.
    let gap = 0;
    for (let child = 1; child < last; gap = child, child = child * 2 + 1) {
      child += +(totals[child + 1] < totals[child]);
      items[gap] = items[child];
      totals[gap] = totals[child];
    }
    this.#rise(gap, items[last], totals[last]);
    return least;
  }

  #rise(index: number, item: number, total: number): void {
    const items = this.#items;
    const totals = this.#totals;
    for (; index > 0 && totals[(index - 1) >> 1] > total; index = (index - 1) >> 1) {
      items[index] = items[(index - 1) >> 1];
      totals[index] = totals[(index - 1) >> 1];
    }
    items[index] = item;
    totals[index] = total;
  }

  #grow(): void {
    const [items, totals] = [this.#items, this.#totals];
    this.#items = new Int32Array(items.length * 4);
    this.#items.set(items);
    this.#totals = new Float64Array(totals.length * 4);
    this.#totals.set(totals);
  }
}
