import { expect, test } from 'vitest';
import { axeViolations, openLab, PHONE, painted, pixelAt } from '../../support/browser.js';

const HALL = `
  #############
  #...........#
  #.@.....#.+.#
  #...........#
  #############`;

/** A page with `world`, `view`, `map`, `minimap` and `events`, and with `play(drawing)` to make more worlds. */
async function openMap(options = {}) {
  const page = await openLab({ reducedMotion: 'reduce', ...options });
  await page.evaluate((drawing) => {
    window.play = (level, sightRadius = 2) => {
      const world = new fogline.GridWorld(level.kind ? level : fogline.parseGrid(level), { sightRadius });
      world.add({ id: 'hero', owner: 'ann', ...world.level.start });
      return world;
    };
    window.pixels = (element) => element.shadowRoot.querySelector('canvas').toDataURL();
    document.querySelector('main').innerHTML = '<fog-map follow="hero"></fog-map><fog-minimap></fog-minimap>';
    [window.map, window.minimap] = document.querySelectorAll('main > *');
    window.world = play(drawing);
    window.view = map.view = minimap.view = world.view('ann');
    window.events = [];
    for (const type of ['fog-select', 'fog-travel'])
      document.addEventListener(type, ({ detail }) => events.push(detail));
  }, HALL);
  await painted(page);
  return page;
}

const pointOf = (page, at) => page.evaluate((at) => map.pointOf(at), at);
const colourOf = async (page, at) => pixelAt(page, await pointOf(page, at));
const cellSize = (page) => page.evaluate(() => map.pointOf({ x: 1, y: 0 }).x - map.pointOf({ x: 0, y: 0 }).x);
const brightness = ([red, green, blue]) => red + green + blue;

/** Both canvases, after `change` has run in the page. */
async function pictures(page, change, argument) {
  await page.evaluate(change, argument);
  await painted(page);
  return page.evaluate(() => [pixels(map), pixels(minimap)]);
}

test('sight is bright, memory is dim, the unseen is bare ground, and the edge between is soft', async () => {
  const page = await openMap();
  await pictures(page, () => world.move('hero', { x: 6, y: 2 }));
  const [visible, remembered] = [await colourOf(page, { x: 5, y: 2 }), await colourOf(page, { x: 2, y: 2 })];
  const [unseen, edge] = [await colourOf(page, { x: 10, y: 2 }), await colourOf(page, { x: 4, y: 2 })];
  expect(unseen).toEqual([14, 18, 24]);
  const steps = [unseen, remembered, edge, visible].map(brightness);
  for (let index = 1; index < steps.length; index++) expect(steps[index]).toBeGreaterThan(steps[index - 1] + 10);
});

test('twins: worlds that differ only in what was not observed give the same pixels', async () => {
  const page = await openMap();
  const walk = ([drawing, secrets]) => {
    window.world = play(drawing);
    map.view = minimap.view = world.view('ann');
    world.move('hero', { x: 6, y: 2 });
    if (!secrets) return;
    world.setTile({ x: 2, y: 2 }, 'water');
    world.add({ id: 'spy', owner: 'bob', x: 3, y: 1 });
  };
  const first = await pictures(page, walk, [HALL, false]);
  expect(await pictures(page, walk, [HALL.replace('#.+.#', '###.#'), true])).toEqual(first);
  const back = await pictures(page, () => world.move('hero', { x: 3, y: 2 }));
  expect(back[0]).not.toBe(first[0]);
});

