import { fileURLToPath } from 'node:url';
import { loadLevel } from 'fogline/formats';
import { describe, expect, test } from 'vitest';
import { refusal, rowsOf } from './support.js';
import { LEFT, load, map, property, RIGHT, rows, things, tiles } from './tiled-support.js';

const open = (name, options = {}) =>
  loadLevel(fileURLToPath(new URL(`fixtures/cases/${name}.tmx`, import.meta.url)), options);
const withTile = (tile, more = {}) =>
  map([tiles('Things', RIGHT)], { tilesets: [{ tiles: [{ id: 1, ...tile }] }], ...more });

test.each([
  ['monster-start', ['#....', '.....', '.....'], /Not taken as the start.*"Wolf"/],
  ['edge-line', ['#....', '.....', '#####'], /Warning: lines on the border.*1 in "Collisions"/],
  ['objects-named-wall', ['##...', '.....', '...#.'], /and the objects marked "wall"/],
  ['small-shapes', ['..#..', '..#..'], /Warning: shapes smaller than half a cell.*2 whole cells/],
  ['type-property', ['##+..', '.....', '.....'], /tiles marked "wall"/],
  ['layer-class', ['#....', '.....', '.....'], /class: "Rock"/],
  ['tile-offset', ['.....', '.#...', '.....'], /"Walls"/],
])('%s.tmx', async (name, expected, note) => {
  const level = await open(name);
  expect(rowsOf(level)).toEqual(expected);
  expect(level.notes.join('\n')).toMatch(note);
});

test.each([
  ['objects-named-wall', 'name:wall', '##...........#.'],
  ['type-property', 'class:wall', '##+............'],
  ['type-property', 'property:type=wall', '##+............'],
  ['layer-class', 'class:Wall', '#..............'],
])('in %s.tmx, %s names the walls', async (name, walls, expected) => {
  expect(rowsOf(await open(name, { walls })).join('')).toBe(expected);
});

describe('lines', () => {
  const line = (...pairs) => ({ x: 0, y: 0, polyline: pairs.map(([x, y]) => ({ x, y })) });

  test.each([
    ['upright', line([10, 0], [10, 20])],
    ['drawn by hand', line([0, 10.3], [30, 9.8])],
    ['that is a rectangle without a height', { x: 0, y: 10, width: 30, height: 0 }],
  ])('one on a border, %s, fills no cell, whoever chose the walls', async (_, object) => {
    for (const options of [{}, { walls: 'Collision' }]) {
      const level = await load(map([things('Collision', object)]), options);
      expect(rowsOf(level)).toEqual(['...', '...']);
      expect(level.notes.join()).toContain('Warning: lines on the border');
    }
  });

  test('the part that leaves the border still blocks, and a door on a border is still a door', async () => {
    expect(await rows(map([things('Collision', line([0, 10], [25, 10], [25, 0]))]))).toEqual(['..#', '...']);
    expect(await rows(map([things('Doors', line([0, 10], [20, 10]))]), { walls: [] })).toEqual(['...', '++.']);
  });
});

test('a small shape inside a wall is no cause for a warning', async () => {
  const shapes = things('Collision', { x: 0, y: 0, width: 10, height: 20 }, { x: 2, y: 2, width: 2, height: 2 });
  expect((await load(map([shapes]))).notes).toHaveLength(1);
});

test("a tileset's offset is stretched with a tile object", async () => {
  const tilesets = [{ tilewidth: 5, tileheight: 5, tileoffset: { x: -5, y: 5 } }];
  const content = map([things('Walls', { gid: 1, x: 20, y: 10, width: 10, height: 10 })], { tilesets });
  expect(await rows(content)).toEqual(['...', '.#.']);
});

test.each([
  [{ name: 'Wolf', type: 'spawn' }, false],
  [{ name: 'spawn', type: 'enemy' }, false],
  [{ name: 'start', type: 'patrol' }, false],
  [{ type: 'spawn', properties: [property('max_beings', 3)] }, false],
  [{ type: 'spawn', properties: [property('who', 'monster')] }, false],
  [{ name: 'spawn' }, false, 'Enemies'],
  [{ type: 'spawn' }, true],
  [{ name: 'Spawn Point', type: 'marker' }, true],
  [{ name: 'Player one', type: 'spawn' }, true],
  [{ name: 'main entrance', type: 'spawn' }, true],
  [{ name: 'Harbour', type: 'start' }, true],
  [{ name: 'Ada', type: 'player' }, true, 'Monsters'],
])('whether %j is the start: %s', async (object, isStart, layer = 'Objects') => {
  const { start } = await load(map([tiles('Walls', LEFT), things(layer, { x: 15, y: 5, ...object })]));
  expect(start).toEqual(isStart ? { x: 1, y: 0 } : undefined);
});

test.each([
  [{ opened: true }, "'"],
  [{ is_open: 'yes' }, "'"],
  [{ startsOpen: true }, "'"],
  [{ closed: false }, "'"],
  [{ status: 'Opened' }, "'"],
  [{ doorState: 'ajar' }, "'"],
  [{ lock: { locked: true } }, '='],
  [{ IsLocked: 1 }, '='],
  [{ doorType: 'LOCK' }, '='],
  [{ requiresKey: true }, '='],
  [{ key_id: 'gold' }, '='],
  [{}, '=', 'Locked door'],
  [{ locked: false }, '+', 'Locked door'],
  [{ state: 'unlocked' }, '+'],
  [{ state: 'not locked' }, '+'],
  [{ open: false, needsKey: 'false', keyId: 0, openSound: 'creak' }, '+'],
])('a door with %j is %s', async (values, sign, name = '') => {
  const properties = Object.entries(values).map(([key, value]) => property(key, value));
  const door = { type: 'door', name, x: 0, y: 0, width: 10, height: 10, properties };
  expect((await rows(map([things('Objects', door)]), { walls: [] }))[0][0]).toBe(sign);
});

describe("a project's classes", () => {
  const physics = (value) => ({ name: 'physics', type: 'class', propertytype: 'Body', value });

  test('a mark inside a class-typed property counts, and can be named', async () => {
    const content = withTile({ properties: [physics({ solid: true })] });
    for (const walls of [undefined, 'property:solid', 'property:physics.solid']) {
      expect(await rows(content, { walls })).toEqual(['..#', '...']);
    }
  });

  test('their defaults are said not to have been read', async () => {
    for (const [content, name] of [
      [withTile({ properties: [physics({})] }), 'Body'],
      [withTile({ type: 'Tree' }, { version: '1.10' }), 'Tree'],
    ]) {
      const said = new RegExp(`defaults.*"${name}" were not read`);
      expect((await refusal(load(content))).message).toMatch(said);
      expect((await load(content, { walls: [] })).notes.join()).toMatch(said);
    }
    expect((await load(withTile({ type: 'Tree' }, { version: 1.2 }), { walls: [] })).notes).toHaveLength(1);
  });
});

test('rarer words for a wall count when nothing else does', async () => {
  expect(await rows(map([tiles('Obstacles', LEFT)]))).toEqual(['#..', '#..']);
  expect(await rows(withTile({ properties: [property('isBlocked', true)] }))).toEqual(['..#', '...']);
  const level = await load(map([tiles('Walls', LEFT), tiles('Obstacles', RIGHT)]));
  expect([rowsOf(level), level.notes[1]]).toEqual([['#..', '#..'], expect.stringMatching(/Not taken.*"Obstacles"/)]);
});
