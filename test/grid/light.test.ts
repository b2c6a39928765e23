import fc from 'fast-check';
import { createGrid, GridWorld, ViewReceiver, ViewSender } from 'fogline';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { seededRandom } from '../support/random.js';
import { MIXES, sizeFor } from './geometry.js';
import { perceptionOf } from './perception-rule.js';
import { cellsOf, changesOf, draw, game, HEIGHTS, picture, TILES } from './pictures.js';

const at = (x, y = 0) => ({ x, y });
const inTheDark = (drawing, options = {}) => game(drawing, { dark: true, sightRadius: 20, ...options });
const inSight = ({ world, view }) =>
  draw(view, (cell) => (view.fog(cell) !== 'visible' ? '?' : world.tileKind(world.tile(cell)).blocksSight ? '#' : '.'));

test('with no light, a viewer sees its own cell and as far as its darkvision', () => {
  const dungeon = inTheDark('...@...', { sightRadius: 2 });
  expect([inSight(dungeon), dungeon.view.light(at(3)), dungeon.view.light(at(4))]).toEqual([
    '???.???',
    { level: 0 },
    undefined,
  ]);
  dungeon.world.update('hero', { darkvision: 1 });
  expect(inSight(dungeon)).toBe('??...??');
  dungeon.world.update('hero', { darkvision: 9 });
  expect(inSight(dungeon)).toBe('?.....?');
});

test('a lit goblin is seen across a dark hall, until its light goes out', () => {
  const dungeon = inTheDark('@.........');
  const changes = changesOf(dungeon.view);
  dungeon.world.add({ id: 'goblin', ...at(8), light: 1 });
  expect(inSight(dungeon)).toBe('.??????...');
  dungeon.world.update('goblin', { light: undefined });
  expect(inSight(dungeon)).toBe('.?????????');
  expect(changes).toMatchObject([{ appeared: ['goblin'] }, { vanished: ['goblin'], cells: [at(7), at(8), at(9)] }]);
});

test('a torch behind a wall lights neither its near face nor the door in it, until the door opens', () => {
  const dungeon = inTheDark(`
    ...#...
    @..+...
    ...#...`);
  dungeon.world.add({ id: 'torch', ...at(4, 1), light: 2 });
  const inDarkness = picture('??????? \n .?????? \n ???????');
  expect([inSight(dungeon), dungeon.view.doors()]).toEqual([inDarkness, []]);
  dungeon.world.setState('door-3-1', 'open');
  expect(inSight(dungeon)).toBe(
    picture(`
      ??.#??.
      .?.....
      ??.#??.`),
  );
  dungeon.world.setState('door-3-1', 'closed');
  expect(inSight(dungeon)).toBe(inDarkness);
});

test('a wall seen by darkvision does not betray the torch behind it', () => {
  const { world, view } = inTheDark('@.#.');
  world.update('hero', { darkvision: 5 });
  const changes = changesOf(view);
  world.add({ id: 'torch', ...at(3), light: 4, lightColour: 'red' });
  expect([view.light(at(2)), changes]).toEqual([{ level: 0 }, []]);
});

test('light falls off, and has the colour of the brightest source', () => {
  const { world, view } = inTheDark('@......#');
  world.update('hero', { light: 3, lightColour: '#ffb060' });
  world.add({ id: 'wisp', ...at(6), light: 3 });
  expect(cellsOf(view).map((cell) => Object.values(view.light(cell)).join(' '))).toEqual([
    ...['1 #ffb060', '0.75 #ffb060', '0.5 #ffb060'],
    ...['0.25', '0.5', '0.75', '1', '1'],
  ]);
});

test('tiles give light, and stop when they are replaced', () => {
  const dungeon = inTheDark('@.........');
  dungeon.world.setTile(at(2), 'moss');
  dungeon.world.setTile(at(7), 'brazier');
  expect([inSight(dungeon), dungeon.view.light(at(7))]).toEqual(['.?.??.....', { level: 1, colour: 'orange' }]);
  dungeon.world.setTile(at(7), 'floor');
  expect(inSight(dungeon)).toBe('.?.???????');
});

