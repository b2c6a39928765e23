import fc from 'fast-check';
import { layoutRooms, RoomWorld } from 'fogline';
import { expect, test } from 'vitest';
import { measureLayout, town, warren } from '../../bench/room-levels.js';
import { anyLevel, anyMoves, expectSound, placesOf, play, sketch, walk } from './support.js';

const laidOut = (text) => {
  const map = layoutRooms(sketch(text));
  expectSound(map);
  return map;
};

test('a spiral is stretched, whole or as it is explored', () => {
  const spiral = 'A e B, B n C, C w D, D s E';
  for (const map of [laidOut(spiral), walk(spiral, 'e n w s').view.map()]) {
    expect(measureLayout(sketch(spiral), map)).toMatchObject({ rooms: 5, stacked: 0, wrong: 0, length: 10 });
    expect(map.links.map(({ shape }) => shape)).toEqual(Array(4).fill('straight'));
  }
});

test('north there and west back is one bent link', () => {
  expect(laidOut('A n> B, B w> A').links).toMatchObject([
    { from: 'A', to: 'B', direction: 'north', back: 'west', oneWay: false, shape: 'bent' },
  ]);
});

test('an exit back into its own room is a loop on that side', () => {
  const { links, misfits } = laidOut('A n> A');
  expect(links).toMatchObject([{ shape: 'loop', oneWay: false, route: [{ y: 0 }, { x: 0, y: -0.5 }, { y: 0 }] }]);
  expect(misfits).toEqual([]);
});

test('a row that wraps stays a row, with labelled stubs', () => {
  const ring = 'A e B, B e C, C e A';
  expect(placesOf(laidOut(ring))).toEqual({ A: [0, 0, 0], B: [1, 0, 0], C: [2, 0, 0] });
  for (const map of [laidOut(ring), walk(ring, 'e e').view.map()]) {
    expect(map.rooms.map(({ x }) => x).sort()).toEqual([0, 1, 2]);
    expect(map.links.filter(({ shape }) => shape !== 'straight')).toMatchObject([{ shape: 'stubs', label: 'a' }]);
    expect(map.misfits).toHaveLength(2);
  }
});

test('a mistyped exit is the one that is reported', () => {
  const level = town(49, { seed: 3 });
  level.rooms[0].exits.north = 'r48';
  level.rooms[48].exits.south = 'r0';
  expect(layoutRooms(level).misfits).toEqual([
    { from: 'r0', direction: 'north', to: 'r48' },
    { from: 'r48', direction: 'south', to: 'r0' },
  ]);
});

test('where a simple grid fits, it is what you get', () => {
  const { rooms } = layoutRooms(town(400));
  expect(rooms.map(({ x, y }) => y * 20 + x)).toEqual([...rooms.keys()]);
});

test('floors line up at every staircase, stretching if they must', () => {
  const map = laidOut('A e B, B e C, A u D, C u E, D e E, B d F');
  expect(placesOf(map)).toEqual({
    A: [0, 0, 0],
    B: [1, 0, 0],
    C: [2, 0, 0],
    D: [0, 0, 1],
    E: [2, 0, 1],
    F: [1, 0, -1],
  });
  expect(map.links.filter(({ shape }) => shape === 'stairs')).toHaveLength(3);
});

test('two rooms that want one cell both get one', () => {
  expect(laidOut('A e B, A n C, C e D, D s B, E w> A, E n> D').misfits).toHaveLength(1);
});

test('a tree has no wrong exit, however it runs into itself', () => {
  const level = warren(500);
  expect(measureLayout(level, layoutRooms(level))).toMatchObject({ stacked: 0, wrong: 0 });
});

test('any level gets a sound map, the same every time, with every exit on it once', () => {
  fc.assert(
    fc.property(anyLevel, (level) => {
      const map = layoutRooms(level);
      expectSound(map);
      expect(layoutRooms(structuredClone(level))).toEqual(map);
      expect(map.misfits).toHaveLength(measureLayout(level, map).wrong);
      const drawn = map.links.flatMap(({ from, direction, to, back }) => [
        `${from} ${direction} ${to}`,
        ...(back ? [`${to} ${back} ${from}`] : []),
      ]);
      const given = level.rooms.flatMap(({ id, exits }) =>
        Object.entries(exits).flatMap(([way, list]) => list.map(({ to }) => `${id} ${way} ${to}`)),
      );
      expect(drawn.sort()).toEqual(given.sort());
    }),
    { numRuns: 200 },
  );
});

test('a map is sound after every move', () => {
  fc.assert(
    fc.property(anyLevel, anyMoves, (level, moves) => {
      const { world, view } = walk(level);
      for (const move of moves) {
        play(world, move);
        expectSound(view.map());
      }
    }),
  );
});

const unshifted = ({ rooms, origin }) =>
  rooms.filter(({ state }) => state !== 'known').map(({ id, x, y }) => `${id} ${x - origin.x} ${y - origin.y}`);

test.each([
  ['a discovery that fits', town(64), 'explored'],
  ['the whole-world layout', warren(64), 'world'],
])('%s moves no room', (_, level, layout) => {
  const world = new RoomWorld(level, { layout });
  let before = [];
  for (const { id } of level.rooms) {
    world.enter('ada', id);
    const now = unshifted(world.view('ada').map());
    expect(now.slice(0, -1)).toEqual(before);
    before = now;
  }
  expect(placesOf(world.view('ada').map())).toEqual(placesOf(layoutRooms(level)));
});

test("the author's coordinates are kept, and rooms without a cell of their own are fitted in", () => {
  const rooms = [
    { id: 'A', x: -3, y: 5, exits: { east: 'B' } },
    { id: 'B', x: 1, y: 5, exits: { north: 'C' } },
    { id: 'C' },
    { id: 'D', x: -3, y: 5 },
  ];
  const map = layoutRooms({ rooms }, { layout: 'author' });
  expectSound(map);
  expect(unshifted(map).slice(0, 3)).toEqual(['A -3 5', 'B 1 5', 'C 1 4']);
});

test('a large area that runs into itself keeps its corridors short enough to draw', () => {
  const level = warren(600);
  const map = layoutRooms(level);
  const { wrong, stacked, length, exits } = measureLayout(level, map);
  expect([wrong, stacked]).toEqual([0, 0]);
  expect(length / exits).toBeLessThan(2.5);
  expect(map.links.filter(({ shape }) => shape === 'stubs').length).toBeLessThan(10);
});
