// The land of the hex world: a belt that goes all the way round, between two seas and the ice.

import { createGrid, GridWorld } from 'fogline';
import { hash, smooth } from '../noise.js';

/** @import { GridLevel, Point } from 'fogline' */

const SHAPE = /** @type {const} */ ({ width: 40, height: 26, hex: 'odd-r', wrap: 'x' });
const SHARE_OF_GOLD = 0.25;

const HIGH_GROUND = { cost: 2, elevation: 1 };

/** A forest is as high as a hill, so it hides the plain from the plain, and nothing from a hilltop. */
export const TILES = {
  sea: { blocksMovement: true },
  ice: { blocksMovement: true },
  grass: {},
  road: { cost: 0.5 },
  town: { cost: 0.5 },
  marsh: { cost: 3 },
  forest: { cost: 2, height: 1 },
  hills: HIGH_GROUND,
  gold: { ...HIGH_GROUND, disguise: 'hills' },
  mine: HIGH_GROUND,
  mountains: { blocksMovement: true, elevation: 1, height: 2 },
};

/** The players' first towns, half a world apart. */
const HOMES = [
  { x: 10, y: 12 },
  { x: 30, y: 13 },
];

/** How much the builders of the old road disliked each kind of ground. */
const PAVING = { sea: 9, ice: Infinity, mountains: 9, hills: 5, gold: 5, marsh: 2, forest: 1.5 };

/**
 * The same land for the same seed.
 * @param {number} seed
 * @returns {{ level: GridLevel, homes: readonly Point[] }}
 */
export function createLand(seed) {
  const draft = new GridWorld(createGrid({ ...SHAPE, tiles: TILES, tile: (at) => wild(seed, at) }));
  layOldRoad(draft, seed);
  for (const home of HOMES) clearHome(draft, seed, home);
  return { level: createGrid({ ...SHAPE, tiles: TILES, tile: (at) => draft.tile(at) ?? 'sea' }), homes: HOMES };
}

/** @type {(seed: number, at: Point) => string} */
function wild(seed, { x, y }) {
  /** `size` divides the width, so that the noise meets itself at the seam. @type {(layer: number, size: number) => number} */
  const noise = (layer, size) =>
    smooth((column, row) => hash(seed, layer, column % (SHAPE.width / size), row), (x + (y % 2) / 2) / size, y / size);
  const latitude = Math.abs((2 * y + 1) / SHAPE.height - 1);
  if (latitude > 0.95 - 0.1 * noise(0, 2)) return 'ice';
  const inland = 0.7 * noise(1, 5) + 0.3 * noise(2, 2) + 0.2 - latitude ** 2 * 0.9;
  if (inland < 0.42 || latitude > 0.78) return 'sea';
  const height = 0.5 * noise(3, 4) + 0.35 * noise(4, 2) + 0.15 * hash(seed, 10, x, y);
  if (height > 0.68) return 'mountains';
  if (height > 0.595) return hash(seed, 5, x, y) < SHARE_OF_GOLD ? 'gold' : 'hills';
  const damp = 0.45 * noise(6, 4) + 0.4 * noise(7, 2) + 0.15 * hash(seed, 11, x, y);
  if (damp > 0.5) return height < 0.36 ? 'marsh' : damp > 0.52 ? 'forest' : 'grass';
  return 'grass';
}

/** One road winds round the world through both homes, so that no player is cut off. @type {(draft: GridWorld, seed: number) => void} */
function layOldRoad(draft, seed) {
  const stops = HOMES.flatMap((home, index) => [
    home,
    { x: home.x + SHAPE.width / 4, y: 8 + Math.floor(10 * hash(seed, 8, index)) },
  ]);
  const view = draft.overview();
  const road = stops.flatMap(
    (stop, index) => view.findPath(stop, stops[(index + 1) % stops.length], { costs: PAVING }) ?? [],
  );
  for (const at of road) {
    const isCauseway = draft.tile(at) === 'sea';
    for (const bank of isCauseway ? draft.neighbours(at) : []) {
      if (draft.tile(bank) === 'sea' && !road.some((other) => draft.distance(other, bank) === 0))
        draft.setTile(bank, 'marsh');
    }
    draft.setTile(at, 'road');
  }
}

/** Each home stands in fields, with three hills in its borders, and gold in one. @type {(draft: GridWorld, seed: number, home: Point) => void} */
function clearHome(draft, seed, home) {
  /** @param {number} steps */
  const ring = (steps) =>
    cellsAround(draft, home, steps).filter((at) => draft.distance(home, at) === steps && draft.tile(at) !== 'road');
  for (const at of ring(1)) draft.setTile(at, 'grass');
  const outskirts = ring(2).sort((a, b) => hash(seed, 9, a.x, a.y) - hash(seed, 9, b.x, b.y));
  for (const [index, at] of outskirts.entries()) {
    if (index < 3) draft.setTile(at, index === 0 ? 'gold' : 'hills');
    else if (['hills', 'gold', 'mountains'].includes(draft.tile(at) ?? '')) draft.setTile(at, 'grass');
  }
}

/**
 * The cells within so many steps, whatever lies on them, the nearest first.
 * @param {Pick<GridWorld, 'neighbours'>} map a world or a view
 * @param {Point} centre
 * @param {number} steps
 */
export function cellsAround(map, { x, y }, steps) {
  const cells = new Map([[`${x},${y}`, { x, y }]]);
  for (let step = 0; step < steps; step++) {
    for (const at of [...cells.values()].flatMap((each) => map.neighbours(each))) cells.set(`${at.x},${at.y}`, at);
  }
  return [...cells.values()];
}
