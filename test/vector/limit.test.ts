import { saveWorld, VectorWorld } from 'fogline';
import { expect, test, vi } from 'vitest';
import { checkWall } from '../../src/vector/level.js';
import { Obstacles } from '../../src/vector/mesh/obstacles.js';
import { checkPiece } from '../../src/vector/pieces.js';
import { expectRefusal } from '../support/errors.js';
import { at, room, wall } from './support.js';

// The limit on crossings is five times that on walls.
vi.mock('../../src/core/limits.js', async (original) => ({ ...(await original()), MAX_WALLS: 30 }));

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(1 + index / 2));
const across = lines(14, (y) => wall(0.5, y, 9.5, y));

test('an entity that needs a mesh past the limit is not added, nor is its player', () => {
  const world = new VectorWorld(room([...across, ...lines(14, (x) => wall(x, 0.5, x, 9.5))]));
  const add = () => world.add({ id: 'scout', owner: 'ann', x: 0.2, y: 0.2 });
  for (const call of [add, () => world.batch(add)]) {
    expectRefusal(call, 'limit', /crossings/);
    expect([world.entities(), world.players(), world.overview().entities()]).toEqual([[], [], []]);
  }
});

test('a piece that takes the mesh past the limit is not placed, and play goes on', () => {
  const world = new VectorWorld(room(across));
  world.add({ id: 'scout', owner: 'ann', x: 0.2, y: 0.2 });
  const before = saveWorld(world);
  const points = lines(14, (x) => at(x, x % 1 ? 0.3 : 9.7));
  expectRefusal(() => world.addPiece({ id: 'fence', kind: 'barrier', points }), 'limit', /crossings/);
  expect(saveWorld(world)).toEqual(before);
  world.move('scout', at(0.2, 5));
  expect(world.view('ann').entity('scout')).toMatchObject(at(0.2, 5));
});

test('a repair that would pass the limit changes nothing', () => {
  const walls = [...across, ...lines(7, (x) => wall(x, 0.5, x, 9.5))].map(checkWall);
  const obstacles = new Obstacles(room(), { walls, doors: [], pieces: [] }, 1e-7);
  const state = ({ mesh }) => structuredClone([mesh.vertices, mesh.edges, mesh.from, mesh.edge]);
  const before = state(obstacles);
  const { a, b } = wall(8, 0.5, 8, 9.5);
  const fence = checkPiece({ id: 'fence', kind: 'barrier', points: [a, b] });
  expectRefusal(() => obstacles.addWall(checkWall({ a, b }, 0)), 'limit', /crossings/);
  expectRefusal(() => obstacles.addPiece(fence), 'limit', /crossings/);
  expect(state(obstacles)).toEqual(before);
  obstacles.removeWall(walls.at(-1));
  obstacles.addPiece(fence);
  expect(obstacles.mesh.lineIsClear(at(7, 0.7), at(9, 0.7), 1)).toBe(false);
});
