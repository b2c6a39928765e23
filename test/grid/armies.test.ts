// Views with many entities, where a batch, a delta and a picture each take a shorter way.
import { createGrid, GridWorld, gridToText, ViewReceiver, ViewSender } from 'fogline';
import { expect, test } from 'vitest';
import { standsOn } from '../../src/draw/grid/area.js';
import { entitiesIn, firstOwnEntity } from '../../src/grid/entities-in.js';
import { LARGE_BATCH } from '../../src/grid/large-batch.js';
import { seededRandom } from '../support/random.js';
import { cellsOf, changesOf } from './pictures.js';

const SIZE = { width: 100, height: 80 };
const OWNERS = ['red', 'blue', undefined];

function field(wrap) {
  const random = seededRandom(1);
  const level = createGrid({ ...SIZE, wrap, tile: () => (random() < 0.2 ? 'wall' : 'floor') });
  return new GridWorld(level, { sightRadius: 2 });
}

/** Adds, moves, changes or removes a unit. */
function stir(world, id, { below, pick }) {
  const at = { x: below(SIZE.width - 1), y: below(SIZE.height - 1) };
  const roll = below(10);
  if (!world.entity(id)) {
    world.add({
      id,
      ...at,
      owner: pick(OWNERS),
      ghost: roll < 3,
      size: roll === 9 ? { width: 2, height: 2 } : undefined,
    });
  } else if (roll === 0) world.remove(id);
  else if (roll === 1) world.update(id, { owner: pick(OWNERS) });
  else world.move(id, at);
}

test('a large batch leaves each view with what it has in sight after small ones, and tells of the difference', () => {
  const [large, small] = [field(), field()];
  const ids = Array.from({ length: 2 * LARGE_BATCH }, (_, index) => `unit-${index}`);
  const view = large.view('red');
  const changes = changesOf(view);
  const inSight = (each) => cellsOf(each).map((at) => each.fog(at) === 'visible' && each.tile(at));
  const visible = (each) => each.entities().filter(({ fog }) => fog === 'visible');
  for (let round = 0; round < 3; round++) {
    const before = inSight(view);
    const [one, other] = [seededRandom(round), seededRandom(round)];
    large.batch(() => ids.map((id) => stir(large, id, one)));
    for (const id of ids) stir(small, id, other);

    const now = inSight(view);
    expect(now).toEqual(inSight(small.view('red')));
    expect(visible(view)).toEqual(visible(small.view('red')));
    expect(changes.at(-1).cells).toEqual(cellsOf(view).filter((_, cell) => now[cell] !== before[cell]));
  }
});

test('deltas name the right entities while hundreds come and go', () => {
  const [world, random] = [field(), seededRandom(2)];
  const view = world.view('red');
  const [sender, receiver] = [new ViewSender(view), new ViewReceiver()];
  for (let turn = 0; turn < 150; turn++) {
    for (let count = 0; count < 20; count++) stir(world, `unit-${random.below(400)}`, random);
    const packet = turn === 70 ? sender.snapshot() : sender.delta();
    if (packet) receiver.apply(packet);
    expect(JSON.stringify(receiver.view.entities())).toBe(JSON.stringify(view.entities()));
  }
});

test.each([undefined, 'both'])(
  'with wrap %s, the entities of a window are those of the view that stand in it',
  (wrap) => {
    const [world, random] = [field(wrap), seededRandom(3)];
    const view = world.view('red');
    for (let turn = 0; turn < 60; turn++) {
      for (let count = 0; count < 20; count++) stir(world, `unit-${random.below(150)}`, random);
      const box = { x: random.below(110) - 10, y: random.below(90) - 10, width: 17, height: 17 };
      const cells = cellsOf(box)
        .map(({ x, y }) => ({ x: box.x + x, y: box.y + y }))
        .filter((at) => view.fog(at) !== 'outside')
        .map(({ x, y }) => ({ x: (x + SIZE.width) % SIZE.width, y: (y + SIZE.height) % SIZE.height }));
      expect(entitiesIn(view, box)).toEqual(
        view.entities().filter((each) => cells.some((at) => standsOn(each, at, view))),
      );
      expect(firstOwnEntity(view)).toEqual(view.entities().find(({ owner }) => owner === 'red'));
    }
  },
);

test('an entity that was read before a move stays as it was, and a picture follows the move', () => {
  const world = new GridWorld(createGrid({ width: 40, height: 1, tile: () => 'floor' }), { sightRadius: 1 });
  world.add({ id: 'hero', owner: 'red', x: 1, y: 0 });
  const view = world.view('red');
  const [one, all] = [view.entity('hero'), view.entities()];
  expect(gridToText(view, { box: { x: 34, y: 0, width: 3, height: 1 } }).trim()).toBe('');
  world.move('hero', { x: 35, y: 0 });
  expect([one.x, all[0].x, view.entities()[0].x]).toEqual([1, 1, 35]);
  expect(gridToText(view, { box: { x: 34, y: 0, width: 3, height: 1 } })).toBe('.@.');
});
