import type { Point } from '../../core/point.js';
import { type Extent, point, type Segment, type Size } from './plane.js';
import { clockwise, fromLeast, type Ring } from './rings.js';

/** Not quite half a step is added, so that tidy numbers never fall where the last bit decides. */
const wholeSteps = (steps: number) => Math.floor(steps + 0.4871393);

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

  toSteps({ x, y }: Point): Point {
    return { x: wholeSteps(x * this.#scale), y: wholeSteps(y * this.#scale) };
  }

  fromSteps({ x, y }: Point): Point {
    return point(Math.min(x / this.#scale, this.size.width), Math.min(y / this.#scale, this.size.height));
  }

  round(at: Point): Point {
    return this.fromSteps(this.toSteps(at));
  }

  // The `scale` methods give steps too, with their fractions.

  scale({ x, y }: Point): Point {
    return { x: x * this.#scale, y: y * this.#scale };
  }

  scaleSegment({ a, b }: Segment): Segment {
    return { a: this.scale(a), b: this.scale(b) };
  }

  scaleExtent([left, top, right, bottom]: Extent): Extent {
    const scale = this.#scale;
    return [left * scale, top * scale, right * scale, bottom * scale];
  }

  scalePolygon(polygon: readonly Point[]): Ring {
    const ring: number[] = [];
    for (const { x, y } of polygon) ring.push(x * this.#scale, y * this.#scale);
    return ring;
  }

  extentFromSteps([left, top, right, bottom]: Extent): Extent {
    const { step } = this;
    return [left * step, top * step, right * step, bottom * step];
  }

  polygonFromSteps(ring: Ring): readonly Point[] {
    const polygon: Point[] = [];
    for (let index = 0; index < ring.length; index += 2)
      polygon.push(this.fromSteps({ x: ring[index], y: ring[index + 1] }));
    return Object.freeze(polygon);
  }
}

/** A ring in whole steps, clockwise from its least corner. It is empty if fewer than three corners stay apart. */
export function roundRing(exact: Ring): Ring {
  const ring: number[] = [];
  let [lastX, lastY] = exact.slice(-2).map(wholeSteps);
  for (let index = 0; index < exact.length; index += 2) {
    const x = wholeSteps(exact[index]);
    const y = wholeSteps(exact[index + 1]);
    if (x !== lastX || y !== lastY) ring.push(x, y);
    lastX = x;
    lastY = y;
  }
  return ring.length >= 6 ? fromLeast(clockwise(ring)) : [];
}

export const byPlace = (a: Point, b: Point): number => a.x - b.x || a.y - b.y;
