import { Automapper, FoglineError, loadWorld, RoomWorld, saveWorld } from 'fogline';
import { expect, test } from 'vitest';
import { outline } from './support.js';

function after(...messages) {
  const mapper = new Automapper();
  for (const message of messages) mapper.arrive(message);
  return mapper;
}

const names = ({ view }) => view.map().rooms.map(({ name }) => name);

test('a walk is mapped, and rooms that were not entered have no name', () => {
  const mapper = after(
    { num: 1, name: 'Square', area: 'Town', environment: 'urban', exits: { n: 2, e: 3 }, coords: '1,2,3' },
    { num: 2, name: 'Gate', area: 'Town', exits: { s: 1 } },
  );
  expect(names(mapper).sort()).toEqual(['?', 'Gate', 'Square']);
  expect(mapper.view.room('1')).toMatchObject({ area: 'Town', kind: 'urban' });
  expect(mapper.view.findPath('1')).toEqual(['south']);
});

test.each([
  { num: '7', name: 'Inn', zone: 'Bree', terrain: 'inside', exits: { N: '8' } },
  { id: 7, name: '\u001b[1;33mInn\u001b[0m ', area: 'Bree', environment: 'inside', exits: { north: { id: 8 } } },
  { num: 7, id: 'bree#7', name: 'Inn', zone: 'Bree', terrain: 'inside', exits: { n: { num: 8 }, s: false } },
  { vnum: 7, name: 'Inn', area: 'Bree', terrain: 'inside', exits: { north: { vnum: 8 } } },
  { identifier: '7', name: 'Inn', area: 'Bree', terrain: 'inside', exits: { north: '8' } },
])('servers differ: %j', (message) => {
  expect(after(message).world.room('7')).toEqual({
    id: '7',
    name: 'Inn',
    area: 'Bree',
    kind: 'inside',
    exits: { north: '8' },
  });
});

test.each([[{ n: -1, e: null }], [{ n: '-1', e: {} }], [{ n: '', e: true }], [{ n: '?', e: '?' }], [['n', 'e']]])(
  'the exits %j are stubs',
  (exits) => {
    const mapper = after({ num: 1, name: 'Fog', exits });
    expect(outline(mapper)).toEqual(['@1:']);
    expect(mapper.view.current().stubs).toEqual(['north', 'east']);
  },
);

test('exits that change are replaced, and a room that only they named goes', () => {
  const mapper = after(
    { num: 5, name: 'Lane', exits: { w: 3 } },
    { num: 1, name: 'Square', exits: { n: 2, e: 3, u: -1 } },
    { num: 1, name: 'Ruin', exits: { n: 4 } },
  );
  expect(outline(mapper)).toEqual(['@1: north>4', '3:', '4:', '5: west>3']);
  expect(names(mapper).sort()).toEqual(['?', '?', 'Lane', 'Ruin']);
  expect(mapper.view.current().stubs).toBeUndefined();
});

test('so does one that was named before the map was saved, unless something is in it', () => {
  const { world } = after(
    { num: 5, name: 'Lane', exits: { w: 3 } },
    { num: 1, name: 'Square', exits: { n: 2, e: 3, s: 4 } },
  );
  world.add({ id: 'note', room: '4' });
  const mapper = new Automapper(loadWorld(saveWorld(world), { expect: 'rooms' }));
  mapper.arrive({ num: 1, name: 'Ruin', exits: {} });
  expect(outline(mapper)).toEqual(['@1:', '3:', '4:', '5: west>3']);
});

test('what a message leaves out stays as it was', () => {
  const first = { num: 1, name: 'Cave', area: 'Hills', desc: 'Damp.', exits: { n: 2, s: -1 } };
  expect(after(first, { num: 1, name: null }).world.level).toEqual(after(first).world.level);
  expect(outline(after(first, { num: 1, name: 'Cave', exits: ['n'] }))).toEqual(['@1: north>2', '2:']);
});

test('a special exit keeps its letter case, and goes when the server stops listing it', () => {
  const mapper = after({ num: 1, name: 'Y2', exits: { 'say Plover': 2 } });
  expect(mapper.view.current().exits).toMatchObject([{ direction: 'say plover', command: 'say Plover' }]);
  mapper.arrive({ num: 1, name: 'Y2', exits: [] });
  expect(outline(mapper)).toEqual(['@1:']);
});

test('an imported map keeps its doors, costs and special exits', () => {
  const kept = { north: { to: '2', door: 'closed', cost: 3 }, 'pull lever': '2' };
  const world = new RoomWorld({ rooms: [{ id: '1', exits: { ...kept, east: '2' } }, { id: '2' }] });
  new Automapper(world, 'ada').arrive({ num: 1, name: 'Hall', exits: { n: 2 } });
  expect(world.room('1').exits).toEqual(kept);
  expect(world.roomOf('ada')).toBe('1');
});

test('a room that the server numbers -1 is not mapped', () => {
  expect(outline(after({ num: 1, name: 'Hall' }, { num: -1, name: 'Clan Room', exits: {} }))).toEqual(['@1:']);
});

test('listeners hear of an arrival once, and of a repeated one not at all', () => {
  const mapper = new Automapper();
  const changes = [];
  mapper.view.subscribe((change) => changes.push(change));
  for (let count = 0; count < 2; count++) mapper.arrive({ num: 1, name: 'Hall', exits: { n: 2, e: 3 } });
  expect(changes).toHaveLength(1);
});

test.each([
  [null, /Room.Info must be an object/],
  ['{"num":1}', /Room.Info must be an object/],
  [{ name: 'Hall' }, /"num" must be a whole number or a string/],
  [{ num: 1.5, name: 'Hall' }, /"num".*1.5/],
  [{ num: 9 }, /"name" must be a string/],
  [{ num: 9, name: 'Hall', area: {} }, /"area" must be a string/],
  [{ num: 9, name: 'Hall', exits: 'n e' }, /"exits" must be an object/],
  [{ num: 9, name: 'Hall', exits: { n: 8, ' ': 2 } }, /each direction/],
  [{ num: 1, name: 'Hall', exits: { n: 8, e: [2] } }, /the exit "e" leads to/],
  [{ num: 9, name: 'Hall', exits: { n: 8, e: '?1' } }, /"\?1"/],
  [{ num: 9, name: 'Hall', exits: Array(1_001).fill('n') }, /limit is 1,000/],
])('a bad message is refused, and changes nothing: %#', (message, reason) => {
  const mapper = after({ num: 1, name: 'Square', exits: { n: 2 } });
  const before = saveWorld(mapper.world);
  expect(() => mapper.arrive(message)).toThrow(FoglineError);
  expect(() => mapper.arrive(message)).toThrow(reason);
  expect(saveWorld(mapper.world)).toEqual(before);
});
