import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createIsland } from '../../examples/frontier/island.js';
import { createBook, createWorld, endTurn, PLAYERS, score, setAlliance } from '../../examples/frontier/rules.js';
import { seededRandom } from '../support/random.js';

function start(seed = 1) {
  const world = createWorld(seed);
  const books = world.players().map((player) => createBook(world.view(player)));
  const [blue, red] = books;
  const gold = [14, 15, 16].map((y) => ({ x: 11, y })).find((at) => world.tile(at) === 'gold');
  return { world, red, blue, gold, end: () => endTurn(world, books) };
}

test('a seed gives one island, with sea all round and a way between all camps', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const { level, camps } = createIsland(seed);
      const world = createWorld(seed, 4);
      expect(world.level.cells.join()).toBe(level.cells.join());
      expect(world.players()).toEqual(PLAYERS.toSorted());
      const { width, height } = level;
      const rim = [...level.cells].filter(
        (_, cell) => cell < width || cell >= width * (height - 1) || (cell + 1) % width < 2,
      );
      expect([...new Set(rim)].map((tile) => level.tiles[tile].name)).toEqual(['sea']);
      for (const camp of camps) expect(world.overview().findPath(camps[0], camp)).toBeDefined();
    }),
    { numRuns: 40 },
  );
  expect(createIsland(1).level.cells).not.toEqual(createIsland(2).level.cells);
});

test('a function stands in for the seed, and is asked once for each layer and place', () => {
  const asked = [];
  const random = seededRandom(5);
  const { level } = createIsland((...place) => asked.push(place.join()) && random());
  expect(new Set(asked).size).toBe(asked.length);
  const kinds = new Set(Array.from(level.cells, (tile) => level.tiles[tile].name));
  expect([...kinds].sort()).toEqual(['forest', 'gold', 'grass', 'hills', 'mountains', 'sea']);
});

test('a mine takes gold that the player has found, and two turns', () => {
  const { world, red, gold, end } = start();
  expect(red.offer('build-mine', gold).state).toBe('hidden');
  red.assign('Falcon', 'prospect', gold);
  end();
  expect(red.assign('Otter', 'build-mine', gold)).toBe(true);
  end();
  expect([world.tile(gold), score(red)]).toEqual(['gold', 0]);
  end();
  expect([red.view.tile(gold), score(red)]).toEqual(['mine', 1]);
  expect(world.entity('Otter')).toMatchObject(gold);
});

test('of two builders on one seam, one gets the mine', () => {
  const { world, red, blue, gold, end } = start();
  world.move('Stoat', gold);
  for (const player of ['Red', 'Blue']) world.discover(player, gold);
  red.assign('Otter', 'build-mine', gold);
  blue.assign('Stoat', 'build-mine', gold);
  end();
  expect(end().map(({ player, state, reason }) => [player, reason ?? state])).toEqual([
    ['Red', 'done'],
    ['Blue', 'impossible'],
  ]);
});

test('a unit walks up to four steps over known land, and the fog lifts', () => {
  const { world, red, end } = start();
  const from = world.entity('Falcon');
  const targets = red.targets('Falcon', 'move');
  expect(targets).not.toContainEqual({ x: from.x, y: from.y });
  expect(Math.max(...targets.map((at) => red.view.findPath(from, at).length - 1))).toBe(4);
  const top = red.view.bounds().y;
  red.assign('Falcon', 'move', targets[0]);
  end();
  expect(red.view.bounds().y).toBeLessThan(top);
});

test('allies see through each other until the alliance ends', () => {
  const { world, red, blue } = start();
  const fogs = () => [red.view.fog(world.entity('Heron')), blue.view.fog(world.entity('Falcon'))];
  expect(fogs()).toEqual(['unseen', 'unseen']);
  setAlliance(world, 'Red', 'Blue', true);
  expect(fogs()).toEqual(['visible', 'visible']);
  setAlliance(world, 'Red', 'Blue', false);
  expect(fogs()).toEqual(['remembered', 'remembered']);
});