test.each([32, 4, 0.3])('after any changes, the picture is as if painted afresh (%d pixels a cell)', async (size) => {
  const page = await openMap();
  await page.evaluate((size) => {
    const tile = ({ x, y }) => ['wall', 'door', 'water'][(x * x + 7 * y + x * y) % 11] ?? 'floor';
    window.world = play(fogline.createGrid({ width: 900, height: 40, tile, start: { x: 7, y: 7 } }), 4);
    Object.assign(map, { view: world.view('ann'), cellSize: size, follow: undefined });
    minimap.view = map.view;
    map.centreOn({ x: 10, y: 9 });
  }, size);
  let stepwise = [];
  for (const x of [8, 11, 16, 15, 3]) {
    stepwise = await pictures(
      page,
      (x) => {
        world.move('hero', { x, y: 8 });
        world.setTile({ x: x + 1, y: 7 }, 'wall');
      },
      x,
    );
  }
  expect(await pictures(page, () => (map.looks = minimap.looks = {}))).toEqual(stepwise);
});

test('a step repaints only the cells around it, on a large map as on a small one', async () => {
  const page = await openMap();
  const paintsFor = async (side) => {
    await pictures(
      page,
      (side) => {
        window.world = play(fogline.createGrid({ width: side, height: side, start: { x: 30, y: 30 } }));
        world.reveal('ann', { x: 0, y: 0 }, Infinity);
        window.paints = 0;
        Object.assign(map, { view: world.view('ann'), looks: { tiles: { floor: { paint: () => paints++ } } } });
        map.follow = undefined;
        map.centreOn({ x: 30, y: 30 });
      },
      side,
    );
    const first = await page.evaluate(() => paints);
    await pictures(page, () => world.move('hero', { x: 30, y: 29 }));
    return [first, (await page.evaluate(() => paints)) - first];
  };
  const [first, step] = await paintsFor(64);
  expect(await paintsFor(1024)).toEqual([first, step]);
  expect(first).toBeGreaterThan(500);
  expect(step).toBeGreaterThan(0);
  expect(step).toBeLessThanOrEqual(7 * 8);
});

test('a scroll over the whole of a large map shows', async () => {
  const page = await openMap();
  await pictures(page, () => {
    window.world = play(fogline.createGrid({ width: 600, height: 600, start: { x: 2, y: 2 } }));
    map.view = world.view('ann');
  });
  const unseen = await colourOf(page, { x: 6, y: 2 });
  await pictures(page, () => world.reveal('ann', { x: 0, y: 0 }, Infinity));
  expect(brightness(await colourOf(page, { x: 6, y: 2 }))).toBeGreaterThan(brightness(unseen) + 30);
});

test('a click selects a cell and offers the known path; a pan does neither', async () => {
  const page = await openMap();
  const { x, y } = await pointOf(page, { x: 4, y: 2 });
  await page.mouse.click(x, y);
  await page.mouse.click(x + 32 * 3, y);
  await page.mouse.down();
  await page.mouse.move(x, y + 20, { steps: 3 });
  await page.mouse.up();
  expect(await page.evaluate(() => [...events, map.selected])).toEqual([
    { at: { x: 4, y: 2 }, fog: 'visible', tile: 'floor', entities: [] },
    { entity: 'hero', path: [2, 3, 4].map((x) => ({ x, y: 2 })) },
    { at: { x: 7, y: 2 }, fog: 'unseen', tile: undefined, entities: [] },
    { x: 7, y: 2 },
  ]);
  expect(await pointOf(page, { x: 4, y: 2 })).toEqual({ x: x - 96, y: y + 20 });
});

test('the wheel zooms around the pointer, and a move of the followed entity brings the camera back', async () => {
  const page = await openMap();
  const { x, y } = await pointOf(page, { x: 4, y: 1 });
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -200);
  await expect.poll(() => cellSize(page)).toBeGreaterThan(40);
  expect((await pointOf(page, { x: 4, y: 1 })).x).toBeCloseTo(x);
  await pictures(page, () => world.move('hero', { x: 3, y: 2 }));
  expect((await pointOf(page, { x: 3, y: 2 })).x).toBeCloseTo(640);
});

