import { overlap } from '../grid/area.js';
import { mayAnimate } from '../motion.js';
import type { Box } from '../svg.js';
import type { Picture } from './picture.js';

/** Pixels are eased in squares of this side, so that a frame costs as much as what is still fading. */
const SQUARE = 16;

/** Moves a picture towards another over time. A pixel that turns opaque does so at once, since it may hide a secret. */
export class Easing {
  /** What is painted here is what the shown picture comes to. */
  readonly goal: Picture;
  readonly #shown: Picture;
  readonly #duration: number;
  readonly #onFrame: (changed: Box[]) => void;
  readonly #fading = new Map<number, Box>();
  #frame: number | undefined;
  #lastTime = 0;

  constructor(shown: Picture, duration: number, onFrame: (changed: Box[]) => void) {
    this.goal = { width: shown.width, height: shown.height, data: shown.data.slice() };
    this.#shown = shown;
    this.#duration = duration;
    this.#onFrame = onFrame;
  }

  /** Begins to show some boxes of the goal. */
  start(boxes: readonly Box[]): void {
    const { width, height } = this.goal;
    const share = mayAnimate() ? 0 : 1;
    for (const box of boxes) {
      if (!this.#move(box, share)) continue;
      for (let y = box.y - (box.y % SQUARE); y < box.y + box.height; y += SQUARE) {
        for (let x = box.x - (box.x % SQUARE); x < box.x + box.width; x += SQUARE) {
          const square = overlap({ x, y, width: SQUARE, height: SQUARE }, { x: 0, y: 0, width, height });
          this.#fading.set(y * width + x, square as Box);
        }
      }
    }
    if (this.#frame === undefined) this.#askForFrame();
  }

  /** Ends every fade at once. */
  finish(): void {
    if (this.#frame === undefined) return;
    cancelAnimationFrame(this.#frame);
    this.#step(1);
  }

  #askForFrame(): void {
    this.#lastTime = performance.now();
    this.#frame =
      this.#fading.size > 0
        ? requestAnimationFrame(() => this.#step((performance.now() - this.#lastTime) / this.#duration))
        : undefined;
  }

  #step(share: number): void {
    const changed = [...this.#fading.values()];
    for (const [key, square] of this.#fading) if (!this.#move(square, share)) this.#fading.delete(key);
    this.#askForFrame();
    this.#onFrame(changed);
  }

  /** Moves each byte by up to a share of its whole range, and returns whether any has further to go. */
  #move({ x, y, width, height }: Box, share: number): boolean {
    const [shown, goal] = [this.#shown.data, this.goal.data];
    const stride = Math.ceil(255 * share);
    let isLeft = false;
    for (let row = y; row < y + height; row++) {
      const first = 4 * (row * this.goal.width + x);
      for (let byte = first; byte < first + 4 * width; byte++) {
        const gap = goal[byte] - shown[byte];
        const isThere = Math.abs(gap) <= stride || goal[byte | 3] === 255;
        shown[byte] += isThere ? gap : Math.sign(gap) * stride;
        isLeft ||= !isThere;
      }
    }
    return isLeft;
  }
}
