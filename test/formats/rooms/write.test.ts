import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { layoutRooms, parseGrid, RoomWorld } from 'fogline';
import { inspectLevel, loadLevel, writeLevel } from 'fogline/formats';
import { describe, expect, test } from 'vitest';
import { measureLayout, mud } from '../../../bench/room-levels.js';
import { fuzz } from '../../support/fuzz.js';
import { file, refusal } from '../support.js';
import { essence } from './support.js';

const load = (content) => loadLevel(file(content), { expect: 'rooms' });
const FORMATS = { fogline: 'rooms JSON', trizbort: 'Trizbort', mudlet: 'Mudlet' };

const HARBOUR = {
  title: 'Harbour',
  start: 'quay',
  colours: { water: '#2266aa' },
  doors: [{ id: 'gate', name: 'iron gate', state: 'locked' }],
  entities: [{ id: 'cat', room: 'loft', name: 'Cat', kind: 'character' }],
  rooms: [
    { id: 'shed', name: 'Shed', area: 'Docks', exits: { south: 'quay', up: 'loft' }, stubs: ['east'] },
    { id: 'loft', name: 'Loft', area: 'Docks', description: 'Nets.\nDust.', exits: { down: 'shed' } },
    {
      id: 'quay',
      name: 'Quay',
      area: 'Docks',
      exits: {
        north: { to: 'shed', door: 'gate' },
        east: { to: '7', cost: 5, avoid: true, conditional: true },
        'say ahoy': { to: '7', command: 'say Ahoy' },
      },
    },
    { id: '7', name: 'Bay', area: 'Sea', kind: 'water', data: { tide: 'low' }, exits: { west: ['quay', 'shed'] } },
  ],
};

const odd = [
  '<b>&"\'',
  ']]>',
  'a|b [c]',
  ' two  spaces ',
  'bell\u0007',
  '\ud800',
  '\uffff',
  '海',
  '__proto__',
  'NoRegion',
];
const word = fc.constantFrom('Hall', '1', '12', '007', '1000', 'a\r\nb', ...odd);
const maybe = (value) => fc.option(value, { nil: undefined, freq: 2 });
const direction = fc.constantFrom('north', 'south', 'east', 'up', 'down', 'in', 'climb <rope>', 'north 2');
const levels = fc.uniqueArray(word, { minLength: 1, maxLength: 5 }).chain((ids) => {
  const anyId = fc.constantFrom(...ids);
  const exit = fc.record({
    to: anyId,
    door: maybe(fc.oneof(fc.constantFrom(false, 'open', 'locked', 'gate'), fc.record({ name: word }))),
    hidden: maybe(fc.boolean()),
    cost: maybe(fc.constantFrom(0, 1, 2.5, 7)),
    avoid: maybe(fc.boolean()),
    conditional: maybe(fc.boolean()),
  });
  const room = (id) =>
    fc.record({
      id: fc.constant(id),
      name: maybe(word),
      description: maybe(word),
      area: maybe(word),
      kind: maybe(word),
      data: maybe(fc.oneof(word, fc.constant({}), fc.record({ note: word }), fc.record({ fogline: word }))),
      stubs: maybe(fc.array(direction, { maxLength: 2 })),
      exits: fc.dictionary(direction, fc.array(fc.oneof(anyId, exit), { minLength: 1, maxLength: 2 }), { maxKeys: 3 }),
    });
  const entities = fc.array(fc.record({ id: word, room: anyId }), { maxLength: 1 });
  return fc.record({ title: maybe(word), start: anyId, rooms: fc.tuple(...ids.map(room)), entities });
});

