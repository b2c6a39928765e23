import { createGrid, GridWorld, saveWorld, ViewSender } from 'fogline';
import { twinOf } from 'fogline/testing';
import { expect, test } from 'vitest';
import { cellsOf } from '../grid/pictures.js';
import { withArt } from '../grid/play.js';
import { at, GAMES, gridGame, roomGame, wallGame } from './games.js';

const packetOf = (world, player = 'ann') => String(new ViewSender(world.view(player)).snapshot());
const saveOf = (world) => String(saveWorld(world));

test.each(Object.entries(GAMES))(
  'on %s a twin gives the same packets, goes by its seed and leaves the world alone',
  (_, game) => {
    const world = game();
    const before = saveOf(world);
    const twins = [1, 1, 2].map((seed) => twinOf(world, 'ann', { seed }));
    for (const twin of twins) {
      expect(packetOf(twin)).toBe(packetOf(world));
      expect(packetOf(twin, 'bob')).not.toBe(packetOf(world, 'bob'));
      expect(twin.level).not.toEqual(world.level);
      expect(twin.entities()).not.toEqual(world.entities());
    }
    expect(saveOf(twins[1])).toBe(saveOf(twins[0]));
    expect(saveOf(twins[2])).not.toBe(saveOf(twins[0]));
    expect(saveOf(world)).toBe(before);
  },
);

test.each([{}, { dark: true }, { sightRadius: Infinity }, { wallDepth: 3 }])(
  'with %o most ground out of sight differs',
  (options) => {
    const world = gridGame({}, options);
    const twin = twinOf(world, 'ann');
    for (const fog of ['unseen', 'remembered']) {
      const cells = cellsOf(world.level).filter((cell) => world.view('ann').fog(cell) === fog);
      expect(cells.filter((cell) => twin.tile(cell) !== world.tile(cell)).length).toBeGreaterThan(cells.length / 2);
    }
  },
);

test("never-seen art, objects and cell data differ, and what is seen of them doesn't", () => {
  const objects = Array.from({ length: 20 }, (_, x) => ({
    id: `${x}`,
    name: '',
    kind: 'chest',
    layer: '',
    properties: {},
    ...at(x, 0),
    width: 1,
    height: 1,
  }));
  const stackAt = (cell) => [
    { tileset: 0, layer: 0, source: [cell, 0, 1, 1], matrix: [1, 0, 0, 1, 0, 0], opacity: 1, tint: 0 },
  ];
  const world = new GridWorld(withArt(createGrid({ width: 20, height: 1, objects }), stackAt), { sightRadius: 2 });
  for (const cell of cellsOf(world.level)) world.setData(cell, { gold: cell.x });
  world.add({ id: 'scout', owner: 'ann', ...at(0, 0) });
  const facts = ({ level }, source) => [
    [...level.art.cells],
    level.objects,
    cellsOf(level).map((cell) => source.data(cell)),
  ];
  const twin = twinOf(world, 'ann');
  for (const [index, real] of facts(world, world).entries()) {
    expect(facts(twin, twin)[index].slice(0, 3)).toEqual(real.slice(0, 3));
    expect(facts(twin, twin)[index]).not.toEqual(real);
  }
});

test('walls, doors, lamps and pieces out of sight differ, in the level too', () => {
  const world = wallGame();
  const twin = twinOf(world, 'ann');
  for (const list of ['walls', 'doors', 'lights']) {
    expect(twin[list]()).not.toEqual(world[list]());
    expect(twin.level[list]).not.toEqual(world.level[list]);
  }
  expect(twin.piece('cloud')).not.toEqual(world.piece('cloud'));
});

test('who is in the room stays there, and no player comes or goes', () => {
  const world = roomGame();
  world.enter('cy', 'hall');
  for (let seed = 0; seed < 10; seed++) {
    const twin = twinOf(world, 'ann', { seed });
    expect(twin.players().map((player) => twin.roomOf(player) === 'hall')).toEqual([true, false, true]);
  }
});

test('no twin is made inside a batch', () => {
  const world = roomGame();
  expect(() => world.batch(() => twinOf(world, 'ann'))).toThrow('inside a batch');
});
