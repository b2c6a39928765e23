import { readFileSync } from 'node:fs';
import { createGrid, FoglineError, GridWorld, loadData, loadWorld, saveWorld } from 'fogline';
import { describe, expect, test } from 'vitest';
import { BitReader, BitWriter } from '../../src/core/bitstream.js';
import { checksum } from '../../src/core/checksum.js';
import { truthOf } from '../grid/play.js';
import { expectRefusal } from '../support/errors.js';
import { seededRandom } from '../support/random.js';
import { forGames, GAMES, KINDS } from './games.js';

describe.each(KINDS)('a saved %s world', (kind) => {
  const played = () => {
    const { world, moves } = GAMES[kind](5);
    for (const move of moves.slice(0, 9)) move(world);
    return saveWorld(world);
  };

  test('behaves exactly like the original under further play', () => {
    forGames(kind, ({ world, moves, outputs }, random) => {
      for (const move of moves.splice(0, random.below(moves.length))) move(world);
      const copy = loadWorld(saveWorld(world), { expect: kind });
      const everything = (each) => [
        each.players().map((player) => outputs(each.view(player))),
        kind === 'grid' && truthOf(each),
      ];
      expect(everything(copy)).toEqual(everything(world));
      for (const move of moves) {
        for (const each of [world, copy]) move(each);
        expect(everything(copy)).toEqual(everything(world));
      }
    });
  });

  test('is refused when cut or damaged anywhere', () => {
    const bytes = played();
    for (let index = 5; index < bytes.length; index += 7) {
      expectRefusal(() => loadWorld(bytes.subarray(0, index)), 'bad-file', /cut short or damaged/);
      expectRefusal(() => loadWorld(bytes.with(index, bytes[index] ^ 4)), 'bad-file', /cut short or damaged/);
    }
  });

  test('with the right checksum and the wrong content gives a world or a FoglineError', () => {
    const bytes = played();
    const reader = new BitReader(bytes.subarray(5, -4));
    const [, data, state] = [reader.json(), reader.packed(), reader.packed()];
    const random = seededRandom(1);
    const outcomes = Array.from({ length: 150 }, () => {
      const writer = new BitWriter().bits(0x89464f47, 32).bits(bytes[4], 8).json(kind).packed(data);
      try {
        return loadWorld(writer.packed(state.with(random.below(state.length), 48 + random.below(10))).seal()).kind;
      } catch (error) {
        return error instanceof FoglineError ? 'refused' : error;
      }
    });
    expect(new Set(outcomes)).toEqual(new Set([kind, 'refused']));
  });

  test('cannot be made inside a batch', () => {
    const { world } = GAMES[kind](1);
    expectRefusal(() => world.batch(() => saveWorld(world)), 'bad-argument', /inside a batch/);
  });
});

test("a save carries the game's own data, and is read at any offset", () => {
  const bytes = saveWorld(GAMES.grid(1).world, { turn: 3 });
  const shifted = new Uint8Array([1, 2, 3, ...bytes, 4]).subarray(3, -1);
  expect([loadData(shifted), loadWorld(shifted).kind, loadWorld(bytes.buffer).kind]).toEqual([
    { turn: 3 },
    'grid',
    'grid',
  ]);
  expect(loadData(saveWorld(GAMES.grid(1).world))).toBeUndefined();
});

test('what is not a save of this kind and version is refused by name', () => {
  const bytes = saveWorld(GAMES.grid(1).world);
  expectRefusal(() => loadWorld(bytes.with(4, 9)), 'newer-version', /version 9/);
  expectRefusal(() => loadWorld(bytes, { expect: 'rooms' }), 'bad-file', /"rooms".*"grid"/);
  expectRefusal(() => loadWorld(new TextEncoder().encode('#..@..#')), 'unknown-format', /not a Fogline save/);
  expectRefusal(() => loadWorld(new Uint8Array(0)), 'bad-file', /empty/);
  expectRefusal(() => loadWorld('game.save'), 'bad-argument', /bytes/);
  expectRefusal(() => saveWorld(GAMES.grid(1).world.view('me')), 'bad-argument', /a world/);
});

