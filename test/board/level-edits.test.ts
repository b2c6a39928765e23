import fc from 'fast-check';
import { Board, FoglineError, loadBoard, saveBoard, VectorWorld } from 'fogline';
import { loadLevel, writeLevel } from 'fogline/formats';
import { expect, test } from 'vitest';
import { area, at, HALLS, halls, thrown } from './support.js';

const ACROSS = { a: at(5, 0), b: at(5, 12) };

test('a wall is on every page, cones follow it, and it is undone', () => {
  const board = halls();
  board.copyPage();
  const whole = area(board.cone('ash'));
  board.editWalls({ add: [ACROSS] });
  board.goTo('page-1');
  expect(area(board.cone('ash'))).toBeCloseTo(60);
  expect([board.level.walls.length, board.baseLevel.walls.length]).toEqual([5, 4]);
  board.undo();
  expect([area(board.cone('ash')), board.level]).toEqual([expect.closeTo(whole), board.baseLevel]);
});

test('undo takes back a window without the wall that has the same ends', () => {
  const board = halls();
  board.editWalls({ add: [ACROSS] });
  board.editWalls({ add: [{ ...ACROSS, blocksSight: false }] });
  board.undo();
  expect(area(board.cone('ash'))).toBeCloseTo(60);
});

test('an edit that leaves the walls as they were is no step', () => {
  const board = new Board(HALLS);
  board.editWalls({ add: [HALLS.walls[0]] });
  board.editWalls({ remove: [HALLS.walls[1]], add: [HALLS.walls[1]] });
  expect(board.canUndo).toBe(false);
});

test('a door keeps its states when it is moved, and takes them along when it is removed', () => {
  const board = halls();
  board.toggle('door');
  board.copyPage();
  board.updateDoor('door', { a: at(10, 1.5) });
  expect(board.state('door')).toBe('open');
  board.removeDoor('door');
  board.addDoor(HALLS.doors[0]);
  expect(board.pages.map(({ states }) => states)).toEqual([{}, {}]);
  board.undo();
  board.undo();
  expect([board.state('door'), board.level.doors.at(-1).a]).toEqual(['open', at(10, 1.5)]);
});

test('what was traced goes to Universal VTT', async () => {
  const board = new Board({ width: 20, height: 12 });
  board.editWalls({ add: [HALLS.walls[0]] });
  board.addDoor(HALLS.doors[0]);
  board.setLight({ id: 'lamp', x: 3, y: 3, radius: 4 });
  const read = await loadLevel(new Blob([writeLevel(board.level, { format: 'uvtt' })]), { expect: 'vector' });
  expect(read).toMatchObject({ walls: board.level.walls, doors: board.level.doors, lights: board.level.lights });
});

const mark = { id: 'm', kind: 'arrow', points: [at(1, 1), at(2, 2)] };
test.each([
  ['unknown-id', (board) => board.editWalls({ add: [ACROSS], remove: [ACROSS] })],
  ['bad-argument', (board) => board.editWalls({ add: [{ a: at(1, 1) }] })],
  ['duplicate-id', (board) => board.addDoor(HALLS.doors[0])],
  ['unknown-id', (board) => board.removeDoor(undefined)],
  ['bad-argument', (board) => board.updateDoor('mill', { secret: true })],
  ['outside', (board) => board.setLight({ id: 'lamp', x: 30, y: 1, radius: 1 })],
  ['unknown-id', (board) => board.removeLight('lamp')],
  ['bad-argument', (board) => board.addMark({ ...mark, points: [at(1, 1)] })],
  ['bad-argument', (board) => board.addMark({ ...mark, kind: 'text' })],
  ['bad-argument', (board) => board.addMark({ ...mark, colour: 'url(paint.svg#a)' })],
  ['limit', (board) => board.addMark({ ...mark, points: Array(10_001).fill(at(1, 1)) })],
  ['bad-argument', (board) => board.share('gold', 'gold')],
  ['bad-argument', (board) => board.reveal('gold', [at(1, 1)])],
  ['bad-argument', (board) => board.configure({ dark: 1 })],
])('misuse is refused as %s and changes nothing (%#)', (code, misuse) => {
  const board = new Board(HALLS);
  expect(thrown(() => misuse(board)).code).toBe(code);
  expect([saveBoard(board), board.canUndo]).toEqual([saveBoard(new Board(HALLS)), false]);
});

