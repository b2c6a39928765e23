import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { loadBoard } from 'fogline';
import { loadLevel } from 'fogline/formats';
import { expect, test } from 'vitest';
import { GREEN, pointing } from '../elements/board/support.js';
import { axeViolations, dropFiles, openPlayground, PHONE, ready } from '../support/browser.js';
import { opening, reload, secondTab, stored } from './support.js';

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
  await press(page, 'Draw');
  await press(page, 'Gold agent');
  await page.locator('[data-agent=Gold-1]:focus').waitFor();
  const { agents } = (await pagesOf(page))[0];
  const hasWay = ({ board }, [from, to]) => !!board.findPath(from, to, { radius: from.radius });
  expect(await page.$eval('fog-board', hasWay, [agents.at(-1), agents[0]])).toBe(true);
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
  expect((await rows())[1]).toBe('2. Set up 2');
  await press(page, 'Redo');
  await page.getByLabel('Name of this page').press('End');
  for (const _ of '<b>Plan') await page.keyboard.press('Backspace');
  await page.keyboard.press('Tab');
  expect([(await rows())[1], await page.getByLabel('Name of this page').inputValue()]).toEqual([
    '2. <b>Plan',
    '<b>Plan',
  ]);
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

  await press(page, 'Read windows as open doors');
  await page.getByRole('button', { name: 'Door 5-1.5: open' }).waitFor();
});

test("each side's fog outlasts a reload, a switch of sides and all that the game master does", async () => {
  const page = await openPlayground('board.html', STILL);
  const { click, drag } = pointing(page);
  const known = (tab = page) =>
    tab.$eval('fog-wall-map', ({ view, flipped }) => ({ side: view.player, flipped, explored: view.explored() }));
  const fogAt = (x, y) => page.$eval('fog-wall-map', ({ view }, at) => view.fog(at), { x, y });
  await page.selectOption('#viewer', 'Gold');
  await press(page, 'Switch side');
  await page.getByRole('button', { name: /^Ash/ }).click();
  await click(18, 15);
  await page.getByLabel('Facing').fill('180');
  expect([await fogAt(18, 20), await fogAt(15, 15), await fogAt(30, 5)]).toEqual(['remembered', 'visible', 'unseen']);
  const before = await known();
  await stored(page);
  await reload(page);
  expect(await known()).toEqual({ ...before, side: 'Gold', flipped: true });
  for (const side of ['Red', '', 'Gold']) await page.selectOption('#viewer', side);
  expect(await known()).toEqual(before);
  expect(
    loadBoard(await downloaded(page, 'Save'))
      .view('Gold')
      .explored(),
  ).toEqual(before.explored);

  // The game master works in another tab, and the player's stays under its fog.
  await stored(page);
  const master = await secondTab(page);
  await press(master, 'Monster');
  await master.getByLabel('Dark, but').check();
  await press(master, 'Reveal area');
  await pointing(master).drag([27, 3], [33, 8]);
  await master.mouse.up();
  await expect.poll(() => fogAt(30, 5)).toBe('remembered');
  await master.getByLabel('Gold sees what Red sees').check();
  await page.waitForSelector('[data-agent=Kite]');
  await stored(master);
  await reload(page);
  await page.waitForSelector('[data-agent=Kite]');
  await page.getByLabel('Gold sees what Red sees').uncheck();
  expect([await fogAt(18, 20), await page.$eval('fog-wall-map', ({ view }) => view.dark)]).toEqual([
    'remembered',
    true,
  ]);

  await press(page, 'Hide area');
  await drag([27, 3], [33, 8]);
  await page.mouse.up();
  await page.selectOption('#viewer', 'Gold');
  expect([await fogAt(30, 5), await fogAt(18, 20)]).toEqual(['unseen', 'remembered']);
  await press(page, 'Undo');
  expect(await fogAt(30, 5)).toBe('remembered');
});

test('a bare picture is traced, kept, and exported with no more of it than a side has seen', async () => {
  const page = await openPlayground('board.html', STILL);
  const { click } = pointing(page);
  const drawing =
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 400"><path fill="#00c800" d="M0 0h800v400H0z"/></svg>';
  await dropFiles(page, { 'hall.svg': drawing });
  await opening(page, () => press(page, 'No walls'));
  expect(await page.locator('.choice').allTextContents()).toEqual(['Fill "#00c800", 1 shape', 'No walls']);
  for (const [tool, from, to] of [
    ['Wall', 1, 399],
    ['Rotating door', 150, 250],
  ]) {
    await press(page, tool);
    await click(600, from);
    await click(600, to);
  }
  await press(page, 'Select');
  await page.getByRole('button', { name: /^Scout/ }).click();
  const withHtml = Buffer.from(drawing.replace('<path', '<foreignObject width="9" height="9"/><path'));
  await page.setInputFiles('#portrait-file', { name: 'face.svg', mimeType: 'image/svg+xml', buffer: withHtml });
  await press(page, 'No portrait');
  const face = Buffer.from(GREEN.url.split(',')[1], 'base64');
  await page.setInputFiles('#portrait-file', { name: 'face.png', mimeType: 'image/png', buffer: face });
  await page.waitForSelector('[data-agent=Scout] image');
  await stored(page);
  await reload(page);
  await page.waitForSelector('[data-agent=Scout] image');

  await page.getByLabel('cells wide').fill('16');
  const level = await loadLevel(new Blob([await downloaded(page, 'Export Universal VTT')]));
  expect(level).toMatchObject({ width: 16, height: 8, walls: { length: 2 }, picture: { type: 'image/png' } });
  expect(level.doors).toMatchObject([{ a: { x: expect.closeTo(12, 1), y: expect.closeTo(3, 1) } }]);

  await page.selectOption('#viewer', 'Gold');
  const [, url] = /<image href="(data:image\/png[^"]+)"/.exec(String(await downloaded(page, 'Export SVG')));
  const colours = await page.evaluate(async (src) => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    const context = new OffscreenCanvas(8, 4).getContext('2d');
    context.drawImage(image, 0, 0, 8, 4);
    return [2, 7].map((x) => [...context.getImageData(x, 2, 1, 1).data]);
  }, url);
  expect(colours).toEqual([
    [0, 200, 0, 255],
    [0, 0, 0, 0],
  ]);
});

test("on a phone, a map's notes suit someone who only taps, and scroll away unless there is more to say", async () => {
  const page = await openPlayground('board.html', { ...STILL, ...PHONE });
  const picture = { name: 'hall.png', mimeType: 'image/png', buffer: Buffer.from(GREEN.url.split(',')[1], 'base64') };
  await opening(page, () => page.setInputFiles('#map-files', picture));
  const note = page.locator('.opened p');
  expect(await note.textContent()).toBe('Opened hall.png. A picture brings no walls: you trace them under Draw.');
  await page.getByRole('button', { name: 'Start over' }).scrollIntoViewIfNeeded();
  expect((await note.boundingBox()).y).toBeLessThan(0);
  await page.setInputFiles('#map-files', { name: 'a.json', mimeType: 'application/json', buffer: Buffer.from('{') });
  const error = page.locator('.message.error');
  await error.waitFor();
  await page.getByRole('button', { name: 'Start over' }).scrollIntoViewIfNeeded();
  expect((await error.boundingBox()).y).toBeGreaterThanOrEqual(0);
});
