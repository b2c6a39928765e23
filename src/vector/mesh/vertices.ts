import { checkLimit, MAX_WALLS } from '../../core/limits.js';
import type { Point } from '../../core/point.js';

/** It must stay below VERTEX_BITS. */
const MAX_VERTICES = 5 * MAX_WALLS;

export const checkVertexCount = (count: number): void => checkLimit(count, MAX_VERTICES, 'ends and crossings of walls');

/** A longer copy of a typed array. */
export function grown<T extends Float64Array | Int32Array | Uint8Array>(array: T, length: number): T {
  const longer = new (array.constructor as new (length: number) => T)(length);
  longer.set(array);
  return longer;
}

/** The low bits of a slot hold a vertex's number plus one, and the rest some bits of its cell's hash. */
const VERTEX_BITS = 2 ** 20 - 1;

function hashOf(column: number, row: number): number {
  const mixed = Math.imul(column, 0x9e3779b1) ^ Math.imul(row, 0x85ebca6b);
  const hash = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/**
 * Numbers points, and gives a point that is within `reach` of an earlier one the number of the nearest. It is a hash table
 * of cells in typed arrays, so that a map with too many crossings is found out soon, and in little memory.
 */
export class Vertices {
  count = 0;
  /** x and y of each. */
  #places = new Float64Array(128);
  /** At most half are used. A vertex is in the first free one from where its cell's hash points. */
  #slots = new Int32Array(128);
  readonly #reach: number;
  readonly #cellsPerUnit: number;

  constructor(reach: number) {
    this.#reach = reach;
    this.#cellsPerUnit = 1 / (32 * reach);
  }

  add(x: number, y: number): number {
    const reach = this.#reach;
    const slots = this.#slots;
    const last = slots.length - 1;
    const lastColumn = this.#cell(x + reach);
    const lastRow = this.#cell(y + reach);
    let nearest = -1;
    let least = reach * reach;
    for (let column = this.#cell(x - reach); column <= lastColumn; column++) {
      for (let row = this.#cell(y - reach); row <= lastRow; row++) {
        const hash = hashOf(column, row);
        for (let slot = hash & last; slots[slot] !== 0; slot = (slot + 1) & last) {
          if ((slots[slot] ^ hash) & ~VERTEX_BITS) continue;
          const vertex = (slots[slot] & VERTEX_BITS) - 1;
          const apart = (this.#places[2 * vertex] - x) ** 2 + (this.#places[2 * vertex + 1] - y) ** 2;
          if (apart > least || (apart === least && nearest >= 0 && vertex > nearest)) continue;
          nearest = vertex;
          least = apart;
        }
      }
    }
    if (nearest >= 0) return nearest;
    checkVertexCount(this.count + 1);
    if (2 * this.count === slots.length) this.#grow();
    this.#places[2 * this.count] = x;
    this.#places[2 * this.count + 1] = y;
    this.#file(this.count);
    return this.count++;
  }

  /** Adds to a list of the vertices those that it lacks. */
  list(points: Point[] = []): Point[] {
    for (let vertex = points.length; vertex < this.count; vertex++) {
      points.push({ x: this.#places[2 * vertex], y: this.#places[2 * vertex + 1] });
    }
    return points;
  }

  /** Cells are wide and off round numbers, so most points look in only one. */
  #cell(value: number): number {
    return Math.floor(value * this.#cellsPerUnit + 0.37);
  }

  #file(vertex: number): void {
    const slots = this.#slots;
    const hash = hashOf(this.#cell(this.#places[2 * vertex]), this.#cell(this.#places[2 * vertex + 1]));
    let slot = hash & (slots.length - 1);
    while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
    slots[slot] = (hash & ~VERTEX_BITS) | (vertex + 1);
  }

  #grow(): void {
    this.#places = grown(this.#places, 4 * this.#places.length);
    this.#slots = new Int32Array(this.#places.length);
    for (let vertex = 0; vertex < this.count; vertex++) this.#file(vertex);
  }
}
