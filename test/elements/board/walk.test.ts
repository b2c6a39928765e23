import { expect, test } from 'vitest';
import { Walk } from '../../../src/elements/board/walk.js';
import { halls } from '../../board/support.js';

/** The frames of going from (3, 8) to (17, 8), with the door as given on each page and no other way. */
function frames(before, after) {
  const board = halls();
  board.updateAgent('ash', { y: 8, radius: 0.3 });
  board.setState('slab', 'dropped');
  board.setState('door', before);
  board.copyPage();
  board.setState('door', after);
  board.updateAgent('ash', { x: 17 });
  const walk = new Walk(board, board.pages[0], board.pages[1]);
  const all = Array.from({ length: 501 }, (_, index) => walk.at((walk.duration * index) / 500));
  expect([all[0].agents, all.at(-1)]).toEqual([board.pages[0].agents, { page: board.page, agents: board.page.agents }]);
  return all.map(({ page, agents: [agent] }) => ({ ...agent, door: page.states.door }));
}

test.each([
  ['closed', 'open'],
  ['open', 'closed'],
])('with the door %s and then %s, an agent passes through it while it is open', (before, after) => {
  const atWall = frames(before, after).filter(({ x }) => Math.abs(x - 10) < 0.2);
  expect(atWall.length).toBeGreaterThan(0);
  expect(atWall.filter(({ y, door }) => y < 1.2 || y > 2.8 || door !== 'open')).toEqual([]);
});

test('an agent with no way fades out and in, and never crosses the wall', () => {
  const all = frames('closed', 'closed');
  expect(new Set(all.map(({ x }) => x))).toEqual(new Set([3, 17]));
  expect(all[250].opacity).toBeCloseTo(0);
});
