import { boardToSvg } from 'fogline';
import { expect, test } from 'vitest';
import { at, halls } from '../../board/support.js';

test("a page's marks are exported with it, and their words stay text", () => {
  const board = halls();
  board.addMark({ id: 'go', kind: 'arrow', points: [at(2, 2), at(8, 2)], colour: '#f00' });
  board.addMark({ id: 'say', kind: 'text', points: [at(5, 5)], text: '<b>Wait\nhere' });
  const marked = board.page.id;
  board.addPage();
  expect(boardToSvg(board)).not.toContain('data-mark');
  const svg = boardToSvg(board, { page: marked, flipped: true });
  expect(svg).toMatch(/data-mark="go" class="arrow" color="#f00">\s*<path d="M2 2L8 2M/);
  expect(svg).toMatch(/data-mark="say"[^>]*>\s*<g transform="translate\(5 5\) scale\([\d.]+\) rotate\(180\)"/);
  expect([svg.includes('<b>'), svg.includes('>here</text>')]).toEqual([false, true]);
});

test('an agent has the picture of its kind', () => {
  const board = halls();
  const picture = 'data:image/png;base64,AAAA';
  const looks = { entities: { medic: { picture } } };
  expect(boardToSvg(board, { looks })).not.toContain(picture);
  board.updateAgent('ash', { kind: 'medic' });
  expect(boardToSvg(board, { looks })).toContain(`<image href="${picture}"`);
});

test('a board by day shows no lamps, and in the dark shows them and their light', () => {
  const board = halls();
  board.setLight({ id: 'brazier', x: 15, y: 5, radius: 3, colour: '#7fd4ff' });
  const shown = () => ['data-light="brazier"', 'stop-color="#7fd4ff"'].map((part) => boardToSvg(board).includes(part));
  expect(shown()).toEqual([false, false]);
  board.configure({ dark: true });
  expect(shown()).toEqual([true, true]);
});
