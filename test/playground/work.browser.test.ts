import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { dropFiles, openPlayground, ready } from '../support/browser.js';
import { folderWith } from '../support/cli.js';
import {
  CELLAR,
  fillStorage,
  openFiles,
  opening,
  PROJECT,
  press,
  readStorage,
  reload,
  secondTab,
  stored,
  visit,
  YARD,
} from './support.js';

const SMALL = { reducedMotion: 'reduce', viewport: { width: 900, height: 600 } };
const turnIn = (selector, first) => async (page) => +/turn (\d+)/i.exec(await page.textContent(selector))[1] - first;
const piecesOn = (page) => page.$eval('fog-board', ({ board }) => board.pages[0].pieces.length);

/** For each page: how to count the moves made, and the controls that make one, start over, and only look around. */
const PAGES = {
  dungeon: { move: 'Wait', count: turnIn('#status', 0), restart: 'New run', look: 'The truth' },
  manor: { move: 'search', count: turnIn('#status', 0), restart: 'Restart' },
  board: {
    move: 'Smoke wall',
    count: (page) =>
      page.$eval('fog-board', ({ board }) => board.page.pieces.filter(({ id }) => /^smoke-wall-/.test(id)).length),
    restart: 'Start over',
    look: 'Next page',
  },
  frontier: { move: 'End turn', count: turnIn('.frontier-status', 1), restart: 'New world', look: 'Pass to Blue' },
};

function playerOf(name) {
  const { move, count, restart, look } = PAGES[name];
  return {
    restart,
    look,
    async play(page, moves) {
      for (let made = 0; made < moves; made++) await press(page, move);
      await stored(page);
    },
    shows: (page, moves) => expect.poll(() => count(page), { timeout: 20_000 }).toBe(moves),
  };
}

describe.each(Object.keys(PAGES))('on the %s page', (name) => {
  const { play, shows, restart, look } = playerOf(name);

  test('a second tab follows the first, and one that missed the news overwrites nothing', async () => {
    const first = await openPlayground(`${name}.html`, SMALL);
    const [second, stale] = [await secondTab(first), await secondTab(first, { deaf: true })];
    await play(first, 2);
    await shows(second, 2);
    await play(second, 1);
    await shows(first, 3);
    await play(stale, 1);
    await shows(stale, 3);
    expect(await stale.getByRole('alert').textContent()).toMatch(/Another tab has changed this/);
    await reload(first);
    await shows(first, 3);
    await press(stale, 'Switch to what this tab had');
    await shows(first, 1);
    await press(first, 'Undo switch');
    await shows(first, 3);
  });

  test('starting over, even twice, has an undo that outlasts a reload and can be undone', async () => {
    const page = await openPlayground(`${name}.html`, SMALL);
    await play(page, 2);
    await press(page, restart);
    if (look)
      await page
        .getByRole('button', { name: look })
        .or(page.getByRole('checkbox', { name: look }))
        .click();
    await press(page, restart);
    await shows(page, 0);
    await page.getByRole('button', { name: 'Go back to the old one' }).waitFor();
    await play(page, 1);
    expect(await page.locator('.message').count()).toBe(0);
    await reload(page);
    await page.getByRole('button', { name: `Undo ${restart}` }).dblclick();
    await shows(page, 2);
    await reload(page);
    await press(page, `Redo ${restart.toLowerCase()}`);
    await shows(page, 1);
  });
});

describe('each map has its own work', () => {
  const { play, shows } = playerOf('dungeon');

  test('in two tabs, and after Back', async () => {
    const page = await openPlayground('', SMALL);
    await dropFiles(page, YARD);
    await opening(page, () => page.getByRole('button', { name: /Hedges/ }).click());
    await play(page, 1);
    const other = await secondTab(page);
    await openFiles(other, { 'pit.txt': '#.@#' });
    await reload(page);
    expect(await page.textContent('#name')).toBe('yard.tmj');
    await visit(page, 'manor.html');
    await openFiles(page, PROJECT);
    await page.goBack();
    await page.goBack();
    await ready(page);
    expect([await page.textContent('#name'), await page.locator('.message.warning').count()]).toEqual(['yard.tmj', 0]);
    await shows(page, 1);
  });

  test('for each level of a project, whether it is served, dropped or chosen by name', async () => {
    const path = folderWith({ 'keep.ldtk': PROJECT['keep.ldtk'], 'levels/Cellar.ldtkl': PROJECT['Cellar.ldtkl'] });
    const page = await openPlayground('', { ...SMALL, args: [path('keep.ldtk')] });
    await play(page, 2);
    await opening(page, () => press(page, 'Cellar'));
    await shows(page, 0);
    await play(page, 1);
    await opening(page, () => press(page, 'Hall'));
    await shows(page, 2);
    await visit(page, 'dungeon.html');
    await openFiles(page, { 'notes.txt': 'My notes', 'Cellar.ldtkl': PROJECT['Cellar.ldtkl'], ...PROJECT });
    await shows(page, 2);
  });

  test('and a large one is stored as the page is left', async () => {
    const page = await openPlayground('', SMALL);
    await openFiles(page, { 'plain.txt': `${'.'.repeat(400)}\n`.repeat(400) });
    await page.keyboard.press('.');
    await reload(page);
    await shows(page, 1);
  });
});

