import { expect, onTestFinished } from 'vitest';
import { openLab, painted } from '../../support/browser.js';

export const HILL = { x: 2, y: 0 };
export const GOLD = { x: 2, y: 1 };
export const GRASS = { x: 1, y: 2 };
export const SEA = { x: 0, y: 3 };
export const FAR_HILL = { x: 9, y: 1 };

let lab = null;

/** One page for all the tests of a file, since opening it costs more than most of them. It closes with the browser. */
async function sharedLab() {
  lab ??= await openLab({ reducedMotion: 'reduce', viewport: { width: 480, height: 900 } });
  lab.context().close = async () => {};
  onTestFinished(() => void expect(lab.errors.splice(0), 'errors in the page').toEqual([]));
  return lab;
}

/** A map and the two panels, wired to red's book. In the page, `world`, `red`, `blue` and `elements` are globals. */
export async function openPanels({ twin = false } = {}) {
  const page = await sharedLab();
  await page.evaluate((twin) => {
    const { GridWorld, OrderBook, connectOrders, parseGrid, prospect } = fogline;
    const level = parseGrid(
      `
      ..^.........
      ..G......^..
      ............
      ~~..........`,
      {
        legend: { '.': 'grass', '^': twin ? 'gold' : 'hills', G: twin ? 'hills' : 'gold', '~': 'sea' },
        tiles: { grass: {}, hills: {}, gold: { disguise: 'hills' }, sea: { blocksMovement: true } },
      },
    );
    const world = new GridWorld(level, { sightRadius: 3 });
    world.add({ id: 'falcon', kind: 'explorer', owner: 'red', x: 0, y: 0 });
    world.add({ id: 'kestrel', kind: 'explorer', owner: 'red', x: 0, y: 1 });
    world.add({ id: 'otter', kind: 'builder', owner: 'red', x: 0, y: 1 });
    world.add({ id: twin ? 'plover' : 'heron', kind: 'explorer', owner: 'blue', x: 11, y: twin ? 0 : 3 });
    const move = {
      id: 'move',
      units: ['explorer', 'builder'],
      range: 1,
      qualifies: (view, at) => view.tile(at) === 'grass',
      effect: (world, { unit, at }) => world.move(unit, at),
    };
    const [red, blue] = ['red', 'blue'].map(
      (player) => new OrderBook(world.view(player), [prospect({ terrain: ['hills'] }), move]),
    );
    const main = document.createElement('main');
    document.querySelector('main').replaceWith(main);
    const add = (tag) => main.appendChild(document.createElement(tag));
    const elements = { map: add('fog-map'), tilePanel: add('fog-tile-panel'), unitsPanel: add('fog-units-panel') };
    elements.map.style.height = '260px';
    elements.map.cellSize = 20;
    Object.assign(add('button'), { textContent: 'All units', onclick: () => elements.unitsPanel.show() });
    Object.assign(window, { world, red, blue, elements, disconnect: connectOrders(red, elements) });
  }, twin);
  await painted(page);
  return page;
}

const isFocused = (element) => element.getRootNode().activeElement === element;

/** Whether the focus has yet to reach the element, in the order of the page. */
function liesAhead(element) {
  const inOrder = (root) =>
    [...root.querySelectorAll('*')].flatMap((each) => [each, ...(each.shadowRoot ? inOrder(each.shadowRoot) : [])]);
  const all = inOrder(document);
  return all.indexOf(element) > all.findLastIndex((each) => each.matches(':focus'));
}

/** Reaches an element as a user without a mouse would, and fails if they could not. */
async function tabTo(page, locator) {
  const element = await locator.elementHandle();
  const key = (await element.evaluate(liesAhead)) ? 'Tab' : 'Shift+Tab';
  for (let presses = 0; !(await element.evaluate(isFocused)); presses++) {
    expect(presses, 'presses of Tab').toBeLessThan(60);
    await page.keyboard.press(key);
  }
}

/** The two ways to work a page. Each can press a button, and select a cell on the map. */
export const HANDS = {
  mouse: (page) => ({
    press: (button) => button.click(),
    async select(at) {
      await page.evaluate(() => document.querySelector('fog-map').scrollIntoView({ block: 'nearest' }));
      await painted(page);
      const { x, y } = await page.evaluate((at) => document.querySelector('fog-map').pointOf(at), at);
      await page.mouse.click(x, y);
    },
  }),
  keyboard: (page) => ({
    async press(button) {
      await tabTo(page, button);
      await page.keyboard.press('Enter');
    },
    async select(at) {
      await tabTo(page, page.locator('fog-map canvas'));
      // The map speaks the cursor's place after each arrow.
      const cursor = async () =>
        (await page.textContent('fog-map [role=status]')).match(/\d+/g).slice(0, 2).map(Number);
      await page.keyboard.press('ArrowUp');
      const [x, y] = await cursor();
      const steps = (by, less, more) => Array(Math.abs(by)).fill(by < 0 ? less : more);
      for (const key of [...steps(at.x - x, 'ArrowLeft', 'ArrowRight'), ...steps(at.y - y, 'ArrowUp', 'ArrowDown')]) {
        await page.keyboard.press(key);
      }
      expect(await cursor()).toEqual([at.x, at.y]);
      await page.keyboard.press('Enter');
    },
  }),
};

/** Locators and readings of the panels. */
export function panelsOf(page) {
  const [tile, units] = [page.locator('fog-tile-panel'), page.locator('fog-units-panel')];
  const row = (name) => units.getByRole('listitem').filter({ hasText: name });
  return {
    tile,
    units,
    row,
    prospect: tile.getByRole('button', { name: 'Prospect with explorer', exact: true }),
    button: (unit, name) => row(unit).getByRole('button', { name, exact: true }),
    listed: () => units.locator('li strong').allTextContents(),
    /** The tile panel's lines, by their names. */
    lines: () =>
      tile
        .locator('dl > div')
        .evaluateAll((lines) =>
          Object.fromEntries(
            lines.map((line) => [...line.children].map((part) => part.textContent.replace(/\s+/g, ' ').trim())),
          ),
        ),
    lit: () => page.locator('fog-map').evaluate((map) => map.highlights),
    marked: () => page.locator('fog-map').evaluate((map) => map.markers.map(({ x, y, label }) => ({ x, y, label }))),
  };
}

/** All the markup under an element, shadow roots included. */
export const markupOf = (locator) =>
  locator.evaluate((element) => {
    const roots = (node) =>
      [node, ...node.querySelectorAll('*')].flatMap((each) =>
        each.shadowRoot ? [each.shadowRoot, ...[...each.shadowRoot.children].flatMap(roots)] : [],
      );
    // Lit's own markers are random for each page, and the theme names every built-in terrain.
    return element.getHTML({ shadowRoots: roots(element) }).replace(/lit\$\d+\$|var\(--_\w+\)/g, '');
  });
