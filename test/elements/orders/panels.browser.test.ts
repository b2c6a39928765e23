import { describe, expect, test } from 'vitest';
import { axeViolations, painted, pixelAt } from '../../support/browser.js';
import { FAR_HILL, GOLD, GRASS, HANDS, HILL, markupOf, openPanels, panelsOf, SEA } from './panels.js';

async function start(way = 'mouse', options = {}) {
  const page = await openPanels(options);
  return {
    page,
    ...HANDS[way](page),
    ...panelsOf(page),
    allUnits: page.getByRole('button', { name: 'All units' }),
    pending: () =>
      page.evaluate(() => red.pending().map(({ unit, action, at }) => `${unit} ${action} ${at.x},${at.y}`)),
    endTurn: () => page.evaluate(() => fogline.resolveOrders(world, [red, blue])),
  };
}

describe.each(Object.keys(HANDS))('by %s', (way) => {
  test('the tile panel shows what the player knows of a cell', async () => {
    const { page, select, lines, tile, endTurn } = await start(way);
    await select(GOLD);
    expect(await tile.locator('.place').textContent()).toBe('2, 1');
    expect(await lines()).toEqual({ Terrain: 'hills', Resource: '–', Prospected: 'no' });
    await page.evaluate(
      ([gold, hill]) => red.assign('falcon', 'prospect', gold) && red.assign('kestrel', 'prospect', hill),
      [GOLD, HILL],
    );
    await endTurn();
    expect(await lines()).toEqual({
      Terrain: 'hills',
      Resource: 'gold',
      Prospected: 'yes',
      Units: 'falcon explorer, red',
    });
    await select(HILL);
    expect(await lines()).toMatchObject({ Terrain: 'hills', Resource: 'none', Prospected: 'yes' });
    await select(GRASS);
    expect(await lines()).toEqual({ Terrain: 'grass', Resource: '–', Prospected: '–' });
    await select(SEA);
    expect(await lines()).toEqual({ Terrain: 'sea', Resource: '–' });
    await select({ x: 11, y: 3 });
    expect(await lines()).toEqual({ Terrain: '???' });
    expect(await tile.getByRole('button').count()).toBe(0);
  });

  test('the button is there only while the cell can be prospected, in step with its line', async () => {
    const { page, select, lines, prospect, tile } = await start(way);
    const state = async () => [(await lines()).Prospected, await prospect.count()];
    await select(GRASS);
    expect(await state()).toEqual(['–', 0]);
    await select(FAR_HILL);
    expect(await state()).toEqual([undefined, 0]);
    await page.evaluate(() => world.move('otter', { x: 8, y: 1 }));
    expect(await state()).toEqual(['no', 1]);
    expect(await tile.locator('.prospected button').getAttribute('title')).toBe('Prospect with explorer');
    await page.evaluate(() => world.move('otter', { x: 0, y: 1 }));
    expect(await state()).toEqual(['no', 1]);
    await page.evaluate((at) => world.discover('red', at), FAR_HILL);
    expect(await state()).toEqual(['yes', 0]);
    await page.evaluate(() => world.restart());
    expect(await state()).toEqual([undefined, 0]);
  });

  test('the button is grey with the cell ordered or no explorer, and busy explorers still count', async () => {
    const { page, select, press, prospect, row, button, units, pending } = await start(way);
    const background = () => prospect.evaluate((element) => getComputedStyle(element).backgroundColor);
    const expectGrey = async () => {
      expect([await prospect.isDisabled(), await background()]).toEqual([true, 'rgb(23, 30, 40)']);
      if (way === 'mouse') await prospect.click({ force: true });
      else await prospect.press('Enter');
      expect(await units.isVisible()).toBe(false);
    };
    await page.evaluate(
      (at) => red.assign('falcon', 'prospect', at) && red.assign('kestrel', 'move', { x: 1, y: 1 }),
      HILL,
    );
    await select(HILL);
    await expectGrey();

    await select(GOLD);
    expect(await background()).toBe('rgb(230, 195, 74)');
    await press(prospect);
    expect(await row('falcon').textContent()).toContain('Replaces: Prospect at 2, 0');
    expect(await row('kestrel').textContent()).toContain('Replaces: Move at 1, 1');
    await press(button('falcon', 'Assign'));
    expect(await pending()).toEqual(['falcon prospect 2,1', 'kestrel move 1,1']);

    await select(HILL);
    expect(await prospect.isEnabled()).toBe(true);
    await page.evaluate(() => ['falcon', 'kestrel'].map((id) => world.remove(id)));
    await expectGrey();
  });

  test('the button lists explorers, and Assign gives the order at once', async () => {
    const { page, select, press, prospect, listed, button, units, tile, pending, marked } = await start(way);
    await page.evaluate(() => {
      window.heard = [];
      for (const type of ['fog-order', 'fog-targets'])
        document.querySelector('main').addEventListener(type, ({ detail }) => heard.push(detail));
    });
    await select(GOLD);
    await press(prospect);
    expect(await listed()).toEqual(['falcon', 'kestrel']);
    expect(await units.locator(':focus').textContent()).toBe('Assign');
    expect(await axeViolations(page)).toEqual([]);
    await press(button('kestrel', 'Assign'));
    expect(await units.isVisible()).toBe(false);
    expect(await pending()).toEqual(['kestrel prospect 2,1']);
    expect(await marked()).toEqual([{ ...GOLD, label: 'Prospect' }]);
    expect(await page.evaluate(() => heard)).toEqual([
      { type: 'assign', unit: 'kestrel', action: 'prospect', at: GOLD },
    ]);
    expect(await tile.locator(':focus').count()).toBe(1);
  });

  test('a stale Assign does nothing, and the button stays disabled until the selection or the turn changes', async () => {
    const { page, select, press, prospect, button, units, pending, endTurn } = await start(way);
    await select(GOLD);
    for (const release of [() => select(HILL).then(() => select(GOLD)), endTurn]) {
      await press(prospect);
      await page.evaluate((at) => red.assign('falcon', 'prospect', at), GOLD);
      const before = await markupOf(units);
      await press(button('kestrel', 'Assign'));
      expect([await markupOf(units), await pending()]).toEqual([before, ['falcon prospect 2,1']]);
      await page.evaluate(() => red.cancel('falcon'));
      await select(GOLD);
      expect(await prospect.isDisabled()).toBe(true);
      await release();
      expect(await prospect.isEnabled()).toBe(true);
    }
  });

  test('opened any other way, it lists units, has a menu, picks targets, cancels and locates', async () => {
    const { page, select, press, prospect, listed, button, tile, allUnits, pending, lit, marked } = await start(way);
    await select(GOLD);
    await press(prospect);
    await press(allUnits);
    expect(await listed()).toEqual(['falcon', 'kestrel', 'otter']);
    await press(button('falcon', 'Assign'));
    expect([await pending(), await lit()]).toEqual([[], []]);
    expect(await axeViolations(page)).toEqual([]);
    await press(button('falcon', 'Prospect'));
    expect(await lit()).toEqual([HILL, GOLD]);
    expect(await page.locator('fog-map canvas:focus').count()).toBe(1);
    await select(GRASS);
    expect([await pending(), await lit()]).toEqual([[], [HILL, GOLD]]);
    await select(HILL);
    expect([await pending(), await lit()]).toEqual([['falcon prospect 2,0'], []]);
    await press(button('falcon', 'Cancel'));
    expect([await pending(), await marked()]).toEqual([[], []]);

    await select({ x: 0, y: 1 });
    await press(tile.getByRole('button', { name: 'Units on this tile' }));
    expect(await listed()).toEqual(['kestrel', 'otter']);
    await press(button('otter', 'Assign'));
    expect(await button('otter', 'Prospect').count()).toBe(0);
    await press(button('otter', 'Move'));
    expect(await lit()).toHaveLength(6);
    await (way === 'mouse' ? press(button('otter', 'Back')) : page.keyboard.press('Escape'));
    await select(GRASS);
    expect([await pending(), await lit()]).toEqual([[], []]);

    await press(allUnits);
    await page.evaluate(() => world.move('otter', { x: 7, y: 2 }));
    await press(button('otter', 'Locate'));
    await painted(page);
    const { x, y, width, height } = await page.locator('fog-map').boundingBox();
    const middle = { x: expect.closeTo(x + width / 2, 0), y: expect.closeTo(y + height / 2, 0) };
    expect(await page.evaluate(() => elements.map.pointOf({ x: 7, y: 2 }))).toEqual(middle);
  });
});

