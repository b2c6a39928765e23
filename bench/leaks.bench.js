// `findLeak` with its default options, on a map that a hero has partly explored among other players' units.
import { GridWorld, gridToText } from 'fogline';
import { findLeak } from 'fogline/testing';
import { dungeon, journey, levelOf, openCell } from './grids.js';
import { table } from './measure.js';
import { seededRandom } from './random.js';

const SHOWN = {
  'an honest minimap': (world) => gridToText(world.view('player')),
  'a minimap drawn from the truth': (world) => gridToText(world.overview()),
};

export default async function () {
  const map = dungeon(64);
  const world = new GridWorld(levelOf(map));
  const random = seededRandom(1);
  for (let index = 0; index < 20; index++) world.add({ id: `orc-${index}`, owner: 'rival', ...openCell(map, random) });
  const path = journey(map, 100);
  world.add({ id: 'hero', owner: 'player', ...path[0] });
  for (const at of path) world.move('hero', at);

  const rows = [];
  for (const [shown, show] of Object.entries(SHOWN)) {
    const start = performance.now();
    const leak = await findLeak(world, 'player', show);
    rows.push({ shown, leaks: leak !== undefined, ms: performance.now() - start });
  }
  table('findLeak on 64 × 64, once each, with no warming up', rows);
}
