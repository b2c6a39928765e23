import { createGrid, GridWorld, parseGrid } from 'fogline';
import { describe, expect, test, vi } from 'vitest';
import { SquareSight } from '../../src/grid/sight/square-sight.js';
import { expectRefusal } from '../support/errors.js';
import { changesOf, game, openRoom, shown } from './pictures.js';
import { outputsOf, truthOf } from './play.js';

const at = (x, y = 0) => ({ x, y });

test('only the viewers that a change affects look again', () => {
  const { world } = game(openRoom(60, 2));
  world.add({ id: 'far', owner: 'me', ...at(50, 50) });
  const look = vi.spyOn(SquareSight.prototype, 'look');
  world.setTile(at(30, 30), 'wall');
  world.setTile(at(3, 3), 'hills');
  world.update('far', { data: 1 });
  expect(look).toHaveBeenCalledTimes(0);
  world.setTile(at(3, 3), 'wall');
  world.move('far', at(51, 50));
  expect(look).toHaveBeenCalledTimes(2);
  look.mockRestore();
});

test('views observe only the end of a batch, and tell their listeners once', () => {
  const { world, view } = game('@...........', { sightRadius: 1 });
  const changes = changesOf(view);
  world.batch(() => [5, 10].map((x) => world.move('hero', at(x))));
  expect(shown(view)).toBe('..???????.@.');
  expect(changes).toEqual([
    { cells: [0, 1, 9, 10, 11].map((x) => at(x)), entities: ['hero'], doors: [], appeared: [], vanished: [] },
  ]);
});

test('the state of a door can be asked by its id', () => {
  const { world } = game('@+.');
  world.setState('door-1-0', 'locked');
  expect(world.state('door-1-0')).toBe('locked');
  expectRefusal(() => world.state('gate'), 'unknown-id', /no door with the id "gate"/);
});

describe('a listener', () => {
  test('may change the world, and all hear of both changes in order', () => {
    const { world, view } = game('@+.');
    view.subscribe(({ entities }) => entities.includes('key') && world.setState('door-1-0', 'open'));
    const changes = changesOf(view);
    world.add({ id: 'key', ...at(0) });
    expect(changes.map(({ entities, doors }) => [...entities, ...doors])).toEqual([['key'], ['door-1-0']]);
  });

  test('that throws is reported, and does not keep the others from being told', () => {
    const { world, view } = game('@..');
    const report = vi.spyOn(console, 'error').mockImplementation(() => {});
    const error = new Error('a bug in the game');
    view.subscribe(() => {
      throw error;
    });
    const changes = changesOf(view);
    world.move('hero', at(1));
    expect(changes).toHaveLength(1);
    expect(report).toHaveBeenCalledWith(error);
    report.mockRestore();
  });

  test('hears nothing once it has unsubscribed', () => {
    const { world, view } = game('@..');
    const listener = vi.fn();
    view.subscribe(listener)();
    world.move('hero', at(1));
    expect(listener).not.toHaveBeenCalled();
  });
});

test('what goes in is copied, and what comes out is frozen', () => {
  const level = parseGrid('@.+');
  const world = new GridWorld(level);
  const data = { bag: ['key'] };
  world.add({ id: 'hero', owner: 'me', data, ...at(0) });
  const view = world.view('me');
  const before = view.entities();
  data.bag.push('gold');
  level.cells.fill(1);
  world.move('hero', at(1));
  world.restart();
  expect(before).toEqual([{ id: 'hero', owner: 'me', x: 0, y: 0, data: { bag: ['key'] }, fog: 'visible' }]);
  expect(shown(view)).toBe('@.+');
  const results = [before, before[0].data.bag, world.entity('hero'), view.doors()[0].cells, view.minimap(at(0))[0][0]];
  expect(results.filter((result) => !Object.isFrozen(result))).toEqual([]);
});

