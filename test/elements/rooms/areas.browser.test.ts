import { expect, test } from 'vitest';
import { provinces, town } from '../../../bench/room-levels.js';
import { PORT } from '../../draw/rooms/port.js';
import { axeViolations, openLab, PHONE, painted, pixelAt } from '../../support/browser.js';

/** Ada enters these rooms. Unless `reveal` is false, she was handed the whole map first. */
async function show(level, visits, { device, reveal = true, layout } = {}) {
  const page = await openLab(device);
  await page.evaluate(
    ({ level, visits, reveal, layout }) => {
      window.world = new fogline.RoomWorld(level, { layout });
      world.reveal('ada', reveal ? level.rooms.map(({ id }) => id) : []);
      for (const id of visits) world.enter('ada', id);
      window.map = Object.assign(document.createElement('fog-room-map'), { view: world.view('ada') });
      window.trips = [];
      map.addEventListener('fog-room-travel', ({ detail }) => {
        trips.push(detail);
        for (const direction of detail.directions) world.go('ada', direction);
      });
      document.querySelector('main').append(map);
    },
    { level, visits, reveal, layout },
  );
  await painted(page);
  return page;
}

async function roomsOn(page) {
  await painted(page);
  return page.locator('[data-room]').evaluateAll((rooms) => rooms.map(({ dataset }) => dataset.room).sort());
}

const whereIsAda = (page) => page.evaluate(() => world.roomOf('ada'));

/** Where on the screen a room of the player's area is. */
const placeOf = (page, id) =>
  page.evaluate((id) => {
    const { x, y } = map.view.map({ area: map.view.current().area }).rooms.find((room) => room.id === id);
    const at = new DOMPoint(x * 160, y * 108).matrixTransform(map.shadowRoot.querySelector('.map').getScreenCTM());
    return { x: at.x, y: at.y };
  }, id);

test('it shows one area, which the list, a sign, the property and a move each change', async () => {
  const page = await show(PORT, ['quay']);
  const [docks, list] = [['office', 'pier', 'quay', 'steps'], page.getByRole('combobox', { name: 'Area' })];
  expect(await roomsOn(page)).toEqual(docks);
  expect(await axeViolations(page)).toEqual([]);
  await list.selectOption('Roofs');
  expect(await roomsOn(page)).toEqual(['roof']);
  expect(await list.locator('option').allTextContents()).toEqual(['Docks (you are here)', 'Old Town', 'Roofs']);
  await page.getByRole('button', { name: 'Show where you are' }).click();
  await page.getByRole('button', { name: 'Show that area: east to Old Town' }).press('Enter');
  expect([await roomsOn(page), await list.inputValue()]).toEqual([['gate', 'square'], 'Old Town']);
  expect(await page.evaluate(() => map.shadowRoot.activeElement.getAttribute('aria-label'))).toBe('Map');
  await page.evaluate(() => world.go('ada', 'west'));
  expect([await roomsOn(page), await list.inputValue()]).toEqual([docks, 'Docks']);
  await page.evaluate(() => map.setAttribute('area', 'Old Town'));
  await page.locator('[data-room="square"]').click();
  expect(await whereIsAda(page)).toBe('square');
  expect(await page.getByRole('status').textContent()).toContain('You are here: Square');
});

test('a room behind the second of two exits in one direction can be walked to', async () => {
  const rooms = [{ id: 'a', exits: { north: ['b', 'c'] } }, { id: 'b' }, { id: 'c' }];
  const page = await show({ rooms }, ['a']);
  await page.locator('[data-room="c"]').click();
  expect(await page.evaluate(() => trips)).toEqual([{ room: 'c', directions: ['north 2'] }]);
  expect(await whereIsAda(page)).toBe('c');
});

