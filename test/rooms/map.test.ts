import fc from 'fast-check';
import { layoutRooms, loadWorld, RoomWorld, saveWorld } from 'fogline';
import { describe, expect, test } from 'vitest';
import { mud, tour, town } from '../../bench/room-levels.js';
import { act, anyActions } from './changing.js';
import { anyLevel, expectSound, placesOf, sketch, walk } from './support.js';

const AREAS = [undefined, '', 'Docks', 'Hills'];
const loaded = (world) => loadWorld(saveWorld(world)).view('ada');

describe('a map that is kept up to date is the one that a loaded view makes at once', () => {
  test('as the level changes, whichever areas are asked for when', () => {
    const anyLayout = fc.constantFrom('explored', 'explored', 'world');
    fc.assert(
      fc.property(anyLevel, anyActions, anyLayout, (level, actions, layout) => {
        const rooms = level.rooms.map((room, index) => ({ ...room, area: AREAS[(index >> 2) + 1] }));
        const { world, view } = walk({ ...level, rooms }, '', { layout });
        for (const action of actions) {
          act(world, action);
          const fresh = loaded(world);
          for (const area of AREAS.filter((_, index) => action[index] % 3 > 0)) {
            expect(JSON.stringify(view.map({ area }))).toBe(JSON.stringify(fresh.map({ area })));
            expectSound(view.map({ area }));
          }
        }
      }),
      { numRuns: Number(process.env.RUNS ?? 40) },
    );
  });

  test.each([1, 4])('on a long walk through %i areas', (areas) => {
    const level = mud(300, areas);
    const world = new RoomWorld(level);
    for (const [step, id] of tour(level).entries()) {
      world.enter('ada', id);
      const map = world.view('ada').map();
      if (step % 60 === 59) expect(map).toEqual(loaded(world).map());
    }
    expectSound(world.view('ada').map());
  });
});

describe('what has not changed is the same object', () => {
  const changed = (before, after) => after.filter((part) => !before.includes(part));

  test('a step between known rooms replaces those two, where they were in the list', () => {
    const level = town(100);
    const world = new RoomWorld(level);
    for (const id of [...tour(level), 'r0']) world.enter('ada', id);
    const before = world.view('ada').map();
    world.go('ada', 'east');
    const after = world.view('ada').map();
    expect(after.rooms.filter((room, index) => room !== before.rooms[index])).toMatchObject([
      { id: 'r0', state: 'visited' },
      { id: 'r1', state: 'current' },
    ]);
    for (const part of ['links', 'misfits', 'origin']) expect(after[part]).toBe(before[part]);
    expect(before.rooms[0].state).toBe('current');
  });

  test('a discovery replaces only the links of its room', () => {
    const { world, view } = walk('A e B, B n> A, B e C, C e D, D s E', 'e e');
    const before = view.map();
    world.go('ada', 'east');
    expect(changed(before.links, view.map().links).map(({ from }) => from)).toEqual(['C', 'D']);
  });

  test("a step in one area leaves another area's map as it was", () => {
    const { world, view } = walk(harbour(), 'e e');
    const before = view.map({ area: 'Town' });
    world.go('ada', 'east');
    expect(view.map({ area: 'Town' })).toBe(before);
  });
});

function harbour() {
  const { rooms } = sketch('square e gate, gate e quay, quay e pier, pier e boat, square d drain');
  const areas = { square: 'Town', gate: 'Town', quay: 'Docks', pier: 'Docks', boat: 'Docks' };
  return { rooms: rooms.map((room) => ({ ...room, area: areas[room.id] })) };
}

