import { createGrid, FogOverlay, GridPixels, GridWorld } from 'fogline';
import { goal, race, table } from './measure.js';

/** Houses of 5 × 5 cells, with streets between them. */
const town = (side) => {
  const bounds = { x: 0, y: 0, width: 64 * side, height: 32 * side };
  const isometric = { width: 64, height: 32, top: { x: 32 * side, y: 0 }, bounds };
  return createGrid({
    width: side,
    height: side,
    isometric,
    tile: ({ x, y }) => (x % 8 > 2 && y % 8 > 2 ? 'wall' : 'floor'),
  });
};

/** Returns a function that takes 40 steps, up a street and back. */
function walker(side, { wallDepth, edges, screen }) {
  const world = new GridWorld(town(side), { sightRadius: 8, wallDepth });
  world.add({ id: 'hero', owner: 'player', x: 20, y: 25 });
  const pixels = new GridPixels(world.level, { screen });
  if (edges) new FogOverlay(world.view('player'), { pixels, edges, resolution: 4 });
  return () => {
    for (let step = 1; step <= 40; step++) world.move('hero', { x: 40 - Math.abs(20 - step), y: 25 });
  };
}

const CASES = {
  'no overlay': {},
  'no overlay, wallDepth 3': { wallDepth: 3 },
  'soft overlay': { edges: 'soft' },
  'smooth overlay': { edges: 'smooth' },
  'smooth isometric overlay': { edges: 'smooth', screen: true },
};

export default function () {
  const rows = Object.entries(CASES).map(([name, options]) => {
    const { small, large } = race({ small: walker(64, options), large: walker(512, options) });
    return { 'a step with': name, '64², µs': small * 25, '512², µs': large * 25, ratio: large / small };
  });
  table('A step through a town, at radius 8', rows);
  goal('the largest ratio of 512² to 64²', Math.max(...rows.map(({ ratio }) => ratio)), { atMost: 1.5 });
}
