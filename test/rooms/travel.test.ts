import fc from 'fast-check';
import { RoomWorld } from 'fogline';
import { expect, test } from 'vitest';
import { anyLevel, sketch, walk } from './support.js';

function handed(level) {
  const game = walk(level);
  game.world.reveal(
    'ada',
    level.rooms.map(({ id }) => id),
  );
  return game;
}

const harbour = {
  colours: { water: '#0000ff' },
  rooms: [
    { id: 'gate', area: 'Town', exits: { e: { to: 'pier', door: 'open' } } },
    {
      id: 'pier',
      name: 'Pier',
      area: 'Docks',
      kind: 'water',
      description: 'Wet.',
      data: { fish: 3 },
      stubs: ['s'],
      exits: { w: 'gate', e: 'ship', d: { to: 'ship', hidden: true } },
    },
    { id: 'ship', area: 'Sea' },
  ],
  entities: [{ id: 'gull', room: 'pier' }],
};

test.each(['explored', 'world'])('laid out as %s, an area is named only once a room of it is known', (layout) => {
  const { world, view } = walk(harbour, '', { layout });
  expect(JSON.stringify([view.map(), view.map({ area: 'Town' }), view.areas()])).not.toContain('Docks');
  world.go('ada', 'e');
  expect(view.areas()).toEqual(['Docks', 'Town']);
  expect(view.current()).toMatchObject({ area: 'Docks', kind: 'water', colour: '#0000ff', data: { fish: 3 } });
  expect(view.map({ area: 'Town' }).stubs).toMatchObject([{ from: 'gate', to: 'pier', area: 'Docks' }]);
});

test('a map that is handed over has names and exits, but no entities, secrets or visit', () => {
  const world = new RoomWorld(harbour);
  const view = world.view('ada');
  world.setState('gate:east', 'locked');
  world.reveal('ada', ['pier']);
  const door = { id: 'pier:west', state: 'open', fog: 'remembered' };
  const exits = [
    { direction: 'east', to: '?1' },
    { direction: 'west', to: '?2', door },
  ];
  const looks = { area: 'Docks', kind: 'water', colour: '#0000ff', stubs: ['south'] };
  expect(view.room('pier')).toEqual({ id: 'pier', name: 'Pier', exits, entities: [], ...looks });
  expect([view.visited(), view.current(), view.fog('pier')]).toEqual([[], undefined, 'remembered']);
  world.enter('ada', 'pier');
  expect(view.map().rooms[0]).toMatchObject({ id: 'pier', state: 'current', entities: [{ id: 'gull' }] });
});

test('a map of a visited room leaves what was seen there', () => {
  const { world, view } = walk(harbour, 'e');
  world.setState('gate:east', 'closed');
  world.go('ada', 'e');
  const seen = view.room('pier');
  world.remove('gull');
  world.setState('gate:east', 'locked');
  world.updateRoom('pier', { name: 'Quay', description: 'Dry.' });
  world.reveal('ada', ['pier', 'gate']);
  expect(view.room('pier')).toEqual({ ...seen, name: 'Quay' });
});

test('a path is the cheapest, and keeps out of what is to be avoided', () => {
  const { world, view } = handed(sketch('A e B, A s C, C ne B, C e D, D n B'));
  expect(view.findPath('B')).toEqual(['east']);
  world.addExit('A', 'e', { to: 'B', cost: 2.5 });
  expect(view.findPath('B')).toEqual(['south', 'northeast']);
  expect(view.findPath('B', { avoid: ['C', 'A', 'nowhere'] })).toEqual(['east']);
  world.addExit('A', 'e', { to: 'B', avoid: true });
  expect(view.findPath('A', 'B', { avoid: ['C'] })).toBeUndefined();
  expect(view.findPath('B', { avoid: ['B'] })).toBeUndefined();
  expect(world.go('ada', 'e')).toBe(true);
  expect(() => view.findPath('B', { avoid: 'C' })).toThrow('a list');
});

test('the second exit one way is "north 2", and a route has the words for a server', () => {
  const magic = { to: 'D', command: 'say Plover' };
  const rooms = [
    { id: 'A', exits: { n: ['B', 'C'] } },
    { id: 'B' },
    { id: 'C', exits: { 'say Plover': magic } },
    { id: 'D' },
  ];
  const { world, view } = handed({ rooms });
  expect(view.findPath('D')).toEqual(['north 2', 'say plover']);
  expect(view.findExits('D')).toEqual([
    { direction: 'north', to: 'C' },
    { direction: 'say plover', ...magic },
  ]);
  expect(view.exits('N 2')).toEqual([{ direction: 'north', to: 'C' }]);
  expect(['n 3', 'n 2', 'say Plover'].map((way) => world.go('ada', way))).toEqual([false, true, true]);
});

test('a numbered step is not used where a plain one is as good', () => {
  const { view } = handed({ rooms: [{ id: 'A', exits: { n: ['A', 'B'], e: 'B' } }, { id: 'B' }] });
  expect(view.findPath('B')).toEqual(['east']);
});

test('an exit that is named like a numbered one is taken by its name', () => {
  const { world, view } = handed({
    rooms: [{ id: 'A', exits: { gate: ['A', 'B'], 'gate 2': 'C' } }, { id: 'B' }, { id: 'C' }],
  });
  expect([view.findPath('B'), view.findExits('C').length]).toEqual([undefined, 1]);
  world.go('ada', 'gate 2');
  expect(world.roomOf('ada')).toBe('C');
});

test('a door that is opened on the way does not lead a later step astray', () => {
  const rooms = [
    { id: 'A', exits: { w: { to: 'B', door: true } } },
    { id: 'B', exits: { e: ['A', 'C'] } },
    { id: 'C' },
  ];
  const { view } = handed({ rooms });
  expect([view.findPath('C'), view.findPath('B', 'C')]).toEqual([['west', 'east 2'], ['east']]);
});

test('every path can be walked, and costs the least that any way does', () => {
  fc.assert(
    fc.property(anyLevel, fc.array(fc.nat(5), { minLength: 7 }), (given, costs) => {
      let count = 0;
      const priced = (list) => list.map((exit) => ({ ...exit, hidden: false, cost: costs[count++ % costs.length] }));
      const pricedAll = (exits) => Object.fromEntries(Object.entries(exits).map(([way, list]) => [way, priced(list)]));
      const level = { ...given, rooms: given.rooms.map((room) => ({ ...room, exits: pricedAll(room.exits) })) };
      const least = new Map([['r0', 0]]);
      for (const _ of level.rooms) {
        for (const { id, exits } of level.rooms.filter((room) => least.has(room.id))) {
          for (const { to, cost } of Object.values(exits).flat())
            least.set(to, Math.min(least.get(to) ?? Infinity, least.get(id) + cost));
        }
      }
      for (const { id } of level.rooms) {
        const { world, view } = handed(level);
        expect(view.findExits(id)?.reduce((sum, { cost }) => sum + cost, 0)).toBe(least.get(id));
        const route = view.findExits(id);
        view.findPath(id)?.forEach((step, index) => {
          if (route[index].door) world.setState(route[index].door.id, 'open');
          expect([world.go('ada', step), world.roomOf('ada')]).toEqual([true, route[index].to]);
        });
      }
    }),
    { numRuns: 25 },
  );
});