test.each([
  [undefined, 'A door'],
  [ACROSS, 'A door: its id'],
  [{ id: 'hatch', a: at(1, 1) }, 'The end b of the door "hatch"'],
  [{ id: 'hatch', ...ACROSS, kind: 'portcullis' }, 'The kind of the door "hatch"'],
])('a bad door is refused in the words of a world, which name the fault (%#)', (door, fault) => {
  const { message } = thrown(() => new Board(HALLS).addDoor(door));
  expect(message).toContain(fault);
  expect(message).toBe(thrown(() => new VectorWorld(HALLS).addDoor(door)).message);
});

const place = fc.record({ x: fc.integer({ min: 0, max: 20 }), y: fc.integer({ min: 0, max: 12 }) });
const some = (list, { x }) => list[x % list.length] ?? { id: 'none' };
const edit = fc.constantFrom(
  (board, a, b) => board.editWalls({ add: [{ a, b, blocksSight: a.x > 4, terrain: a.y > 9 }] }),
  (board, a) => board.editWalls({ remove: [some(board.level.walls, a)] }),
  (board, a) => board.editWalls({ add: [some(HALLS.walls, a)] }),
  (board, a, b) => board.addDoor({ id: `d${a.x % 3}`, a, b, kind: a.y > 6 ? 'door' : 'rotating-door' }),
  (board, a, b) => board.updateDoor(some(board.level.doors, a).id, { b }),
  (board, a) => board.removeDoor(some(board.level.doors, a).id),
  (board, a) => board.toggle(some(board.level.doors, a).id),
  (board, a, b) => board.setLight({ id: `l${b.x % 2}`, ...a, radius: b.y }),
  (board, a) => board.removeLight(`l${a.x % 2}`),
  (board, a, b) => board.addMark({ id: `m${a.x % 2}`, kind: 'line', points: [a, b] }),
  (board, a) => board.updateMark(`m${a.x % 2}`, { kind: 'text', text: '<b>' }),
  (board, a) => board.removeMark(`m${a.x % 2}`),
  (board, a) => board.configure({ dark: a.x > 10 }),
  (board) => board.copyPage(),
);

test('any edits undo one by one, reopen with the level or without, and give the cones of a fresh board', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(edit, place, place), { minLength: 8, maxLength: 25 }), (list) => {
      const made = new Board(HALLS);
      made.addAgent({ id: 'ash', x: 3.37, y: 2.21, kind: 'scout', data: { ammo: 3 } });
      const board = loadBoard(saveBoard(made));
      const history = [saveBoard(board)];
      for (const [act, a, b] of list) {
        try {
          act(board, a, b);
        } catch (error) {
          if (!(error instanceof FoglineError)) throw error;
        }
        if (saveBoard(board) !== history.at(-1)) history.push(saveBoard(board));
      }
      const light = saveBoard(board, { withLevel: false });
      for (const again of [
        loadBoard(history.at(-1)),
        ...[HALLS, board.level].map((level) => loadBoard(light, { level })),
      ]) {
        expect([again.level, again.pages]).toEqual([board.level, board.pages]);
        expect(area(again.cone('ash'))).toBeCloseTo(area(board.cone('ash')), 4);
      }
      for (const text of history.toReversed().slice(1)) expect(board.undo() && saveBoard(board)).toBe(text);
      expect([board.undo(), area(board.cone('ash'))]).toEqual([false, expect.closeTo(area(made.cone('ash')), 4)]);
    }),
    { numRuns: 40 },
  );
});
