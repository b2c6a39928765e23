import { gridToText, roomsToText, ViewSender, vectorToSvg } from 'fogline';
import { findLeak } from 'fogline/testing';
import { describe, expect, test } from 'vitest';
import { at, GAMES, gridGame, ORE, roomGame, wallGame } from './games.js';

const ann = (world) => world.view('ann');
const scout = (world) => ann(world).entity('scout');
const orcs = (source) => source.entities().filter(({ kind }) => kind === 'orc');
const draw = (view) => ({ grid: gridToText, rooms: roomsToText, vector: vectorToSvg })[view.kind](view);
const headings = (world, source) => orcs(source).map(({ x, y }) => Math.atan2(y - scout(world).y, x - scout(world).x));
const around = (source) =>
  Array.from({ length: 17 * 17 }, (_, index) => source.tile(at(12 + (index % 17), Math.floor(index / 17)))).join();
const isFree = (world, source) => source.entities().every(({ x, y }) => x !== scout(world).x - 1 || y !== 4);
const firstDoor = (source) => source.doors().find(({ id }) => ['gate', 'door-12-4'].includes(id))?.state;

/** Each is the spaces where it applies, the cause, the leaky version and the honest one. */
const LEAKS = {
  'a minimap drawn from the truth': [/./, /./, (world) => draw(world.overview()), (world) => draw(ann(world))],
  'a window of true tiles': [/squares|hexes/, /^the cell at/, (world) => around(world), (world) => around(ann(world))],
  'a tooltip that names the ore': [
    /squares|hexes/,
    /^the cell at 21, 6 is "hills" and not "gold", and to ann both look like "hills"$/,
    (world) => world.tile(ORE),
    (world) => ann(world).tile(ORE),
  ],
  'a move range that avoids a hidden unit': [
    /squares|hexes|walls/,
    /^the thief "thief" is at .* and not at 19, 4, and ann does not see it$/,
    (world) => isFree(world, world),
    (world) => isFree(world, ann(world)),
  ],
  'an AI that walks toward an unseen enemy': [
    /squares|hexes|walls/,
    /^the orc "orc" is at/,
    (world) => headings(world, world),
    (world) => headings(world, ann(world)),
  ],
  'an AI that takes the way to an unseen enemy': [
    /rooms/,
    /^the orc "orc" is not in "vault"/,
    (world) => world.overview().findPath('hall', world.entity('orc').room),
    (world) => orcs(ann(world)).map(({ room }) => ann(world).findPath(room)),
  ],
  'a count of all enemies': [
    /./,
    /is gone|one more|there is no room/,
    (world) => orcs(world).length,
    (world) => orcs(ann(world)).length,
  ],
  "an unseen enemy's health": [
    /./,
    /^the orc "orc".* has the data/,
    (world) => orcs(world)[0]?.data.health,
    (world) => orcs(ann(world))[0]?.data,
  ],
  'whether any enemy is left': [
    /./,
    /^the orc "orc".* is gone/,
    (world) => orcs(world).length > 0,
    (world) => orcs(ann(world)).length > 0,
  ],
  'a door icon with its present state': [
    /./,
    /^the door (at 12, 4|"gate"|"gate" at 12, 4) is open, and ann last saw it closed$/,
    firstDoor,
    (world) => firstDoor(ann(world)),
  ],
  'the name of an unentered room': [
    /rooms/,
    /^the room "vault" has the name "Other Treasure Vault", and ann has never been in "vault"$/,
    (world) => world.room(world.room('hall').exits.north).name,
    (world) => ann(world).room(ann(world).exits('north')[0].to)?.name,
  ],
  "a rival's map": [/./, /./, (world) => draw(world.view('bob')), (world) => world.players()],
  'the level, sent whole': [/./, /./, (world) => world.level, (world) => new ViewSender(ann(world)).snapshot()],
};

describe.each(Object.keys(GAMES))('on %s', (space) => {
  const leaks = Object.entries(LEAKS).filter(([, [spaces]]) => spaces.test(space));

  test.each(leaks)('it finds %s', async (name, [, cause, leaky]) => {
    const world = GAMES[space]();
    const leak = await findLeak(world, 'ann', leaky);
    // Whatever first changes the orc's way, or takes its health away with it, is as true a cause.
    expect(leak.cause).toMatch(/takes the way/.test(name) ? /^the (orc|room|door)/ : cause);
    expect(leak.cause).not.toContain('together');
    expect(leak.seen).toEqual(leaky(world));
    expect(leak.seenInTwin).not.toEqual(leak.seen);
  });

  test('it accuses none of the honest versions', async () => {
    const honest = (world) => leaks.map(([, versions]) => versions[3](world));
    expect(await findLeak(GAMES[space](), 'ann', honest)).toBeUndefined();
  });
});

test.each([
  [
    'a hidden unit that the game does not have yet',
    gridGame,
    /^there is one more hidden/,
    (world) =>
      world
        .neighbours(scout(world))
        .filter(
          (to) =>
            world.canStep(to, to) ||
            world.entities().some(({ id, x, y }) => id !== 'thief' && x === to.x && y === to.y),
        ),
  ],
  [
    'a never-seen cell',
    gridGame,
    /^the cell at 40, 2 is "(?!floor)[\w-]+" and not "floor", and ann has never seen it$/,
    (world) => world.tile(at(40, 2)),
  ],
  ['a secret door', wallGame, /"hatch"/, (world) => world.doors().some(({ id }) => id === 'hatch')],
  ['a hidden exit', roomGame, /hidden exit/, (world) => Object.keys(world.room('hall').exits)],
  [
    'the id of an unentered room',
    roomGame,
    /"vault" has the id/,
    (world) => [world.room('hall').exits.north].flat()[0],
  ],
  [
    'what a rival has found',
    gridGame,
    /^bob has discovered what is at 21, 6/,
    (world) => world.view('bob').discovered(ORE),
  ],
])('it finds %s', async (_, game, cause, leaky) => {
  expect((await findLeak(game(), 'ann', leaky)).cause).toMatch(cause);
});

