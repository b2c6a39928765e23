// `npm run pictures [-- NAME...]`: plays the tutorial's game and each demo for a while in Chromium,
// and saves what it shows in docs/pictures/.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { giveOrders } from '../examples/frontier/world/rival.js';
import { createBook, createWorld, endTurn, FIRST_SEED } from '../examples/frontier/world/rules.js';
import { getChrome } from './chrome.js';
import { openTutorial } from './tutorial.js';

const path = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
const press = (page, name) => page.getByRole('button', { name, exact: true }).first().click();
const painted = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

async function clickCell(page, at) {
  await painted(page);
  const { x, y } = await page.$eval('fog-map', (map, at) => map.pointOf(at), at);
  await page.mouse.click(x, y);
}

const PLAYS = {
  async dungeon(page) {
    // From the storeroom across the hall, until a skeleton comes out of the grotto.
    for (let step = 0; step < 17; step++) await page.keyboard.press('ArrowRight');
    await painted(page);
    await page.$eval('fog-map', (map) => map.centreOn({ x: 20, y: 12 }));
  },

  async manor(page) {
    const walk = 'in, out, north, north, west, north, east, north, northeast, southeast, southwest';
    for (const direction of walk.split(', ')) {
      await page.getByLabel('Command').fill(direction);
      await page.keyboard.press('Enter');
    }
    await press(page, 'Show the whole floor');
  },

  async board(page) {
    await press(page, '2. Take the middle');
  },

  async frontier(page) {
    // The computer plays both sides of a copy of the game, and Red's orders are repeated on the page.
    const world = createWorld(FIRST_SEED);
    const books = ['Red', 'Blue'].map((player) => createBook(world.view(player)));
    while (books[0].turn < 17) {
      books.forEach(giveOrders);
      await page.$eval(
        'fog-units-panel',
        ({ book }, orders) => orders.map(({ unit, action, at }) => book.order(unit) ?? book.assign(unit, action, at)),
        books[0].pending(),
      );
      endTurn(world, books);
      await press(page, 'End turn');
    }
    await page.$eval('fog-map', (map) => Object.assign(map, { cellSize: 48 }).updateComplete);
    await page.$eval('fog-map', (map) => map.centreOn({ x: 2, y: 12 }));
    await clickCell(page, world.entity('Otter'));
  },
};

/** Painted terrain packs badly as a PNG, and the README shows this picture at a third of its width. */
const SCALES = { frontier: 0.5 };

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PLAYS);
const unknown = names.find((name) => !Object.hasOwn(PLAYS, name));
if (unknown) throw new Error(`There is no picture "${unknown}". There are: ${Object.keys(PLAYS).join(', ')}.`);

const browser = await chromium.launch({ executablePath: getChrome(), args: ['--disable-gpu', '--disable-lcd-text'] });
const server = spawn(process.execPath, [path('dist/cli/main.js'), 'serve', '--port', '0']);
try {
  const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), once(server, 'close')]);
  if (typeof url !== 'string') throw new Error('`fogline serve` did not start. Run `npm run build` first.');
  for (const name of names) {
    const page = await browser.newPage({
      viewport: { width: 1280, height: name === 'dungeon' ? 720 : 800 },
      deviceScaleFactor: SCALES[name] ?? 1,
      reducedMotion: 'reduce',
    });
    if (name === 'dungeon') await openTutorial(page);
    else {
      await page.goto(`${url}${name}.html`);
      await page.waitForSelector('body[data-ready]', { state: 'attached' });
    }
    await PLAYS[name](page);
    // Takes the pointer and the focus off the controls.
    if (name !== 'dungeon') await page.mouse.click(2, 400);
    await painted(page);
    const { length } = await page.screenshot({ path: path(`docs/pictures/${name}.png`), animations: 'disabled' });
    console.error(`Wrote docs/pictures/${name}.png (${Math.round(length / 1000)} kB)`);
    await page.close();
  }
} finally {
  server.kill();
  await browser.close();
}