describe('on the board', () => {
  const { play, shows } = playerOf('board');
  const savedPlan = async (page) => {
    const [file] = await Promise.all([page.waitForEvent('download'), press(page, 'Save')]);
    return { [file.suggestedFilename()]: readFileSync(await file.path()) };
  };
  const widthOf = (page) => page.$eval('fog-board', ({ board }) => board.level.width);

  test('a plan goes to the map that it was made on, from any page', async () => {
    const page = await openPlayground('board.html', SMALL);
    await play(page, 1);
    const arena = await savedPlan(page);
    await play(page, 1);
    await openFiles(page, CELLAR);
    await play(page, 3);
    const [cellar, width] = [await savedPlan(page), await widthOf(page)];
    await play(page, 1);

    await openFiles(page, arena);
    await shows(page, 1);
    await reload(page);
    await press(page, 'Undo opening the plan');
    await shows(page, 2);
    await openFiles(page, CELLAR);
    expect([await widthOf(page), await piecesOn(page)]).toEqual([width, 4]);

    // Dropped on another page, it is opened on the board, and only once.
    await visit(page, 'index.html');
    await openFiles(page, cellar);
    await shows(page, 3);
    await play(page, 2);
    await reload(page);
    await shows(page, 5);
    await press(page, 'Undo opening the plan');
    await shows(page, 4);
  });

  test('reading the portals the other way keeps the plan', async () => {
    const page = await openPlayground('board.html', SMALL);
    await openFiles(page, CELLAR);
    await play(page, 1);
    await opening(page, () => press(page, 'Read windows as open doors'));
    await play(page, 1);
    await reload(page);
    await page.getByRole('button', { name: 'Door 5-1.5: open' }).waitFor();
    await opening(page, () => press(page, 'Read open doors as windows'));
    await shows(page, 2);
    expect(await page.getByRole('button', { name: 'Door 5-1.5: open' }).count()).toBe(0);
  });

  test('a page turned in another tab costs no step of undo', async () => {
    const page = await openPlayground('board.html', SMALL);
    const pieces = await piecesOn(page);
    await play(page, 1);
    await press(await secondTab(page), 'Next page');
    await page.locator('#pages [aria-current]', { hasText: '2.' }).waitFor();
    await press(page, 'Undo');
    expect(await piecesOn(page)).toBe(pieces);
  });
});

test('work that cannot be read is left alone until the player says so, and then set aside', async () => {
  const { play, shows } = playerOf('manor');
  const damaged = { stored: 'damaged', untouched: false };
  const page = await openPlayground('index.html', SMALL);
  await fillStorage(page, [[['work:manor:', 7, 0], damaged]]);
  await visit(page, 'manor.html');
  await play(page, 2);
  expect(await page.getByRole('alert').textContent()).toContain('could not be opened');
  expect(await readStorage(page, 'work:')).toEqual([damaged]);
  await press(page, 'Keep this game instead');
  await expect.poll(() => readStorage(page, 'work:')).not.toEqual([damaged]);
  await reload(page);
  await shows(page, 2);
  expect(await readStorage(page, 'unreadable:')).toEqual([damaged]);
});

test('edits that come faster than storage takes them are all kept', async () => {
  const page = await openPlayground('board.html', SMALL);
  await page.evaluate(() => {
    for (let made = 0; made < 30; made++) document.querySelector('[data-add=smoke-wall]').click();
  });
  await stored(page);
  await reload(page);
  await playerOf('board').shows(page, 30);
});