test('the panels have the same markup whichever hill holds the gold, until it is prospected', async () => {
  const story = async (twin) => {
    const { page, select, press, prospect, button, endTurn } = await start('mouse', { twin });
    if (twin) await page.evaluate((at) => blue.assign('plover', 'prospect', at), FAR_HILL);
    const frames = [];
    const steps = [
      () => select(FAR_HILL),
      () => select({ x: 11, y: 3 }),
      () => select(HILL),
      endTurn,
      () => select(GOLD),
      () => press(prospect),
      () => press(button('falcon', 'Assign')),
      endTurn,
    ];
    for (const step of steps) {
      await step();
      frames.push(await markupOf(page.locator('main')));
    }
    return frames;
  };
  const [one, other] = [await story(false), await story(true)];
  expect([one.pop(), other.pop()].map((markup) => markup.includes('gold'))).toEqual([true, false]);
  expect(one).toEqual(other);
});

test('a shortcut ends with its selection, and picking with its unit', async () => {
  const { page, select, press, prospect, button, units, allUnits, lit, listed } = await start();
  await select(GOLD);
  await press(prospect);
  await select(HILL);
  expect(await units.isVisible()).toBe(false);
  await page.evaluate(() => elements.unitsPanel.setAttribute('open', ''));
  expect(await listed()).toEqual(['falcon', 'kestrel', 'otter']);
  await press(allUnits);
  await press(button('falcon', 'Assign'));
  await press(button('falcon', 'Prospect'));
  await page.evaluate((at) => world.discover('red', at), HILL);
  expect(await lit()).toEqual([GOLD]);
  await page.evaluate(() => world.update('falcon', { owner: 'blue' }));
  expect([await lit(), await listed()]).toEqual([[], ['kestrel', 'otter']]);
  await press(button('otter', 'Assign'));
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  expect(await units.isVisible()).toBe(false);
  expect(await page.locator(':focus').textContent()).toBe('All units');
});

