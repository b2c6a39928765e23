import { createGrid } from 'fogline';
import { hash, smooth } from './noise.js';

/** @import { GridLevel, Point } from 'fogline' */

/**
 * A number can be searched for from the coast that a player sees, and it gives away the gold. So a server passes a
 * function that gives true random numbers in [0, 1), which is asked once for each layer and place.
 * @typedef {number | ((layer: number, x: number, y: number) => number)} Seed
 */

const WIDTH = 40;
const HEIGHT = 30;
const SHARE_OF_GOLD = 0.25;

const TILES = {
  sea: { blocksMovement: true },
  grass: {},
  forest: {},
  hills: {},
  mountains: { blocksSight: true, blocksMovement: true },
  gold: { disguise: 'hills' },
  mine: {},
};

/** Where the players camp: west, east, north and south. */
const CAMPS = [
  { x: 9, y: 15 },
  { x: 29, y: 14 },
  { x: 20, y: 7 },
  { x: 19, y: 22 },
];

/**
 * The same island for the same seed.
 * @param {Seed} seed
 * @returns {{ level: GridLevel, camps: readonly Point[] }}
 */
export function createIsland(seed) {
  /** @type {Map<string, number>} */
  const drawn = new Map();
  /** A number in [0, 1) for each layer and place. @type {(layer: number, x: number, y: number) => number} */
  const chance = (layer, x, y) => {
    if (typeof seed === 'number') return hash(seed, layer, x, y);
    const key = `${layer},${x},${y}`;
    const value = drawn.get(key) ?? seed(layer, x, y);
    drawn.set(key, value);
    return value;
  };

  /** Smooth noise with features of about `size` cells. @type {(layer: number, at: Point, size: number) => number} */
  const noise = (layer, { x, y }, size) => smooth((column, row) => chance(layer, column, row), x / size, y / size);

  /** @param {Point} at */
  const wild = (at) => {
    const fromCentre = Math.hypot((2 * at.x + 1) / WIDTH - 1, (2 * at.y + 1) / HEIGHT - 1);
    if (fromCentre > 0.56 + 0.27 * noise(0, at, 5) + 0.1 * noise(1, at, 2)) return 'sea';
    const height = 0.7 * noise(2, at, 4) + 0.3 * noise(3, at, 2) - 0.15 * fromCentre;
    if (height > 0.62) return 'mountains';
    if (height > 0.48) return chance(4, at.x, at.y) < SHARE_OF_GOLD ? 'gold' : 'hills';
    return noise(5, at, 3) > 0.58 ? 'forest' : 'grass';
  };

  const rows = Array.from({ length: HEIGHT }, (_, y) => Array.from({ length: WIDTH }, (_, x) => wild({ x, y })));
  for (const [index, camp] of CAMPS.entries()) {
    // A pass leads from each camp to the middle, so that no player is walled in.
    for (let { x, y } = camp; x !== WIDTH / 2 || y !== HEIGHT / 2; ) {
      if (rows[y][x] === 'mountains') rows[y][x] = 'hills';
      if (x === WIDTH / 2) y += Math.sign(HEIGHT / 2 - y);
      else x += Math.sign(WIDTH / 2 - x);
    }
    for (const row of rows.slice(camp.y - 1, camp.y + 2)) row.fill('grass', camp.x - 1, camp.x + 2);
    // Every camp looks out on three hills, and one of them holds gold.
    const lucky = Math.floor(3 * chance(6, index, 0));
    for (const hill of [0, 1, 2]) rows[camp.y - 1 + hill][camp.x + 2] = hill === lucky ? 'gold' : 'hills';
  }
  const level = createGrid({ width: WIDTH, height: HEIGHT, tiles: TILES, tile: ({ x, y }) => rows[y][x] });
  return { level, camps: CAMPS };
}
