import { expect, test } from 'vitest';
import { axeViolations, dropFiles, openLab, openPlayground, pixelAt } from '../support/browser.js';
import { folderWith } from '../support/cli.js';

test('opens the served file, and a dropped one', async () => {
  const page = await openPlayground('', { args: [folderWith({ 'cave.txt': '#@.#' })('cave.txt')] });
  expect(await page.textContent('#name')).toBe('cave.txt');
  await dropFiles(page, { 'pit.txt': '#.@#' });
  await expect.poll(() => page.textContent('#name')).toBe('pit.txt');
  expect(await axeViolations(page)).toEqual([]);
});

test('the lab has the library', async () => {
  const page = await openLab();
  expect(await page.evaluate(() => fogline.parseGrid('#@').width)).toBe(2);
  expect(await pixelAt(page, { x: 5, y: 5 })).toEqual([14, 18, 24]);
});
