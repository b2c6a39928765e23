import { expect, test } from 'vitest';
import { at, HALLS } from '../../board/support.js';
import { axeViolations, openLab, PHONE, painted, pixelAt } from '../../support/browser.js';
import { GREEN, pointing } from './support.js';

async function open(options = {}, level = HALLS) {
  const page = await openLab(options);
  await page.evaluate((level) => {
    const made = new fogline.Board(level);
    made.addAgent({ id: 'ash', owner: 'gold', x: 3, y: 2, angle: 1.5 });
    window.board = fogline.loadBoard(fogline.saveBoard(made));
    window.map = Object.assign(document.createElement('fog-board'), { board });
    document.querySelector('main').append(map);
  }, level);
  await painted(page);
  const states = () => page.evaluate(() => board.page.states);
  const ash = () => page.evaluate(() => board.page.agents[0]);
  return { page, states, ash, ...pointing(page) };
}
const near = (x, y) => ({ x: expect.closeTo(x, 0.7), y: expect.closeTo(y, 0.7) });
const style = (page, selector, name) =>
  page.locator(selector).evaluate((node, name) => getComputedStyle(node)[name], name);
const ALL = { door: 'open', mill: 'open', slab: 'dropped' };

test('elements light up on hover and toggle on a click in their padding, also from the other side', async () => {
  const { page, states, hover, click, client } = await open();
  await hover(10.25, 2);
  await expect.poll(() => style(page, '[data-door=door] .hit', 'opacity')).toBe('0.3');
  for (const y of [2, 6, 10]) await click(10.25, y);
  await click(11, 2);
  expect(await states()).toEqual(ALL);
  await expect.poll(() => style(page, '[data-door=door] .hit', 'opacity')).toBe('0');

  const before = await client(3, 2);
  await page.evaluate(() => map.toggleAttribute('flipped'));
  expect(await client(17, 10)).toEqual({ x: expect.closeTo(before.x), y: expect.closeTo(before.y) });
  await click(10, 2);
  await click(10.8, 6);
  expect(await states()).toEqual({ slab: 'dropped' });
  const matrices = await page.locator('svg text').evaluateAll((all) => all.map((text) => text.getScreenCTM().a));
  expect(matrices.map(Math.sign)).toEqual([1, 1]);
});

test('of two small doors side by side, the one under the pointer toggles', async () => {
  const doors = [0, 1].map((index) => ({ id: `d${index}`, a: at(9 + index * 0.3, 6), b: at(9.3 + index * 0.3, 6) }));
  const { states, click } = await open({}, { ...HALLS, doors });
  await click(9.15, 6);
  expect(await states()).toEqual({ d0: 'open' });
});

test('a rotating door turns in 450 ms, and a dropped wall fades to near black above the picture', async () => {
  const { page, client } = await open({}, { ...HALLS, picture: GREEN });
  expect(await pixelAt(page, await client(15, 3))).toEqual([0, 200, 0]);
  const running = await page.evaluate(async () => {
    board.batch(() => ['mill', 'slab'].map((id) => board.toggle(id)));
    await map.updateComplete;
    return map.shadowRoot
      .getAnimations()
      .map((each) => `${each.transitionProperty} ${each.effect.getTiming().duration}`);
  });
  expect(running).toEqual(expect.arrayContaining(['transform 450', 'fill 450']));
  await page.waitForFunction(() => map.shadowRoot.getAnimations().length === 0);
  expect(await pixelAt(page, await client(10, 10))).toEqual([7, 9, 12]);
  expect(await pixelAt(page, await client(10.6, 6))).toEqual([0xd0, 0x8c, 0x4a]);
});

