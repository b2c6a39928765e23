import { readFileSync } from 'node:fs';
import { GridWorld } from 'fogline';
import { inspectLevel } from 'fogline/formats';
import { expect, test } from 'vitest';
import { startCell } from '../../src/demos/start-cell.js';
import { realMap, realMaps } from '../support/real-maps.js';

const { clear, ambiguous } = JSON.parse(readFileSync(realMap('expected.json'), 'utf8'));
const listed = [...clear, ...ambiguous].map(({ file }) => realMap(file));
const paths = [...new Set([...listed, ...realMaps('tiled/examples', /\.tmx$/), ...realMaps('movingai', /\.map$/)])];

/** A map that is refused is read by its first choice that leaves some floor. */
async function read(path, level = undefined) {
  const first = await inspectLevel(path, { level }).catch((error) => error);
  for (const { options } of first.choices ?? []) {
    const report = await inspectLevel(path, { level, ...options });
    if (report.level.cells.includes(0)) return report;
  }
  return first;
}

/** How many doors and other objects can be walked to from a cell, by the library's own paths. */
function reach(level) {
  const world = new GridWorld(level);
  for (const { id } of level.doors) world.setState(id, 'open');
  const middles = level.objects.map(({ x, y, width, height }) => ({ x: x + (width >> 1), y: y + (height >> 1) }));
  const objects = middles.filter((at) => world.tile(at) === 'floor');
  const doors = level.doors.map(({ cells }) => cells[0]);
  const from = (start) => {
    const cells = new Set(
      world
        .overview()
        .reachable(start, Infinity)
        .map(({ x, y }) => `${x},${y}`),
    );
    const count = (things) => things.filter(({ x, y }) => cells.has(`${x},${y}`)).length;
    return { doors: count(doors), objects: count(objects) };
  };
  return { from, objects, world };
}

test.each(paths)('in each level of %s, no area has more doors and objects than that of the start', async (path) => {
  const { levels } = await read(path);
  for (const name of levels.length ? levels : [undefined]) {
    const level = { ...(await read(path, name)).level, start: undefined };
    const { from, objects, world } = reach(level);
    const start = startCell(level);
    expect(world.tile(start)).toBe('floor');
    if (objects.length === 0) continue;
    const total = (at) => from(at).doors + from(at).objects;
    expect(total(start)).toBeGreaterThanOrEqual(Math.max(...objects.slice(0, 12).map(total)));
  }
});

test.each([
  ['tiled/zelda/dungeon_1/dungeon_1.json', { doors: 10 }],
  ['tiled/ourcade/dungeon-01.json', { objects: 7 }],
])('the start of %s reaches %j', async (path, expected) => {
  const { level } = await read(realMap(path));
  expect(reach(level).from(startCell(level))).toMatchObject(expected);
});
