import { readFileSync } from 'node:fs';
import { loadWorld } from 'fogline';
import { expect, test } from 'vitest';

// This file is never made again: every later version must open it. In it, Ada has carried a torch from @ to the brazier B.
// Behind her, a stain was mopped and the secret door S was opened. Bo has groped along the east wall in the dark.
//
//   #S##################
//   #@.%.......B.......#
//   #..................#
//   ####################
const open = () =>
  loadWorld(readFileSync(new URL('../sync/fixtures/grid-v2.fog', import.meta.url)), { expect: 'grid' });
const stain = { x: 2, y: 1 };

test('a save of version 2 has the darkness, the kinds, the data and the entities', () => {
  const world = open();
  expect([world.options.dark, world.data(stain), world.tile({ x: 2, y: 2 })]).toEqual([true, 'mopped', 'ice']);
  expect(['ice', 'marsh', 'brazier'].map((name) => world.tileKind(name))).toMatchObject([
    { cost: Infinity },
    { cost: 3 },
    { light: 2, lightColour: 'orange' },
  ]);
  const senses = [{ tag: 'mind', radius: Infinity, throughWalls: true }];
  expect(world.entities()).toEqual([
    { id: 'hero', owner: 'ada', x: 9, y: 1, light: 2, lightColour: 'gold', senses },
    { id: 'mole', owner: 'bo', x: 18, y: 1 },
    { id: 'ogre', x: 14, y: 1, size: { width: 2, height: 2 }, tags: ['mind'], darkvision: 4 },
    { id: 'rat', x: 16, y: 2, lastSeen: true, layer: 2 },
    { id: 'thief', x: 10, y: 2, hidden: true },
  ]);
});

test('a save of version 2 has what its players knew', () => {
  const world = open();
  const view = world.view('ada');
  expect([view.data(stain), view.light({ x: 11, y: 1 })]).toEqual([{ stain: 'blood' }, { level: 1, colour: 'orange' }]);
  expect(view.entities()).toMatchObject([
    { id: 'hero', fog: 'visible' },
    { id: 'ogre', fog: 'visible', size: { width: 2, height: 2 } },
    { id: 'rat', fog: 'remembered', x: 3, y: 2, layer: 2 },
  ]);
  world.discover('ada', { x: 1, y: 0 });
  expect(view.doors()).toMatchObject([{ id: 'door-1-0', state: 'closed' }]);
  // Both of the cells that Bo knows are dead ends.
  expect([world.view('bo').fog({ x: 17, y: 1 }), world.view('bo').explore({ x: 18, y: 1 })]).toEqual([
    'remembered',
    undefined,
  ]);
  world.move('hero', { x: 1, y: 1 });
  expect([view.data(stain), view.entity('rat'), view.doors()[0].state]).toEqual(['mopped', undefined, 'open']);
});

test('a save of version 2 has hexes, wrap, heights, and the dead ends of each explorer', () => {
  // Nor is this one. Ada's kite flies at 0, 0 beside a wood, and Bo's blind mole has gone from 3, 0 to 4, 0.
  const world = loadWorld(readFileSync(new URL('../sync/fixtures/grid-v2-hexes.fog', import.meta.url)));
  const [ada, bo] = [world.view('ada'), world.view('bo')];
  expect(world.level).toMatchObject({ hex: 'even-q', wrap: 'x', hexSide: 1 });
  expect([ada.fog({ x: 2, y: 0 }), ada.tileKind(ada.tile({ x: -2, y: 0 }))]).toMatchObject([
    'visible',
    { door: 'open', elevation: 1 },
  ]);
  world.add({ id: 'other', owner: 'bo', x: 4, y: 0, sightRadius: 0 });
  expect([bo.explore({ x: 4, y: 0 }), bo.explore({ x: 4, y: 0, id: 'other' })?.length]).toEqual([undefined, 2]);
  world.update('kite', { eyeHeight: undefined });
  expect(ada.fog({ x: 2, y: 0 })).toBe('remembered');
});
