// Lets several tabs share one stored value, so that none overwrites what it has not read.
//
// Checking before writing would take a round trip, which a closing page has no time for. So a tab writes at once, but
// to a key of its own, [name, revision, stamp], and removes only the revisions that it has built on. Readers take the
// last key. A tab that finds another key beside its own was out of date, and takes its write back.
import { transact } from './store.js';

type Key = [name: string, revision: number, stamp: number];

export interface Newer<Value> {
  readonly value: Value;
  /** Lets writes build on it. Returns false if this tab has since read a later one, or begun to write. */
  accept(): boolean;
}

const channel = new BroadcastChannel('fogline');

/** Calls the listener with the name of each value that another tab has written. */
export function onWrittenElsewhere(listener: (name: string) => void): void {
  channel.addEventListener('message', ({ data }) => listener(data));
}

export class Revisions<Value> {
  readonly name: string;
  /** The revision that this tab last read or wrote. */
  #known = 0;
  /** Where this tab writes until it hears whether that revision is its own. */
  #claimed: Key | undefined;
  /** The last claim that turned out to be its own. */
  #owned: Key | undefined;

  constructor(name: string) {
    this.name = name;
  }

  /** The stored value, if it is newer than what this tab knows. */
  async readNewer(): Promise<Newer<Value> | undefined> {
    const newer = this.#between(this.#known + 1, Infinity);
    const cursor = await transact('readonly', (store) => store.openCursor(newer, 'prev')).catch(() => undefined);
    if (!cursor) return undefined;
    const [, revision] = cursor.key as Key;
    const accept = () => {
      if (this.#claimed || revision <= this.#known) return false;
      this.#known = revision;
      return true;
    };
    return { value: cursor.value, accept };
  }

  /** Returns false, and stores nothing, if another tab has written since this one read. Rejects if storage fails. */
  async write(value: Value): Promise<boolean> {
    // The stamp counts down, so that of two tabs that claim one revision, the first has the last key.
    this.#claimed ??= [this.name, this.#known + 1, Math.random() - Date.now()];
    const key = this.#claimed;
    const count = await transact('readwrite', (store) => {
      store.put(value, key);
      store.delete(this.#between(0, key[1]));
      return store.count(this.#between(0, Infinity));
    }).catch((error) => {
      if (this.#claimed === key) this.#claimed = undefined;
      throw error;
    });
    if (count === 1 && this.#known < key[1]) {
      this.#known = key[1];
      this.#owned = key;
    }
    if (this.#claimed === key) this.#claimed = undefined;
    const kept = this.#owned === key;
    if (kept) channel.postMessage(this.name);
    else await transact('readwrite', (store) => store.delete(key));
    return kept;
  }

  /** The keys from one revision up to, but not including, another. */
  #between(from: number, to: number): IDBKeyRange {
    return IDBKeyRange.bound([this.name, from], [this.name, to]);
  }
}