test.each([
  ['outside', /inside the 3 × 1 grid/, (world) => world.move('hero', at(3))],
  ['outside', /inside/, (world) => world.add({ id: 'rat', ...at(-1) })],
  ['outside', /inside/, (world) => world.update('hero', { kind: 'knight', x: 7 })],
  ['bad-argument', /whole numbers/, (world) => world.move('hero', at(0.5))],
  ['bad-argument', /whole numbers/, (world) => world.view('me').fog(undefined)],
  ['unknown-id', /"rat"/, (world) => world.remove('rat')],
  ['unknown-id', /no door/, (world) => world.setState('gate', 'open')],
  ['duplicate-id', /"hero"/, (world) => world.add({ id: 'hero', ...at(1) })],
  ['bad-argument', /"ajar"/, (world) => world.setState('door-2-0', 'ajar')],
  ['bad-argument', /"floor".*"lava"/, (world) => world.setTile(at(1), 'lava')],
  ['bad-argument', /sightRadius.*-1/, (world) => world.configure({ mapRadius: 3, sightRadius: -1 })],
  ['bad-argument', /"radius"/, (world) => world.configure({ radius: 3 })],
  ['bad-argument', /plain JSON/, (world) => world.update('hero', { data: { seen: new Set() } })],
  ['bad-argument', /another player/, (world) => world.share('me', 'me')],
  ['bad-argument', /A player/, (world) => world.reveal(7, at(0))],
  ['bad-argument', /not async/, (world) => world.batch(async () => world.move('hero', at(1)))],
])('misuse is refused with %s %s, and changes nothing', (code, message, misuse) => {
  const { world, view } = game('@.+');
  const before = [truthOf(world), outputsOf(view)];
  expectRefusal(() => misuse(world), code, message);
  expect([truthOf(world), outputsOf(view)]).toEqual(before);
});

describe('a level', () => {
  test('is drawn with any line ends and indentation, and what a row lacks is rock', () => {
    const world = new GridWorld(parseGrid("\uFEFF\r\n   #@+  \r\n\r\n    .\r   #'🌲\n", { legend: { '🌲': 'wall' } }));
    expect(shown(world.overview())).toBe("#.+\n#.#\n#'#");
    expect(world.level.start).toEqual(at(1));
  });

  test.each([
    ['bad-level', /Line 3, column 4: unknown character "x"/, () => parseGrid('\n  ##\n  #x')],
    ['bad-level', /tile of a grid must be a function/, () => createGrid({ width: 1, height: 1, tile: 5 })],
    ['bad-level', /objects must be a list/, () => parseGrid('.', { objects: {} })],
    ['bad-level', /notes must be a list/, () => parseGrid('.', { notes: 'none' })],
    ['bad-level', /second @/, () => parseGrid('@@')],
    ['bad-level', /empty/, () => parseGrid(' \n')],
    ['bad-level', /"lava"/, () => parseGrid('L', { legend: { L: 'lava' } })],
    ['bad-level', /"blockSight"/, () => parseGrid('.', { tiles: { bush: { blockSight: true } } })],
    ['bad-level', /"legends"/, () => parseGrid('.', { legends: {} })],
    ['bad-level', /door "a"/, () => parseGrid('.+', { doors: [{ id: 'a', cells: [at(0)] }] })],
    ['bad-level', /region "a"/, () => parseGrid('..', { regions: [{ id: 'a', x: 1, y: 0, width: 2, height: 1 }] })],
    ['bad-level', /parseGrid/, () => new GridWorld('#.#')],
    ['limit', /16,777,216/, () => createGrid({ width: 4097, height: 4096 })],
  ])('is refused with %s %s', (code, message, make) => expectRefusal(make, code, message));
});

test.each([
  ['#@.#\n    \n#..#', ['Line 2 is blank and was dropped, so the rows around it touch. Draw a row of rock with #.']],
  ['\n  #@\n  ..\n\n  ..\n\n  ##\n', [expect.stringMatching(/^Line 4 is blank and was dropped, as in 1 more place,/)]],
  ['\n#@.#\n#..#\n  \n', []],
  ['#@\n\n..\n\n##', []],
])('a blank row within the drawing %j is dropped, with a note unless all rows are spaced so', (drawing, notes) => {
  const level = parseGrid(drawing, { notes: ['Mine.'] });
  expect([level.height, level.notes]).toEqual([drawing.match(/\S+/g).length, ['Mine.', ...notes]]);
});

test('a legend that names an undefined kind is told where kinds are defined', () => {
  expect(() => parseGrid('#~', { legend: { '~': 'lava' } })).toThrow(/1,0 .* the option "tiles" .* "lava"/);
});

test("an error shows what is wrong with a point, even with NaN in it or of an engine's class", () => {
  const { world } = game('@.');
  class Vector2 {
    x = 0.5;
    y = 0;
  }
  expect(() => world.move('hero', { x: Number.NaN, y: 0 })).toThrow('{"x":"NaN","y":0}');
  expect(() => world.move('hero', new Vector2())).toThrow('{"x":0.5,"y":0}');
});

test.each([undefined, 'both'])('with wrap %s, a place of -0, as rounding gives it, is 0', (wrap) => {
  const world = new GridWorld(createGrid({ width: 3, height: 3, wrap, tile: () => 'floor' }));
  world.add({ id: 'hero', owner: 'me', x: 1, y: 1 });
  world.move('hero', { x: Math.round(-0.2), y: Math.round(-0.2) });
  for (const { x, y } of [world.entity('hero'), world.view('me').entity('hero')]) expect([x, y]).toEqual([0, 0]);
});