test("a panel ignores another player's book, and disconnecting empties everything", async () => {
  const { page, select, press, prospect, lines, listed } = await start();
  await select(GOLD);
  await press(prospect);
  await page.evaluate(() => {
    elements.tilePanel.view = elements.unitsPanel.view = world.overview();
  });
  expect([await lines(), await listed()]).toEqual([{ Terrain: 'hills', Resource: 'gold' }, []]);
  await page.evaluate(() => disconnect());
  expect(await markupOf(page.locator('main'))).not.toMatch(/hills|gold|falcon|2, 1/);
});

test('every word can be replaced, and names stay text', async () => {
  const { page, select, tile, lines } = await start();
  await page.evaluate((at) => {
    world.add({ id: '<img src=x>', kind: 'constructor', ...at });
    elements.tilePanel.labels = {
      terrain: 'Gelände',
      names: { hills: 'Hügel', prospect: 'erkunden', explorer: 'Späher' },
      shortcut: (action, kinds) => `Mit ${kinds[0]} ${action}`,
    };
  }, HILL);
  await select(HILL);
  expect(await lines()).toMatchObject({ Gelände: 'Hügel', Units: '<img src=x> constructor' });
  expect(await tile.getByRole('button', { name: 'Mit Späher erkunden' }).count()).toBe(1);
});

