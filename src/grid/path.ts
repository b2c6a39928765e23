// Jump point search (Harabor and Grastien), without corner cutting. Of all equally short paths it follows only the one
// that goes diagonally first, so a path can turn only just past a corner: a *jump point*. Coordinates count the border.

import type { Point } from '../core/point.js';
import { type BitGrid, hasBit, lowestBit } from './bits.js';

interface Node {
  readonly x: number;
  readonly y: number;
  /** The direction in which it was reached. */
  readonly dx: number;
  readonly dy: number;
  readonly parent: Node | undefined;
  readonly cost: number;
  /** Its cost, and the least that is left to go. */
  readonly total: number;
  beaten: boolean;
}

export function findPath(blocked: BitGrid, from: Point, to: Point): readonly Point[] | undefined {
  if (blocked.has(from.x, from.y) || blocked.has(to.x, to.y)) return undefined;
  const end = new Search(blocked, to.x + 1, to.y + 1).run(from.x + 1, from.y + 1);
  if (!end) return undefined;

  const path = [{ x: to.x, y: to.y }];
  for (let { x, y, parent } = end; parent; parent = parent.parent) {
    while (x !== parent.x || y !== parent.y) {
      // Backward, the straight part comes first.
      const lead = Math.abs(parent.x - x) - Math.abs(parent.y - y);
      if (lead >= 0) x += Math.sign(parent.x - x);
      if (lead <= 0) y += Math.sign(parent.y - y);
      path.push({ x: x - 1, y: y - 1 });
    }
  }
  return Object.freeze(path.reverse().map((at) => Object.freeze(at)));
}

class Search {
  readonly #blocked: BitGrid;
  readonly #goalX: number;
  readonly #goalY: number;
  readonly #best = new Map<number, Node>();
  /** A binary heap, least total first. */
  readonly #open: Node[] = [];

  constructor(blocked: BitGrid, goalX: number, goalY: number) {
    this.#blocked = blocked;
    this.#goalX = goalX;
    this.#goalY = goalY;
  }

