import { checkLimit, MAX_WALLS } from '../../core/limits.js';
import type { Point } from '../../core/point.js';

export const MAX_VERTICES = 5 * MAX_WALLS;

export const checkVertexCount = (count: number): void => checkLimit(count, MAX_VERTICES, 'ends and crossings of walls');

/** A longer copy of a typed array. */
export function grown<T extends Float64Array | Int32Array | Uint8Array>(array: T, length: number): T {
  const longer = new (array.constructor as new (length: number) => T)(length);
  longer.set(array);
  return longer;
}

/**
 * Numbers points, and gives a point that is within `reach` of an earlier one the number of the nearest. It is a hash table
 * of cells in typed arrays, so that a map with too many crossings is found out in little memory.
 */
export class Vertices {
  count = 0;
  #xs = new Float64Array(64);
  #ys = new Float64Array(64);
  /** By bucket its newest vertex, and by vertex the one before it in its bucket, or -1. */
  #newest = new Int32Array(64).fill(-1);
  #before = new Int32Array(64);
  readonly #reach: number;

  constructor(reach: number) {
    this.#reach = reach;
  }

  add(x: number, y: number): number {
    const reach = this.#reach;
    let nearest = -1;
    let least = reach * reach;
    for (let column = this.#cell(x - reach); column <= this.#cell(x + reach); column++) {
      for (let row = this.#cell(y - reach); row <= this.#cell(y + reach); row++) {
        for (let vertex = this.#newest[this.#bucket(column, row)]; vertex >= 0; vertex = this.#before[vertex]) {
          const apart = (this.#xs[vertex] - x) ** 2 + (this.#ys[vertex] - y) ** 2;
          if (apart > least || (apart === least && nearest >= 0 && vertex > nearest)) continue;
          nearest = vertex;
          least = apart;
        }
      }
    }
    if (nearest >= 0) return nearest;
    checkVertexCount(this.count + 1);
    if (this.count === this.#xs.length) this.#grow();
    this.#xs[this.count] = x;
    this.#ys[this.count] = y;
    this.#file(this.count);
    return this.count++;
  }

  /** Adds to a list of the vertices those that it lacks. */
  list(points: Point[] = []): Point[] {
    for (let vertex = points.length; vertex < this.count; vertex++) {
      points.push({ x: this.#xs[vertex], y: this.#ys[vertex] });
    }
    return points;
  }

  /** Cells are wide and off round numbers, so most points look in only one. */
  #cell(value: number): number {
    return Math.floor(value / (16 * this.#reach) + 0.37);
  }

  #bucket(column: number, row: number): number {
    const mixed = Math.imul(column, 0x9e3779b1) ^ Math.imul(row, 0x85ebca6b);
    return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> (Math.clz32(this.#newest.length) + 1);
  }

  #file(vertex: number): void {
    const bucket = this.#bucket(this.#cell(this.#xs[vertex]), this.#cell(this.#ys[vertex]));
    this.#before[vertex] = this.#newest[bucket];
    this.#newest[bucket] = vertex;
  }

  #grow(): void {
    const length = 4 * this.count;
    this.#xs = grown(this.#xs, length);
    this.#ys = grown(this.#ys, length);
    this.#before = new Int32Array(length);
    this.#newest = new Int32Array(length).fill(-1);
    for (let vertex = 0; vertex < this.count; vertex++) this.#file(vertex);
  }
}
