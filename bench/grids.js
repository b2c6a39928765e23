// Maps and walks for the grid suites. A map is { name, width, height, walls }, with one byte a cell.
import * as fogline from 'fogline';
import { loadLevel } from 'fogline/formats';
import { seededRandom } from './random.js';

/** Open ground with single walls scattered over a share of it. */
export function scatter(size, share) {
  const random = seededRandom(size);
  const walls = new Uint8Array(size * size).map(() => random() < share);
  return { name: `scatter ${share * 100}%`, width: size, height: size, walls };
}

/** Rooms of random sizes, one to each block of 16 × 16, joined by corridors. */
export function dungeon(size) {
  const random = seededRandom(size);
  const walls = new Uint8Array(size * size).fill(1);
  const dig = (left, top, right, bottom) => {
    for (let y = top; y <= bottom; y++) walls.fill(0, y * size + left, y * size + right + 1);
  };
  for (let y = 8; y < size; y += 16) {
    for (let x = 8; x < size; x += 16) {
      dig(x - 2 - random.below(5), y - 2 - random.below(5), x + 2 + random.below(5), y + 2 + random.below(5));
      if (x > 8 && (y === 8 || random() < 0.6)) dig(x - 16, y, x, y);
      if (y > 8) dig(x, y - 16, x, y);
    }
  }
  return { name: 'dungeon', width: size, height: size, walls };
}

export async function readMap(file) {
  const { width, height, tiles, cells } = await loadLevel(file, { expect: 'grid' });
  const walls = Uint8Array.from(cells, (tile) => tiles[tile].blocksMovement);
  return { name: file.split(/[\\/]/).at(-1), width, height, walls };
}

export const levelOf = ({ width, height, walls }, { createGrid } = fogline) =>
  createGrid({ width, height, tile: ({ x, y }) => (walls[y * width + x] ? 'wall' : 'floor') });

export function openCell({ width, height, walls }, random) {
  for (;;) {
    const at = { x: random.below(width), y: random.below(height) };
    if (!walls[at.y * width + at.x]) return at;
  }
}

/** Single steps that keep their heading for a while, as a player's do. */
export function walk(map, steps, random = seededRandom(1)) {
  const { width, height, walls } = map;
  const path = [openCell(map, random)];
  let [dx, dy] = [1, 0];
  for (let failures = 0; path.length < steps; ) {
    const x = path.at(-1).x + dx;
    const y = path.at(-1).y + dy;
    const free = (dx || dy) && x >= 0 && y >= 0 && x < width && y < height && !walls[y * width + x];
    if (free) path.push({ x, y });
    failures = free ? 0 : failures + 1;
    if (failures > 100) path.push(openCell(map, random));
    if (!free || random() < 0.1) [dx, dy] = [random.below(3) - 1, random.below(3) - 1];
  }
  return path;
}

/** A way that keeps entering new ground: each leg is a shortest path, to the open cell that is farthest from the way so far. */
export function journey(map, steps) {
  const view = new fogline.GridWorld(levelOf(map)).overview();
  const random = seededRandom(1);
  const path = [openCell(map, random)];
  const remoteness = (to) => Math.min(...path.map(({ x, y }) => Math.hypot(x - to.x, y - to.y)));
  while (path.length < steps) {
    const goals = Array.from({ length: 20 }, () => openCell(map, random));
    const [goal] = goals.sort((a, b) => remoteness(b) - remoteness(a));
    path.push(...(view.findPath(path.at(-1), goal)?.slice(1) ?? [goal]));
  }
  return path.slice(0, steps).map(({ x, y }) => ({ x, y }));
}

/** For each unit, a walk there and back. */
export function routes(map, units, steps) {
  const random = seededRandom(3);
  return Array.from({ length: units }, () => walk(map, steps + 1, random)).map((out) => [
    ...out,
    ...out.slice(1, -1).reverse(),
  ]);
}

/** Each call takes the next `count` steps of the path, there and back again. */
export function walker(path, count, step) {
  const loop = [...path, ...path.slice(1, -1).reverse()];
  let index = 0;
  return () => {
    for (let left = count; left > 0; left--) step(loop[index++ % loop.length]);
  };
}
