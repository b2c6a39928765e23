/** One value that was replaced. `undefined` stands for none. */
interface Entry<Value = unknown> {
  readonly put: (key: string, value: Value | undefined) => void;
  readonly key: string;
  readonly before: Value | undefined;
  readonly after: Value | undefined;
}

/** The writes that the views have yet to observe. Keeping both values lets a write be taken back, and made again. */
export class Journal {
  readonly #entries: Entry[] = [];
  readonly #ifTakenBack: (undo: () => void) => void;

  constructor(ifTakenBack: (undo: () => void) => void) {
    this.#ifTakenBack = ifTakenBack;
  }

  write<Value>(put: Entry<Value>['put'], key: string, before: Value | undefined, after: Value | undefined): void {
    if (before === after) return;
    put(key, after);
    this.#entries.push({ put, key, before, after } as Entry);
    this.#ifTakenBack(() => {
      this.#entries.pop();
      put(key, before);
    });
  }

  /** Runs `read` with every value as it was before the writes. */
  asBefore(read: () => void): void {
    for (const { put, key, before } of [...this.#entries].reverse()) put(key, before);
    try {
      read();
    } finally {
      for (const { put, key, after } of this.#entries) put(key, after);
    }
  }

  clear(): void {
    this.#entries.length = 0;
  }
}
