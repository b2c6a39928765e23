// The browser's storage, which all pages share. docs/playground.md lists its keys.
import { say } from './messages.js';

// IndexedDB, because a large map is more than localStorage takes.
let database: Promise<IDBDatabase> | undefined;
let warned = false;

function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('fogline');
    request.onupgradeneeded = () => request.result.createObjectStore('kept');
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Makes requests as one transaction, and returns the result of the one that `act` returns. */
export async function transact<T>(mode: IDBTransactionMode, act: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  database ??= openDatabase();
  const transaction = (await database).transaction('kept', mode);
  const request = act(transaction.objectStore('kept'));
  // At once, so that a reload just after a change does not lose it.
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** Tells the user that a write failed. Once dismissed, the warning stays away until `warnAgain`. */
export function warnOfLoss(): void {
  if (!warned) say('This browser cannot store your work, so it will be lost on a reload.', { kind: 'warning' });
  warned = true;
}

export function warnAgain(): void {
  warned = false;
}

/** Keeps bytes, text or plain data across reloads; undefined removes it. Returns whether it could. */
export async function keep(key: string, value: unknown): Promise<boolean> {
  try {
    await transact<unknown>(
      'readwrite',
      (store) => (value === undefined ? store.delete(key) : store.put(value, key)) as IDBRequest,
    );
    return true;
  } catch {
    warnOfLoss();
    return false;
  }
}

/** What `keep` kept, or undefined. */
export const recall = <T>(key: string): Promise<T | undefined> =>
  transact<T>('readonly', (store) => store.get(key)).catch(() => undefined);
