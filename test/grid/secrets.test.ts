// Doors and disguises tell nothing that was not seen.
import { readFileSync } from 'node:fs';
import { GridWorld, loadWorld, parseGrid, saveWorld, ViewSender } from 'fogline';
import { describe, expect, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { game } from './pictures.js';

const at = (x, y = 0) => ({ x, y });
const doorsOf = (view) => view.doors().map(({ id, state, cells }) => `${id} ${state} ${cells.length}`);

describe('a door with no id of its own', () => {
  test('is named after the first of the cells that were seen', () => {
    const [wide, narrow] = ['#...++....@#', '#....+....@#'].map((drawing) => game(drawing, { sightRadius: 8 }));
    expect(doorsOf(wide.view)).toEqual(['door-5-0 closed 1']);
    expect(new ViewSender(wide.view).snapshot()).toEqual(new ViewSender(narrow.view).snapshot());
    wide.world.setState('door-5-0', 'open');
    expect(doorsOf(wide.view)).toEqual(['door-4-0 open 2']);
  });

  test('answers to the name of any of its cells, unlike one that its author named', () => {
    const { world } = game('@++.++', {}, { doors: [{ id: 'gate', cells: [at(4), at(5)] }] });
    world.setState('door-2-0', 'locked');
    expect([world.state('door-1-0'), world.doorAt(at(2)).id]).toEqual(['locked', 'door-1-0']);
    for (const id of ['door-3-0', 'door-4-0', 'door-01-0', 'door-9-9'])
      expectRefusal(() => world.state(id), 'unknown-id');
  });

  test('is two doors until the cell that joins them is seen', () => {
    const { world, view } = game('+++++\n@....', { sightRadius: 1 });
    world.move('hero', at(4, 1));
    expect(doorsOf(view)).toEqual(['door-0-0 closed 2', 'door-3-0 closed 2']);
    expect(doorsOf(loadWorld(saveWorld(world)).view('me'))).toEqual(doorsOf(view));
    world.move('hero', at(3, 1));
    expect(doorsOf(view)).toEqual(['door-0-0 closed 5']);
    world.setTile(at(2), 'floor');
    expect(doorsOf(view)).toEqual(['door-0-0 closed 2', 'door-3-0 closed 2']);
  });

  test('never takes the name that an author gave to another', () => {
    const { view } = game('+@..\n+..+', { sightRadius: 9 }, { doors: [{ id: 'door-0-1', cells: [at(3, 1)] }] });
    expect(doorsOf(view)).toEqual(['door-0-0 closed 2', 'door-0-1 closed 1']);
  });
});

describe('a discovery from afar', () => {
  function walkedAway(drawing) {
    const { world, view } = game(drawing, { sightRadius: 1 });
    world.move('hero', at(6));
    return { world, view };
  }

  test.each([
    ['opened', (world) => world.setState('door-0-0', 'open')],
    ['locked', (world) => world.setState('door-0-0', 'locked')],
    ['smashed', (world) => world.setTile(at(0), 'floor')],
  ])('shows a secret door as it was, though it has been %s since', (_, change) => {
    const { world } = walkedAway('S@.....');
    change(world);
    for (const each of [loadWorld(saveWorld(world)), world]) {
      each.discover('me', at(0));
      expect([each.view('me').tile(at(0)), ...doorsOf(each.view('me'))]).toEqual(['secret', 'door-0-0 closed 1']);
      each.move('hero', at(1));
      expect(each.view('me').tile(at(0))).toBe(each.tile(at(0)));
    }
  });

  test('shows no change to a cell that hid nothing', () => {
    const { world, view } = walkedAway('^@.....');
    world.setTile(at(0), 'wall');
    world.discover('me', at(0));
    expect(view.tile(at(0))).toBe('hills');
  });

  test('shows the gold that a game has just put under the hills', () => {
    const { world, view } = walkedAway('^@.....');
    world.setTile(at(0), 'gold');
    world.discover('me', at(0));
    expect(view.tile(at(0))).toBe('gold');
  });

  test("shows what an ally saw, when the ally's memory brings the cell", () => {
    const { world } = walkedAway('S@.....');
    world.discover('ally', at(0));
    world.setState('door-0-0', 'open');
    world.share('me', 'ally');
    expect(doorsOf(world.view('ally'))).toEqual(['door-0-0 closed 1']);
  });
});

test("a save of 2cb1550 loses the door's telling name, and the ghost of the player's own fort", () => {
  const save = readFileSync(new URL('../release/fixtures/2cb1550/saves/grid-with-faults.fog', import.meta.url));
  const view = loadWorld(save).view('ann');
  expect([...doorsOf(view), ...view.entities().map(({ id }) => id)]).toEqual(['door-5-0 closed 1', 'hero']);
  expect(view.tile(at(1))).toBe('floor');
});

test('a level that lacks a built-in kind, as an older one will, keeps its cells', () => {
  const level = parseGrid('.^#', { tiles: { hills: {} }, legend: { '^': 'hills' } });
  const tiles = level.tiles.filter(({ name }) => name !== 'water');
  const cells = level.cells.map((tile) => tiles.indexOf(level.tiles[tile]));
  const world = new GridWorld({ ...level, tiles, cells });
  world.setTile(at(0), 'water');
  const copy = loadWorld(saveWorld(world));
  expect([0, 1, 2].map((x) => copy.tile(at(x)))).toEqual(['water', 'hills', 'wall']);
});