test('a sign that has no name yet is walked to, and nothing of its area is in the DOM', async () => {
  const markup = [];
  for (const secret of ['Old Town', 'Lair']) {
    const rooms = PORT.rooms.map((room) => (room.area === 'Old Town' ? { ...room, area: secret, kind: secret } : room));
    const page = await show({ ...PORT, rooms }, ['office'], { reveal: false, layout: 'world' });
    const dom = () => page.evaluate(() => map.shadowRoot.innerHTML.replace(/<!--.*?-->/g, ''));
    const near = await dom();
    await page.getByRole('button', { name: 'Zoom out' }).click({ clickCount: 4 });
    await page.locator('.squares').waitFor();
    markup.push(near + (await dom()));
    await page.getByRole('button', { name: 'Show where you are' }).click();
    await page.getByRole('button', { name: 'east to Unexplored', exact: true }).click();
    expect(await page.getByRole('combobox').inputValue()).toBe(secret);
  }
  expect(markup[0]).toBe(markup[1]);
});

test('zoomed out, 1,000 rooms are coloured squares that the mouse and the keyboard can pick', async () => {
  const level = provinces([1000, 20]);
  const page = await show(level, [level.rooms[0].id], { layout: 'author' });
  await page.evaluate(() => (map.style.cssText = 'height: 780px; --fog-kind-water: rgb(1, 2, 250)'));
  await painted(page);
  await page.getByRole('button', { name: 'Show the whole floor' }).click();
  await page.getByText('You are here', { exact: true }).waitFor();
  expect(await page.locator('.map *').count()).toBeLessThan(40);
  expect(await axeViolations(page)).toEqual([]);

  const pool = level.rooms.find(({ kind, y }) => kind === 'water' && y > 3);
  const at = await placeOf(page, pool.id);
  await page.mouse.move(at.x, at.y);
  await page.getByText(`${pool.name} (water, not visited)`).waitFor();
  await page.mouse.click(at.x, at.y);
  await page.mouse.move(0, 0);
  expect(await whereIsAda(page)).toBe(pool.id);

  await page.keyboard.press('ArrowUp');
  await expect.poll(() => page.getByRole('status').textContent()).not.toContain('You are here');
  await page.keyboard.press('Enter');
  const id = await whereIsAda(page);
  expect(level.rooms.find((room) => room.id === id).y).toBe(pool.y - 1);
  await page.evaluate((id) => world.enter('ada', id), level.rooms[0].id);
  expect(await pixelAt(page, await placeOf(page, pool.id))).toEqual([1, 2, 250]);

  await page.locator('[data-sign]', { hasText: 'Black Harbour' }).click();
  expect(await page.getByRole('combobox').inputValue()).toBe('Black Harbour');
});

test('a first tap on a square names it, and a second goes there', async () => {
  const page = await show(town(400), ['r0'], { device: PHONE });
  await page.getByRole('button', { name: 'Show the whole floor' }).tap();
  await painted(page);
  const { x, y } = await placeOf(page, 'r210');
  await page.touchscreen.tap(x, y);
  await page.getByText('Tap again to go there.').waitFor();
  expect(await whereIsAda(page)).toBe('r0');
  await page.touchscreen.tap(x, y);
  await expect.poll(() => whereIsAda(page)).toBe('r210');
});

test('a few hundred squares are still buttons', async () => {
  const page = await show(town(300), ['r0']);
  await page.getByRole('button', { name: 'Show the whole floor' }).click();
  await page.locator('.squares').waitFor();
  await page.locator('[data-room="r40"]').click();
  await page.mouse.move(0, 0);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  expect(await page.evaluate(() => trips.map(({ room }) => room))).toEqual(['r40', 'r41']);
});

test('only the rooms on the screen are in the DOM, and a pan brings in the next', async () => {
  const page = await show(town(2500), ['r1275']);
  const before = await roomsOn(page);
  expect(before).toContain('r1279');
  expect(before.length).toBeLessThan(120);
  await page.locator('[data-room="r1275"]').focus();
  for (let press = 0; press < 30; press++) await page.keyboard.press('ArrowRight');
  const after = await roomsOn(page);
  expect([after.includes('r1288'), after.includes('r1275'), after.length < 120]).toEqual([true, false, true]);
});
