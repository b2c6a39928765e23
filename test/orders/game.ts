import { GridWorld, OrderBook, parseGrid, prospect } from 'fogline';

export const HILL = { x: 2, y: 0 };
export const GOLD = { x: 2, y: 1 };
export const SEA = { x: 0, y: 2 };
export const GRASS = { x: 1, y: 1 };
export const FAR_HILL = { x: 9, y: 0 };

export const legend = { '^': 'hills', G: 'gold', '~': 'water' };
export const tiles = { hills: {}, gold: { disguise: 'hills' }, fort: {} };

export const fortify = {
  id: 'fortify',
  units: ['builder'],
  turns: 3,
  qualifies: (view, at) => view.tile(at) === 'floor',
  possible: (world, { at }) => world.tile(at) === 'floor',
  effect: (world, { at }) => world.setTile(at, 'fort'),
};

/** Red has the explorers ann and bob and the builder cat in the west; blue has the explorer zed in the east. */
export function game(actions = [prospect({ terrain: ['hills'] }), fortify]) {
  const level = parseGrid(
    `..^......^..
     ..G.........
     ~~..........`.replaceAll(' ', ''),
    { legend, tiles },
  );
  const world = new GridWorld(level, { sightRadius: 3 });
  world.add({ id: 'bob', kind: 'explorer', owner: 'red', x: 0, y: 0 });
  world.add({ id: 'ann', kind: 'explorer', owner: 'red', x: 1, y: 0 });
  world.add({ id: 'cat', kind: 'builder', owner: 'red', x: 0, y: 1 });
  world.add({ id: 'zed', kind: 'explorer', owner: 'blue', x: 11, y: 1 });
  const [red, blue] = ['red', 'blue'].map((player) => new OrderBook(world.view(player), actions));
  return { world, red, blue };
}
