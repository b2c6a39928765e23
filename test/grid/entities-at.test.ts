import { GridWorld, parseGrid } from 'fogline';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';

const idsAt = (source, x, y = 0) => source.entitiesAt({ x, y }).map(({ id }) => id);

function ring() {
  const world = new GridWorld(parseGrid('..........', { wrap: 'x' }), { sightRadius: 2 });
  world.add({ id: 'hero', owner: 'ann', x: 0, y: 0 });
  world.add({ id: 'worm', x: 9, y: 0, size: { width: 2, height: 1 } });
  world.add({ id: 'thief', x: 1, y: 0, hidden: true });
  world.add({ id: 'hut', x: 2, y: 0, ghost: true });
  return { world, view: world.view('ann') };
}

test('a view lists who covers a cell: large entities, across a seam, but nobody hidden', () => {
  const { view } = ring();
  expect([0, 10, -1, 1].map((x) => idsAt(view, x))).toEqual([['hero', 'worm'], ['hero', 'worm'], ['worm'], []]);
  expect(idsAt(view, 0, 1)).toEqual([]);
  expectRefusal(() => view.entitiesAt('hero'), 'bad-argument', /A cell must be/);
});

test('it follows moves, and keeps a ghost where it was last seen', () => {
  const { world, view } = ring();
  expect(idsAt(view, 2)).toEqual(['hut']);
  world.move('hero', { x: 6, y: 0 });
  world.remove('hut');
  expect([0, 6].map((x) => idsAt(view, x))).toEqual([[], ['hero']]);
  expect(view.entitiesAt({ x: 2, y: 0 })).toMatchObject([{ id: 'hut', fog: 'remembered' }]);
});

test('the world lists the hidden too', () => {
  const { world } = ring();
  expect([10, 1, 3].map((x) => idsAt(world, x))).toEqual([['hero', 'worm'], ['thief'], []]);
  expect(idsAt(world, 0, -1)).toEqual([]);
});
