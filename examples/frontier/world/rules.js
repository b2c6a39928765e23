// The rules of the hex world: find gold, found towns to bring it within your borders, and mine it. Needs no DOM.

import { GridWorld, OrderBook, prospect } from 'fogline';
import { CREWS, endTurn as resolveTurn } from '../rules.js';
import { cellsAround, createLand } from './land.js';

/** @import { Action, GridView, Point, SeenEntity } from 'fogline' */

/** A world with some of everything near the first home. */
export const FIRST_SEED = 163;
export const MINES_TO_WIN = 5;
/** A town claims the free land within so many steps. */
export const TOWN_REACH = 2;
const TOWN_SPACING = 3;
/** How much of the land around their home the players know at the start. */
const HOME_MAP = 6;

/** What a unit can spend on walking in one turn, and how far it sees. */
const UNITS = { explorer: { moves: 4, sight: 4 }, builder: { moves: 3, sight: 2 } };
const SIGHT_FROM_HILLS = 2;
/** A town's tower is as high as a hill, and so sees over forests. */
const TOWER = { kind: 'lookout', sightRadius: 3, eyeHeight: 1, ghost: true };
const LOWLAND = ['grass', 'forest', 'marsh'];

/** @param {{ kind?: string }} [unit] */
const statsOf = (unit) => UNITS[unit?.kind === 'builder' ? 'builder' : 'explorer'];

/**
 * Whose land a cell is. That is the cell's data, so a view has it as last seen.
 * @type {(map: Pick<GridView, 'data'>, at: Point) => string | undefined}
 */
export const ownerOf = (map, at) => /** @type {string | undefined} */ (map.data(at));

/** @type {(a: Point, b: Point) => boolean} */
export const same = (a, b) => a.x === b.x && a.y === b.y;

/** The cells that a unit knows how to walk to this turn, its own first. @type {(view: GridView, unit: SeenEntity) => readonly Point[]} */
export const rangeOf = (view, unit) => view.reachable(unit, statsOf(unit).moves);

/** All work is done within a turn's walk. @type {Required<Pick<Action, 'range' | 'reaches'>>} */
const ON_FOOT = {
  // As far as a road can take the fastest unit.
  range: 2 * UNITS.explorer.moves,
  reaches: (view, unit, at) => rangeOf(view, unit).some((cell) => same(cell, at)),
};

/** Puts a unit on a cell. On high ground it sees farther. @type {(world: GridWorld, unit: string, at: Point) => void} */
function walk(world, unit, { x, y }) {
  const isHigh = world.tileKind(world.tile({ x, y }) ?? '')?.elevation;
  world.update(unit, { x, y, sightRadius: statsOf(world.entity(unit)).sight + (isHigh ? SIGHT_FROM_HILLS : 0) });
}

/**
 * Towers take no orders, so they are kept out of a player's book: they belong to a watch, which shares what it sees.
 * @param {string} player
 */
export const watchOf = (player) => `${player} watch`;

/** @type {(world: GridWorld, player: string, at: Point) => void} */
function settle(world, player, at) {
  world.setTile(at, 'town');
  world.add({ ...TOWER, ...at, id: `tower at ${at.x}, ${at.y}`, owner: watchOf(player), data: { name: 'Tower' } });
  world.share(watchOf(player), player);
  for (const cell of cellsAround(world, at, TOWN_REACH)) if (!ownerOf(world, cell)) world.setData(cell, player);
}

/** @type {(map: Pick<GridView, 'data' | 'tile'>, player: string | undefined, at: Point) => boolean} */
const isOpenTo = (map, player, at) =>
  [...LOWLAND, 'road'].includes(map.tile(at) ?? '') && (ownerOf(map, at) ?? player) === player;

/** Whether a town could stand here, as far as the player knows. @type {(view: GridView, at: Point) => boolean} */
export const isTownSite = (view, at) =>
  isOpenTo(view, view.player, at) &&
  cellsAround(view, at, TOWN_SPACING - 1).every((cell) => view.tile(cell) !== 'town');

/** @type {Action} */
const move = {
  id: 'move',
  units: ['explorer', 'builder'],
  ...ON_FOOT,
  qualifies: (view, at) => !view.tileKind(view.tile(at) ?? '')?.blocksMovement,
  reaches: (view, unit, at) => !same(unit, at) && ON_FOOT.reaches(view, unit, at),
  effect: (world, { unit, at }) => walk(world, unit, at),
};

