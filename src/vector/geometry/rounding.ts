import type { Point } from '../../core/point.js';
import { point, type Size } from './plane.js';

/**
 * The points to which all that a player sees is rounded. Unseen walls change the last bits of a computed coordinate, and
 * rounding wipes those out. A map is one to ten million steps across, so products of steps are exact.
 */
export class Rounding {
  /** In the map's units: a power of ten. */
  readonly step: number;
  readonly size: Size;
  readonly #scale: number;

  constructor(size: Size) {
    this.size = size;
    this.#scale = Number(`1e${6 - Math.floor(Math.log10(Math.max(size.width, size.height)))}`);
    this.step = 1 / this.#scale;
  }

  /** Not quite half a step is added, so that tidy numbers never fall where the last bit decides. */
  toSteps({ x, y }: Point): Point {
    return { x: Math.floor(x * this.#scale + 0.4871393), y: Math.floor(y * this.#scale + 0.4871393) };
  }

  fromSteps({ x, y }: Point): Point {
    return point(Math.min(x / this.#scale, this.size.width), Math.min(y / this.#scale, this.size.height));
  }

  round(at: Point): Point {
    return this.fromSteps(this.toSteps(at));
  }
}

export const byPlace = (a: Point, b: Point): number => a.x - b.x || a.y - b.y;

/** The same ring from its least point, so that its start tells nothing. */
export function fromLeast(ring: readonly Point[]): Point[] {
  const least = ring.reduce((best, at, index) => (byPlace(at, ring[best]) < 0 ? index : best), 0);
  return [...ring.slice(least), ...ring.slice(0, least)];
}

export const flatten = (ring: readonly Point[]): number[] => ring.flatMap(({ x, y }) => [x, y]);

export function unflatten(numbers: readonly number[]): Point[] {
  const ring: Point[] = [];
  for (let index = 0; index < numbers.length; index += 2) ring.push({ x: numbers[index], y: numbers[index + 1] });
  return ring;
}
