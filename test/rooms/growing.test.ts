// How an explored map makes room for what is found, and follows what changes.
import { layoutRooms, RoomWorld } from 'fogline';
import { expect, test } from 'vitest';
import { measureLayout, mud, tour, town, warren } from '../../bench/room-levels.js';
import { expectSound, placesOf, sketch, walk } from './support.js';

/** One floor, with a letter for each room. */
function picture({ rooms }) {
  const rows = [];
  for (const { name, x, y } of rooms) {
    rows[y] ??= [];
    rows[y][x] = name;
  }
  return Array.from(rows, (row = []) => Array.from(row, (name = '.') => name).join('')).join('\n');
}
const drawn = (text) => text.trim().replace(/ /g, '');

function explore(level, ids = tour(level)) {
  const world = new RoomWorld(level);
  for (const id of ids) world.enter('ada', id);
  return { world, view: world.view('ada') };
}

test('a room whose cell is taken stretches the rows or columns in its way, and no others', () => {
  const { world, view } = walk(
    'A e B, B e C, C s E, A s F, F e D, D e X, F s G, G e H, H e I',
    'e e s n w w s s e e w w n',
  );
  expect(picture(view.map())).toBe(
    drawn(`
    ABC
    F?E
    GHI`),
  );
  world.go('ada', 'east');
  expect(picture(view.map())).toBe(
    drawn(`
    AB.C
    FD?E
    GHI`),
  );
});

test('a loop whose sides differ in length is stretched until it closes', () => {
  const level = sketch('A e B, B e C, C e D, D s E, E w F, F n A');
  const map = explore(level, [...'ABCDEF']).view.map();
  expect(picture(map)).toBe(
    drawn(`
    ABCD
    F..E`),
  );
});

test('a long dock stays straight through a town that is in its way', () => {
  const level = town(400);
  const dock = Array.from({ length: 30 }, (_, index) => ({
    id: `dock ${index}`,
    exits: { northwest: index ? undefined : 'r0', west: index ? `dock ${index - 1}` : undefined },
  }));
  for (const [index, room] of dock.entries()) room.exits.east = dock[index + 1]?.id;
  level.rooms[0].exits.southeast = dock[0].id;
  const ids = [...level.rooms, ...dock].map(({ id }) => id);
  const map = explore({ rooms: [...level.rooms, ...dock] }, ids).view.map();
  expect(map.misfits).toEqual([]);
  expect(map.links.filter(({ from, shape }) => from.startsWith('dock') && shape !== 'straight')).toEqual([]);
});

test('parts that were found apart are joined, on one floor', () => {
  const level = sketch('A u B, B e C, C e D, D s E, D u F');
  const map = explore(level, [...'AEDFBC']).view.map();
  expect(placesOf(map)).toEqual(placesOf(layoutRooms(level)));
});

test.each([
  ['a MUD', mud(600, 5)],
  ['a town with exits that go astray', town(600, { typos: 0.03 })],
  ['a warren', warren(300)],
])('walking %s leaves hardly more wrong exits than laying it out at once', (_, level) => {
  const map = explore(level).view.map();
  expectSound(map);
  expect(measureLayout(level, map).wrong).toBeLessThanOrEqual(1.25 * measureLayout(level, layoutRooms(level)).wrong);
});

test('a room follows the exit that replaces the one it was found by', () => {
  const { world, view } = walk('A n B, B e C', 'n e w s');
  world.batch(() => {
    world.updateRoom('A', { exits: { south: 'B' } });
    world.updateRoom('B', { exits: { north: 'A', east: 'C' } });
  });
  world.go('ada', 'south');
  expect(picture(view.map())).toBe('A\nBC');
});

test.each([
  ['exit', (world) => [world.removeExit('A', 'east'), world.removeExit('B', 'west')]],
  ['room', (world) => world.removeRoom('B')],
])('an exit comes right once the %s that contradicted it is gone', (_, change) => {
  const { world, view } = walk('A e B, B e C, C e D, D e> A', 'e e e');
  expect(view.map().misfits).toMatchObject([{ from: 'D', to: 'A' }]);
  change(world);
  world.reveal('ada', ['A', 'B', 'C']);
  expect(view.map().misfits).toEqual([]);
  expectSound(view.map());
});

test('merging two rooms closes the loop', () => {
  const { world, view } = walk('A e B, B e C, C s D, D w E, E n Z', 'e e s w n');
  world.mergeRooms('A', 'Z');
  expect(picture(view.map())).toBe('ABC\nE.D');
});

test('a map that is handed over is laid out at once, and walking on it moves nothing', () => {
  const level = mud(200, 3);
  const world = new RoomWorld(level);
  world.reveal(
    'ada',
    level.rooms.map(({ id }) => id),
  );
  const places = placesOf(world.view('ada').map());
  expect(measureLayout(level, world.view('ada').map()).wrong).toBe(measureLayout(level, layoutRooms(level)).wrong);
  for (const id of tour(level)) world.enter('ada', id);
  expect(placesOf(world.view('ada').map())).toEqual(places);
});

test('under a fixed layout, a room that is only remembered gives way to the one that took its cell', () => {
  const { world, view } = walk('A e B, B s C', 'e s', { layout: 'world' });
  world.batch(() => {
    world.removeRoom('A');
    world.addRoom({ id: 'D', exits: { east: 'B' } });
  });
  world.enter('ada', 'D');
  expectSound(view.map());
  const { B, D } = placesOf(view.map());
  expect([B[0] - D[0], B[1] - D[1]]).toEqual([1, 0]);
  expect(view.visited()).toContain('A');
});
