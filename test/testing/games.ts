// A small game in each space, in which ann has walked away from a door, and bob lurks out of her sight.
import { createGrid, GridWorld, RoomWorld, VectorWorld } from 'fogline';

export const at = (x, y) => ({ x, y });
export const ORE = at(21, 6);

export function gridGame(shape = {}, options = {}, side = 64) {
  const tile = ({ x, y }) => {
    if (x === 12) return y === 4 ? 'door' : 'wall';
    if (x === ORE.x && y === ORE.y) return 'gold';
    return y > 5 && (x * 7 + y * 13) % 11 === 0 ? ['hills', 'wall', 'gold'][(x + y) % 3] : 'floor';
  };
  const tiles = { hills: {}, gold: { disguise: 'hills' } };
  const world = new GridWorld(createGrid({ width: side, height: side, ...shape, tile, tiles }), options);
  world.add({ id: 'scout', owner: 'ann', light: 4, ...at(13, 4) });
  world.move('scout', at(20, 4));
  world.add({ id: 'orc', kind: 'orc', owner: 'bob', data: { health: 9 }, ...at(40, 30) });
  world.add({ id: 'thief', kind: 'thief', owner: 'bob', hidden: true, ...at(19, 4) });
  return world;
}

export function wallGame(options = {}) {
  const world = new VectorWorld(
    {
      width: 40,
      height: 20,
      walls: [
        { a: at(12, 0), b: at(12, 3) },
        { a: at(12, 5), b: at(12, 20) },
        { a: at(30, 0), b: at(30, 15) },
        { a: at(2, 10), b: at(8, 10) },
        { a: at(20, 7), b: at(21, 7) },
      ],
      doors: [
        { id: 'gate', a: at(12, 3), b: at(12, 5) },
        { id: 'hatch', secret: true, a: at(21, 7), b: at(22, 7) },
      ],
      lights: [{ id: 'altar', ...at(35, 5), radius: 3 }],
    },
    { sightRadius: 5, ...options },
  );
  world.add({ id: 'scout', owner: 'ann', light: 4, ...at(13, 4) });
  world.move('scout', at(20, 4));
  world.add({ id: 'orc', kind: 'orc', owner: 'bob', data: { health: 9 }, ...at(35, 10) });
  world.add({ id: 'thief', kind: 'thief', owner: 'bob', hidden: true, ...at(19, 4) });
  world.addPiece({ id: 'cloud', kind: 'smoke', ...at(5, 15), radius: 2 });
  return world;
}

export function roomGame(options = {}) {
  const world = new RoomWorld(
    {
      rooms: [
        { id: 'porch', exits: { west: { to: 'shed', door: 'gate' }, east: 'hall' } },
        { id: 'shed', exits: { east: 'porch' } },
        { id: 'hall', exits: { west: 'porch', north: 'vault', down: { to: 'crypt', hidden: true } } },
        { id: 'vault', name: 'Treasure Vault', exits: { south: 'hall', east: 'crypt' } },
        { id: 'crypt', exits: { up: 'hall' } },
      ],
      doors: [{ id: 'gate' }],
      entities: [{ id: 'orc', kind: 'orc', room: 'vault', data: { health: 9 } }],
    },
    options,
  );
  world.enter('ann');
  world.go('ann', 'east');
  world.enter('bob', 'crypt');
  return world;
}

export const GAMES = {
  squares: gridGame,
  'dark hexes that wrap': () => gridGame({ hex: 'odd-r', wrap: 'both' }, { dark: true }, 44),
  walls: wallGame,
  'dark walls': () => wallGame({ dark: true }),
  rooms: roomGame,
  'rooms with a fixed layout': () => roomGame({ layout: 'world' }),
};
