import { readFileSync } from 'node:fs';
import { dropFiles, ready } from '../support/browser.js';
import { TWO_WALL_LAYERS } from '../support/tiled.js';

export const fixture = (path) => readFileSync(new URL(`../formats/${path}`, import.meta.url));

/** Maps to drop: an LDtk project of two levels, a Tiled map whose walls must be chosen, and a wall map. */
export const PROJECT = {
  'keep.ldtk': fixture('fixtures/keep/keep.ldtk'),
  'Cellar.ldtkl': fixture('fixtures/keep/levels/Cellar.ldtkl'),
};
export const YARD = Object.fromEntries(Object.entries(TWO_WALL_LAYERS).map(([path, text]) => [path.slice(5), text]));
export const CELLAR = { 'cellar.dd2vtt': fixture('vector/fixtures/cellar.dd2vtt') };

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const stored = (page) => page.waitForSelector('body[data-stored]', { state: 'attached' });

export async function reload(page) {
  await page.reload();
  await ready(page);
}

/** Goes to an address relative to the present one. */
export async function visit(page, address) {
  await page.goto(new URL(address, page.url()).href);
  await ready(page);
}

/** Does something that opens a map, and waits for the address that the page gives it. */
export async function opening(page, act) {
  const before = page.url();
  await act();
  await page.waitForURL((url) => url.href !== before);
  await ready(page);
}

export const openFiles = (page, files) => opening(page, () => dropFiles(page, files));

/** Another tab of the same browser. One that is `deaf` hears nothing from the others, as if it had been frozen. */
export async function secondTab(page, { deaf = false } = {}) {
  const tab = await page.context().newPage();
  tab.on('pageerror', (error) => page.errors.push(error.stack));
  if (deaf) await tab.addInitScript(() => Object.assign(BroadcastChannel.prototype, { addEventListener() {} }));
  await tab.goto(page.url());
  await ready(tab);
  return tab;
}

/** Writes into the pages' storage. `{ base64 }` stands for bytes, and with `$file` for a file of that name. */
export const fillStorage = (page, entries) =>
  page.evaluate(
    (text) => {
      const revive = (_, value) => {
        if (typeof value?.base64 !== 'string') return value;
        const bytes = Uint8Array.from(atob(value.base64), (byte) => byte.charCodeAt(0));
        return value.$file ? new File([bytes], value.$file) : bytes;
      };
      const request = indexedDB.open('fogline');
      request.onupgradeneeded = () => request.result.createObjectStore('kept');
      return new Promise((done) => {
        request.onsuccess = () => {
          const transaction = request.result.transaction('kept', 'readwrite');
          for (const [key, value] of JSON.parse(text, revive)) transaction.objectStore('kept').put(value, key);
          transaction.oncomplete = () => done(null);
        };
      });
    },
    JSON.stringify(Array.isArray(entries) ? entries : Object.entries(entries)),
  );

/** The values that are stored under keys which, as text, begin in this way. */
export const readStorage = (page, start) =>
  page.evaluate(async (start) => {
    const done = (request) => new Promise((end) => request.addEventListener('success', () => end(request.result)));
    const store = (await done(indexedDB.open('fogline'))).transaction('kept').objectStore('kept');
    const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    return values.filter((_, index) => String(keys[index]).startsWith(start));
  }, start);
