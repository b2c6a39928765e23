import { expect, test } from 'vitest';
import { DARK_TWINS, MOVES, SCOUT, TWINS } from '../../draw/vector/twins.js';
import { axeViolations, openLab, PHONE, painted, pixelAt } from '../../support/browser.js';
import { GREEN, pointing } from './support.js';

async function open(twin, options = {}) {
  const page = await openLab(options);
  await page.evaluate(
    ({ level, pieces, entities, scout, picture }) => {
      window.world = new fogline.VectorWorld(level);
      for (const piece of pieces) world.addPiece(piece);
      for (const entity of [...entities, scout]) world.add(entity);
      window.map = Object.assign(document.createElement('fog-wall-map'), { view: world.view('gold'), picture });
      window.heard = [];
      for (const type of ['fog-wall-door', 'fog-wall-travel'])
        addEventListener(type, ({ detail }) => heard.push(detail));
      document.querySelector('main').append(map);
    },
    { ...twin, scout: SCOUT, picture: GREEN },
  );
  await painted(page);
  const move = (to) => page.evaluate((to) => world.move('ash', to), to);
  return { page, move, heard: () => page.evaluate(() => heard), ...pointing(page) };
}

test('a door can be pressed by mouse and key only once it has been seen, and the press only asks', async () => {
  const { page, move, heard, click } = await open(TWINS[1]);
  await click(10, 2);
  expect([await heard(), await page.locator('[data-door]').count()]).toEqual([[], 0]);
  await move({ x: 8, y: 2 });
  await click(10, 2);
  await move({ x: 1, y: 11 });
  await page.getByRole('button', { name: 'Door door: closed' }).press('Enter');
  const asked = { id: 'door', state: 'closed', next: 'open' };
  expect(await heard()).toEqual(['visible', 'remembered'].map((fog) => ({ ...asked, fog })));
  expect(await page.evaluate(() => world.state('door'))).toBe('closed');
  expect(await axeViolations(page)).toEqual([]);
});

test('a player asks to walk by tap and by arrow key', async () => {
  const { page, heard, tap } = await open(TWINS[1], PHONE);
  await tap(3, 2);
  await tap(6, 5);
  await expect.poll(heard).toHaveLength(1);
  await page.locator('[data-agent=ash]').press('Shift+ArrowLeft');
  expect(await heard()).toMatchObject([
    {
      entity: 'ash',
      path: [
        { x: 3, y: 2 },
        { x: expect.closeTo(6, 0), y: expect.closeTo(5, 0) },
      ],
    },
    {
      entity: 'ash',
      path: [
        { x: 3, y: 2 },
        { x: 2, y: 2 },
      ],
    },
  ]);

  await page.evaluate(() => world.update('ash', { x: 9.8, y: 4, radius: 0.5 }));
  await page.locator('[data-agent=ash]').press('Shift+ArrowLeft');
  expect((await heard())[2].path, "it steps clear of the wall, by the entity's own radius").toHaveLength(3);
  const walked = await page.evaluate(() => [world.travel('ash', heard[2].path), world.entity('ash').x]);
  expect(walked).toEqual([true, expect.closeTo(8.8)]);

  await page.locator('[data-agent=ash]').press('Shift+ArrowRight');
  await page.getByText('There is no open way there.').waitFor();
  expect(await heard()).toHaveLength(3);
});

test('the picture is bright in sight, dim where remembered, and absent where unseen', async () => {
  const { page, move, client } = await open(TWINS[1]);
  await move({ x: 3, y: 11 });
  const colour = async (x, y) => pixelAt(page, await client(x, y));
  expect((await colour(5, 10))[1]).toBeGreaterThan(190);
  expect((await colour(5, 1))[1]).toBeCloseTo(90, -1);
  expect(await colour(15, 6)).toEqual([0x0e, 0x12, 0x18]);

  const inPng = await page.evaluate(async () => {
    const bitmap = await createImageBitmap(await fogline.vectorToPng(map.view, { scale: 10, picture: map.picture }));
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    return [
      [66, 116],
      [166, 76],
    ].map(([x, y]) => context.getImageData(x, y, 1, 1).data[1]);
  });
  expect(inPng).toEqual([expect.closeTo(200, -1), 0x12]);
});

test('light is coloured and smooth and ends at a wall, darkvision is grey, and twins paint alike', async () => {
  const pictures = [];
  let colour = null;
  for (const twin of DARK_TWINS) {
    const { page, client } = await open(twin);
    await page.evaluate(() => {
      world.configure({ dark: true });
      world.update('ash', { x: 8, y: 8, darkvision: 4, sightRadius: 20 });
      world.setLight({ id: 'fire', x: 9, y: 6, radius: 2, colour: 'white' });
      map.lights = world.lights();
    });
    await painted(page);
    pictures.push((await page.screenshot()).toString('base64'));
    colour = async (x, y) => pixelAt(page, await client(x, y));
  }
  expect(pictures[0] === pictures[1]).toBe(true);
  const [near, alsoNear, darkvision] = [await colour(5, 0.8), await colour(5, 0.35), await colour(6, 10.5)];
  const [behind, beforeWall] = [await colour(10.3, 6), await colour(9.7, 6)];
  // Both lie in one level of the view's light.
  expect(near[1] - alsoNear[1]).toBeGreaterThan(5);
  expect((await colour(5, 4))[1]).toBeLessThan(beforeWall[1] - 30);
  expect(beforeWall[1] - beforeWall[0]).toBeGreaterThan(120);
  expect(darkvision[1] - darkvision[0]).toBeLessThan(45);
  expect(darkvision[1]).toBeGreaterThan(50);
  expect(behind).toEqual([0x0e, 0x12, 0x18]);
});

test('twin worlds give the same DOM and events, with paths previewed into the unseen', async () => {
  const runs = [];
  for (const twin of TWINS) {
    const { page, move, heard, click } = await open(twin);
    const markup = async () => {
      await painted(page);
      return (await page.evaluate(() => map.shadowRoot.innerHTML)).replace(/<!--.*?-->/g, '');
    };
    const frames = [];
    await click(3, 2);
    for (const to of MOVES) {
      await move(to);
      await click(10, 8);
      await click(16, 1);
      frames.push(await markup());
    }
    runs.push({ frames, heard: await heard() });
    await page.evaluate(() => Object.assign(map, { view: world.view('nobody') }) && undefined);
    expect(await markup()).not.toMatch(/\bash\b|data-door/);
  }
  expect(runs[0].frames[0]).toContain('class="path"');
  expect(runs[0]).toEqual(runs[1]);
});

test("the next player's view shows nothing of where the last one looked, or of what they selected", async () => {
  const { page, click, hover } = await open(TWINS[1]);
  const show = async (player) => {
    await page.evaluate((player) => Object.assign(map, { view: world.view(player) }) && undefined, player);
    await painted(page);
    return page.evaluate(() => [map.shadowRoot.innerHTML, map.selected, map.centre]);
  };
  const untouched = await show('amber');
  await show('gold');
  await click(3, 2);
  await hover(5, 5);
  await page.evaluate(() => {
    map.centreOn({ x: 4, y: 3 });
    map.focus();
  });
  await page.keyboard.press('+');
  expect(await page.evaluate(() => [map.centre, map.selected.id])).toEqual([{ x: 4, y: 3 }, 'ash']);
  expect(await show('amber')).toEqual(untouched);
});
