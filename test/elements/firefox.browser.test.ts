// Each element is drawn and clicked once in Firefox, on the playground's pages. Playwright drives only a Firefox of its
// own build, so these tests use Puppeteer. They are skipped on a machine that has none.
import puppeteer from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { getFirefox } from '../../scripts/firefox.js';
import { serve } from '../support/cli.js';

const executablePath = getFirefox();

describe.skipIf(!executablePath)('in Firefox', () => {
  let browser;
  beforeAll(async () => {
    const extraPrefsFirefox = { 'ui.prefersReducedMotion': 1 };
    const defaultViewport = { width: 1280, height: 800 };
    browser = await puppeteer.launch({ browser: 'firefox', executablePath, extraPrefsFirefox, defaultViewport });
  });
  afterAll(() => browser?.close());

  async function open(name) {
    const [url, page] = await Promise.all([serve(), browser.newPage()]);
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    onTestFinished(async () => {
      await page.close();
      expect(errors, 'errors in the page').toEqual([]);
    });
    await page.goto(url + name);
    await page.waitForSelector('body[data-ready]');
    const painted = () =>
      page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    return {
      page,
      painted,
      click: (selector) => page.locator(selector).click(),
      shows: (selector, text) =>
        expect.poll(() => page.$eval(selector, (node) => node.textContent), { timeout: 20_000 }).toContain(text),
      async clickOn(selector, at) {
        await painted();
        const { x, y } = await page.$eval(selector, (map, at) => map.pointOf(at), at);
        await page.mouse.click(x, y);
      },
    };
  }

  const coloursOn = (page, selector) =>
    page.$eval(`${selector} >>> canvas`, (canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });

  test('<fog-map> and <fog-minimap> paint, a click walks, and a reload keeps the game', async () => {
    const { page, clickOn, shows } = await open('dungeon.html');
    await clickOn('#map', { x: 6, y: 8 });
    await shows('#status', 'At 6, 8');
    expect(await coloursOn(page, '#map')).toBeGreaterThan(50);
    expect(await coloursOn(page, 'fog-minimap')).toBeGreaterThan(5);
    await page.reload();
    await shows('#status', 'At 6, 8');
  });

  test('<fog-room-map> walks to a clicked room', async () => {
    const { click, shows } = await open('manor.html');
    await click('fog-room-map >>> [data-state]:not([data-state=current])');
    await shows('#status', 'turn 1');
  });

  test('<fog-board> toggles a door, and <fog-wall-map> walks an agent', async () => {
    const { page, click, clickOn } = await open('board.html');
    await clickOn('fog-board', { x: 18, y: 5.5 });
    await page.waitForSelector('fog-board >>> [data-door=north][data-state=dropped]');
    const { x, y } = await page.$eval('fog-board', ({ board }) => board.page.agents.find(({ id }) => id === 'Ash'));
    await page.select('#viewer', 'Gold');
    await clickOn('fog-wall-map', { x, y });
    await clickOn('fog-wall-map', { x: x + 2, y });
    expect(await page.$eval('fog-wall-map', ({ view }) => view.entity('Ash').x)).toBeCloseTo(x + 2, 0);
    await click('#undo');
    expect(await page.$eval('fog-wall-map', ({ view }) => view.entity('Ash').x)).toBe(x);
  });

  test('<fog-tile-panel> and <fog-units-panel> give an order', async () => {
    const { click, clickOn, shows } = await open('frontier.html#island');
    await clickOn('fog-map', { x: 11, y: 14 });
    await click('fog-tile-panel >>> button.primary');
    await click('fog-units-panel >>> button.assign.primary');
    await shows('fog-tile-panel >>> section', 'Prospect · Falcon');
  });
});
