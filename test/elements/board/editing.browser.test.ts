import { expect, test } from 'vitest';
import { area } from '../../board/support.js';
import { axeViolations, openLab, PHONE, painted } from '../../support/browser.js';
import { pointing } from './support.js';

/** An empty map of 20 × 12 that is being edited. */
async function open(options = {}) {
  const page = await openLab(options);
  await page.evaluate(() => {
    const made = new fogline.Board({ width: 20, height: 12 });
    made.addAgent({ id: 'ash', owner: 'gold', x: 3, y: 6 });
    window.board = fogline.loadBoard(fogline.saveBoard(made));
    window.map = Object.assign(document.createElement('fog-board'), { board, editing: true });
    document.querySelector('main').append(map);
  });
  const points = pointing(page);
  return {
    page,
    ...points,
    press: (name) => page.getByRole('button', { name, exact: true }).click(),
    level: () => page.evaluate(() => board.level),
    marks: () => page.evaluate(() => board.page.marks),
    seen: async () => area(await page.evaluate(() => board.cone('ash'))),
    async stroke(from, to) {
      await points.drag(from, to);
      await page.mouse.up();
    },
    async keys(names) {
      for (const key of names.split(' ')) await page.keyboard.press(key);
    },
  };
}
const near = (x, y) => ({ x: expect.closeTo(x, 0.7), y: expect.closeTo(y, 0.7) });

test('walls snap into a room, a door cuts its own doorway, a corner moves whole, and all of it is undone', async () => {
  const { page, press, click, drag, stroke, level, seen, keys } = await open();
  await press('Wall');
  for (const [x, y] of [
    [1, 2],
    [9, 2],
    [9, 10],
    [1, 10],
    [1.15, 2.1],
  ])
    await click(x, y);
  const { walls } = await level();
  expect([walls.length, walls[3].b, await seen()]).toEqual([4, walls[0].a, expect.closeTo(64, -0.5)]);

  await press('Rotating door');
  await stroke([9.1, 5], [8.9, 7]);
  expect([(await level()).walls.length, await seen()]).toEqual([5, expect.closeTo(64, -0.5)]);
  await press('Select');
  await click(9, 5.5);
  expect(await seen()).toBeGreaterThan(90);
  await click(9, 6.5);

  await click(5, 2);
  await drag([1, 2], [1, 1]);
  await painted(page);
  expect(await page.getAttribute('[data-cone=ash]', 'd')).toMatch(/[ML](1|1\.0\d*|0\.9\d*) (1|1\.0\d*|0\.9\d*)[LZ]/);
  await page.mouse.up();
  expect(await seen()).toBeCloseTo(68, -0.5);
  expect(await axeViolations(page)).toEqual([]);
  await press('Delete');
  expect((await level()).walls).toHaveLength(4);

  await keys(Array(9).fill('Control+z').join(' '));
  expect([await level(), await page.evaluate(() => board.canUndo)]).toMatchObject([{ walls: [], doors: [] }, false]);
});

test('each tool draws its kind, which can be moved and deleted', async () => {
  const { press, stroke, click, level, keys } = await open();
  const tools = ['Window', 'Curtain', 'Terrain', 'One-sided', 'Door', 'Drop wall', 'Lamp'];
  for (const [index, tool] of tools.entries()) {
    await press(tool);
    await stroke([5 + 2 * index, 2], [5 + 2 * index, 5]);
  }
  await press('Select');
  for (const x of [5, 13, 17]) await stroke([x, 2.1], [x, 8.1]);
  await click(11, 3);
  await press('Other side');
  await click(13, 9.5);
  await press('Secret');
  expect(await level()).toMatchObject({
    walls: [
      { blocksMovement: false },
      { terrain: true },
      { blocksSight: false, a: near(5, 8) },
      { blocksFrom: 'right' },
    ],
    doors: [{ kind: 'drop-wall' }, { kind: 'door', secret: true, b: near(13, 11) }],
    lights: [{ ...near(17, 8), radius: expect.closeTo(3, 0.7) }],
  });
  for (const [x, y] of [
    [7, 3],
    [15, 3],
    [17, 8],
  ]) {
    await click(x, y);
    await keys('Delete');
  }
  const { walls, doors, lights } = await level();
  expect([walls.length, doors.length, lights]).toEqual([3, 1, undefined]);
});

