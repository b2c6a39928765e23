import { parseGrid } from 'fogline';
import { expect, test } from 'vitest';
import { closeDoor, guardInSight, newDungeon, newRun, step } from '../../src/demos/dungeon.js';
import { dungeonLevel } from '../../src/demos/dungeon-level.js';
import { heroOf, PLAYER, progressOf } from '../../src/demos/dungeon-state.js';
import { startCell } from '../../src/demos/start-cell.js';

const [GATE, FIRST_DOOR, EAST] = [
  { x: 4, y: 4 },
  { x: 8, y: 7 },
  { x: 1, y: 0 },
];

/** Walks by the true map, and returns all that the player was told. */
function walkTo(world, goal, afterStep = () => {}) {
  const news = [];
  for (let tries = 0; tries < 200; tries++) {
    const [from, to] = world.overview().findPath(heroOf(world), goal, { doors: 'open' });
    if (!to) return news;
    news.push(...step(world, { x: to.x - from.x, y: to.y - from.y }).news);
    afterStep();
  }
  throw new Error('The hero is stuck.');
}

test('the dungeon can be won, but only with the key', () => {
  const world = newDungeon(dungeonLevel());
  expect(world.view(PLAYER).tile(GATE)).toBe('gate');
  walkTo(world, { x: 4, y: 5 });
  expect(step(world, { x: 0, y: -1 })).toEqual({ changed: false, news: ['It is locked. You need a key.'] });
  walkTo(world, world.entity('key'));
  walkTo(world, { x: 4, y: 5 });
  expect(step(world, { x: 0, y: -1 }).news[0]).toMatch(/gate opens/);
  walkTo(world, world.entity('treasure'));
  expect(progressOf(world)).toMatchObject({ keys: 0, won: true });
});

test('the guard sees the hero exactly when the hero sees the guard', () => {
  const world = newDungeon(dungeonLevel());
  const seen = new Set();
  walkTo(world, world.entity('key'), () => {
    seen.add(guardInSight(world));
    expect(world.view('guards').entity('hero') !== undefined).toBe(guardInSight(world));
  });
  expect(seen.size).toBe(2);
});

test("the door shuts behind the hero's back, and nothing says so until it is seen", () => {
  const world = newDungeon(dungeonLevel());
  expect(walkTo(world, { x: 17, y: 7 }).join()).not.toMatch(/shut/);
  expect([world.tile(FIRST_DOOR), world.view(PLAYER).tile(FIRST_DOOR)]).toEqual(['door', 'open-door']);
  expect(walkTo(world, { x: 12, y: 7 }).join()).toMatch(/blown shut/);
  expect(world.view(PLAYER).tile(FIRST_DOOR)).toBe('door');
});

test('the scroll maps the far room, and a new run is as the first', () => {
  const [world, fresh] = [newDungeon(dungeonLevel()), newDungeon(dungeonLevel())];
  walkTo(world, world.entity('scroll'));
  expect(world.view(PLAYER).fog({ x: 18, y: 16 })).toBe('remembered');
  walkTo(world, world.entity('key'));
  newRun(world);
  const known = (game) => [game.entities(), game.doors(), game.view(PLAYER).minimap({ x: 18, y: 9 }, 20)];
  expect(known(world)).toEqual(known(fresh));
});

test('the hero cuts no corner, stays on the map, and can close a door', () => {
  const world = newDungeon(parseGrid('@+.\n#..'));
  for (const by of [
    { x: 1, y: 1 },
    { x: -1, y: 0 },
    { x: 0, y: 1 },
  ])
    expect(step(world, by).changed).toBe(false);
  step(world, EAST);
  step(world, EAST);
  expect(closeDoor(world).changed).toBe(false);
  step(world, EAST);
  closeDoor(world);
  expect([heroOf(world).x, world.tile({ x: 1, y: 0 })]).toEqual([2, 'door']);
});

test('without a start, the hero begins in the largest open area', () => {
  expect(startCell(parseGrid('...#.####'))).toEqual({ x: 2, y: 0 });
  expect(() => startCell(parseGrid('##'))).toThrow(/no open cell/);
});

test('a door is not closed on whoever stands in it, and the player is told why', () => {
  const world = newDungeon(parseGrid("@'."));
  step(world, EAST);
  expect(closeDoor(world)).toEqual({ changed: false, news: ['The doorway is not clear.'] });
});