test('night can fall and day break', () => {
  const dungeon = game('@..', { sightRadius: 9 });
  const { world, view } = dungeon;
  expect([view.dark, view.light(at(2))]).toEqual([false, { level: 1 }]);
  const changes = changesOf(view);
  world.configure({ dark: true });
  expect([view.dark, inSight(dungeon), changes[0].cells]).toEqual([true, '.??', [at(0), at(1), at(2)]]);
  expect([world.canSee(at(0), at(2)), world.overview().light(at(2))]).toEqual([true, { level: 1 }]);
  world.configure({ dark: false });
  expect([view.dark, inSight(dungeon)]).toEqual([false, '...']);
});

test('a packet does not name the colour of a lamp whose light is not seen', () => {
  const { world, view } = inTheDark('@.#..');
  world.update('hero', { light: 2, lightColour: 'gold' });
  world.add({ id: 'lamp', ...at(4), light: 3, lightColour: 'teal' });
  const receiver = new ViewReceiver();
  receiver.apply(new ViewSender(view).snapshot());
  world.remove('lamp');
  expect(new ViewSender(receiver.view).snapshot()).toEqual(new ViewSender(view).snapshot());
  expect(receiver.view.light(at(1))).toEqual({ level: 22 / 32, colour: 'gold' });
});

test('a million tile lights are allowed and no more, but any number that light only themselves', () => {
  const paved = (name) => createGrid({ width: 1001, height: 1000, tiles: TILES, tile: () => name });
  expectRefusal(() => new GridWorld(paved('brazier')), 'limit', /1,000,000/);
  expect(new GridWorld(paved('moss'), { dark: true }).tile(at(0))).toBe('moss');
});

test('on random maps, sight and light follow the rule while lamps, doors and viewers change', () => {
  fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => {
      const random = seededRandom(seed);
      const { pick, below } = random;
      const mix = random() < 0.4 ? {} : pick(MIXES);
      const size = sizeFor(mix, 34 + below(36), 5 + below(12));
      const [clutter, glow] = [pick([0.03, 0.15, 0.3]), pick([0, 0, 0.02])];
      const tile = () =>
        random() < glow
          ? pick(['moss', 'brazier', 'crystal'])
          : random() < clutter
            ? pick(['wall', 'wall', 'bush', ...(mix.heights ? ['knoll', 'wood', 'peak'] : [])])
            : 'floor';
      const world = new GridWorld(
        createGrid({ ...size, hex: mix.hex, wrap: mix.wrap, tiles: { ...TILES, ...(mix.heights && HEIGHTS) }, tile }),
        { dark: true },
      );
      const view = world.view('me');
      const anywhere = () => at(20 + below(size.width - 20), below(size.height));
      const lamp = () => ({
        light: pick([undefined, 0, 1, 2.5, 4, 17, Infinity]),
        lightColour: pick([undefined, 'red']),
      });
      const eyes = () => ({
        sightRadius: pick([1, 3, 6, 14, Infinity]),
        darkvision: pick([undefined, undefined, 0, 2]),
        eyeHeight: pick([undefined, undefined, 1]),
      });
      for (const id of 'abcd')
        world.add({ id, owner: id < 'c' ? 'me' : undefined, ...anywhere(), ...lamp(), ...eyes() });

      for (let turn = 0; turn < 5; turn++) {
        const id = pick([...'abcd']);
        pick([
          () => world.move(id, anywhere()),
          () => world.update(id, lamp()),
          () => world.update(id, { ...eyes(), angle: pick([undefined, 2]) }),
          () => world.batch(() => Array.from({ length: 9 }, () => world.setTile(anywhere(), tile()))),
        ])();
        const { seesCell, lightFor, isOpen } = perceptionOf(world);
        const viewers = [world.entity('a'), world.entity('b')];
        const expected = (cell) => {
          const levels = viewers
            .filter((viewer) => seesCell(viewer, cell))
            .map((viewer) => lightFor(viewer, cell).level);
          return levels.length > 0 ? Math.max(...levels) : undefined;
        };
        // A wall is as bright as the brightest cell in sight beside it, so only whether it is lit is compared.
        const shown = (level, cell) => (level === undefined ? '?' : isOpen(cell) ? (level * 32).toString(36) : '#');
        expect(draw(size, (cell) => shown(view.light(cell)?.level, cell))).toBe(
          draw(size, (cell) => shown(expected(cell), cell)),
        );
        expect(cellsOf(size).filter((cell) => expected(cell) > 0 && view.light(cell).level === 0)).toEqual([]);
      }
    }),
    { numRuns: 60 },
  );
});
