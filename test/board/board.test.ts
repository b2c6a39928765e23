import fc from 'fast-check';
import { Board, FoglineError, loadBoard, saveBoard, VectorWorld } from 'fogline';
import { expect, test, vi } from 'vitest';
import { area, at, HALLS, halls, thrown } from './support.js';

const names = (board) => board.pages.map(({ name }) => name).join();

test('pages are added, copied, renamed, reordered and removed', () => {
  const board = halls();
  const [first, copy, empty] = [board.page.id, board.copyPage(), board.addPage('End')];
  expect(board.pages.map(({ agents }) => agents.length)).toEqual([1, 1, 0]);
  board.renamePage(copy, 'Middle');
  board.movePage(empty, 0);
  expect([names(board), board.page.id]).toEqual(['End,Page 1,Middle', empty]);
  board.removePage(empty);
  board.removePage(copy);
  expect([names(board), board.page.id]).toEqual(['Page 1', first]);
  expect(thrown(() => board.removePage(first)).message).toMatch(/only page/);
});

test('a copy is named after its page', () => {
  const board = halls();
  board.copyPage();
  const named = board.addPage('Set up');
  for (const id of [named, undefined, named]) board.copyPage(id);
  expect(names(board)).toBe('Page 1,Page 2,Set up,Set up 4,Set up 2,Set up 3');
});

test('each page has its own agents, pieces and states, and stores only states that differ', () => {
  const board = halls();
  board.copyPage();
  board.toggle('mill');
  board.toggle('slab');
  board.toggle('slab');
  board.updateAgent('ash', { x: 5 });
  board.addPiece({ id: 's', kind: 'smoke', x: 1, y: 1, radius: 1 });
  expect(board.page.states).toEqual({ mill: 'open' });
  board.goTo('page-1');
  expect(board.page).toMatchObject({ agents: [{ x: 3 }], pieces: [] });
  expect([board.page.states, board.state('mill')]).toEqual([{}, 'closed']);
});

test('a click leaves a locked door locked, and makes no step', () => {
  const board = new Board({ ...HALLS, doors: [{ ...HALLS.doors[0], state: 'locked' }] });
  board.toggle('door');
  expect([board.state('door'), board.canUndo]).toEqual(['locked', false]);
});

test('cones and paths follow doors, pieces and undo', () => {
  const board = halls();
  const across = () => board.findPath(at(3, 2), at(17, 2))?.length;
  board.setState('slab', 'dropped');
  expect([area(board.cone('ash')), across()]).toEqual([expect.closeTo(120), undefined]);
  board.toggle('door');
  expect(area(board.cone('ash'))).toBeGreaterThan(140);
  expect(across()).toBe(2);
  board.addPiece({ id: 'b', kind: 'barrier', points: [at(6, 0), at(6, 6), at(6, 12)] });
  expect([area(board.cone('ash')), across()]).toEqual([expect.closeTo(72), undefined]);
  board.updatePiece('b', { broken: [0] });
  expect(across()).toBe(2);
  board.undo();
  expect(across()).toBeUndefined();
});

test('undo and redo open the page of the edit, and turning pages is no edit', () => {
  const board = halls();
  const second = board.addPage();
  board.toggle('door');
  board.goTo('page-1');
  board.undo();
  expect([board.page.id, board.state('door')]).toEqual([second, 'closed']);
  board.goTo('page-1');
  expect(board.redo()).toBe(true);
  expect([board.page.id, board.state('door'), board.redo()]).toEqual([second, 'open', false]);
});

test('a drag is told as it goes and undone as one step; one that is cancelled or goes nowhere is none', () => {
  const board = halls();
  const listener = vi.fn();
  board.subscribe(listener);
  const drag = (xs, how) => {
    const step = board.beginStep();
    for (const x of xs) board.updateAgent('ash', { x });
    step[how]();
  };
  drag([4, 5, 6], 'end');
  expect(listener.mock.calls.map(([{ page }]) => page.agents[0].x)).toEqual([4, 5, 6]);
  board.undo();
  drag([7, 8], 'cancel');
  drag([7, 3], 'end');
  expect([board.page.agents[0].x, board.canRedo]).toEqual([3, true]);
  board.undo();
  expect([board.page.agents, board.canUndo]).toEqual([[], false]);
});

test('a batch is one step, told once, and is taken back if it throws', () => {
  const board = new Board(HALLS);
  const listener = vi.fn();
  board.subscribe(listener);
  const edit = (last) =>
    board.batch(() => {
      board.toggle('door');
      board.copyPage();
      board.toggle(last);
    });
  thrown(() => edit('no such door'));
  thrown(() => board.batch(() => board.undo()));
  expect([board.pages.length, board.canUndo, listener.mock.calls.length]).toEqual([1, false, 0]);
  edit('mill');
  board.undo();
  expect([board.page.states, board.canUndo, listener.mock.calls.length]).toEqual([{}, false, 2]);
});