test('a piece is selected by a click and faded or broken by the next, and a pan toggles nothing', async () => {
  const { page, states, click, drag, client } = await open();
  await page.evaluate(() => {
    board.addPiece({ id: 's', kind: 'smoke', x: 10, y: 2, radius: 1.5 });
    board.addPiece({ id: 'b', kind: 'barrier', points: [9, 11, 13].map((x) => ({ x, y: 10 })) });
    board.addAgent({ id: 'birch', x: 10, y: 6 });
  });
  const pieces = () => page.evaluate(() => board.page.pieces);
  for (const y of [10, 2]) await click(10, y);
  expect(await page.evaluate(() => map.selected)).toEqual({ type: 'piece', id: 's' });
  expect(await pieces()).toMatchObject([{ state: 'active' }, { broken: [] }]);
  for (const y of [2, 10, 10, 6]) await click(10, y);
  expect(await pieces()).toMatchObject([{ state: 'faded' }, { broken: [0] }]);
  await page.evaluate(() => board.removeAgent('birch'));
  const before = await client(10, 6);
  await drag([10, 6], [12, 6]);
  await page.mouse.up();
  expect((await client(10, 6)).x).toBeGreaterThan(before.x + 50);
  expect(await states()).toEqual({});

  // Faded smoke gives way to the door under it.
  await click(10, 2);
  expect([await states(), (await pieces())[0].state]).toEqual([{ door: 'open' }, 'faded']);
});

test('the cone and the path follow a drag, which is one step, and which Escape cancels', async () => {
  const { page, ash, drag, hover } = await open();
  const cone = () => page.getAttribute('[data-cone=ash]', 'd');
  const before = await cone();
  await drag([3, 2], [15, 2]);
  await painted(page);
  expect(await cone()).not.toBe(before);
  expect(await page.getAttribute('.path', 'd')).toMatch(/^M3 2L10 9L/);
  await page.evaluate(() => board.toggle('slab'));
  await page.waitForSelector('.blocked');
  await page.keyboard.press('Control+z');
  await hover(15, 5);
  await page.mouse.up();
  expect(await ash()).toMatchObject(near(15, 5));
  await page.keyboard.press('Control+z');
  expect([await cone(), await page.evaluate(() => board.canUndo)]).toEqual([before, false]);

  await drag([3, 2], [6, 6]);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  expect([await cone(), await page.evaluate(() => board.canRedo)]).toEqual([before, true]);
});

test('a selected agent turns by its knob, and goes where the ground is clicked if there is a way', async () => {
  const { page, ash, click, hover } = await open();
  await click(3, 2);
  await page.hover('[data-handle]');
  await page.mouse.down();
  await hover(3, 8);
  await page.mouse.up();
  expect((await ash()).facing).toBeCloseTo(Math.PI / 2, 1);
  await hover(6, 8);
  await page.waitForSelector('.path');
  await click(6, 8);
  await page.evaluate(() => board.toggle('slab'));
  await click(15, 8);
  expect(await ash()).toMatchObject(near(6, 8));
});

test('by touch: taps toggle, an agent and a piece are dragged, and a pan toggles nothing', async () => {
  const { page, states, ash, tap, swipe } = await open(PHONE);
  for (const y of [2, 6, 10]) await tap(10.4, y);
  await expect.poll(states).toEqual(ALL);
  await page.evaluate(() => board.addPiece({ id: 's', kind: 'smoke', x: 16, y: 3, radius: 2 }));
  await swipe([3, 2], [5, 9]);
  await swipe([16, 3], [16, 9]);
  await swipe([10, 2], [14, 2]);
  expect(await ash()).toMatchObject(near(5, 9));
  expect(await page.evaluate(() => board.page.pieces)).toMatchObject([{ ...near(16, 9), state: 'active' }]);
  expect(await states()).toEqual(ALL);
});