test('two fingers zoom and select nothing, on a canvas as dense as the screen', async () => {
  const page = await openMap(PHONE);
  const touch = await page.context().newCDPSession(page);
  const fingers = (type, xs) =>
    touch.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x) => ({ x, y: 200 })) });
  await fingers('touchStart', [150, 250]);
  await fingers('touchMove', [100, 300]);
  await fingers('touchEnd', []);
  await expect.poll(() => cellSize(page)).toBeCloseTo(64);
  expect(await page.evaluate(() => [events, map.shadowRoot.querySelector('canvas').height])).toEqual([[], 800]);
});

test('the keyboard moves a cursor that is read out in the given words, and Enter chooses', async () => {
  const page = await openMap();
  for (const key of ['Tab', 'ArrowRight', '+']) await page.keyboard.press(key);
  expect(await page.textContent('fog-map [role=status]')).toBe('3, 2: floor, in sight');
  expect(await cellSize(page)).toBeCloseTo(40);
  await page.evaluate(() => (map.labels = { map: 'Karte', cell: ({ at }) => `Feld ${at.x}` }));
  for (const key of ['ArrowRight', 'Enter']) await page.keyboard.press(key);
  expect(await page.textContent('fog-map [role=status]')).toBe('Feld 4');
  expect(await page.getByRole('application', { name: 'Karte' }).count()).toBe(1);
  expect(await page.evaluate(() => events[1].path.length)).toBe(3);
  expect(await axeViolations(page)).toEqual([]);
});

test('another view leaves nothing of the old one, and the old one is no longer heard', async () => {
  const page = await openMap();
  await page.evaluate(() => {
    world.add({ id: 'rival', owner: 'bob', x: 11, y: 3 });
    window.fresh = Object.assign(map.cloneNode(), { view: world.view('bob') });
    map.parentNode.append(fresh);
  });
  await page.evaluate(() => map.focus());
  for (const key of ['ArrowRight', 'Enter', '+']) await page.keyboard.press(key);
  expect(await page.evaluate(() => map.selected)).toEqual({ x: 3, y: 2 });
  await pictures(page, () => (map.view = world.view('bob')));
  const [swapped] = await pictures(page, () => world.move('hero', { x: 1, y: 1 }));
  expect(swapped).toBe(await page.evaluate(() => pixels(fresh)));
  expect(await page.evaluate(() => [map.selected, map.shadowRoot.querySelector('.spoken').textContent])).toEqual([
    undefined,
    '',
  ]);
});

test('a map that was out of the page catches up', async () => {
  const page = await openMap();
  const moved = await pictures(page, () => {
    map.remove();
    world.move('hero', { x: 6, y: 2 });
    minimap.before(map);
  });
  expect(await pointOf(page, { x: 6, y: 2 })).toEqual({ x: 640, y: 200 });
  expect(await pictures(page, () => (map.looks = {}))).toEqual(moved);
  expect((await pictures(page, () => world.move('hero', { x: 7, y: 1 })))[0]).not.toBe(moved[0]);
});

test('custom properties, looks, highlights, markers and ghosts all show', async () => {
  const page = await openMap();
  const beside = { x: 3, y: 2 };
  await page.evaluate(() => document.body.style.setProperty('--fog-paving', 'rgb(0, 200, 0)'));
  await expect.poll(() => colourOf(page, beside)).toEqual([0, 200, 0]);
  await page.evaluate(() => {
    world.add({ id: 'fort', owner: 'bob', x: 3, y: 2, ghost: true });
    map.looks = { owners: { bob: '#00f' } };
    map.highlights = [{ x: 1, y: 2, colour: '#f00' }];
    map.markers = [{ x: 9, y: 2, colour: '#f0f' }];
  });
  expect(await colourOf(page, beside)).toEqual([0, 0, 255]);
  expect((await colourOf(page, { x: 1, y: 2 }))[0]).toBeGreaterThan(60);
  expect(await colourOf(page, { x: 9.25, y: 1.75 })).toEqual([255, 0, 255]);
  await pictures(page, () => world.move('hero', { x: 6, y: 2 }));
  const [, , ghostBlue] = await colourOf(page, beside);
  expect(ghostBlue).toBeGreaterThan(120);
  expect(ghostBlue).toBeLessThan(220);
});

