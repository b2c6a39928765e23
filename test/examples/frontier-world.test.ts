import { createGrid, GridWorld, loadWorld, saveWorld } from 'fogline';
import { findLeak } from 'fogline/testing';
import { expect, test, vi } from 'vitest';
import { cellsAround, createLand, TILES } from '../../examples/frontier/world/land.js';
import { giveOrders } from '../../examples/frontier/world/rival.js';
import {
  allCells,
  createBook,
  createWorld,
  endTurn,
  holdingsOf,
  ownerOf,
  winnersIn,
} from '../../examples/frontier/world/rules.js';
import { WORLD } from '../../examples/frontier/world/scene.js';

const KINDS = { '.': 'grass', '=': 'road', ',': 'marsh', '&': 'forest', n: 'hills', $: 'gold', '~': 'sea' };
const booksOn = (world) => ['Red', 'Blue'].map((player) => createBook(world.view(player)));
const at = (x) => ({ x, y: 0 });

/** A ring of land one hex wide, whose ground both players know. Each unit is `[id, kind, owner, x]`. */
function ring(row, ...units) {
  const level = createGrid({
    width: row.length,
    height: 1,
    hex: 'odd-r',
    wrap: 'x',
    tiles: TILES,
    tile: ({ x }) => KINDS[row[x]],
  });
  const world = new GridWorld(level, { sightRadius: 2 });
  for (const [id, kind, owner, x] of units) world.add({ id, kind, owner, ...at(x) });
  const books = booksOn(world);
  for (const { player } of books) world.reveal(player, at(0), Infinity);
  const [red, blue] = books;
  const play = (book, unit, action, x) => {
    expect(book.check(unit, action, at(x))).toBeUndefined();
    book.assign(unit, action, at(x));
    while (book.order(unit)) endTurn(world, books);
  };
  const draw = (mark) => [...row].map((_, x) => mark(at(x))).join('');
  return { world, books, red, blue, play, draw };
}

test.each([
  ['..........~~', 'xxxx.......'],
  ['.=========~~', 'xxxxxxxx...'],
  ['.,,.......~~', 'x..........'],
  ['.&n.......~~', 'xx.........'],
  ['.~.......,==', '........xxx'],
])('on %s an explorer at the left end reaches %s', (row, reached) => {
  const { red, draw } = ring(row, ['Falcon', 'explorer', 'Red', 0]);
  const targets = red.targets('Falcon', 'move');
  expect(draw(({ x }) => (targets.some((target) => target.x === x) ? 'x' : '.'))).toBe(`.${reached}`);
});

test.each(['move', 'prospect'])(
  'after a %s to a hill, a unit sees farther and over a forest, until it comes down',
  (action) => {
    const { red, play, draw } = ring('....n.&.........', ['Falcon', 'explorer', 'Red', 3]);
    const sight = () => draw((cell) => (red.view.fog(cell) === 'visible' ? 'o' : '-'));
    play(red, 'Falcon', action, 4);
    expect(sight()).toBe('ooooooooooo---oo');
    play(red, 'Falcon', 'move', 5);
    expect(sight()).toBe('----ooo---------');
  },
);

test('a road is laid along the way, over the seam, and leaves hills as they are', () => {
  const { world, red, play } = ring('.~~~~..,', ['Otter', 'builder', 'Red', 0]);
  play(red, 'Otter', 'build-road', 7);
  expect([0, 7, 6].map((x) => world.tile(at(x)))).toEqual(['road', 'road', 'grass']);
  const hilly = ring('.$.~~~', ['Otter', 'builder', 'Red', 0]);
  hilly.play(hilly.red, 'Otter', 'build-road', 2);
  expect([0, 1, 2].map((x) => hilly.world.tile(at(x)))).toEqual(['road', 'gold', 'road']);
});

test('gold is mined once it is found and within the borders', () => {
  const { red, play } = ring('..$.......', ['Falcon', 'explorer', 'Red', 1], ['Otter', 'builder', 'Red', 0]);
  play(red, 'Falcon', 'prospect', 2);
  expect(red.offer('build-mine', at(2)).state).toBe('hidden');
  play(red, 'Otter', 'found-town', 1);
  expect([3, 4].map((x) => red.offer('found-town', at(x)).state)).toEqual(['hidden', 'disabled']);
  play(red, 'Otter', 'build-mine', 2);
  expect(holdingsOf(red.view, 'Red')).toEqual({ hexes: 5, towns: 1, mines: 1 });
});

