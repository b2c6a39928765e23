import { expect, test } from 'vitest';
import { openLab, painted } from '../../support/browser.js';

const ROOMS = `
  ###############
  #........#....#
  #........#....#
  #.@......#....#
  #........#....#
  #........#....#
  ###############`;

/**
 * A dark world: the hero has a torch, and behind the wall an elf sees by darkvision. In the page, `colourAt(x, y)` reads the
 * map's canvas, and `isFresh()` tells whether both elements look as new ones would.
 */
async function openDark() {
  const page = await openLab({ reducedMotion: 'reduce', viewport: { width: 600, height: 600 } });
  await page.evaluate((drawing) => {
    window.play = (tiles, map = drawing) => {
      const level = fogline.parseGrid(map, tiles && { tiles, legend: { M: 'moss' } });
      const world = new fogline.GridWorld(level, { dark: true });
      world.add({ id: 'hero', owner: 'ann', light: 4, ...level.start });
      world.move('hero', { x: 7, y: 3 });
      world.add({ id: 'elf', owner: 'ann', x: 12, y: 2, darkvision: 3 });
      return world;
    };
    document.querySelector('main').innerHTML = '<fog-map follow="hero"></fog-map><fog-minimap></fog-minimap>';
    [window.map, window.minimap] = document.querySelectorAll('main > *');
    window.world = play();
    map.view = minimap.view = world.view('ann');
    const canvasOf = (element) => element.shadowRoot.querySelector('canvas');
    window.frame = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    window.colourAt = (x, y) => {
      const point = map.pointOf({ x, y });
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      context.drawImage(canvasOf(map), -Math.floor(point.x), -Math.floor(point.y));
      return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    };
    window.isFresh = async () => {
      const pictures = () => frame().then(() => [map, minimap].map((each) => canvasOf(each).toDataURL()).join());
      const stepwise = await pictures();
      map.looks = minimap.looks = { ...map.looks };
      return stepwise === (await pictures());
    };
  }, ROOMS);
  await painted(page);
  return page;
}

async function colours(page, xs, y = 3) {
  await painted(page);
  return page.evaluate(([xs, y]) => xs.map((x) => colourAt(x, y)), [xs, y] as const);
}
const brightness = ([red, green, blue]) => red + green + blue;

test('light is warm and smooth, stops at a wall, and takes any colour that the browser knows', async () => {
  const page = await openDark();
  const [near, far, unlit, remembered] = await colours(page, [6, 4, 11, 1]);
  expect(near[0] - near[2]).toBeGreaterThan(70);
  const steps = [near, far, unlit, remembered].map(brightness);
  for (let index = 1; index < steps.length; index++) expect(steps[index]).toBeLessThan(steps[index - 1] - 30);
  const [inner, left, right] = (await colours(page, [5, 5.4, 5.6])).map(brightness);
  expect(left).toBeGreaterThan(inner + 8);
  expect(Math.abs(right - left)).toBeLessThan(14);

  const behind = await colours(page, [9.55, 10]);
  await page.evaluate(() => world.update('hero', { lightColour: 'oklch(0.45 0.31 264)' }));
  const [[red, , blue], ...stillBehind] = await colours(page, [6, 9.55, 10]);
  expect(blue).toBeGreaterThan(red + 40);
  expect(stillBehind).toEqual(behind);

  await page.evaluate(() => (map.theme = 'light'));
  const [paleUnlit, paleRemembered] = (await colours(page, [11, 1])).map(brightness);
  expect(paleRemembered).toBeLessThan(paleUnlit - 100);
});

test('no picture goes stale, on a view or a received one', async () => {
  const page = await openDark();
  const stale = await page.evaluate(async (drawing) => {
    const moss = { x: 6, y: 3 };
    const changes = {
      step: () => world.move('hero', { x: 6, y: 2 }),
      colour: () => world.update('hero', { lightColour: 'red' }),
      data: () => world.setData(moss, 'blue'),
      kind: () => [world.defineTile('smoke', { blocksSight: true }), world.setTile({ x: 5, y: 3 }, 'smoke')],
      day: () => world.configure({ dark: false }),
      night: () => world.configure({ dark: true }),
      forget: () => world.forget('ann'),
      restart: () => world.restart(),
    };
    const stale = [];
    const receiver = new fogline.ViewReceiver();
    const receive = (world) => receiver.apply(new fogline.ViewSender(world.view('ann')).snapshot());
    receive(world);
    minimap.view = receiver.view;
    map.looks = minimap.looks = { data: (colour) => ({ colour }) };
    await frame();
    for (const [name, change] of Object.entries(changes)) {
      change();
      receive(world);
      if (!(await isFresh())) stale.push(name);
    }
    // Two levels in which one name means two kinds.
    map.view = receiver.view;
    for (const kind of [{}, { blocksMovement: true }]) {
      receive(play({ moss: kind }, drawing.replace('@....', '@...M')));
      if (!(await isFresh())) stale.push('level');
    }
    return stale;
  }, ROOMS);
  expect(stale).toEqual([]);
});