test("without labels, a unit goes by its data's name, and the dashes of a kind or an action are spaces", async () => {
  const { page, select, press, lines, allUnits, listed, button, marked } = await start();
  await page.evaluate((at) => {
    world.add({ id: 'unit-7', kind: 'wood-cutter', owner: 'red', data: { name: 'Mary-Ann' }, ...at });
    const chop = { id: 'chop-wood', units: ['wood-cutter'], qualifies: () => true, effect() {} };
    fogline.connectOrders(new fogline.OrderBook(red.view, [chop]), elements);
  }, GRASS);
  await press(allUnits);
  expect(await listed()).toContain('Mary-Ann');
  await press(button('Mary-Ann', 'Assign'));
  await press(button('Mary-Ann', 'Chop wood'));
  await select(GRASS);
  expect(await lines()).toMatchObject({ Units: 'Mary-Ann wood cutter, red', Orders: 'Chop wood · Mary-Ann · 1 turn' });
  expect(await marked()).toEqual([{ ...GRASS, label: 'Chop wood' }]);
});

const around = async (page, at, by) =>
  pixelAt(page, await page.evaluate((at) => elements.map.pointOf(at), { x: at.x + by.x, y: at.y + by.y }));

test('a hill that held nothing looks unlike an untouched one, but only to who prospected it', async () => {
  const { page } = await start();
  const pit = () => around(page, HILL, { x: 0.27, y: 0.13 });
  const untouched = await pit();
  await page.evaluate((hill) => world.discover('blue', hill), HILL);
  expect(await pit()).toEqual(untouched);
  await page.evaluate((hill) => world.discover('red', hill), HILL);
  expect((await pit())[0]).toBeLessThan(untouched[0] - 40);
});

test('Locate rings the unit, until a cell is chosen', async () => {
  const { page, press, select, allUnits, button } = await start();
  await press(allUnits);
  await press(button('falcon', 'Locate'));
  const isRinged = async () => (await around(page, { x: 0, y: 0 }, { x: 0.72, y: 0 })).every((part) => part > 160);
  expect(await isRinged()).toBe(true);
  await select(GRASS);
  expect(await isRinged()).toBe(false);
});

test('a pick that gives no order says why', async () => {
  const { page, press, select, allUnits, button, units, pending } = await start();
  for (const control of [allUnits, button('falcon', 'Assign'), button('falcon', 'Move')]) await press(control);
  const beyondTheEdge = { x: 1, y: -2 };
  for (const unseen of [{ x: 6, y: 2 }, beyondTheEdge]) {
    await select(SEA);
    await press(page.getByRole('button', { name: 'Zoom out' }));
    expect(await units.getByRole('status').textContent()).toMatch(/^That tile is not lit.* Move: pick a lit tile/);
    await select(unseen);
    expect(await units.getByRole('status').textContent()).toMatch(/^You have not seen that tile/);
  }
  expect(await pending()).toEqual([]);
});

test('the tile panel lists a large unit on each of its cells, and a sensed one on never-seen ground', async () => {
  const { page, lines } = await start();
  await page.evaluate(() => {
    world.add({ id: 'ogre', x: 1, y: 1, size: { width: 2, height: 2 } });
    world.add({ id: 'mage', x: 9, y: 1, tags: ['mind'] });
    world.update('falcon', { senses: [{ tag: 'mind', radius: 12 }] });
  });
  for (const [at, name] of [
    [GRASS, 'ogre'],
    [FAR_HILL, 'mage'],
  ]) {
    await page.evaluate((selected) => void Object.assign(elements.tilePanel, { selected }), at);
    expect((await lines()).Units).toBe(name);
  }
});
