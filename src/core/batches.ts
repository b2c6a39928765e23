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
  readonly #prepare: (() => void) | undefined;

  /**
   * `observe` brings the views up to date with the truth, and tells their listeners. It must not throw. Work of its own
   * that can, goes in `prepare`, which runs while the change can still be taken back.
   */
  constructor(observe: () => void, prepare?: () => void) {
    this.#observe = observe;
    this.#prepare = prepare;
  }

  /** Ends every change to the truth. `undo` takes it back, and is called only if the change or a batch around it throws. */
  changed(undo: () => void): void {
    if (this.open) this.#undo.push(undo);
    else if (this.#prepare) this.run(() => this.#undo.push(undo));
    else this.#observe();
  }

  /** For a change that the views need not observe. */
  ifTakenBack(undo: () => void): void {
    if (this.open) this.#undo.push(undo);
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
      if (!nested) this.#prepare?.();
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