test("a town's tower sees over a forest for its founder, and takes no orders", () => {
  const { red, play, draw } = ring('====&.......====', ['Otter', 'builder', 'Red', 2]);
  play(red, 'Otter', 'found-town', 3);
  play(red, 'Otter', 'move', 13);
  expect(draw((cell) => (red.view.fog(cell) === 'visible' ? 'o' : '-'))).toBe('ooooooo----ooooo');
  expect(red.units().map(({ id }) => id)).toEqual(['Otter']);
});

test('borders are as last seen, and a builder learns of a claim by walking into it', () => {
  const { red, blue, play, draw } = ring(
    '=====.......====',
    ['Otter', 'builder', 'Red', 0],
    ['Stoat', 'builder', 'Blue', 7],
  );
  const borders = ({ view }) => draw((cell) => ownerOf(view, cell)?.[0] ?? '-');
  play(blue, 'Stoat', 'found-town', 7);
  expect([borders(blue), borders(red)]).toEqual(['-----BBBBB------', '----------------']);
  play(red, 'Otter', 'found-town', 5);
  expect(borders(red)).toBe('-----BBB--------');
  expect(WORLD.report(red)).toEqual(['Otter came too late: 5, 0 is taken.', "Blue's builder is in sight at 7, 0."]);
  expect(WORLD.standings(red).map(({ text }) => text)).toEqual([
    'no land seen yet',
    '0 mines · 1 town · 3 hexes, as last seen',
  ]);
});

test.each([1, 2, 3, 4, 5, 6])('land %i has a road round the world, and gold by each home', (seed) => {
  const { level, homes } = createLand(seed);
  const world = new GridWorld(level);
  const road = world.overview().reachable(homes[0], Infinity, { costs: (tile) => (tile === 'road' ? 1 : Infinity) });
  expect(new Set(road.map(({ x }) => x)).size).toBe(level.width);
  for (const home of homes) {
    expect(road).toContainEqual(expect.objectContaining(home));
    expect(cellsAround(world, home, 2).filter((cell) => world.tile(cell) === 'gold')).toHaveLength(1);
  }
});

test('the computer plays to a win, which the loser is shown, and a saved game goes the same way', () => {
  const playOut = (world, books, turns) => {
    while (books[0].turn < turns && winnersIn(books[1].view).length === 0) {
      giveOrders(books[1]);
      endTurn(world, books);
    }
    return books.map((book) => [book.turn, WORLD.report(book), WORLD.standings(book)]);
  };
  const world = createWorld(3);
  const books = booksOn(world);
  playOut(world, books, 8);
  const loaded = loadWorld(saveWorld(world), { expect: 'grid' });
  const restored = booksOn(loaded);
  for (const [index, book] of restored.entries()) book.restore(books[index].save());
  expect(playOut(loaded, restored, 60)).toEqual(playOut(world, books, 60));
  expect(WORLD.verdict(books[0])).toBe('Blue wins, with 5 mines.');
});

/** Every call that painting the known hexes makes on a canvas. */
function paintingOf(view) {
  const calls = [];
  const record = (...call) => calls.push(call.join()) > 0;
  const context = new Proxy(
    {},
    { get: (_, name) => record.bind(null, name), set: (_, name, value) => record(name, value) },
  );
  vi.stubGlobal('Path2D', String);
  const { tiles, data } = WORLD.looks(view);
  for (const cell of allCells(view)) {
    const [tile, owner] = [view.tile(cell), view.data(cell)];
    const sides = view.neighbours(cell).map((neighbour, index) => ({ neighbour, middle: { x: index, y: 1 } }));
    tiles[tile]?.paint(context, cell, owner, sides);
    if (owner) data(owner, tile, cell).paintOver(context, cell, owner, sides);
  }
  vi.unstubAllGlobals();
  return calls.join(';');
}

test('all that is shown to a player is the same, whatever lies out of sight', async () => {
  const world = createWorld(3);
  const books = booksOn(world);
  for (let turn = 0; turn < 5; turn++) {
    giveOrders(books[1]);
    endTurn(world, books);
  }
  const shownToBlue = (twin) => {
    const blue = createBook(twin.view('Blue'));
    blue.restore(books[1].save());
    giveOrders(blue);
    expect(blue.pending().length).toBeGreaterThan(1);
    return [blue.pending(), WORLD.status(blue), WORLD.report(blue), WORLD.standings(blue), paintingOf(blue.view)];
  };
  expect(await findLeak(world, 'Blue', shownToBlue, { runs: 2 })).toBeUndefined();
});
