import { expect, test } from 'vitest';
import { createWorld } from '../../examples/frontier/rules.js';
import { HANDS, markupOf, panelsOf } from '../elements/orders/panels.js';
import { axeViolations, openPlayground, PHONE, painted } from '../support/browser.js';
import { reload } from './support.js';

const island = createWorld(3);
const [GOLD, HILL] = ['gold', 'hills'].map((tile) =>
  [14, 15, 16].map((y) => ({ x: 11, y })).find((at) => island.tile(at) === tile),
);

/** Small and still, since painting is most of what a test costs. */
const SMALL = { reducedMotion: 'reduce', viewport: { width: 1000, height: 600 } };

async function start(way = 'mouse', options = SMALL) {
  const page = await openPlayground('frontier.html#island', options);
  const parts = { ...HANDS[way](page), ...panelsOf(page) };
  const control = (name) => parts.press(page.getByRole('button', { name, exact: true }));
  const order = async (at, shortcut, unit) => {
    await parts.select(at);
    await control(shortcut);
    await parts.press(parts.button(unit, 'Assign'));
  };
  const status = () => page.locator('.frontier-status').textContent();
  return { page, ...parts, control, order, status };
}

test.each(Object.keys(HANDS))('gold is found and mined by %s', async (way) => {
  const { page, order, control, lines, marked, status } = await start(way);
  await order(GOLD, 'Prospect with explorer', 'Falcon');
  expect(await marked()).toEqual([{ ...GOLD, label: 'Prospect' }]);
  await control('End turn');
  expect(await page.getByRole('log').textContent()).toBe(`Falcon found gold at 11, ${GOLD.y}.`);
  await order(GOLD, 'Build a mine with builder', 'Otter');
  await control('End turn');
  expect((await lines()).Orders).toBe('Build a mine · Otter · 1 turn');
  await control('End turn');
  expect(await lines()).toMatchObject({ Terrain: 'mine', Resource: 'gold' });
  expect([await status(), await marked()]).toEqual(['Red Turn 4 · Mines 1', []]);
});

test("changing player leaves nothing of the other's on the page", async () => {
  const bluesScreen = async (redPlays) => {
    const { page, order, control, press, button } = await start();
    if (redPlays) await order(GOLD, 'Prospect with explorer', 'Falcon');
    await control('End turn');
    if (redPlays) {
      await order(HILL, 'Prospect with explorer', 'Kestrel');
      await control('Units');
      await press(button('Otter', 'Assign'));
      await press(button('Otter', 'Move'));
      for (const key of ['ArrowRight', '+']) await page.keyboard.press(key);
    }
    await control('Pass to Blue');
    await painted(page);
    const canvases = await page.locator('canvas').evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
    // Comments are lit's bookmarks, and hold no content.
    return [(await markupOf(page.locator('main'))).replace(/<!--\??-->/g, ''), ...canvases];
  };
  const [after, untouched] = [await bluesScreen(true), await bluesScreen(false)];
  expect(after[0]).toContain('Heron');
  expect(after[0]).not.toMatch(/Falcon|Kestrel|Otter/);
  expect(after[0]).toBe(untouched[0]);
  expect(after.map((part, index) => part === untouched[index])).toEqual([true, true, true]);
});

test('an alliance shows the land and units of the other, but not their finds', async () => {
  const { page, order, control, select, lines } = await start();
  await order(GOLD, 'Prospect with explorer', 'Falcon');
  await control('End turn');
  await control('Pass to Blue');
  await page.getByRole('checkbox', { name: 'Alliance' }).check();
  await control('Centre the map');
  await select(GOLD);
  expect(await lines()).toEqual({ Terrain: 'hills', Resource: '–', Prospected: 'no', Units: 'Falcon explorer, Red' });
  await page.getByRole('checkbox', { name: 'Alliance' }).uncheck();
  expect(await lines()).toEqual({ Terrain: 'hills', Resource: '–', Prospected: 'no' });
});

test('a reload keeps the game, with its player, its alliance and work half done', async () => {
  const { page, order, control, select, lines, status } = await start();
  await order(GOLD, 'Prospect with explorer', 'Falcon');
  await control('End turn');
  await order(GOLD, 'Build a mine with builder', 'Otter');
  await control('End turn');
  await page.getByRole('checkbox', { name: 'Alliance' }).check();
  await control('Pass to Blue');
  await reload(page);
  expect([await status(), await page.getByRole('checkbox').isChecked()]).toEqual(['Blue Turn 3 · Mines 0', true]);
  await control('Pass to Red');
  await select(GOLD);
  expect(await lines()).toMatchObject({ Resource: 'gold', Orders: 'Build a mine · Otter · 1 turn' });

  await control('New island');
  expect(await status()).toBe('Red Turn 1 · Mines 0');
  await control('Go back to the old one');
  await expect.poll(status).toBe('Red Turn 3 · Mines 0');
  await control('End turn');
  expect(await status()).toBe('Red Turn 4 · Mines 1');
});

test('a double click, or Enter held down, is one press', async () => {
  const { page, status } = await start();
  await page.getByRole('button', { name: 'End turn' }).dblclick();
  expect(await status()).toBe('Red Turn 2 · Mines 0');
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down('Enter');
  expect(await status()).toBe('Red Turn 3 · Mines 0');
  await page.locator('#pass').dblclick();
  expect(await status()).toBe('Blue Turn 3 · Mines 0');
});

test.each([
  ['a desktop', { reducedMotion: 'reduce' }],
  ['a phone', { ...PHONE, reducedMotion: 'reduce' }],
])('the page passes axe and fits on %s, dark and light', async (_, options) => {
  const { page, order, control, select } = await start('mouse', options);
  await order(GOLD, 'Prospect with explorer', 'Falcon');
  await control('End turn');
  await select(HILL);
  await control('Prospect with explorer');
  expect(await axeViolations(page)).toEqual([]);
  await control('Light theme');
  expect(await axeViolations(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
});

test('on a phone, the map is on the screen with the prompt for a target, and after Locate', async () => {
  const { page, press, button } = await start('mouse', { ...PHONE, reducedMotion: 'reduce' });
  const onScreen = (selector) => async () => {
    const { y, height } = await page.locator(selector).boundingBox();
    return y > -1 && y + height < 845;
  };
  await press(button('Otter', 'Assign'));
  await page.evaluate(() => scrollTo(0, 2000));
  await press(button('Otter', 'Move'));
  for (const part of ['fog-map', '.prompt']) await expect.poll(onScreen(part)).toBe(true);
  expect(await axeViolations(page)).toEqual([]);
  await press(button('Otter', 'Back'));
  await page.evaluate(() => scrollTo(0, 2000));
  await press(button('Otter', 'Locate'));
  await expect.poll(onScreen('fog-map')).toBe(true);
});
