import { Board, boardToSvg, VectorWorld, vectorToSvg } from 'fogline';
import { expect, test } from 'vitest';
import { at, HALLS, halls } from '../../board/support.js';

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

test('on a picture, which may be of their colour, cones have a dark edge', () => {
  const picture = { type: 'image/png', url: 'data:image/png;base64,AAAA' } as const;
  const ash = { id: 'ash', owner: 'gold', x: 3, y: 5 };
  const edges = (svg) => [...svg.matchAll(/<path d="([^"]+)"[^>]*class="cone-edge"/g)].map(([, d]) => d);
  const cone = (svg) => /data-cone="ash" d="([^"]+)"/.exec(svg)[1];
  const [board, world] = [new Board({ ...HALLS, picture }), new VectorWorld(HALLS)];
  board.addAgent(ash);
  world.add(ash);
  for (const svg of [boardToSvg(board), vectorToSvg(world.overview(), { picture })]) {
    expect(edges(svg)).toEqual([cone(svg)]);
  }
  expect([edges(boardToSvg(halls())), edges(vectorToSvg(world.overview()))]).toEqual([[], []]);
});

test('every kind of wall has a dark edge', () => {
  for (const kind of [
    {},
    { blocksSight: false },
    { blocksMovement: false },
    { terrain: true, blocksMovement: false },
  ]) {
    const board = new Board({ width: 9, height: 9, walls: [{ a: at(1, 1), b: at(5, 1), ...kind }] });
    expect(boardToSvg(board)).toContain('<path d="M1 1L5 1" fill="none" stroke="#0e1218"');
  }
});