describe.each(Object.keys(FORMATS))('%s', (format) => {
  const expectSame = async (given) => {
    const { level, format: name } = await inspectLevel(file(writeLevel(given, { format })));
    expect(name).toBe(FORMATS[format]);
    expect(essence(level)).toEqual(essence(new RoomWorld(given).level));
    return level;
  };

  test('a level is read back as it was', async () => {
    expect((await expectSame(HARBOUR)).colours).toEqual(HARBOUR.colours);
  });

  test.each(['mill.yaml', 'mill.trizbort', 'mill.trizbortio.json', 'mill.mudlet.json'])('so is %s', async (name) => {
    await expectSame(await load(readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8')));
  });

  test('so is any level, whatever its names', () =>
    fc.assert(
      fc.asyncProperty(levels, async (level) => void (await expectSame(level))),
      { numRuns: 200 },
    ));

  test('a damaged copy is refused cleanly or read', () => fuzz(writeLevel(HARBOUR, { format })));
});

describe('without what only Fogline reads', () => {
  const ways = ({ rooms }) => {
    const nameOf = (exit) => rooms.find(({ id }) => id === (exit.to ?? exit)).name;
    const each = ({ name, exits }) =>
      Object.entries(exits).flatMap(([way, list]) => [list].flat().map((exit) => `${name} ${way} ${nameOf(exit)}`));
    return rooms.flatMap(each).sort();
  };
  const COMMON = [
    'Bay west Quay',
    'Loft down Shed',
    'Quay east Bay',
    'Quay north Shed',
    'Shed south Quay',
    'Shed up Loft',
  ];

  test('Trizbort has the map, with one line for both ways and no room on another', async () => {
    const text = writeLevel(HARBOUR, { format: 'trizbort' }).replace(/ fogline="[^"]*"/g, '');
    const level = await load(text);
    expect(ways(level)).toEqual([...COMMON, 'Bay west Shed', 'Quay south Bay'].sort());
    expect(text).toContain('startText="say ahoy"');
    expect(text.match(/<line(?![^>]*oneWay)/g)).toHaveLength(3);
    expect(level.rooms[2].exits.north.door).toEqual({ name: 'iron gate', state: 'locked' });
    expect(level.rooms[2].exits.east.conditional).toBe(true);
    expect(level.rooms[0]).toMatchObject({ area: 'Docks', stubs: ['east'] });
    expect(new Set(level.rooms.map(({ x, y }) => `${x} ${y}`)).size).toBe(4);
  });

  test('Mudlet has the map, with its weights, locks, colours and commands', async () => {
    const map = JSON.parse(writeLevel(HARBOUR, { format: 'mudlet' }), (key, value) =>
      key === 'fogline' ? undefined : value,
    );
    const level = await load(map);
    expect(ways(level)).toEqual([...COMMON, 'Bay west 2 Shed', 'Quay say ahoy Bay'].sort());
    const [shed, loft, quay] = map.areas[1].rooms;
    expect(quay.exits).toEqual([
      { name: 'north', exitId: shed.id, door: 'locked' },
      { name: 'east', exitId: 7, weight: 5, locked: true },
      { name: 'say Ahoy', exitId: 7 },
    ]);
    expect([shed.coordinates[1] - quay.coordinates[1], loft.coordinates[2] - shed.coordinates[2]]).toEqual([1, 1]);
    expect(level.colours[level.rooms[3].kind]).toBe('#2266aa');
  });
});

test('edits that are made in Mudlet win over what Fogline noted', async () => {
  const map = JSON.parse(writeLevel(HARBOUR, { format: 'mudlet' }));
  const rooms = map.areas[1].rooms;
  rooms[2].exits[0].door = 'open';
  rooms.splice(1, 1, { ...rooms[0], id: 99 });
  const level = await load(map);
  expect(level.rooms.map(({ id }) => id)).toEqual(['shed', '99', 'quay', '7']);
  expect(new RoomWorld(level).state('quay:north')).toBe('open');
  expect(level.entities).toEqual([]);
});

test('misuse is refused', async () => {
  expect(() => writeLevel(HARBOUR, { format: 'svg' })).toThrow(
    /"fogline", "trizbort", "mudlet", "uvtt", but got "svg"/,
  );
  expect(() => writeLevel(parseGrid('#.#'))).toThrow(/"rooms", but got "grid"/);
  expect(() => writeLevel({ rooms: [] })).toThrow(/no rooms/);
  const damaged = writeLevel(HARBOUR, { format: 'trizbort' }).replace('fogline="{', 'fogline="');
  expect((await refusal(load(damaged))).message).toMatch(/Line 2.*"fogline" is damaged/);
});

test('areas that lie on one another stand apart on the one page of Trizbort', async () => {
  const rooms = ['a', 'b'].flatMap((area) => [0, 1].map((x) => ({ id: area + x, area, x, y: 0 })));
  const level = await load(
    writeLevel({ rooms: [...rooms, { id: 'c', exits: { south: 'b1' } }] }, { format: 'trizbort' }),
  );
  expect(level.rooms.map(({ x, y }) => `${x},${y}`)).toEqual(['0,1', '1,1', '2,1', '3,1', '3,0']);
});

test.each(['trizbort', 'mudlet'])('rooms without a position are laid out for %s as on a map', async (format) => {
  const level = mud(150, 3);
  const { stacked, wrong } = measureLayout(level, await load(writeLevel(level, { format })));
  expect([stacked, wrong]).toEqual([0, measureLayout(level, layoutRooms(level)).wrong]);
});

test('a world in place of its level is refused with what to pass', () => {
  const world = new RoomWorld({ rooms: [{ id: 'hall' }] });
  expect(() => writeLevel(world)).toThrow(/such as world\.level/);
});
