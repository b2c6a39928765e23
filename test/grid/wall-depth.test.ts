import fc from 'fast-check';
import { GridWorld, loadWorld, parseGrid, saveWorld, ViewReceiver, ViewSender } from 'fogline';
import { expect, test } from 'vitest';
import { isAt, MIXES, nameOfMix } from './geometry.js';
import { perceptionOf } from './perception-rule.js';
import { cellsOf, changesOf, game, picture, shown } from './pictures.js';
import { newWorld, outputsOf, randomLevel, randomMoves } from './play.js';
import { expectTwinsAlike } from './twins.js';

const HOUSE = `
  .......
  .#####.
  .#+#.#.
  .#####.
  .##S##.
  ...@...`;

test('a house is seen to the depth given, without the door and the room inside it', () => {
  expect(shown(game(HOUSE, { wallDepth: 2 }).view)).toBe(
    picture(`
      ???????
      ???????
      ???????
      ?#####?
      ?#####?
      ...@...`),
  );
  expect(shown(game(HOUSE, { wallDepth: Infinity }).view)).toBe(
    picture(`
      ???????
      ?#####?
      ?#?#?#?
      ?#####?
      ?#####?
      ...@...`),
  );
});

test('an entity inside a wall shows only once its cell is a face', () => {
  const { world, view } = game('@.###', { wallDepth: 3 });
  world.add({ id: 'worm', x: 3, y: 0 });
  expect([view.fog({ x: 3, y: 0 }), view.entity('worm'), world.sees('hero', 'worm')]).toEqual([
    'visible',
    undefined,
    false,
  ]);
  world.setTile({ x: 2, y: 0 }, 'floor');
  expect(view.entity('worm').fog).toBe('visible');
  world.setTile({ x: 2, y: 0 }, 'wall');
  expect(view.entity('worm')).toBeUndefined();
});

test('a ghost deep in a wall goes when it is looked at, even as the depth goes back to 1', () => {
  const { world, view } = game('@..##', { wallDepth: 3 });
  world.add({ id: 'worm', x: 3, y: 0, ghost: true });
  world.setTile({ x: 2, y: 0 }, 'wall');
  world.remove('worm');
  expect(view.entity('worm').fog).toBe('remembered');
  world.batch(() => {
    world.configure({ wallDepth: 1 });
    world.setTile({ x: 2, y: 0 }, 'floor');
  });
  expect(view.entity('worm')).toBeUndefined();
});

test('in the dark, the light on the face fades into the wall, and a torch behind it does not show', () => {
  const { world, view } = game('@###.', { wallDepth: 3, dark: true });
  const lights = () => [1, 2, 3].map((x) => view.light({ x, y: 0 }));
  world.add({ id: 'behind', x: 4, y: 0, light: 4 });
  expect(lights()).toEqual([undefined, undefined, undefined]);
  world.update('hero', { light: 2, lightColour: 'red' });
  expect(lights()).toEqual([1, 3 / 4, 9 / 16].map((level) => ({ level, colour: 'red' })));
});

test.each([0, -1, 1.5, Number.NaN, '3', null])('a depth of %s is refused', (wallDepth) => {
  expect(() => new GridWorld(parseGrid('.'), { wallDepth })).toThrow(/wallDepth must be a whole number from 1/);
});

test.each([3, Infinity])('a depth of %s is saved', (wallDepth) => {
  const { world, view } = game(HOUSE, { wallDepth });
  const loaded = loadWorld(saveWorld(world));
  expect(loaded.options.wallDepth).toBe(wallDepth);
  expect(cellsOf(view).map((at) => loaded.view('me').fog(at))).toEqual(cellsOf(view).map((at) => view.fog(at)));
});

const SOME_MIXES = MIXES.filter((_, index) => index % 7 === 0).map((mix) => [nameOfMix(mix), mix]);

test.each(SOME_MIXES)('twins: nothing inside or behind the walls shows on %s', (_, mix) => {
  const watch = (view) => {
    const changes = changesOf(view);
    return () => [outputsOf(view), changes.splice(0)];
  };
  expectTwinsAlike(watch, 2, { ...mix, wallDepth: 3 });
});

test('after any change, sight and light follow the rule, packets agree, and entities are as at a depth of 1', () => {
  let deepInAll = 0;
  const check = (seed) => {
    const level = randomLevel(seed, { ...(seed % 4 && MIXES[(seed >> 2) % MIXES.length]), wallDepth: 3 });
    const [world, shallow] = [newWorld(level), newWorld(level)];
    const view = world.view('me');
    // Some moves choose a door or a wall from the view. They must choose alike in both worlds.
    const shallowView = shallow.view('me');
    shallow.view = () => view;
    const [sender, receiver] = [new ViewSender(view), new ViewReceiver()];
    randomMoves(seed, 30).forEach((move, turn) => {
      move(shallow);
      world.batch(() => {
        move(world);
        if (turn % 6 === 0) world.configure({ wallDepth: [3, Infinity, 1, 2][(seed + turn / 6) % 4] });
      });
      const { seesCell, deepCells } = perceptionOf(world);
      const viewers = world.entities().filter(({ owner }) => owner === 'me' || world.isSharing(owner, 'me'));
      const deep = viewers.flatMap(deepCells);
      const deepAt = (at) => deep.filter((other) => isAt(at, other));
      const inSight = (at) => deepAt(at).length > 0 || viewers.some((viewer) => seesCell(viewer, at));
      expect(cellsOf(view).filter((at) => (view.fog(at) === 'visible') !== inSight(at))).toEqual([]);
      for (const at of view.dark ? deep : []) {
        const isLitBeside = (next) => !world.tileKind(world.tile(next)).blocksSight && view.light(next);
        const beside = world.neighbours(at).filter(isLitBeside);
        const levels = [shallowView.light(at), ...beside.map((next) => view.light(next)), ...deepAt(at)];
        expect(view.light(at).level).toBe(Math.max(...levels.map((light) => light?.level ?? 0)));
      }
      expect(view.entities()).toEqual(shallowView.entities());
      const packet = turn === 0 ? sender.snapshot() : sender.delta();
      if (packet) receiver.apply(packet);
      expect(outputsOf(receiver.view)).toBe(outputsOf(view));
      deepInAll += deep.length;
    });
  };
  fc.assert(fc.property(fc.noShrink(fc.nat()), check), { numRuns: 10 });
  expect(deepInAll).toBeGreaterThan(500);
});
