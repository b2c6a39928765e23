import { RoomWorld } from 'fogline';
import { expect, test } from 'vitest';

const levelOf = (room, rest = {}) => new RoomWorld({ rooms: [{ id: 'a', ...room }], ...rest }).level;

test('a room keeps its area, kind, data and stubs', () => {
  const room = { area: 'Docks', kind: 'water', data: { depth: 3 }, stubs: ['W', 'n', 'north'] };
  const level = levelOf(room, { colours: { water: '#0000ff' } });
  expect(level.rooms).toEqual([{ ...room, id: 'a', name: 'a', exits: {}, stubs: ['north', 'west'] }]);
  expect(level.colours).toEqual({ water: '#0000ff' });
  expect(Object.isFrozen(level.rooms[0].data)).toBe(true);
});

test('an exit keeps what is said of it, and is written as an id if nothing is', () => {
  const magic = { to: 'a', cost: 0, avoid: true, command: 'say Plover', conditional: true };
  const exits = { 'Say Plover': magic, n: { to: 'a', avoid: false }, s: { to: 'a', door: { name: 'Hatch' } } };
  const level = levelOf({ exits, area: '', stubs: [] });
  const hatch = { to: 'a', door: { name: 'Hatch', state: 'closed' } };
  expect(level.rooms).toEqual([{ id: 'a', name: 'a', exits: { 'say plover': magic, north: 'a', south: hatch } }]);
  expect(new RoomWorld(JSON.parse(JSON.stringify(level))).level).toEqual(level);
});

test.each([
  [{ area: 3 }, {}, 'The area of the room "a"'],
  [{ stubs: 'n' }, {}, 'The stubs of the room "a"'],
  [{ stubs: [' '] }, {}, 'Each direction of the room "a"'],
  [{ stubs: new Array(1001).fill('n') }, {}, 'the limit is 1,000'],
  [{ data: () => 1 }, {}, 'plain JSON'],
  [{ exits: { n: { to: 'a', cost: -1 } } }, {}, '"cost"'],
  [{ exits: { n: { to: 'a', cost: 2e12 } } }, {}, '0 to 1,000,000,000,000'],
  [{ exits: { n: { to: 'a', avoid: 1 } } }, {}, '"avoid"'],
  [{ exits: { n: { to: 'a', command: 'South' } } }, {}, '"command"'],
  [{}, { colours: { water: 'url(x)' } }, 'The colour of the kind "water"'],
])('bad room %# is refused, with the cause', (room, rest, message) => {
  expect(() => levelOf(room, rest)).toThrow(message);
});