const plainProspect = prospect({ terrain: ['hills'], ...ON_FOOT });

/** @type {Action} */
const prospectHills = {
  ...plainProspect,
  effect(world, order) {
    walk(world, order.unit, order.at);
    return plainProspect.effect(world, order);
  },
};

/** @type {Action} */
const buildRoad = {
  id: 'build-road',
  units: ['builder'],
  ...ON_FOOT,
  qualifies: (view, at) => LOWLAND.includes(view.tile(at) ?? ''),
  effect(world, { player, unit, at }) {
    // The builder paves the way that the player saw, which the view still shows while the turn is resolved.
    const view = world.view(player);
    for (const cell of view.findPath(view.entity(unit) ?? at, at) ?? []) {
      if (LOWLAND.includes(world.tile(cell) ?? '')) world.setTile(cell, 'road');
    }
    walk(world, unit, at);
  },
};

/** @type {Action} */
const foundTown = {
  id: 'found-town',
  units: ['builder'],
  turns: 2,
  ...ON_FOOT,
  qualifies: isTownSite,
  // The rival may have claimed the place since it was last seen. The builder walks there all the same, and so finds out.
  effect(world, { player, unit, at }) {
    walk(world, unit, at);
    const founded = isOpenTo(world, player, at);
    if (founded) settle(world, player, at);
    return { founded };
  },
};

/** @type {Action} */
const buildMine = {
  id: 'build-mine',
  units: ['builder'],
  turns: 2,
  ...ON_FOOT,
  // Land never changes hands, so what a player has seen to be theirs still is.
  qualifies: (view, at) => view.tile(at) === 'gold' && ownerOf(view, at) === view.player,
  effect(world, { unit, at }) {
    world.setTile(at, 'mine');
    walk(world, unit, at);
  },
};

/** @param {GridView} view */
export const createBook = (view) => new OrderBook(view, [move, prospectHills, buildMine, foundTown, buildRoad]);

/** A new world, with a town and three units for each of two players. @param {number} seed */
export function createWorld(seed) {
  const { level, homes } = createLand(seed);
  const world = new GridWorld(level);
  for (const [index, [owner, crew]] of [...CREWS].slice(0, homes.length).entries()) {
    settle(world, owner, homes[index]);
    const fields = world.neighbours(homes[index]);
    for (const [place, id] of crew.entries()) {
      const at = fields[[0, 5, 3][place]];
      world.add({ id, kind: place < 2 ? 'explorer' : 'builder', owner, lastSeen: true, ...at });
      walk(world, id, at);
    }
    world.reveal(owner, homes[index], HOME_MAP);
  }
  return world;
}

/** Every cell of the map. @param {{ width: number, height: number }} size */
export const allCells = ({ width, height }) =>
  Array.from({ length: width * height }, (_, cell) => ({ x: cell % width, y: Math.floor(cell / width) }));

/** What a view shows a player to hold. For a rival, that is what was last seen. @type {(view: GridView, player: string) => { hexes: number, towns: number, mines: number }} */
export function holdingsOf(view, player) {
  const tiles = allCells(view).flatMap((at) => (ownerOf(view, at) === player ? [view.tile(at)] : []));
  /** @param {string} kind */
  const count = (kind) => tiles.filter((tile) => tile === kind).length;
  return { hexes: tiles.length, towns: count('town'), mines: count('mine') };
}

/** Those whom a view shows to have won. Both may, in the same turn. @param {GridView} view */
export const winnersIn = (view) => [...CREWS.keys()].filter((player) => holdingsOf(view, player).mines >= MINES_TO_WIN);

/**
 * Carries out everyone's orders. A win lays the whole map open, which is how the loser learns of it.
 * @param {GridWorld} world
 * @param {readonly OrderBook[]} books
 */
export function endTurn(world, books) {
  resolveTurn(world, books);
  if (!books.some(({ view }) => winnersIn(view).length > 0)) return;
  world.batch(() => {
    for (const { player } of books) {
      // A reveal leaves memories as they are, and the old ones would hide the winning mines.
      world.forget(player);
      world.reveal(player, { x: 0, y: 0 }, Infinity);
    }
  });
}
