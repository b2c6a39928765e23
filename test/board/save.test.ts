import { readFileSync } from 'node:fs';
import { Board, boardToSvg, FoglineError, loadBoard, saveBoard } from 'fogline';
import { expect, test } from 'vitest';
import { SAVED_AS } from '../formats/support.js';
import { mutate } from '../support/mutate.js';
import { seededRandom } from '../support/random.js';
import { at, HALLS, halls, thrown } from './support.js';

// Written by versions 1 and 2. Never change these files: every later version must open them.
const text = readFileSync(new URL('fixtures/version-1.board.json', import.meta.url), 'utf8');
const text2 = readFileSync(new URL('fixtures/version-2.board.json', import.meta.url), 'utf8');
const changed = (fields, from = text) => JSON.stringify({ ...JSON.parse(from), ...fields });

test('a board saved by version 1 opens with all that it held', () => {
  const board = loadBoard(text);
  const saved = JSON.parse(text);
  expect(board.pages).toEqual(saved.pages.map((page) => ({ ...page, marks: [] })));
  expect(board.level).toEqual(saved.level);
  expect([board.page.name, board.canUndo]).toEqual(['Through the mill', false]);
  expect(['door', 'mill', 'slab'].map((id) => board.state(id))).toEqual(['locked', 'open', 'dropped']);
  expect(board.findPath(at(3, 2), at(17, 2))).toEqual([at(3, 2), expect.anything(), at(17, 2)]);
});

test('a board saved by version 2 opens with its edits, its marks and what each side remembers', () => {
  const board = loadBoard(text2);
  const { walls, doors, lights } = board.level;
  expect(board.pages).toEqual(JSON.parse(text2).pages);
  expect([walls.length, walls.at(-1).terrain, doors.map(({ id }) => id)]).toEqual([4, true, ['door', 'mill', 'hatch']]);
  expect([lights.length, board.options.dark, board.isSharing('gold', 'blue')]).toEqual([1, true, true]);
  const fog = (side) => [at(3, 2.5), at(3, 10), at(19, 11), at(19, 1)].map((place) => board.view(side).fog(place));
  expect(fog('gold')).toEqual(['visible', 'remembered', 'remembered', 'unseen']);
  expect(fog('red').slice(0, 2)).toEqual(['unseen', 'unseen']);
});

test.each(Object.entries(SAVED_AS))('it opens the same with %s', (_, save) => {
  expect(saveBoard(loadBoard(save(text)))).toBe(saveBoard(loadBoard(text)));
});

test('a page with no states opens with the defaults', () => {
  const board = loadBoard(changed({ page: undefined, pages: [{ id: 'a', name: 'A' }] }));
  expect(['door', 'mill', 'slab'].map((id) => board.state(id))).toEqual(['closed', 'closed', 'raised']);
});

test('states are kept for doors that the level has lost or changed, through edits and saves', () => {
  const doors = [HALLS.doors[0], { ...HALLS.doors[2], kind: 'door' }];
  const board = loadBoard(text, { level: { ...HALLS, doors } });
  expect(board.state('slab')).toBe('closed');
  board.setState('door', 'closed');
  expect(loadBoard(saveBoard(board), { level: HALLS }).page.states).toEqual({ mill: 'open', slab: 'dropped' });
});

test('a board that is saved without its level opens when it is given one', () => {
  const board = loadBoard(text);
  const light = saveBoard(board, { withLevel: false });
  expect(thrown(() => loadBoard(light)).message).toMatch(/the option "level"/);
  expect(saveBoard(loadBoard(light, { level: board.level }))).toBe(saveBoard(board));
});

test('an id such as __proto__ is just an id', () => {
  const doors = ['__proto__', 'constructor'].map((id, index) => ({ ...HALLS.doors[index], id }));
  const board = new Board({ ...HALLS, doors });
  board.toggle('__proto__');
  const again = loadBoard(saveBoard(board));
  expect([again.state('__proto__'), again.state('constructor')]).toEqual(['open', 'closed']);
});

const page = { id: 'a', name: 'A' };
test.each([
  ['newer-version', changed({ version: 3, more: true }), /version 3.*up to version 2.*Update/],
  ['unknown-format', '{"width": 3}', /not a saved board/],
  ['unknown-format', 'null', /not a saved board/],
  ['bad-file', text.slice(0, 200), /cut short or damaged/],
  ['bad-file', Uint8Array.of(0x7b, 0xc3, 0x28), /neither UTF-8 nor UTF-16/],
  ['bad-file', changed({ version: '1' }), /At version/],
  ['bad-file', changed({ pages: [] }), /At pages: .*one or more/],
  ['bad-file', changed({ pages: [page, page] }), /At pages: .*"a" is already taken/],
  ['bad-file', changed({ page: 'lost' }), /At page: .*"lost"/],
  ['bad-file', changed({ pages: [{ ...page, states: { door: 'ajar' } }] }), /At pages\[0\]: .*"door".*"ajar"/],
  ['outside', changed({ pages: [{ ...page, agents: [{ id: 'x', x: 99, y: 1 }] }] }), /At pages\[0\]: .*outside/],
  ['bad-file', changed({ page: 'a\x7f\x9bb' }), /"a\\u007f\\u009bb"/],
  ['bad-file', changed({ edits: { walls: [] } }, text2), /At edits/],
  ['bad-file', changed({ shares: [['gold']] }, text2), /At shares: .*two players/],
  ['bad-file', changed({ fog: { width: 20, height: 12, sides: [{ id: 'gold' }] } }, text2), /At fog: .*damaged/],
  ['bad-file', changed({ level: undefined }), /At level/],
])('a file is refused as %s, with the place (%#)', (code, source, message) => {
  expect(thrown(() => loadBoard(source))).toMatchObject({ code, message: expect.stringMatching(message) });
});

test('only a board is saved, and only text or bytes are opened', () => {
  expect(thrown(() => saveBoard(halls().page)).code).toBe('bad-argument');
  expect(thrown(() => loadBoard(JSON.parse(text))).code).toBe('bad-argument');
});

test('a mutated file is refused cleanly, or opens and draws', () => {
  const opened = [];
  for (let run = 0; run < Number(process.env.FUZZ_RUNS ?? 500); run++) {
    try {
      opened.push(loadBoard(mutate(run % 2 ? text : text2, seededRandom(run))));
    } catch (error) {
      if (!(error instanceof FoglineError)) throw error;
      expect(error.message).not.toMatch(/\p{Cc}/u);
    }
  }
  expect(opened.length).toBeGreaterThan(20);
  for (const board of opened) expect(boardToSvg(board)).not.toMatch(/ (d|transform)="[^"]*NaN/);
});
