import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openTutorial, PIECES } from '../../scripts/tutorial.js';
import { newPage, painted, pixelAt } from '../support/browser.js';
import { read } from './pages.js';

const SMALL = { viewport: { width: 640, height: 480 }, reducedMotion: 'reduce' };
const hero = (page) => page.evaluate(() => [game.world.entity('hero').x, game.world.entity('hero').y]);
const pointOf = (page, at) => painted(page).then(() => page.evaluate((at) => game.map.pointOf(at), at));

test('the folder that the tutorial copies is in the package', () => {
  const [, folder] = read('docs/tutorial.md').match(/^cp -r node_modules\/fogline\/(\S+) public$/m);
  expect(JSON.parse(readFileSync('package.json', 'utf8')).files).toContain(folder);
});

test('the first piece of the tutorial shows the art, under fog', async () => {
  const page = await newPage(SMALL);
  await openTutorial(page, PIECES.slice(0, 1));
  const [red, , blue] = await pixelAt(page, await pointOf(page, { x: 9, y: 11 }));
  expect(red - blue, 'a crate is brown').toBeGreaterThan(50);
  expect(await pixelAt(page, await pointOf(page, { x: 1, y: 12 }))).toEqual([14, 18, 24]);
});

test("the tutorial's game is played by key and click, and can be lost and won", async () => {
  const page = await newPage(SMALL);
  await openTutorial(page);
  await page.keyboard.press('ArrowRight');
  expect(await hero(page)).toEqual([7, 12]);
  const gem = await pointOf(page, { x: 8, y: 15 });
  await page.mouse.click(gem.x, gem.y);
  await page.getByText('A gem! 4 to go.').waitFor();

  // From here on the keys are pressed in the page, along the shortest true way.
  await page.evaluate(() => {
    const { world } = game;
    const KEYS = { '-1,0': 'ArrowLeft', '1,0': 'ArrowRight', '0,-1': 'ArrowUp', '0,1': 'ArrowDown' };
    window.all = (kind) => world.entities().filter((entity) => entity.kind === kind);
    window.walkUntil = (news, kind) => {
      for (let steps = 0; steps < 500 && !document.querySelector('p').textContent.includes(news); steps++) {
        const options = { doors: 'open', directions: 4 };
        const [from, to] = world.overview().findPath(world.entity('hero'), all(kind)[0], options);
        dispatchEvent(new KeyboardEvent('keydown', { key: KEYS[[to.x - from.x, to.y - from.y]] }));
      }
    };
    walkUntil('Caught', 'skeleton');
  });
  expect([await page.locator('body > p').textContent(), await hero(page)]).toEqual([
    'Caught! You wake in the storeroom.',
    [6, 12],
  ]);
  const skeletons = await page.evaluate(() => {
    const removed = all('skeleton').map(({ id }) => game.world.remove(id));
    walkUntil('You win', 'gem');
    return removed.length;
  });
  expect([skeletons, await page.locator('body > p').textContent()]).toEqual([3, 'You have all five. You win!']);
});
