import { checkFunction, refuse } from './check.js';
import { FoglineError } from './errors.js';

/**
 * Decides when a world's views observe it: after each change, or once after the outermost batch. Until then a change
 * touches only the truth, which is what lets a batch that throws be taken back.
 */
export class Batches {
  /** Whether a batch is running. */
  open = false;
  readonly #undo: (() => void)[] = [];
  readonly #observe: () => void;

  /** `observe` brings the views up to date with the truth, and tells their listeners. */
  constructor(observe: () => void) {
    this.#observe = observe;
  }

  /** Ends every change to the truth. `undo` takes it back, and is called only if a batch around it throws. */
  changed(undo: () => void): void {
    if (this.open) this.#undo.push(undo);
    else this.#observe();
  }

  /** For what needs the views and the truth in step. */
  refuseInside(what: string): void {
    if (this.open) throw new FoglineError('bad-argument', `${what} inside a batch. Do it afterward.`);
  }

  run<T>(changes: () => T): T {
    checkFunction(changes, 'A batch');
    const nested = this.open;
    const mark = this.#undo.length;
    this.open = true;
    try {
      const result = changes();
      if (result instanceof Promise) refuse('A batch', 'a function that is not async', 'a promise');
      return result;
    } catch (error) {
      for (const undo of this.#undo.splice(mark).reverse()) undo();
      throw error;
    } finally {
      if (!nested) {
        this.open = false;
        this.#undo.length = 0;
        this.#observe();
      }
    }
  }
}
