/** The oldest steps are dropped past this many. A step shares all that it did not change, so it is small. */
const MAX_STEPS = 10_000;

/** One edit: the document before it and after it. */
interface Step<State> {
  readonly before: State;
  readonly after: State;
}

/** Undo and redo for a document that is replaced by each edit, never changed in place. */
export class History<State> {
  readonly #done: Step<State>[] = [];
  readonly #undone: Step<State>[] = [];

  get canUndo(): boolean {
    return this.#done.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  record(before: State, after: State): void {
    if (this.#done.push({ before, after }) > MAX_STEPS) this.#done.shift();
    this.#undone.length = 0;
  }

  undo(): State | undefined {
    return shift(this.#done, this.#undone)?.before;
  }

  redo(): State | undefined {
    return shift(this.#undone, this.#done)?.after;
  }
}

function shift<T>(from: T[], to: T[]): T | undefined {
  const last = from.pop();
  if (last) to.push(last);
  return last;
}
