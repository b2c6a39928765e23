import { readFileSync } from 'node:fs';
import { loadWorld } from 'fogline';
import { expect, test } from 'vitest';
import { at } from './support.js';

// This file is never made again: every later version must open it. In it, Ada has gone from the lit west room to the dark
// east one, where Bo shares his mole with her. Behind her, a wall and the hatch were removed, and a window and a trap added.
const open = () =>
  loadWorld(readFileSync(new URL('../sync/fixtures/vector-v2.fog', import.meta.url)), { expect: 'vector' });
const statesOf = (doors) => doors.map(({ id, state }) => `${id} ${state}`);
const hasWallAt = (view, y) => view.walls().some(({ a, b }) => a.y === y && b.y === y);

test('a save of version 2 has the walls, doors and lights as they were edited, and the entities', () => {
  const world = open();
  expect(world.options).toEqual({ dark: true, sightRadius: Infinity });
  expect(world.walls().slice(2)).toMatchObject([
    { terrain: true },
    { blocksFrom: 'left' },
    { a: at(6, 8), blocksSight: false },
  ]);
  expect([statesOf(world.doors()), world.lights()]).toEqual([
    ['gate locked', 'trap locked'],
    [{ id: 'hall', x: 4, y: 5, radius: 7 }],
  ]);
  const senses = [{ tag: 'mind', radius: Infinity, throughWalls: true }];
  expect(world.entities()).toEqual([
    { id: 'hero', owner: 'ada', x: 14, y: 5, light: 2, lightColour: 'orange', radius: 0.4, senses },
    { id: 'mole', owner: 'bo', x: 18, y: 8, darkvision: Infinity, sightRadius: 1, hidden: true },
    { id: 'ogre', x: 1, y: 9.5, tags: ['mind'], radius: 0.3 },
    { id: 'rat', x: 1, y: 1, lastSeen: true, layer: 2 },
  ]);
  world.restart();
  expect([statesOf(world.doors()), world.lights().length, world.walls().length]).toEqual([
    ['gate closed', 'hatch closed'],
    2,
    5,
  ]);
});

test('a save of version 2 has what its players knew, and they learn better when they look again', () => {
  const world = open();
  const view = world.view('ada');
  expect([at(4, 5), at(14, 2.5), at(18, 8.5), at(17, 5)].map((each) => view.fog(each))).toEqual([
    'remembered',
    'remembered',
    'visible',
    'unseen',
  ]);
  expect(view.entities().map(({ id, fog }) => `${id} ${fog}`)).toEqual([
    'hero visible',
    'mole visible',
    'ogre visible',
    'rat remembered',
  ]);
  expect([statesOf(view.doors()), hasWallAt(view, 1), hasWallAt(view, 8)]).toEqual([['hatch closed'], true, false]);
  world.move('hero', at(3, 5));
  expect([statesOf(view.doors()), hasWallAt(view, 1), hasWallAt(view, 8)]).toEqual([
    ['gate locked', 'trap locked'],
    false,
    true,
  ]);
});