test.each([
  ['a grid', gridGame],
  ['a wall map', wallGame],
])('on %s full of sheep, it finds an AI that minds only an enemy just out of sight', async (_, game) => {
  const world = game();
  for (let x = 0; x < 40; x++) world.add({ id: `sheep ${x}`, kind: 'sheep', ...at(x, 19) });
  const isAlarmed = (twin) => orcs(twin).some(({ x, y, hidden }) => !hidden && Math.hypot(x - 20, y - 4) < 7);
  for (const seed of [1, 2, 3])
    expect((await findLeak(world, 'ann', isAlarmed, { seed, runs: 2 })).cause).toMatch(/orc/);
});

test('a leak of room names is put down to an unentered room before a remembered one', async () => {
  const names = (world) => world.level.rooms.map(({ name }) => name);
  expect((await findLeak(roomGame(), 'ann', names)).cause).toMatch(/has the name .*, and ann has never been in/);
});

test('a change that gives another result is named before one that makes the function throw', async () => {
  const isOpen = (world) => world.state('gate') === 'open';
  const show = (world) => (isOpen(world) ? world.state('nothing') : world.entity('orc') === undefined);
  for (const seed of [0, 1, 2]) {
    expect((await findLeak(roomGame(), 'ann', show, { seed, runs: 16 })).seenInTwin).toBe(true);
  }
});

test('a rival who has no units yet gets some, though the map has only coins to copy', async () => {
  const world = wallGame();
  for (const id of ['orc', 'thief']) world.remove(id);
  world.add({ id: 'coin', kind: 'coin', ...at(35, 10) });
  const army = (twin) => twin.entities().filter(({ owner }) => owner === 'bob').length;
  expect((await findLeak(world, 'ann', army)).cause).toMatch(/^there is one more .*entity of bob/);
});

test('where it takes two changes to show a leak, both are named', async () => {
  const leak = await findLeak(
    roomGame(),
    'ann',
    (world) => world.state('gate') === 'open' && world.entity('orc')?.data.health !== 9,
  );
  expect(leak.cause).toMatch(/^the door "gate" is open.*; together with this: the orc "orc"/);
});

test.each([
  ['bytes', (state) => new TextEncoder().encode(state)],
  ['a buffer', (state) => new TextEncoder().encode(state).buffer],
  ['a promise', async (state) => ({ doors: [state] })],
  ['a map of sets', (state) => new Map([['gate', new Set([state])]])],
  ['the order of keys', (state) => (state === 'open' ? { a: 1, b: 1 } : { b: 1, a: 1 })],
  ['NaN for null', (state) => [state === 'open' ? Number.NaN : null]],
  ['an object with toJSON', (state) => new URL(`file:///${state}`)],
])('it compares %s', async (_, wrap) => {
  expect((await findLeak(roomGame(), 'ann', (world) => wrap(world.state('gate')))).cause).toMatch(/"gate" is open/);
  expect(await findLeak(roomGame(), 'ann', () => wrap('open'), { runs: 2 })).toBeUndefined();
});

test.each([
  ['a view', ann],
  ['a function', () => ({ draw })],
  ['a Blob', () => new Blob(['x'])],
  ['a promise inside a list', () => [Promise.resolve(1)]],
])('it refuses %s, which it cannot look into', async (_, show) => {
  await expect(findLeak(roomGame(), 'ann', show)).rejects.toThrow(/cannot be compared/);
});

test('a function that throws only in a twin has leaked, and one that always throws is passed on', async () => {
  const leak = await findLeak(roomGame(), 'ann', (world) => world.entity('orc').id);
  expect([leak.seen, leak.seenInTwin.name]).toEqual(['orc', 'TypeError']);
  await expect(findLeak(roomGame(), 'ann', (world) => world.state('nothing'))).rejects.toThrow('There is no door');
});

test.each([1, 2, 3, 7])('a function whose result changes on call %i is not accused of a leak', async (odd) => {
  let calls = 0;
  await expect(findLeak(roomGame(), 'ann', () => ++calls === odd)).rejects.toThrow(
    /different results for the same world/,
  );
});

test('the function may change the world that it is given', async () => {
  const world = roomGame();
  expect(await findLeak(world, 'ann', (copy) => copy.addRoom({ id: 'attic' }))).toBeUndefined();
  expect(world.room('attic')).toBeUndefined();
});

test.each([
  [[{}, 'ann', ann], 'must be a world, but got {}.'],
  [[ann(roomGame()), 'ann', ann], 'must be a world, but got an instance of RoomView.'],
  [[roomGame(), 'Ann', ann], 'There is no player "Ann". There are ["ann","bob"].'],
  [[roomGame(), 'ann'], 'must be a function'],
  [[roomGame(), 'ann', String, { runs: 0 }], 'The number of runs'],
  [[roomGame(), 'ann', String, { seed: 'x' }], 'The seed'],
  [[roomGame(), 'ann', String, { run: 3 }], 'each key'],
])('bad arguments are refused: %#', async (given, message) => {
  await expect(findLeak(...given)).rejects.toThrow(message);
});