test("looks get a cell's data, and a fault in them leaves the map drawn", async () => {
  const page = await openDark();
  await page.evaluate(() => {
    world.configure({ dark: false });
    const paint = (context, _at, data) => Object.assign(context, { fillStyle: data ?? '#fff' }).fillRect(0, 0, 1, 1);
    map.looks = { tiles: { floor: { paint } } };
  });
  expect(await colours(page, [5])).toEqual([[255, 255, 255]]);
  await page.evaluate(() => world.setData({ x: 5, y: 3 }, '#f00'));
  expect(await colours(page, [5])).toEqual([[255, 0, 0]]);
  await page.evaluate(() => (map.looks = { data: (colour) => ({ colour }) }));
  expect(await colours(page, [5])).toEqual([[255, 0, 0]]);
  await page.evaluate(() => world.setData({ x: 5, y: 3 }, 7));
  const [faulty, usual] = await colours(page, [5, 6]);
  expect(faulty).toEqual(usual);
  expect(page.errors.splice(0)[0]).toMatch(/The colour of the cell 5, 3/);
});

test('large, sensed and last-seen entities are drawn, read out, picked and planned around', async () => {
  const page = await openDark();
  await page.evaluate(() => {
    world.remove('elf');
    world.forget('ann');
    world.update('hero', { senses: [{ tag: 'mind', radius: 9, throughWalls: true }] });
    world.add({ id: 'ogre', owner: 'bob', x: 5, y: 2, size: { width: 2, height: 2 } });
    world.add({ id: 'mage', owner: 'bob', x: 11, y: 3, tags: ['mind'] });
    world.add({ id: 'thief', owner: 'bob', x: 8, y: 3, lastSeen: true });
    world.update('thief', { hidden: true });
    map.pathOptions = { directions: 4, entities: 'blocked' };
    map.addEventListener('fog-travel', ({ detail }) => (window.path = detail.path.map(({ x, y }) => `${x},${y}`)));
    map.focus();
  });
  const enemy = [240, 119, 108];
  const [ogre, mage, besideMage, thief] = await colours(page, [5.8, 11, 12, 8.25], 2.9);
  expect([ogre, mage, besideMage]).toEqual([enemy, enemy, [14, 18, 24]]);
  expect(brightness(thief)).toBeLessThan(brightness(enemy) - 100);

  async function heard(...keys) {
    for (const key of keys) await page.keyboard.press(key);
    return page.textContent('fog-map [role=status]');
  }
  expect(await heard('ArrowLeft')).toBe('6, 3: ogre, floor, in sight, brightly lit');
  expect(await heard('ArrowLeft', 'ArrowLeft', 'Enter')).toBe('4, 3: floor, in sight, dimly lit');
  expect(await page.evaluate(() => path.join(' '))).toBe('7,3 7,4 6,4 5,4 4,4 4,3');
  expect(await heard(...Array(4).fill('ArrowRight'))).toBe(
    '8, 3: thief (last seen here), floor, in sight, brightly lit',
  );
  expect(await heard(...Array(3).fill('ArrowRight'))).toBe('11, 3: mage (there now), never seen');

  // Its corner is far off the screen.
  await page.evaluate(() => {
    world.add({ id: 'worm', kind: 'worm', x: 1, y: 5, size: { width: 8, height: 1 } });
    const paint = (context) => Object.assign(context, { fillStyle: '#0f0' }).fillRect(0, 0, 1, 1);
    Object.assign(map, { cellSize: 128, looks: { entities: { worm: { paint } } } }).centreOn({ x: 8, y: 5 });
  });
  expect(await colours(page, [8.4], 5)).toEqual([[0, 255, 0]]);
});

test('a step with a torch repaints only the cells around it, on a large map as on a small one', async () => {
  const page = await openDark();
  const paintsFor = (side) =>
    page.evaluate(async (side) => {
      const world = new fogline.GridWorld(fogline.createGrid({ width: side, height: side }), { dark: true });
      world.add({ id: 'hero', owner: 'ann', x: 30, y: 30, light: 2 });
      world.reveal('ann', { x: 0, y: 0 }, Infinity);
      let paints = 0;
      Object.assign(map, { view: world.view('ann'), looks: { tiles: { floor: { paint: () => paints++ } } } });
      // A camera that moved would bring new ground onto the screen.
      map.follow = undefined;
      map.centreOn({ x: 30, y: 30 });
      await frame();
      paints = 0;
      world.move('hero', { x: 30, y: 29 });
      await frame();
      return paints;
    }, side);
  const step = await paintsFor(64);
  expect(await paintsFor(512)).toBe(step);
  expect(step).toBeGreaterThan(0);
  expect(step).toBeLessThanOrEqual(7 * 8);
});