test('endless radii, hundreds of tile kinds and odd names are kept', () => {
  const tiles = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`kind ${index}`, {}]));
  const level = createGrid({ width: 300, height: 1, tiles, tile: ({ x }) => `kind ${x}` });
  const world = new GridWorld(level, { sightRadius: Infinity, scoutRadius: Infinity });
  world.add({ id: '\ud800', owner: '__proto__', x: 0, y: 0, angle: Infinity, data: { sightRadius: 'Infinity' } });
  const copy = loadWorld(saveWorld(world));
  expect([copy.options, copy.entities(), copy.level]).toEqual([world.options, world.entities(), world.level]);
  expect(copy.view('__proto__').tile({ x: 299, y: 0 })).toBe('kind 299');
});

test('the checksum is CRC-32', () => {
  expect(checksum(new TextEncoder().encode('123456789'))).toBe(0xcbf43926);
});

// These files are never made again: every later version must open them.
describe('a save of version 1 opens whole', () => {
  const fixture = (name) => readFileSync(new URL(`fixtures/${name}-v1.fog`, import.meta.url));

  test('of a grid', () => {
    const world = loadWorld(fixture('grid'), { expect: 'grid' });
    const view = world.view('ada');
    expect([world.tile({ x: 0, y: 0 }), view.tile({ x: 0, y: 0 })]).toEqual(['open-door', 'door']);
    expect([view.tile({ x: 2, y: 0 }), world.view('bo').tile({ x: 2, y: 0 })]).toEqual(['gold', 'hills']);
    expect(view.entities()).toEqual([
      { id: 'hero', owner: 'ada', x: 9, y: 0, data: { keys: 1 }, fog: 'visible' },
      { id: 'tower', kind: 'tower', x: 3, y: 0, fog: 'remembered' },
    ]);
    expect([world.entity('tower'), world.isSharing('ada', 'bo'), world.options.sightRadius]).toEqual([
      undefined,
      true,
      2,
    ]);
    expect(loadData(fixture('grid'))).toEqual({ turn: 7 });
    world.restart();
    expect([world.entity('hero').x, world.tile({ x: 0, y: 0 })]).toEqual([1, 'door']);
  });

  test('of rooms', () => {
    const world = loadWorld(fixture('rooms'), { expect: 'rooms' });
    const view = world.view('ada');
    expect(view.map().rooms.map(({ name, x, y, state }) => [name, x, y, state])).toEqual([
      ['Porch', 0, 2, 'visited'],
      ['Hall', 0, 1, 'visited'],
      ['Study', 1, 1, 'current'],
      ['?', 1, 0, 'known'],
    ]);
    expect(view.doors()).toMatchObject([{ id: 'front', state: 'open', fog: 'remembered' }]);
    expect(world.overview().doors()).toMatchObject([{ id: 'front', state: 'locked' }]);
    expect(['west', 'east'].map((direction) => world.go('ada', direction))).toEqual([true, true]);
  });

  test('of walls', () => {
    const world = loadWorld(fixture('vector'), { expect: 'vector' });
    const view = world.view('ada');
    expect(view.doors()).toMatchObject([{ id: 'gate', state: 'closed', fog: 'remembered' }]);
    expect(world.overview().doors()).toMatchObject([{ id: 'gate', state: 'open' }]);
    const places = [4, 1, 8].map((x) => view.fog({ x, y: x === 1 ? 1 : 5 }));
    expect(places).toEqual(['remembered', 'visible', 'unseen']);
    expect(view.entities().map(({ id, fog }) => [id, fog])).toEqual([
      ['crate', 'remembered'],
      ['scout', 'visible'],
    ]);
    expect(world.overview().pieces()).toMatchObject([{ id: 'smoke', kind: 'smoke', radius: 1 }]);
  });
});

test('the control characters of a damaged save stay out of the error', () => {
  const writer = new BitWriter();
  for (const byte of [0x89, 0x46, 0x4f, 0x47, 1]) writer.bits(byte, 8);
  const save = writer.bytes(new TextEncoder().encode('[\u001b[2J]')).seal();
  expectRefusal(() => loadWorld(save), 'bad-file', /^This save is damaged\. \P{Cc}*\[2J\P{Cc}*$/u);
});
