import { readFileSync } from 'node:fs';
import { RoomWorld, roomsToSvg, roomsToText } from 'fogline';
import { loadLevel } from 'fogline/formats';
import { describe, expect, test } from 'vitest';
import { fuzz } from '../../support/fuzz.js';
import { file, refusal, SAVED_AS } from '../support.js';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const load = (content) => loadLevel(file(content), { expect: 'rooms' });
const exitsIn = ({ rooms }) => Object.fromEntries(rooms.map(({ id, exits }) => [id, exits]));

test('YAML and JSON say the same, with directions in any spelling and names kept as text', async () => {
  const level = await load(fixture('mill.yaml'));
  expect(level).toEqual(await load(fixture('mill.json')));
  expect(level).toEqual(await load(JSON.stringify(level)));
  expect(level.rooms[2]).toEqual({ id: 'loft', name: 'No', exits: { down: 'mill', 'ride hoist': 'yard' } });
  expect(level.rooms[0].exits).toEqual({ north: { to: 'mill', door: 'mill-door' }, northeast: '007' });
});

test.each(['rooms:\n  20: {}\n  3: {}', '{ "rooms": { "20": {}, "3": {} }, "start": 20 }'])(
  'rooms listed by number begin where the file says: %j',
  async (text) => expect((await load(text)).start).toBe('20'),
);

test('Trizbort', async () => {
  const level = await load(fixture('mill.trizbort'));
  expect(exitsIn(level)).toEqual({
    1: { south: { to: '2', door: 'locked' }, up: '3' },
    2: { north: [{ to: '1', door: 'locked' }, '3'], southeast: '2', southwest: '2' },
    3: { down: '1' },
  });
  expect(level).toMatchObject({ title: 'The Mill', start: '2', notes: [] });
  expect(level.rooms.map(({ stubs }) => stubs)).toEqual([undefined, ['west'], ['north']]);
  expect(level.rooms.map(({ name, x, y }) => `${name} ${x},${y}`)).toEqual(['Mill 0,0', 'Yard & Pond 0,1', 'Mill 1,0']);
  expect(level.entities.map(({ name }) => name)).toEqual(['Sack', 'Scoop']);
});

test('trizbort.io', async () => {
  const level = await load(fixture('mill.trizbortio.json'));
  expect(exitsIn(level)).toEqual({ 1: { out: '2', southeast: '2' }, 2: { north: '1' } });
  expect(level).toMatchObject({ start: '2', entities: [{ name: 'miller', kind: 'character', room: '1' }] });
});

test('Mudlet: north is up the page, areas stand apart, and a door has one side', async () => {
  const level = await load(fixture('mill.mudlet.json'));
  expect(level.rooms.map(({ name, x, y, floor }) => `${name} ${[x, y, floor]}`)).toEqual([
    'Mill 0,-1,0',
    'Yard 0,0,0',
    '3 4,0,-1',
  ]);
  const world = new RoomWorld(level);
  world.enter('ada');
  expect([world.go('ada', 'n'), world.go('ada', 'board punt')]).toEqual([false, true]);
  world.enter('ada', '1');
  expect(world.go('ada', 's')).toBe(true);
});

test.each([
  ['mill.yaml', 'U: loft', 'U: lift', /Line 11.*"up" of the room "mill" leads to "lift"/],
  ['mill.yaml', '  loft:', '  mill:', /Line 17.*"mill" is given twice/],
  ['mill.yaml', 'name: No', 'nmae: No', /Line 18.*"nmae"/],
  ['mill.yaml', '    name: No', '\tname: No', /Line 18.*not valid YAML/],
  ['mill.json', '"id": "loft"', '"id": "007"', /"loft"/],
  ['mill.json', '{ "id": "007" }', '{ "id": "007" }, { "id": "yard" }', /rooms\[4\].*"yard" is already taken/],
  ['mill.json', '"ne": "007"', '"N": "007"', /Line 5.*"N" is given twice/],
  ['mill.trizbort', 'id="3" port="w"', 'id="9" port="w"', /Line 9.*"9"/],
  ['mill.trizbort', '<room id="3"', '<room id="1"', /Line 8.*"1" is used twice/],
  ['mill.trizbortio.json', '"_dockEnd": 1', '"_dockEnd": 9', /elements\[3\].*"9"/],
  ['mill.trizbortio.json', '"type": "Connector"', '"type": "Line"', /elements\[4\]\.type.*"Line"/],
  ['mill.mudlet.json', '"exitId": 3', '"exitId": 3, "weight": "far"', /rooms\[1\].*weight.*"far"/],
  ['mill.mudlet.json', '"id": 3', '"id": 1', /id 1 is used twice/],
])('%s with %j as %j is refused, with the place', async (name, right, wrong, message) => {
  expect((await refusal(load(fixture(name).replace(right, wrong)))).message).toMatch(message);
});

test('the limits hold', async () => {
  const aliases = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join('\n');
  expect((await refusal(load(`a0: &a0 [x]\n${aliases}\nrooms: *a30`))).message).toMatch(/alias/);
  expect((await refusal(load('rooms: &all\n  a: { exits: *all }'))).code).toBe('bad-level');
  for (const text of [
    `rooms: ${'['.repeat(100_000)}`,
    `rooms:\n${'- '.repeat(100_000)}`,
    { rooms: Array(100_001).fill(0) },
  ]) {
    expect((await refusal(load(text))).code).toBe('limit');
  }
});

test.each([
  'rooms:\n  __proto__:\n    exits: { __proto__: __proto__ }',
  '{"rooms":{"__proto__":{"exits":{"__proto__":"__proto__"}}}}',
])('__proto__ is just a name: %j', async (text) => {
  const world = new RoomWorld(await load(text));
  world.enter('ada');
  expect(world.view('ada').current().exits).toEqual([{ direction: '__proto__', to: '__proto__' }]);
});

describe.each(['mill.yaml', 'mill.json', 'mill.trizbort', 'mill.trizbortio.json', 'mill.mudlet.json'])('%s', (name) => {
  const text = fixture(name);

  test.each(Object.entries(SAVED_AS))('is the same with %s', async (_, save) => {
    expect(await load(save(text))).toEqual(await load(text));
  });

  test('mutated, it is refused cleanly or can be drawn', () => {
    const use = (level) => {
      if (level.kind !== 'rooms') return;
      const view = new RoomWorld(level, { layout: 'author' }).overview();
      expect(roomsToText(view, { width: 80, height: 24 }) + roomsToSvg(view)).not.toMatch(/(?!\n)\p{Cc}/u);
    };
    return fuzz(text, { use });
  });
});
