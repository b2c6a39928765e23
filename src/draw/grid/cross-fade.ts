import { FOG_FADE } from '../motion.js';
import { type Context, newContext } from './canvas.js';

/** Fades from what a picture showed to what is painted on it next. */
export class CrossFade {
  readonly #picture: Context;
  readonly #old: Context;
  readonly #mixed: Context;
  readonly #start = performance.now();

  /** Make it just before the picture is painted. `running` is a fade of the same picture that may not be over. */
  constructor(picture: Context, running: CrossFade | undefined) {
    const { width, height } = picture.canvas;
    this.#picture = picture;
    if (running?.frame()) [this.#old, this.#mixed] = [running.#mixed, running.#old];
    else {
      [this.#old, this.#mixed] = [newContext(width, height), newContext(width, height)];
      this.#old.drawImage(picture.canvas, 0, 0);
    }
  }

  /** What to show now, or undefined once the fade is over. */
  frame(): HTMLCanvasElement | undefined {
    const part = (performance.now() - this.#start) / FOG_FADE;
    if (part >= 1) return undefined;
    // Both pictures are translucent, so they are added. Laying one over the other would dim what has not changed.
    const mixed = this.#mixed;
    Object.assign(mixed, { globalCompositeOperation: 'copy', globalAlpha: (1 - part) ** 2 });
    mixed.drawImage(this.#old.canvas, 0, 0);
    Object.assign(mixed, { globalCompositeOperation: 'lighter', globalAlpha: 1 - mixed.globalAlpha });
    mixed.drawImage(this.#picture.canvas, 0, 0);
    return mixed.canvas;
  }
}
