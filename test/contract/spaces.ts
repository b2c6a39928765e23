// The same small game in each space, behind the same few words, so that one test can run on all three.
//
//   near: in sight of the hero's start      far: out of its sight, and out of sight of near
import { createGrid, GridWorld, RoomWorld, VectorWorld } from 'fogline';

const onPlane = (near, far) => ({
  near,
  far,
  hasOwners: true,
  join: (world, player, place) => world.add({ id: player, owner: player, ...place }),
  walk: (world, player, place) => world.move(player, place),
  put: (world, id, place, more = {}) => world.add({ id, ...place, ghost: true, ...more }),
});

export const SPACES = {
  grid: {
    ...onPlane({ x: 1, y: 1 }, { x: 38, y: 1 }),
    create: (size = 40) => {
      const tile = ({ x, y }) => (x === 2 && y === 0 ? 'door' : 'floor');
      return new GridWorld(createGrid({ width: size, height: 3, tile }), { sightRadius: 3 });
    },
    door: 'door-2-0',
  },
  vector: {
    ...onPlane({ x: 1, y: 1 }, { x: 38, y: 1 }),
    create: (size = 40) => {
      const doors = [{ id: 'gate', a: { x: 2, y: 0.2 }, b: { x: 2, y: 0.6 } }];
      return new VectorWorld({ width: size, height: 3, doors }, { sightRadius: 3 });
    },
    door: 'gate',
  },
  rooms: {
    near: 'r1',
    far: 'r38',
    hasOwners: false,
    create: (size = 40) => {
      const exitsOf = (index) => (index === 1 ? { west: { to: 'r0', door: 'gate' } } : {});
      return new RoomWorld({ rooms: Array.from({ length: size }, (_, i) => ({ id: `r${i}`, exits: exitsOf(i) })) });
    },
    door: 'gate',
    join: (world, player, room) => world.enter(player, room),
    walk: (world, player, room) => world.enter(player, room),
    put: (world, id, room, more = {}) => world.add({ id, room, ...more }),
  },
};

/** What every kind of view can say. */
export const knownTo = (view) => ({ entities: view.entities(), doors: view.doors(), width: view.width });
