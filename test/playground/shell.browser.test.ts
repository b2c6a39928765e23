import { expect, test } from 'vitest';
import { axeViolations, dropFiles, newPage, openPlayground, PHONE, ready } from '../support/browser.js';
import { folderWith, serve } from '../support/cli.js';
import { TWO_WALL_LAYERS } from '../support/tiled.js';
import { CELLAR, PROJECT, YARD } from './support.js';

const named = (page, name) => expect.poll(() => page.textContent('#name')).toBe(name);
const wallsOnShow = (page) =>
  page.$eval(
    '#truth',
    ({ view }) =>
      view
        .minimap({ x: 1, y: 1 })
        .flat()
        .filter(({ tile }) => tile === 'wall').length,
  );

test('opens the served file, then a dropped one, which a reload keeps', async () => {
  const page = await openPlayground('', { args: [folderWith({ 'cave.txt': '#@.#' })('cave.txt')] });
  await named(page, 'cave.txt');
  await dropFiles(page, { '<img src=x>.txt': '#.@#' });
  await page.waitForURL(/dropped/);
  await page.reload();
  await named(page, '<img src=x>.txt');
});

test('a bad file is explained, and the game goes on', async () => {
  const page = await openPlayground();
  await page.keyboard.press('ArrowRight');
  await page.setInputFiles('#map-files', { name: 'bad.txt', mimeType: 'text/plain', buffer: Buffer.from('###\n#Z#') });
  expect(await page.textContent('.message.error')).toMatch(/bad\.txt.*line 2, column 2/i);
  expect(await page.textContent('#status')).toContain('Turn 1');
  expect(await axeViolations(page)).toEqual([]);
});

test("a served map's choices are buttons, and the choice outlasts a reload", async () => {
  const page = await openPlayground('', { args: [folderWith(TWO_WALL_LAYERS)('maps/yard.tmj')] });
  await page.getByRole('button', { name: /Old fences.*2 cells/ }).click();
  await page.waitForURL(/options/);
  await page.reload();
  await named(page, 'yard.tmj');
  expect(await wallsOnShow(page)).toBe(2);
});

test('files dropped together on another page find each other, and go to their own page', async () => {
  const page = await openPlayground('index.html');
  await dropFiles(page, YARD);
  await page.getByRole('button', { name: /Hedges/ }).click();
  await page.waitForURL(/dungeon\.html/);
  await named(page, 'yard.tmj');
  expect(await wallsOnShow(page)).toBe(1);
});

test('says so when it cannot keep anything, and still opens the map', async () => {
  const page = await newPage();
  await page.addInitScript(() => Object.defineProperty(window, 'indexedDB', { value: undefined }));
  await page.goto(await serve());
  await ready(page);
  await dropFiles(page, { 'pit.txt': '#.@#' });
  await named(page, 'pit.txt');
  expect(await page.textContent('.message.warning')).toMatch(/lost on a reload/);
});

test('a map of another kind opens on its own page, served or dropped', async () => {
  const page = await openPlayground('', { args: ['manor'] });
  expect(page.url()).toMatch(/manor\.html$/);
  await dropFiles(page, {
    'crypt.dd2vtt': JSON.stringify({ resolution: { map_size: { x: 7, y: 5 } }, line_of_sight: [] }),
  });
  await page.waitForURL(/board\.html\?open=dropped/);
  await ready(page);
  expect(await page.locator('.message.error').count()).toBe(0);
});

test('on a phone a message is on the screen wherever the page is scrolled to, and an equal one replaces it', async () => {
  const page = await openPlayground('board.html', PHONE);
  await page.getByRole('button', { name: 'Start over' }).tap();
  const onScreen = () =>
    page.$$eval('.message', (all) =>
      all.map((each) => each.getBoundingClientRect()).map(({ top, bottom }) => top >= 0 && bottom <= innerHeight),
    );
  expect(await onScreen()).toEqual([true]);
  for (let again = 0; again < 3; again++) await dropFiles(page, { 'cut.board.json': '{' });
  await dropFiles(page, { 'other.board.json': '{' });
  await page.getByText('other.board.json').waitFor();
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(200);
  expect(await onScreen()).toEqual([true, true]);
  expect(await axeViolations(page)).toEqual([]);
});

test('no message names an option of loadLevel', async () => {
  const page = await openPlayground();
  for (const [files, told] of [
    [PROJECT, /This is the first level, "Hall"\. Walls are/],
    [YARD, /Choose one:/],
    [{ 'bad.txt': '#Z' }, /unknown character "Z"/],
    [CELLAR, /Took 1 open portal for a window\./],
  ]) {
    await dropFiles(page, files);
    expect(await page.locator('.message', { hasText: told }).textContent()).not.toMatch(/option|legend|openPortals|--/);
  }
});
