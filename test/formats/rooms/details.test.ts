import { readFileSync } from 'node:fs';
import { RoomWorld } from 'fogline';
import { loadLevel } from 'fogline/formats';
import { describe, expect, test } from 'vitest';
import { file } from '../support.js';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const load = (content) => loadLevel(file(content), { expect: 'rooms' });
const mudlet = (rooms, more = {}) => load({ formatVersion: 1, areas: [{ id: 1, name: 'Town', rooms }], ...more });
const trizbort = (map, settings = '') => load(`<trizbort><map>${map}</map><settings>${settings}</settings></trizbort>`);

describe('Mudlet', () => {
  test('areas keep their names, which are made distinct', async () => {
    const names = [[-1, 'Default Area'], [1, 'Docks'], [2, 'Docks'], [3]];
    const areas = names.map(([id, name], index) => ({ id, name, rooms: [{ id: index + 1 }] }));
    const { rooms } = await load({ formatVersion: 1, areas });
    expect(rooms.map(({ area }) => area)).toEqual([undefined, 'Docks', 'Docks (2)', 'Area 3']);
  });

  test('an environment is a kind, with the colour that Mudlet draws it in', async () => {
    const rooms = [-1, 2, 20, 21, 22, 196, 244, 265, 999].map((environment, index) => ({ id: index + 1, environment }));
    const level = await mudlet(rooms, {
      envToColorMapping: { 22: 4 },
      customEnvColors: [
        { id: 20, color24RGB: [1, 2, 255] },
        { id: 21, color32RGBA: [16, 32, 48, 128] },
      ],
    });
    expect(level.rooms.slice(0, 2).map(({ kind }) => kind)).toEqual([undefined, '2']);
    expect(level.colours).toEqual({
      2: '#008000',
      20: '#0102ff',
      21: '#102030',
      22: '#000080',
      196: '#ff0000',
      244: '#808080',
      265: '#ff0000',
    });
  });

  test("a room's weight and lock are those of the exits into it, and an exit's own weight wins", async () => {
    const exits = [
      { name: 'north', exitId: 2 },
      { name: 'east', exitId: 2, weight: 2 },
      { name: 'south', exitId: 3 },
    ];
    const { rooms } = await mudlet([
      { id: 1, exits, userData: { shop: 'yes' } },
      { id: 2, weight: 9 },
      { id: 3, weight: 1, locked: true },
    ]);
    expect(rooms[0].exits).toEqual({
      north: { to: '2', cost: 9 },
      east: { to: '2', cost: 2 },
      south: { to: '3', avoid: true },
    });
    expect(rooms[0].data).toEqual({ shop: 'yes' });
  });

  test('a locked exit is in no route', async () => {
    const view = new RoomWorld(await load(fixture('mudlet-locks.json'))).overview();
    expect(view.findPath('1', '2')).toEqual(['south', 'northeast']);
  });

  test('a special exit keeps its letter case', async () => {
    const { rooms } = await load(fixture('exit-words.json'));
    expect(rooms[0].exits).toEqual({ 'say plover': { to: '2', command: 'say Plover' } });
  });

  test('an exit to a room that is gone is a stub, with a note', async () => {
    const level = await load(fixture('mill.mudlet.json').replace('"exitId": 3', '"exitId": 9'));
    expect(level.rooms[1].stubs).toEqual(['west', 'board punt']);
    expect(level.notes).toEqual(['1 exit leads to no room, such as "board punt" from 2 to 9. Each is kept as a stub.']);
  });
});

test("Trizbort's regions, door names and dashed lines", async () => {
  const level = await trizbort(
    `<room id="1" region="Old Town" /><room id="2" y="-99" region="Moor" /><room id="3" x="200" region="NoRegion" />
    <line name="iron gate" door="yes" locked="yes"><dock index="0" id="1" port="n" /><dock index="1" id="2" port="s" /></line>
    <line name="no door" style="dashed"><dock index="0" id="1" port="e" /><dock index="1" id="3" port="w" /></line>
    <line><point index="0" x="0" y="0" /><point index="1" x="9" y="9" /></line>`,
    '<regions><NoRegion>White</NoRegion><OldTown Name="Old Town">#C080FF</OldTown><Moor>Silver</Moor></regions>',
  );
  expect(level.rooms.map(({ area, kind }) => [area, kind].join())).toEqual(['Old Town,Old Town', 'Moor,Moor', ',']);
  expect(level.colours).toEqual({ 'Old Town': '#c080ff', Moor: '#c0c0c0' });
  expect(level.rooms[0].exits).toEqual({
    north: { to: '2', door: { name: 'iron gate', state: 'locked' } },
    east: { to: '3', conditional: true },
  });
  expect(level.notes[0]).toBe('Left out 1 line that leads from no room.');
});

test("trizbort.io's nested objects and dashed connectors", async () => {
  const objects = [{ _name: 'chest', _content: [{ name: 'purse', content: [{ name: 'coin' }] }] }, { name: 'rug' }];
  const level = await load({
    startRoom: 1,
    elements: [
      { id: 1, type: 'Room', objects },
      { id: 2, type: 'Room' },
      { type: 'Connector', dockStart: 1, dockEnd: 2, endDir: 8, _lineStyle: 2 },
    ],
  });
  expect(level.entities.map(({ id, name, data }) => [id, name, data?.in])).toEqual([
    ['1:1', 'chest', undefined],
    ['1:2', 'rug', undefined],
    ['1:3', 'purse', '1:1'],
    ['1:4', 'coin', '1:3'],
  ]);
  expect(level.rooms[1].exits).toEqual({ south: { to: '1', conditional: true } });
});

test('YAML types the cost and flags of an exit and the data of a room, and leaves names as text', async () => {
  const { rooms } = await load(`rooms:
  yes:
    area: 007
    stubs: [N]
    data: { depth: 3, wet: true }
    exits:
      avoid: yes
      up: { to: yes, cost: 2.5, avoid: yes, conditional: no }`);
  expect(rooms[0]).toMatchObject({ area: '007', stubs: ['north'], data: { depth: 3, wet: true } });
  expect(rooms[0].exits).toEqual({ avoid: 'yes', up: { to: 'yes', cost: 2.5, avoid: true } });
});
