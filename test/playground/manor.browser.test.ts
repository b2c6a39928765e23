import { expect, test } from 'vitest';
import { fixture } from '../automap/support.js';
import { PORT } from '../draw/rooms/port.js';
import { axeViolations, dropFiles, openPlayground, PHONE, ready } from '../support/browser.js';
import { folderWith } from '../support/cli.js';
import { openFiles } from './support.js';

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

test('the command box has the focus, and takes commands as people type them', async () => {
  const page = await openPlayground('manor.html');
  for (const line of ['n', 'n', 'w', 'n', 'e', 'go to the library']) await page.keyboard.type(`${line}\n`);
  await status(page, 'Library · turn 6');
});

test('a transcript that is dropped on any page is mapped, and its map can be walked', async () => {
  const page = await openPlayground('dungeon.html');
  await openFiles(page, { 'ferry.txt': fixture('tads') });
  await status(page, 'Passenger lounge · turn 0');
  await page.getByText('Mapped 5 rooms from this transcript.').waitFor();
  await page.locator('[data-room="bar"]').click();
  await status(page, 'Bar · turn 1');
  await page.reload();
  await ready(page);
  await status(page, 'Bar · turn 1');
});

test('a map of several areas can be revealed, looked through and walked across', async () => {
  const page = await openPlayground('manor.html');
  await dropFiles(page, { 'port.json': JSON.stringify(PORT) });
  await status(page, 'Quay · turn 0');
  await page.getByRole('button', { name: 'Reveal map' }).click();
  await page.getByLabel('Command').fill('map roofs');
  await page.keyboard.press('Enter');
  await page.locator('[data-room="roof"]').waitFor();
  await page.getByRole('combobox', { name: 'Area' }).selectOption('Old Town');
  await page.locator('[data-room="square"]').click();
  await status(page, 'Square · turn 4');
});
