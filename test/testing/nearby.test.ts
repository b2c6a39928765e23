// Code that looks only near the player must meet an enemy there, however large the map and whatever else is on it.
import { createGrid, GridWorld, RoomWorld, VectorWorld } from 'fogline';
import { twinOf } from 'fogline/testing';
import { expect, test } from 'vitest';

const SEEDS = [0, 1, 2, 3, 4, 5, 6, 7];
const flock = Array.from({ length: 40 }, (_, index) => ({ id: `sheep-${index}`, kind: 'sheep' }));
const wolves = (twin) => twin.entities().filter(({ kind }) => kind === 'wolf');

test.each([
  ['a grid', () => new GridWorld(createGrid({ width: 64, height: 64, tile: () => 'floor' }), { sightRadius: 3 })],
  ['a wall map', () => new VectorWorld({ width: 200, height: 200 }, { sightRadius: 3 })],
])('on %s most twins have the one wolf among sheep beside the scout, and just out of its sight', (_, empty) => {
  const world = empty();
  world.add({ id: 'scout', owner: 'ann', x: 30, y: 30 });
  world.add({ id: 'wolf', kind: 'wolf', owner: 'bob', x: 0, y: 60 });
  for (const [x, sheep] of flock.entries()) world.add({ ...sheep, owner: 'farmer', x, y: 0 });
  const twins = SEEDS.map((seed) => twinOf(world, 'ann', { seed }));
  const withWolf = (isHidden, reach) =>
    twins.filter((twin) =>
      wolves(twin).some(({ x, y, hidden = false }) => hidden === isHidden && Math.hypot(x - 30, y - 30) < reach),
    );
  expect(withWolf(true, 2).length).toBeGreaterThan(4);
  expect(withWolf(false, 5).length).toBeGreaterThan(4);
});

test('among many rooms most twins have the one wolf among sheep in a next room', () => {
  const ring = (index) => `room-${(index + 100) % 100}`;
  const world = new RoomWorld({
    rooms: Array.from({ length: 100 }, (_, index) => ({
      id: ring(index),
      exits: { east: ring(index + 1), west: ring(index - 1) },
    })),
    entities: [{ id: 'wolf', kind: 'wolf' }, ...flock].map((entity) => ({ ...entity, room: ring(50) })),
  });
  world.enter('ann');
  const isNext = (twin, room) => Object.values(twin.room(ring(0)).exits).includes(room);
  const twins = SEEDS.map((seed) => twinOf(world, 'ann', { seed }));
  expect(twins.filter((twin) => wolves(twin).some(({ room }) => isNext(twin, room))).length).toBeGreaterThan(4);
});