test.each([
  ['duplicate-id', (board) => board.addAgent({ id: 'ash', x: 1, y: 1 })],
  ['outside', (board) => board.updateAgent('ash', { x: 21 })],
  ['bad-argument', (board) => board.updateAgent('ash', { id: 'other' })],
  ['bad-argument', (board) => board.updateAgent('ash', { facing: Number.NaN })],
  ['bad-argument', (board) => board.setState('slab', 'open')],
  ['bad-argument', (board) => board.movePage('page-1', 1)],
  ['bad-argument', (board) => board.addPage('')],
  ['unknown-id', (board) => board.goTo('constructor')],
  ['unknown-id', (board) => board.removePiece('ash')],
])('misuse is refused as %s and changes nothing (%#)', (code, misuse) => {
  const board = halls();
  const before = board.pages;
  expect(thrown(() => misuse(board)).code).toBe(code);
  expect(board.pages).toBe(before);
});

test("a side's view follows the board, remembers, and can forget", () => {
  const board = halls();
  board.setState('slab', 'dropped');
  board.addAgent({ id: 'kite', owner: 'red', x: 15, y: 2 });
  const view = board.view('gold');
  expect(view.entities()[0].facing).toBeUndefined();
  const known = () => [view.fog(at(15, 2)), view.entities().length];
  expect(known()).toEqual(['unseen', 1]);
  board.toggle('door');
  expect(known()).toEqual(['visible', 2]);
  board.undo();
  expect(known()).toEqual(['remembered', 1]);
  board.resetFog();
  expect([...known(), view.fog(at(1, 1))]).toEqual(['unseen', 1, 'visible']);
  expect(view.doors().find(({ id }) => id === 'slab').state).toBe('dropped');
});

test("dragging one of ten agents recomputes only that agent's cone", () => {
  const board = new Board(HALLS);
  const ids = [...'abcdefghij'];
  for (const [index, id] of ids.entries()) board.addAgent({ id, x: 1 + index * 1.9, y: 4 });
  const before = ids.map((id) => board.cone(id));
  const sight = vi.spyOn(VectorWorld.prototype, 'sight');
  board.updateAgent('c', { y: 5 });
  expect(ids.filter((id, index) => board.cone(id) !== before[index])).toEqual(['c']);
  expect(sight).toHaveBeenCalledTimes(1);
  sight.mockRestore();
});

const place = fc.record({ x: fc.double({ min: 0, max: 20, noNaN: true }), y: fc.integer({ min: 0, max: 12 }) });
const id = fc.constantFrom('a', '__proto__');
const pageAt = (board, index) => board.pages[index % board.pages.length].id;
const edits = fc.array(
  fc.tuple(
    fc.constantFrom(
      (board, id, to) => board.addAgent({ id, ...to, owner: 'gold', sightRadius: Infinity, facing: -0 }),
      (board, id, to) => board.updateAgent(id, { ...to, angle: 2 }),
      (board, id) => board.removeAgent(id),
      (board, id, to) => board.addPiece({ id, kind: 'smoke', ...to, radius: 2 }),
      (board, id, to) => board.addPiece({ id, kind: 'barrier', points: [to, at(4, 4.5), at(8, 8.5)] }),
      (board, id) => board.updatePiece(id, { state: 'faded' }),
      (board, id) => board.updatePiece(id, { broken: [1] }),
      (board, id) => board.removePiece(id),
      (board, _, { y }) => board.toggle(HALLS.doors[y % 3].id),
      (board) => board.addPage(),
      (board) => board.copyPage(),
      (board, id, { y }) => board.renamePage(pageAt(board, y), id),
      (board, _, { y }) => board.movePage(pageAt(board, y), 0),
      (board, _, { y }) => board.removePage(pageAt(board, y)),
      (board, _, { y }) => board.goTo(pageAt(board, y)),
    ),
    id,
    place,
  ),
  { minLength: 10, maxLength: 40 },
);

test('any edits undo and redo one by one, reopen exactly, and give the cones of a fresh board', () => {
  fc.assert(
    fc.property(edits, (list) => {
      const board = new Board(HALLS);
      const history = [board.pages];
      const cones = (of) => of.page.agents.map((agent) => area(of.cone(agent.id)));
      for (const [edit, ...values] of list) {
        try {
          edit(board, ...values);
        } catch (error) {
          if (!(error instanceof FoglineError)) throw error;
        }
        if (board.pages !== history.at(-1)) history.push(board.pages);
        cones(board);
      }
      const again = loadBoard(saveBoard(board));
      expect([again.pages, again.page, again.level]).toEqual([board.pages, board.page, board.level]);
      expect(saveBoard(again)).toBe(saveBoard(board));
      expect(cones(again)).toEqual(cones(board).map((size) => expect.closeTo(size, 4)));
      for (const pages of history.toReversed().slice(1)) expect(board.undo() && board.pages).toEqual(pages);
      expect(board.undo()).toBe(false);
      for (const pages of history.slice(1)) expect(board.redo() && board.pages).toEqual(pages);
    }),
  );
});
