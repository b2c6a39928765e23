import { expect, test } from 'vitest';
import { HANDS, panelsOf } from '../elements/orders/panels.js';
import { axeViolations, openPlayground, PHONE } from '../support/browser.js';
import { press, reload, stored, visit } from './support.js';

const statusOf = (page) => () => page.locator('.frontier-status').textContent();

test('a new visitor moves a unit on the hex world, and keeps that game and one on the island', async () => {
  const page = await openPlayground('frontier.html', { ...PHONE, deviceScaleFactor: 1, reducedMotion: 'reduce' });
  const { select, marked } = { ...HANDS.mouse(page), ...panelsOf(page) };
  const status = statusOf(page);
  const choose = async (map, shown) => {
    await page.getByRole('combobox', { name: 'Map' }).selectOption(map);
    await expect.poll(status).toBe(shown);
  };
  const lit = () => page.$eval('fog-map', ({ highlights }) => highlights.length);

  await select({ x: 11, y: 12 });
  expect(await lit()).toBeGreaterThan(6);
  expect(await axeViolations(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await select({ x: 12, y: 12 });
  expect([await lit(), await marked()]).toEqual([0, [{ x: 12, y: 12, label: 'Move' }]]);

  await choose('Square island', 'Red Turn 1 · Mines 0');
  await press(page, 'End turn');
  await stored(page);
  await visit(page, 'frontier.html');
  expect(await status()).toBe('Red Turn 2 · Mines 0');
  await choose('Hex world', 'Red Turn 1 · Mines 0 of 5');
  await press(page, 'End turn');
  await reload(page);
  expect(await page.$eval('fog-map', ({ view }) => view.entity('Otter'))).toMatchObject({ x: 12, y: 12 });

  await press(page, 'Pass to Blue');
  expect(await page.getByRole('log').textContent()).toMatch(/^Heron found .*Plover found [^R]*$/);
  await choose('Square island', 'Red Turn 2 · Mines 0');
});
