import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { pointing } from '../elements/board/support.js';
import { axeViolations, dropFiles, openPlayground, PHONE, ready } from '../support/browser.js';

const CELLAR = fileURLToPath(new URL('../formats/vector/fixtures/cellar.dd2vtt', import.meta.url));
const STILL = { reducedMotion: 'reduce' };
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const pagesOf = (page) => page.evaluate(() => document.querySelector('fog-board').board.pages);

async function downloaded(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  return readFileSync(await file.path());
}

test.each([
  ['a desktop', STILL],
  ['a phone', { ...STILL, ...PHONE }],
])('on %s the arena has its elements and passes axe, in both themes and under fog', async (_, options) => {
  const page = await openPlayground('board.html', options);
  expect([await page.locator('.rotating-door').count(), await page.locator('.drop-wall').count()]).toEqual([2, 3]);
  await press(page, 'Gold agent');
  expect(await axeViolations(page)).toEqual([]);
  await press(page, 'Light theme');
  const red = () => page.locator('[data-cone=Kite]').evaluate((cone) => getComputedStyle(cone).fill);
  const onTheBoard = await red();
  await page.selectOption('#viewer', 'Red');
  expect([onTheBoard, await red()]).toEqual(['rgb(240, 119, 108)', 'rgb(240, 119, 108)']);
  expect(await axeViolations(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
});

test('work on pages and pieces can be undone, and survives a reload', async () => {
  const page = await openPlayground('board.html', STILL);
  const rows = () => page.locator('#pages button').allTextContents();
  await press(page, 'Copy page');
  await page.getByLabel('Name of this page').fill('<b>');
  await page.keyboard.type('Plan');
  await press(page, 'Move page down');
  expect(await rows()).toEqual(['1. Set up', '2. Take the middle', '3. <b>Plan', '4. Into the garden']);
  await press(page, 'Undo');
  await press(page, 'Undo');
  expect((await rows())[1]).toBe('2. Page 4');
  await press(page, 'Redo');
  for (const tool of ['Smoke', 'Smoke wall', 'Barrier', 'Red agent']) await press(page, tool);
  await page.getByLabel('Cone').fill('180');
  await press(page, 'Rotating door west: closed');
  const before = await pagesOf(page);
  expect(before[1]).toMatchObject({ states: { west: 'open' }, pieces: { length: 4 } });
  expect(before[1].agents.at(-1).angle).toBe(Math.PI);
  await page.waitForSelector('body[data-stored]');
  await page.reload();
  await ready(page);
  expect(await pagesOf(page)).toEqual(before);
});

test('the page says so when it cannot keep work', async () => {
  const page = await openPlayground('board.html', STILL);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await press(page, 'Smoke');
  expect(await page.getByRole('alert').textContent()).toMatch(/cannot store your work/);
});

test('a board is saved, exported and opened again, and a damaged file changes nothing', async () => {
  const page = await openPlayground('board.html', STILL);
  await press(page, 'Drop wall north: raised');
  const [before, saved] = [await pagesOf(page), await downloaded(page, 'Save')];
  expect(String(await downloaded(page, 'Export SVG'))).toContain('data-door="north" data-state="dropped"');
  expect(String((await downloaded(page, 'Export PNG')).subarray(1, 4))).toBe('PNG');
  await press(page, 'Start over');
  expect((await pagesOf(page))[0].states).toEqual({});
  await dropFiles(page, { plan: saved });
  await expect.poll(() => pagesOf(page)).toEqual(before);
  await dropFiles(page, { 'cut.json': saved.subarray(0, 500) });
  expect(await page.getByRole('alert').textContent()).toMatch(/cut\.json: .*cut short or damaged/);
  expect(await pagesOf(page)).toEqual(before);
});

test("a served Universal VTT map opens as a board, and is played under one side's fog", async () => {
  const page = await openPlayground('', { ...STILL, args: [CELLAR] });
  const { click } = pointing(page);
  expect(await page.locator('fog-board image').count()).toBe(1);
  await page.evaluate(() => document.querySelector('fog-board').board.addAgent({ id: 'rat', x: 6.5, y: 4.5 }));
  await page.selectOption('#viewer', 'Gold');
  await page.waitForSelector('fog-wall-map [data-agent=Scout]');
  expect(await page.locator('fog-board, [data-agent=rat]').count()).toBe(0);
  await click(5, 4.5);
  await page.waitForSelector('[data-agent=rat]');
  await press(page, 'Scout at 3.5, 4.5');
  await click(8, 4.5);
  await page.getByRole('button', { name: /^Scout at (8|7\.9)/ }).waitFor();
  expect(String((await downloaded(page, 'Export PNG')).subarray(1, 4))).toBe('PNG');
  expect(String(await downloaded(page, 'Export SVG'))).not.toContain('<image');

  await press(page, 'Read windows as open doors');
  await page.getByRole('button', { name: 'Door 5-1.5: open' }).waitFor();
});