  run(startX: number, startY: number): Node | undefined {
    this.#reach(startX, startY, 0, 0, undefined, 0);
    for (let node = this.#pop(); node; node = this.#pop()) {
      const { x, y, dx, dy, cost } = node;
      if (x === this.#goalX && y === this.#goalY) return node;
      if (node.beaten) continue;
      if (dx !== 0) this.#straight(node, x, y, dx, 0, cost);
      if (dy !== 0) this.#straight(node, x, y, 0, dy, cost);
      if (dx !== 0 && dy !== 0) {
        this.#diagonal(node, dx, dy);
        continue;
      }
      for (let side = -1; side <= 1; side += 2) {
        if (!node.parent) {
          this.#straight(node, x, y, side, 0, 0);
          this.#straight(node, x, y, 0, side, 0);
          this.#diagonal(node, side, -1);
          this.#diagonal(node, side, 1);
          continue;
        }
        const sideX = dx ? 0 : side;
        const sideY = dx ? side : 0;
        if (this.#isOpen(x - dx + sideX, y - dy + sideY) || !this.#isOpen(x + sideX, y + sideY)) continue;
        this.#straight(node, x, y, sideX, sideY, cost);
        this.#diagonal(node, dx + sideX, dy + sideY);
      }
    }
    return undefined;
  }

  #isOpen(x: number, y: number): boolean {
    return !hasBit(this.#blocked.rows, y * this.#blocked.rowWords, x);
  }

  #diagonal(parent: Node, dx: number, dy: number): void {
    let { x, y, cost } = parent;
    while (this.#isOpen(x + dx, y) && this.#isOpen(x, y + dy) && this.#isOpen(x + dx, y + dy)) {
      x += dx;
      y += dy;
      cost += Math.SQRT2;
      const left = this.#estimate(x, y);
      // A diagonal that leads away from the goal waits its turn, so a short path on a large open map stays cheap.
      if (left === 0 || cost + left > parent.total + 8) {
        this.#reach(x, y, dx, dy, parent, cost);
        return;
      }
      this.#straight(parent, x, y, dx, 0, cost);
      this.#straight(parent, x, y, 0, dy, cost);
    }
  }

  #straight(parent: Node, x: number, y: number, dx: number, dy: number, cost: number): void {
    const { rows, rowWords, columns, columnWords } = this.#blocked;
    if (dx !== 0) {
      const to = jump(rows, y * rowWords, rowWords, x, dx, y === this.#goalY ? this.#goalX : -1);
      if (to > 0) this.#reach(to, y, dx, 0, parent, cost + (to - x) * dx);
    } else {
      const to = jump(columns, x * columnWords, columnWords, y, dy, x === this.#goalX ? this.#goalY : -1);
      if (to > 0) this.#reach(x, to, 0, dy, parent, cost + (to - y) * dy);
    }
  }

  #estimate(x: number, y: number): number {
    const across = Math.abs(x - this.#goalX);
    const down = Math.abs(y - this.#goalY);
    return across > down ? across + down * (Math.SQRT2 - 1) : down + across * (Math.SQRT2 - 1);
  }

  #reach(x: number, y: number, dx: number, dy: number, parent: Node | undefined, cost: number): void {
    const key = ((y * this.#blocked.rowWords) << 5) + x;
    const old = this.#best.get(key);
    if (old) {
      if (old.cost < cost + 1e-7) return;
      old.beaten = true;
    }
    // The slight weight breaks ties toward the goal, and is too small to prefer a longer path.
    const node = { x, y, dx, dy, parent, cost, total: cost + this.#estimate(x, y) * (1 + 1e-10), beaten: false };
    this.#best.set(key, node);
    const open = this.#open;
    let index = open.length;
    for (; index > 0 && open[(index - 1) >> 1].total > node.total; index = (index - 1) >> 1) {
      open[index] = open[(index - 1) >> 1];
    }
    open[index] = node;
  }

  #pop(): Node | undefined {
    const open = this.#open;
    const last = open.pop();
    if (!last || open.length === 0) return last;
    const least = open[0];
    let index = 0;
    for (let child = 1; child < open.length; index = child, child = child * 2 + 1) {
      if (child + 1 < open.length && open[child + 1].total < open[child].total) child++;
      if (open[child].total >= last.total) break;
      open[index] = open[child];
    }
    open[index] = last;
    return least;
  }
}

/** The next jump point or goal along a line, or 0 if something blocks the way first. */
function jump(words: Int32Array, line: number, stride: number, from: number, step: number, goal: number): number {
  const start = from + step;
  let ahead = step > 0 ? -1 << start : ~(-2 << start);
  // Whether the cell before this word is blocked, on the line to each side. Behind the start it does not count.
  let carryA = hasBit(words, line - stride, from) && from >> 5 !== start >> 5 ? 1 : 0;
  let carryB = hasBit(words, line + stride, from) && from >> 5 !== start >> 5 ? 1 : 0;
  for (let word = start >> 5; ; word += step, ahead = -1) {
    const blocked = words[line + word];
    const a = words[line - stride + word];
    const b = words[line + stride + word];
    const corners =
      step > 0
        ? (((a << 1) | carryA) & ~a) | (((b << 1) | carryB) & ~b)
        : (((a >>> 1) | (carryA << 31)) & ~a) | (((b >>> 1) | (carryB << 31)) & ~b);
    const stops = (blocked | corners | (word === goal >> 5 ? 1 << goal : 0)) & ahead;
    if (stops !== 0) {
      const bit = step > 0 ? lowestBit(stops) : 31 - Math.clz32(stops);
      return blocked & (1 << bit) ? 0 : (word << 5) + bit;
    }
    carryA = step > 0 ? a >>> 31 : a & 1;
    carryB = step > 0 ? b >>> 31 : b & 1;
  }
}