test('the minimap keeps its size, with the player in the middle, and tells of clicks', async () => {
  const page = await openMap();
  for (const radius of [2, 30]) {
    await pictures(page, (mapRadius) => world.configure({ mapRadius }), radius);
    const { x, y, width, height } = await page.locator('fog-minimap').boundingBox();
    expect([width, height]).toEqual([170, 170]);
    expect(await pixelAt(page, { x: x + 85, y: y + 85 })).toEqual([230, 195, 74]);
  }
  await page.click('fog-minimap');
  expect(await page.evaluate(() => events[0].at)).toEqual({ x: 2, y: 2 });
});

test("a receiver's view that changes size is shown as a new view would be", async () => {
  const page = await openMap();
  await pictures(page, () => {
    window.receiver = new fogline.ViewReceiver();
    window.receive = (into, world) => into.apply(new fogline.ViewSender(world.view('ann')).snapshot());
    receive(receiver, world);
    map.view = minimap.view = receiver.view;
  });
  await page.getByRole('button', { name: 'Zoom in' }).click();
  await pictures(page, () => {
    map.selected = { x: 2, y: 1 };
  });
  const resized = await pictures(page, () => {
    window.world = play('#####\n#.@.#\n#...#\n#...#\n#...#\n#####');
    receive(receiver, world);
  });
  expect(await page.evaluate(() => [map.view.width, map.selected])).toEqual([5, undefined]);
  const fresh = await pictures(page, () => {
    map.view = minimap.view = world.view('ann');
  });
  expect(resized).toEqual(fresh);
});

test('a map that is painted before its camera hears of its size still paints at its own scale', async () => {
  const page = await openMap();
  await pictures(page, () => {
    window.made = [];
    const create = document.createElement.bind(document);
    document.createElement = (...given) => made[made.push(create(...given)) - 1];
    // Inside a frame, resize observers run before the next animation frame can.
    requestAnimationFrame(() => {
      window.late = Object.assign(document.createElement('fog-map'), { view, follow: 'hero' });
      late.style.cssText = 'width: 60px';
      document.querySelector('main').prepend(late);
    });
  });
  await pictures(page, () => {
    late.style.cssText = 'width: 1200px';
  });
  const sides = await page.evaluate(() => made.filter((each) => each.localName === 'canvas').map(({ width }) => width));
  expect(sides.length).toBeGreaterThan(0);
  expect(Math.max(...sides)).toBeLessThanOrEqual(512);
});

test("a rival under the player's own token can be seen", async () => {
  const page = await openMap();
  await page.evaluate(() => world.add({ id: 'rat', owner: 'bob', x: 2, y: 2 }));
  const colours = [await colourOf(page, { x: 1.72, y: 1.72 }), await colourOf(page, { x: 2.28, y: 2.28 })];
  expect(colours).toEqual([
    [230, 195, 74],
    [240, 119, 108],
  ]);
});

test('the cursor is not in the colour of lit cells', async () => {
  const page = await openMap();
  await page.evaluate(() => Object.assign(map, { highlights: [{ x: 3, y: 2 }] }).focus());
  const corner = { x: 2.53, y: 1.65 };
  const blueness = ([red, , blue]) => blue - red;
  expect(blueness(await colourOf(page, corner))).toBeGreaterThan(60);
  await page.keyboard.press('ArrowRight');
  expect(await colourOf(page, corner)).toEqual([232, 236, 242]);
});

test('a drag selects no text, in Safari either', async () => {
  const page = await openMap();
  // Chromium takes the two names for one, so what is asked of it is recorded.
  const asked = await page.evaluate(() => {
    const names = [];
    CSSStyleDeclaration.prototype.setProperty = (name, value) => void names.push(`${name}: ${value}`);
    map.parentNode.append(map);
    return names;
  });
  expect(asked).toEqual(expect.arrayContaining(['user-select: none', '-webkit-user-select: none']));
});
