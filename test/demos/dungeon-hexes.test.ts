import { createGrid, parseGrid } from 'fogline';
import { describe, expect, test } from 'vitest';
import { GridGame } from '../../src/cli/grid-game.js';
import { closeDoor, hexKeysOf, newDungeon, step, WALK_KEYS } from '../../src/demos/dungeon.js';
import { heroOf, PLAYER } from '../../src/demos/dungeon-state.js';
import { explore, travel, wayTo } from '../../src/demos/dungeon-travel.js';
import { startCell } from '../../src/demos/start-cell.js';

const placeOf = (world) => ({ x: heroOf(world).x, y: heroOf(world).y });
const BLOCK = [2, 3].flatMap((y) => [2, 3].map((x) => ({ x, y })));

describe.each(['odd-r', 'even-r', 'odd-q', 'even-q'])('on %s hexes', (hex) => {
  const level = createGrid({ width: 6, height: 6, hex });
  /** Where a hex is drawn, in half hexes. */
  const drawn = ({ x, y }) => {
    const push = (line) => (line + Number(hex.startsWith('even'))) % 2;
    return hex.endsWith('r') ? { x: 2 * x + push(y), y: 2 * y } : { x: 2 * x, y: 2 * y + push(x) };
  };

  test('six keys lead to the six neighbours, each the way that it points', () => {
    for (const from of BLOCK) {
      const reached = [...hexKeysOf(level)].map((key) => {
        const world = newDungeon(level, {}, from);
        step(world, WALK_KEYS.get(key));
        const [was, is] = [drawn(from), drawn(placeOf(world))];
        expect({ x: Math.sign(is.x - was.x), y: Math.sign(is.y - was.y) }).toEqual(WALK_KEYS.get(key));
        return placeOf(world);
      });
      expect(new Set(reached)).toEqual(new Set(newDungeon(level).neighbours(from)));
    }
  });

  test('the arrows keep to their column or row', () => {
    const world = newDungeon(level, {}, { x: 1, y: 1 });
    for (const key of 'jjjlll') step(world, WALK_KEYS.get(key));
    expect(placeOf(world)).toEqual({ x: 4, y: 4 });
  });

  test('the terminal names those keys', () => {
    const screen = new GridGame(newDungeon(level), { columns: 80, rows: 24 }).screen().split('\n');
    const named = [...screen.at(-1).matchAll(/(\w) [NESW]+ /g)].map(([, key]) => key);
    expect([named.join(''), screen.length]).toEqual([hexKeysOf(level), 24]);
  });

  test.each([
    [80, 24],
    [61, 15],
    [20, 8],
  ])('the map and a straight minimap fit a terminal of %i × %i', (columns, rows) => {
    const world = newDungeon(createGrid({ width: 90, height: 90, hex }), { sightRadius: 60 });
    const lines = new GridGame(world, { columns, rows, ascii: true }).screen().split('\n');
    expect([lines.length, lines.filter((line) => line.length > columns)]).toEqual([rows, []]);
    const framed = lines.filter((line) => /[|+]$/.test(line));
    expect(new Set(framed.map((line) => line.length)).size).toBe(1);
    expect(lines.join()).toContain('@');
  });

  test('a neighbour between two walls is a step away, and its door opens and closes', () => {
    const from = { x: 2, y: 3 };
    for (const to of newDungeon(level).neighbours(from)) {
      const kinds = { [`${from.x},${from.y}`]: 'floor', [`${to.x},${to.y}`]: 'door' };
      const world = newDungeon(
        createGrid({ width: 6, height: 6, hex, tile: ({ x, y }) => kinds[`${x},${y}`] ?? 'wall' }),
      );
      for (const goal of [to, from]) {
        expect([...travel(world, wayTo(world, goal).path)].every(({ changed }) => changed)).toBe(true);
        expect(placeOf(world)).toEqual(goal);
      }
      expect(closeDoor(world).news).toEqual(['You close the door.']);
    }
  });

  test.each([undefined, 'both'])('exploring with wrap %s maps all that can be reached', (wrap) => {
    const tile = ({ x, y }) => ((x * 7 + y * y * 3 + x * y) % 5 < 2 ? 'wall' : (x + y) % 9 ? 'floor' : 'door');
    const world = newDungeon(createGrid({ width: 16, height: 12, hex, wrap, tile }), { sightRadius: 2 });
    const open = world.overview().reachable(heroOf(world), 999, { doors: 'open' });
    expect([...explore(world)].at(-1).news).toEqual(['Nothing that you can reach is left to map.']);
    expect(open.length).toBeGreaterThan(50);
    expect(open.filter((at) => world.view(PLAYER).fog(at) === 'unseen')).toEqual([]);
  });
});

test('the start is in the largest area as hexes join it', () => {
  const text = '#.####..\n.#######\n#.######';
  expect(startCell(parseGrid(text)).x).toBeGreaterThan(5);
  expect(startCell(parseGrid(text, { hex: 'odd-r' })).x).toBeLessThan(2);
});
