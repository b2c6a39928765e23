import { Heap } from './heap.js';

// The fields of a node. NEXT is the next node in its bucket.
const X = 0;
const Y = 1;
const DX = 2;
const DY = 3;
const PARENT = 4;
const NEXT = 5;
const WAITING = 6;

/**
 * The cells that a search has reached, each by its cheapest way so far, and the queue of those that wait their turn. A
 * node is a place in a flat array, and 0 is none, so that a search allocates nothing for each cell.
 */
export class PathNodes {
  // The node that `visit` came to last: its cell, the direction in which it was reached, and at what cost.
  x = 0;
  y = 0;
  dx = 0;
  dy = 0;
  cost = 0;
  #fields = new Int32Array(8 * 256);
  #costs = new Float64Array(256);
  #buckets = new Int32Array(256);
  #count = 1;
  readonly #heap = new Heap();

  /** Queues a cell, unless it was reached as cheaply before. `total` is its cost and the least that is left to go. */
  reach(x: number, y: number, dx: number, dy: number, parent: number, cost: number, total: number): void {
    if (this.#count === this.#costs.length) this.#grow();
    const fields = this.#fields;
    let node = this.#buckets[this.#bucket(x, y)];
    while (node !== 0 && (fields[node + X] !== x || fields[node + Y] !== y)) node = fields[node + NEXT];
    if (node === 0) {
      node = this.#count++ << 3;
      fields[node + X] = x;
      fields[node + Y] = y;
      this.#link(node);
    } else if (this.#costs[node >> 3] < cost + 1e-7) return;
    fields[node + DX] = dx;
    fields[node + DY] = dy;
    fields[node + PARENT] = parent;
    fields[node + WAITING] = 1;
    this.#costs[node >> 3] = cost;
    this.#heap.push(node, total);
  }

  /** Takes the node with the least total from the queue, and visits it. */
  next(): number {
    while (this.#heap.length > 0) {
      const node = this.#heap.pop();
      // A node that was reached again more cheaply is in the heap twice.
      if (this.#fields[node + WAITING] === 0) continue;
      this.#fields[node + WAITING] = 0;
      this.visit(node);
      return node;
    }
    return 0;
  }

  /** Returns the node's parent. */
  visit(node: number): number {
    const fields = this.#fields;
    this.x = fields[node + X];
    this.y = fields[node + Y];
    this.dx = fields[node + DX];
    this.dy = fields[node + DY];
    this.cost = this.#costs[node >> 3];
    return fields[node + PARENT];
  }

  /** Neighbours in a row get neighbouring buckets, which the cache likes. */
  #bucket(x: number, y: number): number {
    return (x + Math.imul(y, 1237)) & (this.#buckets.length - 1);
  }

  #link(node: number): void {
    const bucket = this.#bucket(this.#fields[node + X], this.#fields[node + Y]);
    this.#fields[node + NEXT] = this.#buckets[bucket];
    this.#buckets[bucket] = node;
  }

  #grow(): void {
    const [fields, costs] = [this.#fields, this.#costs];
    this.#fields = new Int32Array(fields.length * 4);
    this.#fields.set(fields);
    this.#costs = new Float64Array(costs.length * 4);
    this.#costs.set(costs);
    this.#buckets = new Int32Array(costs.length * 4);
    for (let index = 1; index < this.#count; index++) this.#link(index << 3);
  }
}
