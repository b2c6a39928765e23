// The fixture is all that Chromium held after each page of Fogline 0.1.0 had been played. It is never made again.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { openPlayground } from '../support/browser.js';
import { fillStorage, opening, press, readStorage, reload, stored, visit } from './support.js';

const RELEASED = JSON.parse(readFileSync(new URL('fixtures/storage-0.1.0.json', import.meta.url), 'utf8'));
const SERVED = fileURLToPath(new URL('../formats/fixtures/keep/keep.tmx', import.meta.url));
const textOf = async (page, selector) => (await page.locator(selector).allTextContents()).join(' | ');

async function upgraded(entries = RELEASED) {
  const page = await openPlayground('index.html', { args: [SERVED], reducedMotion: 'reduce' });
  await fillStorage(page, entries);
  return page;
}

test('every game and board opens at its old address, and again once it has been moved', async () => {
  const page = await upgraded();
  for (const [address, selector, shown] of [
    ['dungeon.html', '#status', 'Turn 6 · At 9, 7 · No key'],
    ['dungeon.html?open=served', '#status', 'Turn 4 · At 1, 1'],
    ['dungeon.html?open=dropped', '#name, #status', 'keep.ldtk | Turn 3 · At 1, 2'],
    ['dungeon.html?open=dropped&options={"level":"Cellar"}', '#status', 'Turn 5 · At 1, 1'],
    ['manor.html', '#status, .typed', 'Entrance Hall · turn 2 | > north | > north'],
    ['manor.html?open=dropped', '#status', 'Grinding Floor · turn 2'],
    ['board.html', '#pages button', '1. My opening | 2. Take the middle | 3. Into the garden'],
    ['board.html?open=dropped', '#pages button', '1. Cellar raid'],
    ['frontier.html', '.frontier-status, li .work', 'Blue Turn 3 · Mines 0 | Move at 28, 13 · 1 turn'],
  ]) {
    await visit(page, address);
    expect(await textOf(page, selector), address).toBe(shown);
    await reload(page);
    expect([await textOf(page, selector), await textOf(page, '[role=alert]')], address).toEqual([shown, '']);
  }
  expect(await page.getByRole('checkbox', { name: 'Alliance' }).isChecked()).toBe(true);
  await visit(page, 'board.html');
  const { pages } = JSON.parse(RELEASED['board:arena']);
  expect(await page.$eval('fog-board', ({ board }) => board.pages)).toMatchObject(pages);
});

test('of two games on one level, one is shown and the other offered', async () => {
  const page = await upgraded();
  await visit(page, 'dungeon.html?open=dropped');
  await press(page, 'Switch to it');
  await stored(page);
  expect(await textOf(page, '#status')).toBe('Turn 1 · At 1, 1');
  await opening(page, () => press(page, 'Cellar'));
  await opening(page, () => press(page, 'Hall'));
  expect(await textOf(page, '.message')).not.toContain('other work');
  await press(page, 'Undo switch');
  await expect.poll(() => textOf(page, '#status')).toBe('Turn 3 · At 1, 2');
});

test('an old game that cannot be read is left as it is, with a warning', async () => {
  const page = await upgraded({ frontier: { world: 'damaged' } });
  await visit(page, 'frontier.html');
  expect(await textOf(page, '[role=alert]')).toContain('could not be opened');
  await press(page, 'End turn');
  await reload(page);
  expect(await textOf(page, '.frontier-status')).toBe('Red Turn 2 · Mines 0');
  expect(await readStorage(page, 'frontier')).toEqual([{ world: 'damaged' }]);
});
