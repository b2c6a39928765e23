import type { Point } from '../../core/point.js';
import { prefersReducedMotion } from '../theme.js';

const DURATION = 110;

/** A point on its short way from one place to another. */
export class Glide {
  readonly to: Point;
  readonly #from: Point;
  readonly #end = prefersReducedMotion() ? 0 : performance.now() + DURATION;

  constructor(from: Point, to: Point) {
    this.#from = from;
    this.to = to;
  }

  /** Where it is at a time of `performance.now()`: `to` itself once it has arrived. */
  at(now: number): Point {
    const left = (this.#end - now) / DURATION;
    const { x, y } = this.to;
    return left > 0 ? { x: x + (this.#from.x - x) * left, y: y + (this.#from.y - y) * left } : this.to;
  }
}