test('by keyboard: toggle, move, turn, remove and undo, with names that can be translated', async () => {
  const { page, states, ash } = await open();
  const press = async (keys) => {
    for (const key of keys.split(' ')) await page.keyboard.press(key);
  };
  await press('Tab Tab Enter Tab Space Tab Enter');
  expect(await states()).toEqual(ALL);
  await expect.poll(() => style(page, '[data-door=slab] .hit', 'opacity')).toBe('0.65');
  await press('Tab');
  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down('ArrowRight');
  await page.keyboard.up('ArrowRight');
  await press('Shift+ArrowDown e .');
  expect(await ash()).toMatchObject({ x: 4, y: 3, facing: expect.closeTo(Math.PI / 12), angle: 1.875 });
  expect(await page.getAttribute('.path', 'd')).toBe('M3 2L4 3');
  await press('Delete');
  expect(await ash()).toBeUndefined();
  await press('Control+z Control+z Control+z Control+z Control+z');
  expect(await ash()).toEqual({ id: 'ash', owner: 'gold', x: 3, y: 2, angle: 1.5 });
  await press('Control+Shift+z');
  expect((await ash()).x).toBe(4);

  await page.evaluate(() => Object.assign(map, { labels: { 'drop-wall': 'Fallwand', dropped: 'unten' } }));
  await page.getByRole('button', { name: 'Fallwand slab: unten' }).waitFor();
  expect(await axeViolations(page)).toEqual([]);
});

test.each(['no-preference', 'reduce'])('the next page, with motion set to %s', async (reducedMotion) => {
  const { page } = await open({ reducedMotion });
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.evaluate(() => {
    board.batch(() => {
      board.copyPage();
      board.updateAgent('ash', { x: 17 });
      board.goTo('page-1');
    });
  });
  await page.locator('.map').press('PageDown');
  const places = [];
  for (let frame = 0; frame < 12; frame++) {
    await page.clock.runFor(100);
    places.push((await page.getAttribute('[data-agent=ash]', 'transform')).match(/[\d.]+/g).map(Number));
  }
  expect(places.at(-1)).toEqual([17, 2]);
  // The only way is round by the raised wall in the south.
  expect(places.some(([, y]) => y > 7)).toBe(reducedMotion !== 'reduce');
});

test('a PNG shows the picture, and the doors as set', async () => {
  const { page } = await open({}, { ...HALLS, picture: GREEN });
  const colours = await page.evaluate(async () => {
    board.toggle('slab');
    const bitmap = await createImageBitmap(await fogline.boardToPng(board, { scale: 50 }));
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    const colour = (x, y) => [...context.getImageData(16 + 50 * x, 16 + 50 * y, 1, 1).data];
    return [bitmap.width, bitmap.height, colour(10, 10), colour(15, 3)];
  });
  expect(colours).toEqual([1032, 632, [7, 9, 12, 255], [0, 200, 0, 255]]);
});

test('the previewed path is searched once in a frame, for the last place, and not again for a zoom', async () => {
  const { page, click, client } = await open();
  await click(3, 2);
  const places = [await client(5, 8), await client(6, 8), await client(7, 8)];
  await painted(page);
  const inOneFrame = await page.evaluate(async (places) => {
    const search = board.findPath.bind(board);
    window.searches = 0;
    board.findPath = (...question) => ++searches && search(...question);
    for (const { x: clientX, y: clientY } of places) {
      map.shadowRoot.querySelector('.map').dispatchEvent(new PointerEvent('pointermove', { clientX, clientY }));
      await map.updateComplete;
    }
    return searches;
  }, places);
  await painted(page);
  const end = (await page.getAttribute('.path', 'd'))
    .match(/[\d.]+/g)
    .slice(-2)
    .map(Number);
  expect([inOneFrame, { x: end[0], y: end[1] }]).toEqual([1, near(7, 8)]);
  await page.keyboard.press('+');
  await painted(page);
  expect(await page.evaluate(() => searches)).toBe(2);
  await page.evaluate(() => board.addPiece({ id: 'b', kind: 'barrier', points: [0, 12].map((y) => ({ x: 5, y })) }));
  await page.waitForSelector('.blocked');
});

test('a click that does nothing says why, until the next one', async () => {
  const { page, click } = await open(
    {},
    { ...HALLS, doors: HALLS.doors.with(0, { ...HALLS.doors[0], state: 'locked' }) },
  );
  const notice = () => page.getByRole('status').textContent();
  await click(10, 2);
  expect(await notice()).toBe('That door is locked.');
  await click(3, 2);
  expect(await notice()).toBe('');
  await click(10, 10);
  await page.evaluate(() => Object.assign(map, { labels: { noWay: 'Kein Weg.' } }));
  await click(15, 4);
  expect(await notice()).toBe('Kein Weg.');
});
