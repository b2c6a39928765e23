import { loadWorld } from 'fogline';
import { expect, test } from 'vitest';
import { axeViolations, dropFiles, openPlayground, PHONE, ready } from '../support/browser.js';
import { folderWith } from '../support/cli.js';

const status = (page, text) => page.locator('#status', { hasText: text }).waitFor();

test.each([
  ['a desktop', {}],
  ['a phone', PHONE],
])('on %s the manor is played by typing, by buttons and on the map, and outlasts a reload', async (_, device) => {
  const page = await openPlayground('manor.html', device);
  await page.getByLabel('Command').fill('go north');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'north', exact: true }).click();
  await status(page, 'Entrance Hall · turn 2');
  await page.locator('[data-room="porch"]').click();
  await status(page, 'Porch · turn 3');
  expect(await axeViolations(page)).toEqual([]);
  const told = await page.locator('#transcript').innerText();
  await page.reload();
  await ready(page);
  await status(page, 'Porch · turn 3');
  expect(await page.locator('#transcript').innerText()).toBe(told);
  await page.getByRole('button', { name: 'Restart' }).click();
  await status(page, 'Gravel Drive · turn 0');
});

test('it plays a served or a dropped file', async () => {
  const path = folderWith({ 'cell.yaml': 'rooms:\n  cell: { name: <b>Cell</b> }' });
  const page = await openPlayground('', { args: [path('cell.yaml')] });
  await status(page, '<b>Cell</b> · turn 0');
  await dropFiles(page, { 'pier.json': '{ "rooms": [{ "id": "Pier" }] }' });
  await status(page, 'Pier · turn 0');
});

/** What the page keeps of the manor, after putting `bytes` in its place if they are given. */
const stored = (page, bytes = undefined) =>
  page.evaluate(async (bytes) => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const store = (await done(indexedDB.open('fogline'))).transaction('kept', 'readwrite').objectStore('kept');
    if (bytes) store.put(new Uint8Array(bytes), 'manor:');
    return new Promise((resolve) => {
      const request = store.get('manor:');
      store.transaction.oncomplete = () => resolve([...request.result]);
    });
  }, bytes);

test('the game is kept as a saved world, and a save that cannot be read is replaced only when the player says so', async () => {
  const page = await openPlayground('manor.html');
  const roomIn = (bytes) => loadWorld(new Uint8Array(bytes), { expect: 'rooms' }).roomOf('you');
  expect(roomIn(await stored(page))).toBe('drive');
  await stored(page, [1, 2, 3]);
  await page.reload();
  await page.getByRole('button', { name: 'north', exact: true }).click();
  await status(page, 'Porch · turn 1');
  expect(await stored(page)).toEqual([1, 2, 3]);
  await page.getByRole('button', { name: 'Keep this game instead' }).click();
  expect(roomIn(await stored(page))).toBe('porch');
});
