import { expect, test } from 'vitest';
import { axeViolations, dropFiles, openPlayground } from '../support/browser.js';
import { folderWith } from '../support/cli.js';
import { TWO_WALL_LAYERS } from '../support/tiled.js';
import { fixture, openFiles, opening, PROJECT, press, reload, stored } from './support.js';

const marked = (page) => page.locator('.choices [aria-pressed=true]').allTextContents();

test('a missing tileset, template and picture are asked for in turn, and the map is not forgotten', async () => {
  const page = await openPlayground();
  const part = (name) => fixture(`fixtures/keep/${name}`);
  await dropFiles(page, { 'keep.tmx': part('keep.tmx') });
  await page.getByText(/needs the tileset "[^"]+"\. Add it, or drop it here\.$/).waitFor();
  await dropFiles(page, { 'stone.tsx': part('parts/stone.tsx') });
  await page.getByText(/needs the template/).waitFor();
  const template = { name: 'door.tx', mimeType: 'text/xml', buffer: part('parts/door.tx') };
  const [dialog] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Add files')]);
  await opening(page, () => dialog.setFiles(template));
  await page.getByText(/pictures are missing/).waitFor();
  const picture = await page.screenshot({ clip: { x: 0, y: 0, width: 80, height: 16 } });
  await openFiles(page, { 'gone.png': picture });
  expect(await page.$eval('#map', ({ tilesets }) => tilesets[0].url)).toMatch(/^data:image\/png/);
  await reload(page);
  expect(await page.textContent('#name')).toBe('keep.tmx');
});

test("a folder's maps, levels and walls stay on the page, with the present ones marked", async () => {
  const page = await openPlayground();
  const folder = folderWith({ ...TWO_WALL_LAYERS, ...PROJECT, 'README.md': 'Hello', 'node_modules/x/a.tmj': '{' });
  await page.setInputFiles('#map-folder', folder(''));
  await opening(page, () => page.getByRole('button', { name: /keep\.ldtk/ }).click());
  await opening(page, () => press(page, 'Cellar'));
  await opening(page, () => press(page, 'No walls'));
  await reload(page);
  await press(page, 'Dismiss');
  expect(await marked(page)).toEqual(['keep.ldtk', 'Cellar', 'No walls']);
  expect(await axeViolations(page)).toEqual([]);
  await page.getByRole('button', { name: /yard\.tmj/ }).click();
  await opening(page, () => page.getByRole('button', { name: /Hedges/ }).click());
  await expect.poll(() => marked(page)).toEqual([expect.stringMatching(/yard/), 'Layer "Hedges" (1 cell)']);
});

test('a click moves the start, which a reload and a new run keep', async () => {
  const page = await openPlayground();
  await openFiles(page, { 'pit.txt': '#..#.....#' });
  expect(await page.textContent('#news')).toMatch(/no start, so you begin at 5,0/);
  await press(page, 'Move the start');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Escape');
  const click = (x) =>
    page.$eval(
      '#truth',
      (map, x) => map.dispatchEvent(new CustomEvent('fog-select', { detail: { at: { x, y: 0 } } })),
      x,
    );
  await click(3);
  expect(await page.textContent('#news')).toBe('You cannot begin there.');
  await click(1);
  await page.keyboard.press('ArrowRight');
  await stored(page);
  await reload(page);
  await press(page, 'New run');
  expect(await page.textContent('#status')).toBe('Turn 0 · At 1, 0');
});
