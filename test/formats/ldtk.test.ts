import { readFileSync } from 'node:fs';
import { GridWorld } from 'fogline';
import { inspectLevel, loadLevel } from 'fogline/formats';
import { expect, test } from 'vitest';
import { fuzz } from '../support/fuzz.js';
import { file, fromKeep, keep, refusal, rowsOf, SAVED_AS } from './support.js';

const text = readFileSync(keep('keep.ldtk'), 'utf8');
const HALL = ['#####', '#@+.#', '#.+.#', '#####'];

test('the first level is read, and a note names the others', async () => {
  const { level, levels, format } = await inspectLevel(keep('keep.ldtk'));
  expect([format, levels]).toEqual(['LDtk', ['Hall', 'Cellar']]);
  expect(rowsOf(level)).toEqual(HALL);
  expect(level.tileSize).toEqual({ width: 8, height: 8 });
  expect(level.doors.map(({ id }) => id)).toEqual(['inner']);
  expect(level.objects[1]).toMatchObject({ id: 'down', kind: 'Door', x: 4, y: 1 });
  expect(level.notes[0]).toContain('"Cellar"');
});

test.each(['Cellar', 'Below/Cellar', 'cellar'])('an external level is picked as %s', async (level) => {
  expect(rowsOf(await loadLevel(keep('keep.ldtk'), { level }))).toEqual(['#.#', '..#']);
});

test('a level that is not there, or is there twice, is refused with the choices', async () => {
  const picks = async (source, level) =>
    (await refusal(loadLevel(source, { level }))).choices.map(({ options }) => options.level);
  expect(await picks(file(text), 'Attic')).toEqual(['Hall', 'Cellar']);
  expect(await picks(file(text.replace('"Cellar"', '"Hall"')), 'Hall')).toEqual(['Above/Hall', 'Below/Hall']);
});

test('a missing level file is named, and only when it is needed', async () => {
  expect(rowsOf(await loadLevel(file(text)))).toEqual(HALL);
  const error = await refusal(loadLevel(file(text), { level: 'Cellar' }));
  expect(error.code).toBe('missing-file');
  expect(error.message).toContain('level file "levels/Cellar.ldtkl"');
});

test('a project that is dropped with its levels is the one that is read', async () => {
  const files = [file(await fromKeep('levels/Cellar.ldtkl'), 'Cellar.ldtkl'), file(text, 'keep.ldtk')];
  expect((await inspectLevel(files, { level: 'Cellar' })).files).toEqual(['keep.ldtk', 'levels/Cellar.ldtkl']);
  expect(rowsOf(await loadLevel(files[0]))).toEqual(['#.#', '..#']);
});

test("ladders and water are not walls, whether a layer's, a value's or a group's name marks the rest", async () => {
  const plain = text.replaceAll('Collisions', 'Terrain');
  const noGroup = (from) => from.replace('"walls"', '"hard"');
  for (const content of [plain, noGroup(text), noGroup(plain).replace('"rock"', '"wall"')]) {
    expect(rowsOf(await loadLevel(file(content)))).toEqual(HALL);
  }
  const { choices } = await refusal(loadLevel(file(noGroup(plain))));
  expect(choices).toContainEqual({
    label: 'IntGrid value "Terrain/rock"',
    cells: 14,
    options: { walls: 'value:Terrain/rock' },
  });
});

test('the user names values as walls and as see-through', async () => {
  const level = await loadLevel(file(text), { walls: ['rock', 'ladder'], seeThrough: 'water' });
  expect(rowsOf(level)).toEqual(['#####', '#@+##', '#.+"#', '#####']);
});

test('layers with different grids meet in the finer one', async () => {
  const project = JSON.parse(text);
  const coarse = {
    __identifier: 'Big',
    __type: 'IntGrid',
    __cWid: 3,
    __cHei: 2,
    __gridSize: 16,
    intGridCsv: [0, 0, 0, 1, 0, 0],
  };
  project.worlds[0].levels[0].layerInstances.push(coarse);
  expect((await loadLevel(file(project))).notes.join()).toMatch(/Warning.*"Big"/);
  expect(rowsOf(await loadLevel(file(project), { walls: ['Big', 'rock'] }))[2]).toBe('##+.#');
  expect((await loadLevel(file(project), { walls: 'Big' })).tileSize.width).toBe(16);
});

test('a fault is placed by its path', async () => {
  const { message } = await refusal(loadLevel(file(text.replace('1,0,0,2,1', '1,0,"x",2,1'))));
  expect(message).toContain('At worlds[0].levels[0].layerInstances[2].intGridCsv[7]');
});

test.each(['"pxWid": 40', '"__cWid": 5'])('a huge %s is refused', async (field) => {
  expect((await refusal(loadLevel(file(text.replaceAll(field, `${field}00000000`))))).code).toBe('limit');
});

test.each(Object.entries(SAVED_AS))('it is the same with %s', async (_, save) => {
  expect(await loadLevel(save(text))).toEqual(await loadLevel(file(text)));
});

test('it loads or is refused, however it is damaged', async () => {
  await fuzz(text, { use: (level) => new GridWorld(level) });
  await fuzz(readFileSync(keep('levels/Cellar.ldtkl'), 'utf8'), {
    runs: 100,
    load: (level) => loadLevel(file(text), { level: 'Cellar', resolve: () => level }),
  });
});
