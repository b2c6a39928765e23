import { say } from './messages.js';

// IndexedDB, because a large map is more than localStorage takes.
let database: Promise<IDBDatabase> | undefined;
// By key, because opening another map clears the messages.
let warnedOf: string | undefined;
let warning: HTMLElement | undefined;

function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('fogline');
    request.onupgradeneeded = () => request.result.createObjectStore('kept');
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function transact<T>(mode: IDBTransactionMode, act: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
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

/** Keeps bytes, text or plain data across reloads; undefined removes it. If it cannot, it tells the user once. */
export async function keep(key: string, value: unknown): Promise<boolean> {
  try {
    await transact<unknown>(
      'readwrite',
      (store) => (value === undefined ? store.delete(key) : store.put(value, key)) as IDBRequest,
    );
    warnedOf = undefined;
    return true;
  } catch {
    if (warnedOf !== key && !warning?.isConnected) {
      warning = say('This browser cannot store your work, so it will be lost on a reload.', { kind: 'warning' });
    }
    warnedOf = key;
    return false;
  }
}

/** What `keep` kept, or undefined. */
export const recall = <T>(key: string): Promise<T | undefined> =>
  transact<T>('readonly', (store) => store.get(key)).catch(() => undefined);