describe('areas', () => {
  test.each(['explored', 'world'])('an exit to another area names it once it is known (%s)', (layout) => {
    const { world, view } = walk(harbour(), 'e', { layout });
    expect(JSON.stringify([view.map(), view.map({ area: 'Town' })])).not.toContain('Docks');
    expect(view.map({ area: 'Docks' })).toMatchObject({ rooms: [], links: [] });
    world.go('ada', 'east');
    expect(view.map({ area: 'Town' }).stubs.filter(({ from }) => from === 'gate')).toEqual([
      { from: 'gate', direction: 'east', end: { x: 1.5, y: 0 }, to: 'quay', area: 'Docks' },
    ]);
    const docks = view.map({ area: 'Docks' });
    expect(docks.stubs).toEqual([
      { from: 'quay', direction: 'west', end: { x: -0.5, y: 0 }, to: 'gate', area: 'Town' },
    ]);
    expect(docks).toMatchObject({ area: 'Docks', rooms: [{ id: 'quay', x: 0, y: 0 }, { name: '?' }], misfits: [] });
  });

  test('each is laid out by itself, and stairs to another have no end', () => {
    const view = new RoomWorld(harbour()).overview();
    expect(placesOf(view.map({ area: 'Docks' }))).toEqual({ quay: [0, 0, 0], pier: [1, 0, 0], boat: [2, 0, 0] });
    expect(view.map({ area: '' })).toMatchObject({ rooms: [{ id: 'drain', floor: 0 }] });
    expect(view.map({ area: '' }).stubs).toEqual([{ from: 'drain', direction: 'up', to: 'square', area: 'Town' }]);
  });

  test('the map of all has every room, with lettered stubs between areas', () => {
    const map = layoutRooms(harbour());
    expectSound(map);
    expect(map.rooms).toHaveLength(6);
    expect(map.links.filter(({ shape }) => shape === 'stubs')).toMatchObject([
      { from: 'square', to: 'drain', label: 'a' },
      { from: 'gate', to: 'quay', label: 'b' },
    ]);
    expect(map.misfits).toEqual([]);
    expect(map).not.toHaveProperty('stubs');
  });

  test('many are set out in rows, not in one strip', () => {
    const rooms = Array.from({ length: 100 }, (_, index) => ({ id: `r${index}`, area: `Area ${index}` }));
    const map = layoutRooms({ rooms });
    expect(Math.max(...map.rooms.map(({ x }) => x))).toBeLessThan(300);
  });

  test('those that their author has set side by side stay so', () => {
    const rooms = [
      { id: 'A', area: 'East', x: 5, y: 2 },
      { id: 'B', area: 'West', x: -1, y: 3 },
    ];
    const map = layoutRooms({ rooms }, { layout: 'author' });
    expect([placesOf(map), map.origin]).toEqual([
      { A: [6, 0, 0], B: [0, 1, 0] },
      { x: 1, y: -2 },
    ]);
  });

  test('an area that is not a string is refused', () => {
    const { view } = walk(harbour());
    expect(() => view.map({ area: 3 })).toThrow('The area must be a string');
    expect(() => view.map({ floor: 0 })).toThrow('floor');
  });
});

test('an exit that leads somewhere unknown is a stub on its own side, or on a spare one', () => {
  const { view } = walk({ rooms: [{ id: 'A', stubs: ['north', 'up', 'out'] }] });
  expect(view.map().stubs).toEqual([
    { from: 'A', direction: 'north', end: { x: 0, y: -0.5 } },
    { from: 'A', direction: 'up' },
    { from: 'A', direction: 'out', end: { x: -0.5, y: 0.5 } },
  ]);
});

test('a link is not one way while the exit that faces it is untried', () => {
  const rooms = [
    { id: 'A', exits: { north: 'B' } },
    { id: 'B', stubs: ['south'] },
  ];
  const { world, view } = walk({ rooms }, 'n');
  expect(view.map().links[0].oneWay).toBe(false);
  world.updateRoom('B', { stubs: [] });
  expect(view.map().links[0].oneWay).toBe(true);
});

test('a link shows the door on each of its sides', () => {
  const rooms = [
    { id: 'A', exits: { east: { to: 'B', door: { id: 'near', state: 'open' } } } },
    { id: 'B', exits: { west: { to: 'A', door: { id: 'far', state: 'locked' } } } },
  ];
  const { world, view } = walk({ rooms });
  expect(view.map().links[0].doors).toEqual({ from: { id: 'near', state: 'open', fog: 'visible' } });
  world.go('ada', 'east');
  expect(view.map().links[0]).toMatchObject({
    door: { id: 'far' },
    doors: { from: { state: 'open', fog: 'remembered' }, to: { state: 'locked', fog: 'visible' } },
  });
});

test('rooms and links carry what the player knows of them', () => {
  const rooms = [
    { id: 'A', kind: 'inn', data: { beds: 2 }, exits: { east: { to: 'B', avoid: true, conditional: true } } },
    { id: 'B', name: 'Bog', kind: 'wet', data: { secret: 1 } },
  ];
  const { world, view } = walk({ rooms, colours: { inn: '#aa5500' } });
  world.reveal('ada', ['B']);
  const [inn, bog] = view.map().rooms;
  expect(inn).toMatchObject({ kind: 'inn', colour: '#aa5500', data: { beds: 2 } });
  expect(bog).toEqual({
    id: 'B',
    name: 'Bog',
    x: 1,
    y: 0,
    floor: 0,
    state: 'known',
    entities: [],
    kind: 'wet',
    revealed: true,
  });
  expect(view.map().links).toMatchObject([{ avoid: true, conditional: true, oneWay: true }]);
});