test('marks are drawn, typed and moved; they flip with the side, their text stays upright, and the camera tells', async () => {
  const { page, press, stroke, click, marks, keys, client } = await open();
  await press('Arrow');
  await stroke([5, 2], [9, 2]);
  await press('Line');
  await stroke([5, 4], [9, 5]);
  await press('Text');
  await click(15, 3);
  await page.waitForSelector('input:focus');
  await page.keyboard.type('<b>Go');
  await keys('Enter');
  await stroke([15, 3], [15, 9]);
  expect(await marks()).toMatchObject([
    { kind: 'arrow', points: [near(5, 2), near(9, 2)] },
    { kind: 'line', points: { length: 5 } },
    { kind: 'text', text: '<b>Go', points: [near(15, 9)] },
  ]);

  const told = await page.evaluate(() => {
    map.flipped = true;
    return new Promise((done) => {
      map.addEventListener('fog-wall-camera', ({ detail }) => done({ ...detail, at: map.pointOf({ x: 15, y: 9 }) }));
    });
  });
  expect(told).toMatchObject({ flipped: true, centre: near(10, 6), at: await client(15, 9) });
  const text = page.locator('[data-mark] text');
  const box = await text.boundingBox();
  expect(box.x + box.width / 2).toBeCloseTo(told.at.x, -1);
  expect(await text.evaluate((node) => node.getScreenCTM().a)).toBeGreaterThan(0);
  await keys('Control+z Control+z');
  expect((await marks())[2]).toMatchObject({ text: 'Text', points: [near(15, 3)] });

  // Escape drops new text, but only the latest typing in text that was there.
  for (const [key, count] of [
    ['Escape', 3],
    ['Enter', 4],
  ]) {
    await press('Text');
    await click(5, 8);
    await page.waitForSelector('input:focus');
    await keys(`a ${key}`);
    expect(await marks()).toHaveLength(count);
  }
  await page.locator('input[type=text]').focus();
  await keys('b Escape');
  expect((await marks())[3].text).toBe('a');
});

test('by keyboard: a wall is drawn with the cursor, and single points move', async () => {
  const { page, level, keys } = await open();
  await keys('Tab Tab Enter');
  await page.waitForSelector('.tip');
  await keys('Enter Shift+ArrowRight Shift+ArrowRight Enter Escape Escape');
  const [{ a, b }] = (await level()).walls;
  expect([a, b.y, b.x > 12]).toEqual([{ x: 10, y: 6 }, 6, true]);
  await keys('p');
  await page.waitForSelector('[data-handle="0"]:focus');
  await keys('Shift+ArrowUp');
  expect((await level()).walls).toMatchObject([{ a: near(10, 6 - (b.x - 10) / 2), b }]);

  await page.evaluate(async () => {
    board.addPiece({ id: 'b', kind: 'barrier', points: [4, 6, 8].map((x) => ({ x, y: 10 })) });
    map.selected = { type: 'piece', id: 'b' };
    await map.updateComplete;
    map.focus();
  });
  await keys('p p Shift+ArrowUp');
  expect(await page.evaluate(() => board.page.pieces[0].points.map(({ y }) => y))).toEqual([10, 9, 10]);
});

test('on a phone a wall is tapped out, and a short barrier is dragged whole and broken by a tap', async () => {
  const { page, press, tap, swipe, level } = await open(PHONE);
  await page.evaluate(() => Object.assign(map.style, { width: '390px' }));
  await press('Wall');
  await tap(2, 2);
  await tap(8, 2);
  await swipe([8.5, 2.4], [8, 5]);
  await expect.poll(async () => (await level()).walls.length).toBe(2);
  const [first, second] = (await level()).walls;
  expect(second.a).toEqual(first.b);

  await press('Select');
  await page.evaluate(() => {
    board.addPiece({ id: 'b', kind: 'barrier', points: [13, 13.8, 14.6, 15.4].map((x) => ({ x, y: 4 })) });
    map.selected = { type: 'piece', id: 'b' };
  });
  const barrier = () => page.evaluate(() => board.page.pieces[0]);
  await tap(14.2, 4);
  await expect.poll(barrier).toMatchObject({ broken: [1] });
  await swipe([13.4, 4], [13.4, 9]);
  expect((await barrier()).points).toMatchObject([13, 13.8, 14.6, 15.4].map((x) => near(x, 9)));
});
