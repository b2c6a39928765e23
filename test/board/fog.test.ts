import fc from 'fast-check';
import { Board, loadBoard, saveBoard, vectorToSvg } from 'fogline';
import { expect, test } from 'vitest';
import { at, HALLS, halls } from './support.js';

const EAST = { x: 11, y: 0, width: 9, height: 12 };
const knownTo = (board, side) => {
  const view = board.view(side);
  return [view.explored(), view.walls(), view.doors(), view.pieces(), view.entities()];
};

function shutHalls() {
  const board = halls();
  board.toggle('slab');
  board.addAgent({ id: 'kite', owner: 'red', x: 15, y: 2, name: 'Kite', kind: 'guard', data: { ammo: 3 } });
  return board;
}

test('each side remembers after a reload what it did before', () => {
  const board = shutHalls();
  board.view('gold');
  board.toggle('door');
  board.toggle('door');
  for (const again of [
    loadBoard(saveBoard(board)),
    loadBoard(saveBoard(board, { withLevel: false }), { level: HALLS }),
  ]) {
    expect([again.view('gold').fog(at(15, 2)), again.view('gold').fog(at(15, 11))]).toEqual(['remembered', 'unseen']);
    for (const side of ['gold', 'red']) expect(knownTo(again, side)).toEqual(knownTo(board, side));
  }
  expect(
    loadBoard(saveBoard(board), { level: { ...HALLS, width: 21 } })
      .view('gold')
      .fog(at(15, 2)),
  ).toBe('unseen');
});

test('any walk reopens exactly', () => {
  const place = fc.record({ x: fc.integer({ min: 1, max: 1999 }), y: fc.integer({ min: 1, max: 1199 }) });
  fc.assert(
    fc.property(fc.array(place, { minLength: 3, maxLength: 8 }), (places) => {
      const board = halls();
      board.toggle('mill');
      board.view('gold');
      for (const { x, y } of places) {
        board.updateAgent('ash', { x: x / 100.1, y: y / 100.1, facing: x, angle: 2, sightRadius: 7 });
      }
      expect(saveBoard(loadBoard(saveBoard(board)))).toBe(saveBoard(board));
    }),
    { numRuns: 40 },
  );
});

test('a wall and a door that went unseen are remembered through a reload, until their place is seen', () => {
  const board = shutHalls();
  const wall = { a: at(13, 8), b: at(17, 8) };
  board.editWalls({ add: [wall] });
  board.addDoor({ id: 'hatch', a: at(13, 5), b: at(14, 5) });
  board.reveal('gold', EAST);
  board.editWalls({ remove: [wall] });
  board.removeDoor('hatch');
  const again = loadBoard(saveBoard(board));
  const view = again.view('gold');
  const believed = () => [view.walls().some(({ a }) => a.y === 8), view.doors().some(({ id }) => id === 'hatch')];
  expect(believed()).toEqual([true, true]);
  again.updateAgent('ash', at(15, 6));
  expect(believed()).toEqual([false, false]);
});

test('revealing, hiding and sharing are undone and redone', () => {
  const board = shutHalls();
  const view = board.view('gold');
  const fog = () => view.fog(at(15, 6));
  const steps = [
    [() => board.reveal('gold', EAST), 'remembered'],
    [() => board.forget('gold'), 'unseen'],
    [() => board.share('red', 'gold'), 'visible'],
    [() => board.unshare('red', 'gold'), 'remembered'],
  ];
  for (const [act, expected] of steps) expect([act(), fog()][1]).toBe(expected);
  expect(steps.map(() => board.undo() && fog())).toEqual(['visible', 'unseen', 'remembered', 'unseen']);
  expect(steps.map(() => board.redo() && fog())).toEqual(steps.map(([, expected]) => expected));
});

test('a batch that throws reveals nothing', () => {
  const board = shutHalls();
  expect(() => board.batch(() => [board.reveal('gold', EAST), board.removeAgent('nobody')])).toThrow(/nobody/);
  expect(board.view('gold').fog(at(15, 6))).toBe('unseen');
});

test('a share and edited walls outlast resetFog, and an entity has the kind and data of its agent', () => {
  const board = shutHalls();
  board.share('red', 'gold');
  board.editWalls({ add: [{ a: at(5, 0), b: at(5, 12) }] });
  board.resetFog();
  const view = board.view('gold');
  expect(view.fog(at(7, 2))).toBe('unseen');
  expect(view.entity('kite')).toMatchObject({ kind: 'guard', data: { name: 'Kite', ammo: 3 } });
});

test('in the dark a side sees by lamps and by its own light, and keeps what it knew', () => {
  const board = shutHalls();
  const view = board.view('gold');
  board.configure({ dark: true });
  board.setLight({ id: 'lamp', x: 3, y: 10, radius: 1 });
  board.updateAgent('ash', { light: 2, lightColour: 'blue' });
  expect(loadBoard(saveBoard(board)).view('gold').light(at(3, 3)).colour).toBe('blue');
  expect([at(3, 3), at(3, 6), at(3, 10)].map((place) => view.fog(place))).toEqual(['visible', 'remembered', 'visible']);
});

test('twins: what the game master does out of sight does not show, before a reload or after', () => {
  const [board, twin] = [shutHalls(), shutHalls()];
  for (const each of [board, twin]) each.view('gold');
  twin.addAgent({ id: 'ogre', x: 17, y: 9 });
  twin.addAgent({ id: 'thief', owner: 'red', x: 4, y: 4, hidden: true });
  twin.editWalls({ add: [{ a: at(13, 8), b: at(17, 8) }] });
  twin.addDoor({ id: 'hatch', a: at(13, 5), b: at(14, 5) });
  twin.addMark({ id: 'note', kind: 'text', points: [at(4, 4)], text: 'Ambush' });
  twin.reveal('red', EAST);
  for (const reopen of [(each) => each, (each) => loadBoard(saveBoard(each))]) {
    expect(knownTo(reopen(twin), 'gold')).toEqual(knownTo(reopen(board), 'gold'));
    expect(vectorToSvg(reopen(twin).view('gold'))).toBe(vectorToSvg(reopen(board).view('gold')));
  }
});

test('a board on which no view was asked for saves no fog', () => {
  expect(JSON.parse(saveBoard(new Board(HALLS))).fog).toBeUndefined();
});
