import { VectorWorld } from 'fogline';
import { expect, test, vi } from 'vitest';
import { applyRecords, emptyView, viewRecords } from '../../src/vector/codec/records.js';
import { seededRandom } from '../support/random.js';
import { at, randomWalls, room, wall } from './support.js';

const shown = (view) => [
  view.width,
  view.sight(),
  view.explored(),
  view.walls(),
  view.doors(),
  view.pieces(),
  view.entities(),
];

function newGame(random) {
  const doors = [
    { id: 'a', ...wall(5, 4, 5, 6), secret: true },
    { id: 'b', ...wall(2, 2, 3, 3), kind: 'rotating-door' },
  ];
  const world = new VectorWorld(room(randomWalls(random, 15), doors));
  world.add({ id: 'ann', owner: 'ann', x: 1, y: 1, sightRadius: Infinity, angle: Infinity });
  world.add({ id: 'dog', owner: 'ann', x: 2, y: 8, sightRadius: 2 });
  world.add({ id: 'bob', owner: 'bob', x: 9, y: 9, sightRadius: 3, angle: 2, ghost: true, data: { hp: 3 } });
  world.addPiece({ id: 'smoke', kind: 'smoke', x: 7, y: 3, radius: 1 });
  world.addPiece({ id: 'ice', kind: 'barrier', points: [at(1, 6), at(3, 6), at(4, 9)] });
  return world;
}

test('records keep their identity, and applying them again tells nobody', () => {
  const view = newGame(seededRandom(1)).view('ann');
  const records = viewRecords(view);
  for (const [key, value] of viewRecords(view)) expect(value).toBe(records.get(key));
  const copy = emptyView('ann');
  const listener = vi.fn();
  copy.subscribe(listener);
  applyRecords(copy, records, []);
  applyRecords(copy, records, []);
  expect(listener).toHaveBeenCalledOnce();
});

test.each([
  ['area:9', []],
  ['area:', [[1, 2, 'x', 4]]],
  ['cone:a', null],
  ['door:a', { fog: 'visible' }],
  ['wall:1,2', true],
  ['entity:a', 7],
  ['map', { width: 0, height: 1, all: false }],
  ['tile:1', 1],
])('a bad record %s is refused, and none is applied', (key, value) => {
  const copy = emptyView('ann');
  const records = viewRecords(newGame(seededRandom(1)).view('ann')).set(key, value);
  expect(() => applyRecords(copy, records, [])).toThrow(expect.objectContaining({ name: 'FoglineError' }));
  expect(shown(copy)).toEqual(shown(emptyView('ann')));
});
