/** A binary heap, least total first. */
export class Heap<T extends { readonly total: number }> {
  readonly #items: T[] = [];

  push(item: T): void {
    const items = this.#items;
    let index = items.length;
    while (index > 0) {
      const parent = (index - 1) >> 1;
      if (items[parent].total <= item.total) break;
      items[index] = items[parent];
      index = parent;
    }
    items[index] = item;
  }

  pop(): T | undefined {
    const items = this.#items;
    const least = items[0];
    const last = items.pop();
    if (!last || items.length === 0) return least;
    let index = 0;
    for (let child = 1; child < items.length; child = 2 * index + 1) {
      if (child + 1 < items.length && items[child + 1].total < items[child].total) child++;
      if (items[child].total >= last.total) break;
      items[index] = items[child];
      index = child;
    }
    items[index] = last;
    return least;
  }
}
