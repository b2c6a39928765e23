// Jump point search (Harabor and Grastien), without corner cutting. Of all equally short paths it follows only the one
// that goes diagonally first, so a path can turn only just past a corner: a *jump point*. Coordinates count the border.

import { hasBit, lowestBit } from '../../core/bits.js';
import type { Point } from '../../core/point.js';
import type { BitGrid } from '../topology/bit-grid.js';
import { PathNodes } from './nodes.js';

export function findPath(blocked: BitGrid, from: Point, to: Point): readonly Point[] | undefined {
  if (blocked.has(from.x, from.y) || blocked.has(to.x, to.y)) return undefined;
  const nodes = new PathNodes();
  let node = new Search(blocked, nodes, to.x + 1, to.y + 1).run(from.x + 1, from.y + 1);
  if (!node) return undefined;

  let { x, y } = nodes;
  const path: Point[] = [Object.freeze({ x: to.x, y: to.y })];
  while (node) {
    node = nodes.visit(node);
    while (x !== nodes.x || y !== nodes.y) {
      // Backward, the straight part comes first.
      const lead = Math.abs(nodes.x - x) - Math.abs(nodes.y - y);
      if (lead >= 0) x += Math.sign(nodes.x - x);
      if (lead <= 0) y += Math.sign(nodes.y - y);
      path.push(Object.freeze({ x: x - 1, y: y - 1 }));
    }
  }
  return Object.freeze(path.reverse());
}

class Search {
  readonly #blocked: BitGrid;
  readonly #nodes: PathNodes;
  readonly #goalX: number;
  readonly #goalY: number;

  constructor(blocked: BitGrid, nodes: PathNodes, goalX: number, goalY: number) {
    this.#blocked = blocked;
    this.#nodes = nodes;
    this.#goalX = goalX;
    this.#goalY = goalY;
  }

  /** Returns the goal's node, or 0. */
  run(startX: number, startY: number): number {
    this.#reach(startX, startY, 0, 0, 0, 0);
    for (let node = this.#nodes.next(); node; node = this.#nodes.next()) {
      const { x, y, dx, dy, cost } = this.#nodes;
      if (x === this.#goalX && y === this.#goalY) return node;
      if (dx !== 0) this.#straight(node, x, y, dx, 0, cost);
      if (dy !== 0) this.#straight(node, x, y, 0, dy, cost);
      if (dx !== 0 && dy !== 0) {
        this.#diagonal(node, dx, dy);
        continue;
      }
      for (let side = -1; side <= 1; side += 2) {
        if (cost === 0) {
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
    return 0;
  }

  #isOpen(x: number, y: number): boolean {
    return !hasBit(this.#blocked.rows, y * this.#blocked.rowWords, x);
  }

  #diagonal(parent: number, dx: number, dy: number): void {
    let { x, y, cost } = this.#nodes;
    // A diagonal that leads away from the goal waits its turn, so a short path on a large open map stays cheap.
    const limit = cost + this.#estimate(x, y) + 8;
    while (this.#isOpen(x + dx, y) && this.#isOpen(x, y + dy) && this.#isOpen(x + dx, y + dy)) {
      x += dx;
      y += dy;
      cost += Math.SQRT2;
      const left = this.#estimate(x, y);
      if (left === 0 || cost + left > limit) {
        this.#reach(x, y, dx, dy, parent, cost);
        return;
      }
      this.#straight(parent, x, y, dx, 0, cost);
      this.#straight(parent, x, y, 0, dy, cost);
    }
  }

  #straight(parent: number, x: number, y: number, dx: number, dy: number, cost: number): void {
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

  #reach(x: number, y: number, dx: number, dy: number, parent: number, cost: number): void {
    // The slight weight breaks ties toward the goal, and is too small to prefer a longer path.
    this.#nodes.reach(x, y, dx, dy, parent, cost, cost + this.#estimate(x, y) * (1 + 1e-10));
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
