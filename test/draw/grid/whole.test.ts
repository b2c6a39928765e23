import { createGrid, GridWorld } from 'fogline';
import { expect, test } from 'vitest';
import { WholeMap } from '../../../src/draw/grid/whole.js';

function scouted(shape) {
  const world = new GridWorld(createGrid({ width: 20, height: 20, ...shape }), { sightRadius: 2 });
  world.add({ id: 'scout', owner: 'ann', x: 5, y: 5 });
  return { world, whole: new WholeMap(world.view('ann')) };
}

test.each([
  ['x', undefined],
  ['y', undefined],
  ['x', 'odd-r'],
  ['y', 'even-q'],
])('the cut across %s (%s) moves only when it would part the known land', (axis, hex) => {
  const { world, whole } = scouted({ wrap: 'both', hex });
  const cuts = [];
  for (let place = 5; place > -25; place--) {
    world.move('scout', { x: 5, y: 5, [axis]: place });
    cuts.push((whole.cells()[axis] + 20) % 20);
  }
  // The scout knows the lines from 7 down to 2 before itself, and all of them from the sixteenth step on.
  expect(cuts.slice(0, 16)).toEqual([0, 0, 0, 0, 14, 14, 14, 14, 14, 14, 11, 11, 11, 9, 9, 9]);
  expect(new Set(cuts.slice(15))).toEqual(new Set([9]));

  world.forget('ann');
  whole.cells();
  world.move('scout', { x: 5, y: 5, [axis]: 9 });
  world.forget('ann');
  expect((whole.cells()[axis] + 20) % 20).toBe(0);
});

test('a map with edges is never turned', () => {
  const { world, whole } = scouted({});
  for (const x of [0, 19]) world.move('scout', { x, y: x });
  expect(whole.cells()).toEqual({ x: 0, y: 0, width: 20, height: 20 });
});
