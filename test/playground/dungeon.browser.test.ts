import { saveWorld } from 'fogline';
import { expect, test } from 'vitest';
import { newDungeon } from '../../src/demos/dungeon.js';
import { dungeonLevel } from '../../src/demos/dungeon-level.js';
import { HERO } from '../../src/demos/dungeon-state.js';
import { openPlayground, PHONE, painted } from '../support/browser.js';
import { fillStorage, reload, visit } from './support.js';

const options = { reducedMotion: 'reduce' };
const reaches = (page, text) => expect.poll(() => page.textContent('#status'), { timeout: 20_000 }).toContain(text);
const known = (page, map, at) => page.$eval(map, ({ view }, at) => `${view.fog(at)} ${view.tile(at)}`, at);

async function clickCell(page, at) {
  await painted(page);
  const { x, y } = await page.$eval('#map', (map, at) => map.pointOf(at), at);
  await page.mouse.click(x, y);
}

test("clicks travel through a door, which then shuts behind the hero's back", async () => {
  const page = await openPlayground('', options);
  const door = { x: 8, y: 7 };
  for (const x of [8, 13, 16]) {
    await clickCell(page, { x, y: 7 });
    await reaches(page, `At ${x}, 7`);
  }
  expect(await known(page, '#map', door)).toBe('remembered open-door');
  expect(await known(page, '#truth', door)).toBe('visible door');
  await page.getByRole('button', { name: 'New run' }).click();
  await reaches(page, 'Turn 0 · At 4, 7');
  expect(await known(page, '#map', { x: 13, y: 7 })).toBe('unseen undefined');
});

test('the keyboard walks, travels by the cursor, and works the sliders', async () => {
  const page = await openPlayground('', options);
  await page.focus('#map canvas');
  for (const key of ['ArrowUp', 'a', 'Shift+ArrowLeft', 'Shift+ArrowLeft', 'Enter']) await page.keyboard.press(key);
  await reaches(page, 'Turn 4 · At 1, 6');
  await page.getByLabel('Sight').press('ArrowLeft');
  expect(await known(page, '#map', { x: 6, y: 6 })).toBe('remembered floor');
  await page.getByLabel('Minimap', { exact: true }).and(page.locator('input')).fill('3');
  expect(await page.$eval('fog-minimap', ({ view }) => view.mapRadius)).toBe(3);
  await page.getByLabel('Scroll').fill('30');
  await page.keyboard.press('r');
  expect(await known(page, '#map', { x: 25, y: 7 })).toBe('remembered floor');
  await reaches(page, 'Turn 5 · At 1, 6');
});

test('touch walks by the pad and by the map', async () => {
  const page = await openPlayground('', { ...options, ...PHONE });
  await page.getByRole('button', { name: 'North-east' }).tap();
  await reaches(page, 'At 5, 6');
  await painted(page);
  const { x, y } = await page.$eval('#map', (map) => map.pointOf({ x: 2, y: 8 }));
  await page.touchscreen.tap(x, y);
  await reaches(page, 'At 2, 8');
});

test('the game is kept across a reload', async () => {
  const page = await openPlayground('', options);
  await clickCell(page, { x: 8, y: 7 });
  await reaches(page, 'At 8, 7');
  await page.reload();
  await reaches(page, 'At 8, 7');
  expect(await known(page, '#map', { x: 1, y: 7 })).toBe('remembered floor');
});

test('a click that does nothing says why', async () => {
  const page = await openPlayground('', options);
  for (const [at, why] of [
    [{ x: 4, y: 4 }, 'It is locked. You need a key.'],
    [{ x: 12, y: 10 }, 'You have not seen that place.'],
    [{ x: 0, y: 7 }, 'You cannot walk there.'],
    [{ x: -2, y: 7 }, 'You have not seen that place.'],
    [{ x: 4, y: 3 }, 'You know of no open way there.'],
    [{ x: 4, y: 7 }, 'You are already there.'],
  ]) {
    await clickCell(page, at);
    expect(await page.textContent('#news')).toBe(why);
  }
  await reaches(page, 'Turn 0');
});

test('with the key, a click opens the gate, and a reload names the goal that is left', async () => {
  const world = newDungeon(dungeonLevel());
  world.remove('key');
  world.update(HERO, { data: { turn: 70, keys: 1, won: false } });
  const page = await openPlayground('index.html', options);
  await fillStorage(page, { 'dungeon:': { base64: Buffer.from(saveWorld(world)).toString('base64') } });
  await visit(page, 'dungeon.html');
  expect(await page.textContent('#news')).toBe('You have the key. Now back to the gate.');
  await clickCell(page, { x: 4, y: 4 });
  await reaches(page, 'Turn 73 · At 4, 5 · No key');
  expect(await page.textContent('#news')).toBe('The key turns, and the gate opens.');
  await reload(page);
  expect(await page.textContent('#news')).toBe('The gate is unlocked. Take the crown.');
});

test('under Caps Lock, n is a step, and only Shift+N a new run', async () => {
  const page = await openPlayground('', options);
  const type = (key, shiftKey) => page.dispatchEvent('body', 'keydown', { key, shiftKey, modifierCapsLock: true });
  await type('N', false);
  await reaches(page, 'Turn 1 · At 5, 8');
  await type('n', true);
  await reaches(page, 'Turn 0 · At 4, 7');
});

test('Explore stops for the torch, goes on to fetch it, and can be stopped', async () => {
  const page = await openPlayground('', { ...options, ...PHONE });
  const button = (name) => page.getByRole('button', { name, exact: true });
  await button('Explore').tap();
  await expect.poll(() => page.textContent('#news')).toBe('You open the door. You see a torch.');
  await button('Explore').waitFor();
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press('x');
  await page.clock.runFor(150);
  expect(await page.textContent('#finds')).toBe('Torch');
  await button('Stop').dispatchEvent('click');
  const stoppedAt = await page.textContent('#status');
  await page.clock.runFor(1000);
  expect([await page.textContent('#status'), await page.textContent('#explore')]).toEqual([stoppedAt, 'Explore']);
});

test('the potion shows the thief, and a click on him catches him', async () => {
  const world = newDungeon(dungeonLevel(), {}, { x: 10, y: 19 });
  world.update(HERO, { data: { turn: 1, keys: 0, won: false, potion: true } });
  const page = await openPlayground('index.html', options);
  await fillStorage(page, { 'dungeon:': { base64: Buffer.from(saveWorld(world)).toString('base64') } });
  await visit(page, 'dungeon.html');
  await page.getByRole('button', { name: 'Drink potion' }).click();
  expect(await page.textContent('#finds')).toBe('Telepathy 60');
  await clickCell(page, await page.$eval('#map', ({ view }) => view.entity('thief')));
  await expect.poll(() => page.textContent('#finds'), { timeout: 20_000 }).toContain('Ruby');
});
