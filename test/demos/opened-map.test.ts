import { parseGrid } from 'fogline';
import { expect, test } from 'vitest';
import { GridGame } from '../../src/cli/grid-game.js';
import { newDungeon, startNews, step, stepOnDiamonds } from '../../src/demos/dungeon.js';
import { heroOf, progressOf } from '../../src/demos/dungeon-state.js';
import { explore, travel, wayTo } from '../../src/demos/dungeon-travel.js';
import { startCell } from '../../src/demos/start-cell.js';

const legend = { '=': 'locked-door' };
const thing = (x) => ({ id: `${x}`, name: '', kind: '', layer: '', properties: {}, x, y: 0, width: 1, height: 1 });

test('without a start, the hero begins among the most doors and objects, and is told so', () => {
  const level = parseGrid('.=.#..........#..', { legend });
  expect(startCell(level).x).toBeLessThan(3);
  const furnished = { ...level, objects: [thing(3), thing(5), thing(15), thing(16), thing(40)] };
  expect(startCell(furnished)).toEqual({ x: 15, y: 0 });
  const world = newDungeon(furnished);
  expect(new GridGame(world, { columns: 90, rows: 24 }).screen()).toMatch(/no start, so you begin at 15,0, in reach/);
  expect(startNews(newDungeon(furnished, {}, { x: 5, y: 0 }))).toBeUndefined();
  expect(startNews(newDungeon(parseGrid('@.')))).toBeUndefined();
});

test('a door with no ground beside it is no place to begin', () => {
  expect(startCell(parseGrid('#+#..')).x).toBeGreaterThan(2);
});

test('a locked door is forced by a step or a click, and exploring says so', () => {
  const level = parseGrid('@.=.', { legend });
  const [walked, clicked] = [newDungeon(level), newDungeon(level)];
  expect([...explore(newDungeon(level))].at(-1).news.join()).toMatch(/force/);
  const news = [1, 2, 3, 4].flatMap(() => step(walked, { x: 1, y: 0 }).news);
  expect([news, heroOf(walked).x, progressOf(walked).keys]).toEqual([['The door is locked. You force it open.'], 3, 0]);
  Array.from(travel(clicked, wayTo(clicked, { x: 2, y: 0 }).path));
  expect(clicked.tile({ x: 2, y: 0 })).toBe('open-door');
});

test('on diamonds a step goes its way on the screen, and slides along a corridor and through a door', () => {
  const walk = (drawing, ...ways) => {
    const world = newDungeon(parseGrid(drawing));
    for (const [x, y] of ways) stepOnDiamonds(world, { x, y });
    return `${heroOf(world).x},${heroOf(world).y}`;
  };
  const [up, upRight, right, down, left] = ['0,-1', '1,-1', '1,0', '0,1', '-1,0'].map((way) =>
    way.split(',').map(Number),
  );
  expect([up, upRight, right, down, left].map((way) => walk('...\n.@.\n...', way))).toEqual([
    '0,0',
    '1,0',
    '2,0',
    '2,2',
    '0,2',
  ]);
  expect(walk('####\n@...\n####', right, down)).toBe('2,1');
  expect(walk('@+..\n.#..', down, down)).toBe('1,0');
  expect(walk('@.\n.#', down), 'a pillar straight ahead has two ways round it').toBe('0,0');
});
