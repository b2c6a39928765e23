import { expect, test } from 'vitest';
import { town } from '../../../bench/room-levels.js';
import { sketch } from '../../rooms/support.js';
import { axeViolations, openLab, painted } from '../../support/browser.js';

async function show(level) {
  const page = await openLab();
  await page.evaluate((level) => {
    window.world = new fogline.RoomWorld(level);
    window.map = Object.assign(document.createElement('fog-room-map'), { view: world.view('ada') });
    window.trips = [];
    document.addEventListener('fog-room-travel', ({ detail }) => trips.push(detail));
    document.querySelector('main').append(map);
  }, level);
  return page;
}

async function go(page, ...ways) {
  await page.evaluate((ways) => ways.map((way) => (way === 'start' ? world.enter('ada') : world.go('ada', way))), ways);
  await painted(page);
}

test('it follows the player from floor to floor, and a picked room gives the way there', async () => {
  const page = await show(sketch('A e B, B e> C, B u D, D w E'));
  await page.getByText('There is no map yet.').waitFor();
  await go(page, 'start', 'e', 'u');
  expect(await page.getByRole('status').textContent()).toContain('You are here: D. ');
  await page.getByRole('button', { name: 'Ground floor' }).click();
  await page.locator('[data-room="A"]').click();
  await page.locator('[data-room="B"]').press('Enter');
  expect(await page.evaluate(() => trips)).toEqual([
    { room: 'A', directions: ['down', 'west'] },
    { room: 'B', directions: ['down'] },
  ]);
  expect(await axeViolations(page)).toEqual([]);
  await go(page, 'w');
  expect(await page.locator('[data-state="current"]').getAttribute('data-room')).toBe('E');
  await go(page, 'e', 'd', 'e');
  await page.locator('[data-room="B"]').click();
  await page.getByText('You know of no open way there.').waitFor();
});

test('the map stays put as it grows westward, and keeps the player in view', async () => {
  const level = town(400);
  const page = await show({ ...level, start: 'r19' });
  const boxOf = (selector) => page.locator(`${selector} > rect`).boundingBox();
  await go(page, 'start');
  const before = await boxOf('[data-room="r19"]');
  await go(page, 'w');
  expect((await boxOf('[data-room="r19"]')).x).toBeCloseTo(before.x, 1);
  await go(page, ...Array(15).fill('w'));
  expect((await boxOf('[data-state="current"]')).x).toBeGreaterThan(0);
  await page.getByRole('button', { name: 'Show the whole floor' }).click();
  await painted(page);
  expect((await boxOf('[data-room="r19"]')).x).toBeLessThan(1280);
});

test('names stay text, labels can be replaced, and nothing unentered is in the DOM', async () => {
  const markup = [];
  for (const secret of ['Vault', 'Lair']) {
    const page = await show({ rooms: [{ id: 'a', name: '<img src=x>', exits: { n: secret } }, { id: secret }] });
    await page.evaluate(() => Object.assign(map, { labels: { zoomIn: 'Agrandir' } }));
    await go(page, 'start');
    expect(await page.locator('[data-room="a"] text').textContent()).toBe('<img src=x>');
    expect(await page.getByRole('button', { name: 'Agrandir' }).count()).toBe(1);
    markup.push(await page.evaluate(() => map.shadowRoot.innerHTML.replace(/<!--.*?-->/g, '')));
  }
  expect(markup[0]).toBe(markup[1]);
});

test('looking at another floor, and back, keeps the zoom', async () => {
  const page = await show(sketch('A e B, B e C, C e D, D u E'));
  await go(page, 'start', 'e', 'e', 'e', 'u');
  for (let zoom = 0; zoom < 4; zoom++) await page.getByRole('button', { name: 'Zoom in' }).click();
  const widthShown = async () => (await page.locator('[part=map]').getAttribute('viewBox')).split(' ')[2];
  const before = await widthShown();
  for (const floor of await page
    .locator('.floors button')
    .all()
    .then((all) => [...all, ...all])) {
    await floor.click();
    expect(await widthShown()).toBe(before);
  }
});
