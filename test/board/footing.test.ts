import { Board } from 'fogline';
import { expect, test } from 'vitest';
import { at, HALLS } from './support.js';

const radius = 0.5;

test.each([
  ['a wall', at(9.9, 4)],
  ['a corner of the map', at(0, 0)],
  ['a corner of wall and edge', at(9.95, 0.05)],
])('an agent that overlaps %s steps clear, on its own side', (_, start) => {
  const board = new Board(HALLS);
  board.toggle('slab');
  board.addAgent({ id: 'ash', ...start, radius });
  expect(board.findPath(start, at(15, 4), { radius })).toBeUndefined();
  const path = board.findPath(start, at(3, 8), { radius });
  expect([path[0], path.length]).toEqual([start, 3]);
  expect(board.travel('ash', path)).toBe(true);
  expect(board.page.agents[0]).toMatchObject(at(3, 8));
  board.undo();
  expect(board.page.agents[0]).toMatchObject(start);
});

test('free ground is outside a crate, and apart from walls and agents', () => {
  const corners = [at(3, 3), at(7, 3), at(7, 7), at(3, 7)];
  const board = new Board({
    ...HALLS,
    walls: [...HALLS.walls, ...corners.map((a, i) => ({ a, b: corners.at(i - 1) }))],
  });
  expect(board.freeGround(at(15, 6), { radius })).toEqual(at(15, 6));
  for (const id of 'abcde') {
    const place = board.freeGround(at(5, 5), { radius });
    expect(board.findPath(at(15, 6), place, { radius })).toBeDefined();
    for (const { x, y } of board.page.agents) expect(Math.hypot(x - place.x, y - place.y)).toBeGreaterThanOrEqual(1);
    board.addAgent({ id, ...place, radius });
  }
  expect(board.freeGround(at(5, 5), { radius: 7 })).toBeUndefined();
});

test('with no agent and no door, free ground is in the largest room, and not in a pillar or the margin', () => {
  const box = (from, to) => {
    const corners = [at(from, from), at(to, from), at(to, to), at(from, to)];
    return corners.map((a, i) => ({ a, b: corners.at(i - 1) }));
  };
  const hall = new Board({ width: 30, height: 30, walls: [...box(8, 22), ...box(13, 17)] });
  for (const near of [at(15, 15), at(1, 1)]) {
    expect(hall.findPath(at(10, 10), hall.freeGround(near, { radius }), { radius })).toBeDefined();
  }
  const field = new Board({ width: 30, height: 30, walls: box(13, 17) });
  expect(field.findPath(at(1, 1), field.freeGround(at(15, 15), { radius }), { radius })).toBeDefined();
});
