import { readFileSync } from 'node:fs';
import { inspectLevel, loadLevel } from 'fogline/formats';
import { expect, test } from 'vitest';
import { levelFiles } from '../../src/formats/load.js';
import { realMap, realMaps } from '../support/real-maps.js';
import { refusal, rowsOf } from './support.js';

const { clear, ambiguous } = JSON.parse(readFileSync(realMap('expected.json'), 'utf8'));
const wallsOf = ({ cells, tiles }) => cells.filter((cell) => tiles[cell].name === 'wall').length;

test.each(clear)('$file $level loads with its size, walls and doors', async (map) => {
  const level = await loadLevel(realMap(map.file), { level: map.level, expect: 'grid' });
  expect([level.width, level.height, wallsOf(level)]).toEqual([map.width, map.height, map.walls]);
  const doors = level.doors.map(({ cells }) => cells.map(({ x, y }) => [x, y]));
  expect(doors.sort()).toEqual((map.doorCells ?? []).toSorted());
  expect(level.notes.join('\n')).not.toContain('Warning');
  expect(await loadLevel(await levelFiles(realMap(map.file)), { level: map.level })).toEqual(level);
});

test.each(ambiguous)('$file is loaded with a warning, or refused with choices that work', async ({ file }) => {
  const outcome = await loadLevel(realMap(file)).catch((error) => error);
  if (outcome.notes) return expect(outcome.notes.join('\n')).toMatch(/Warning: .*(water|Lava|IntGrid_8px_grid)/);
  expect(outcome.code).toBe('ambiguous');
  expect(outcome.choices.length).toBeGreaterThan(1);
  for (const { cells, options } of outcome.choices)
    expect(wallsOf(await loadLevel(realMap(file), options))).toBe(cells);
});

test('a dungeon keeps its rooms as regions, and its way out as an object', async () => {
  const level = await loadLevel(realMap('tiled/zelda/dungeon_1/dungeon_1.json'), { expect: 'grid' });
  expect(level.regions).toHaveLength(6);
  expect(level.objects.find(({ id }) => id === '215')).toMatchObject({ properties: { targetLevel: 'WORLD' } });
});

test('every level of a project with several worlds can be picked', async () => {
  const path = realMap('ldtk/tests/multiWorldsTest.ldtk');
  const { options } = (await refusal(loadLevel(path))).choices[0];
  const { levels } = await inspectLevel(path, options);
  expect(levels).toHaveLength(13);
  expect(wallsOf(await loadLevel(path, { ...options, level: levels[5] }))).toBe(178);
});

test.each(realMaps('movingai', /\.map$/))('%s has a wall for each of its @, O and T', async (path) => {
  const rows = readFileSync(path, 'utf8').trim().split(/\r?\n/).slice(4);
  expect(rowsOf(await loadLevel(path))).toEqual(rows.map((row) => row.replace(/[@OT]/g, '#')));
});
