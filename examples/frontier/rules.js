// The rules of Frontier. Nothing here needs a DOM, so a page and a server run the same file.

import { GridWorld, OrderBook, prospect, resolveOrders } from 'fogline';
import { createIsland } from './island.js';

/** @import { Action, GridView, Point } from 'fogline' */

/** Each player's units: two explorers and a builder. A game has the first two players, or up to all four. */
export const CREWS = new Map([
  ['Red', ['Falcon', 'Kestrel', 'Otter']],
  ['Blue', ['Heron', 'Plover', 'Stoat']],
  ['Green', ['Curlew', 'Lapwing', 'Marten']],
  ['White', ['Gannet', 'Petrel', 'Weasel']],
]);

export const PLAYERS = [...CREWS.keys()];

/** Limits an action to the cells that a unit knows how to walk to in so many steps. @param {number} steps */
const onFoot = (steps) => ({
  range: steps,
  /** @type {(view: GridView, unit: Point, at: Point) => boolean} */
  reaches: (view, unit, at) => (view.findPath(unit, at)?.length ?? Infinity) <= steps + 1,
});

/** @type {Action} */
const move = {
  id: 'move',
  units: ['explorer', 'builder'],
  range: 4,
  qualifies: (view, at) => !view.tileKind(view.tile(at) ?? '')?.blocksMovement,
  reaches: (view, unit, at) => (unit.x !== at.x || unit.y !== at.y) && onFoot(4).reaches(view, unit, at),
  effect: (world, { unit, at }) => world.move(unit, at),
};

/** @type {Action} */
const buildMine = {
  id: 'build-mine',
  units: ['builder'],
  turns: 2,
  ...onFoot(8),
  // A view says 'gold' only where its player has prospected.
  qualifies: (view, at) => view.tile(at) === 'gold',
  // A rival may have built there first, out of sight.
  possible: (world, { at }) => world.tile(at) === 'gold',
  effect(world, { unit, at }) {
    world.setTile(at, 'mine');
    world.update(unit, { ...at, data: minesOf(world.entity(unit)) + 1 });
  },
};

const ACTIONS = [move, prospect({ terrain: ['hills'], ...onFoot(8) }), buildMine];

/** A builder's `data` counts its mines, so the score travels in views and saves. @param {{ data?: unknown }} [unit] */
const minesOf = (unit) => Number(unit?.data ?? 0);

/** How many mines a book's player has built. @param {OrderBook} book */
export const score = (book) => book.units().reduce((sum, unit) => sum + minesOf(unit), 0);

/**
 * A new island with each player's units in camp.
 * @param {import('./island.js').Seed} seed
 * @param {number} playerCount from 1 to 4
 */
export function createWorld(seed, playerCount = 2) {
  const { level, camps } = createIsland(seed);
  const world = new GridWorld(level, { sightRadius: 5 });
  for (const [index, [owner, crew]] of [...CREWS].slice(0, playerCount).entries()) {
    const { x, y } = camps[index];
    world.add({ id: crew[0], kind: 'explorer', owner, x, y: y - 1 });
    world.add({ id: crew[1], kind: 'explorer', owner, x, y: y + 1 });
    world.add({ id: crew[2], kind: 'builder', owner, x: x - 1, y, sightRadius: 3 });
  }
  return world;
}

/** A book with the game's actions, on a world's view or on a client's. @param {GridView} view */
export const createBook = (view) => new OrderBook(view, ACTIONS);

/**
 * Carries out everyone's orders. The players take turns to go first, which decides a race for one seam.
 * @param {GridWorld} world
 * @param {readonly OrderBook[]} books
 */
export function endTurn(world, books) {
  const first = (books[0]?.turn ?? 0) % books.length;
  return resolveOrders(world, [...books.slice(first), ...books.slice(0, first)]);
}

/**
 * Allies share their sight and their maps, but not what they found by prospecting.
 * @param {GridWorld} world
 * @param {string} one
 * @param {string} other
 * @param {boolean} allied
 */
export function setAlliance(world, one, other, allied) {
  const change = allied ? 'share' : 'unshare';
  world.batch(() => {
    world[change](one, other);
    world[change](other, one);
  });
}
