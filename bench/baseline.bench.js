// Work that uses no newer feature, beside another build of Fogline. It runs only with FOGLINE_BASELINE.
import * as fogline from 'fogline';
import { baseline } from './baseline.js';
import { dungeon, levelOf, openCell, routes, scatter, walk, walker } from './grids.js';
import { geometricMean, goal, race, table } from './measure.js';
import { seededRandom } from './random.js';
import { rooms } from './vector-maps.js';

const HALLS = dungeon(256);
const FIELD = scatter(256, 0.05);

/** Each makes, from a build, the function to time. */
const CASES = {
  ...Object.fromEntries(
    [HALLS, FIELD].flatMap((map) =>
      [5, 12, 32].map((radius) => [`A move, ${map.name}, radius ${radius}`, (build) => moves(build, map, radius).step]),
    ),
  ),
  'A move, with a listener'(build) {
    const { view, step } = moves(build, HALLS, 8);
    view.subscribe((change) => change.cells);
    return step;
  },
  'A move and its packet'(build) {
    const { view, world } = moves(build, HALLS, 5);
    const sender = new build.ViewSender(view);
    return walker(walk(HALLS, 101), 200, (at) => {
      world.move('hero', at);
      sender.delta();
    });
  },
  'A tick of 2,000 units'(build) {
    const map = scatter(1024, 0.05);
    const world = new build.GridWorld(levelOf(map, build), { sightRadius: 8 });
    const walks = routes(map, 2000, 32);
    const ids = walks.map((_, unit) => `unit-${unit}`);
    for (const [unit, id] of ids.entries()) world.add({ id, owner: `player-${unit % 4}`, ...walks[unit][0] });
    let tick = 0;
    return () =>
      world.batch(() => {
        tick = (tick + 1) % walks[0].length;
        for (let unit = 0; unit < ids.length; unit++) world.move(ids[unit], walks[unit][tick]);
      });
  },
  'Paths on a grid'(build) {
    const view = moves(build, HALLS, 5).world.overview();
    const random = seededRandom(2);
    const searches = Array.from({ length: 20 }, () => [openCell(HALLS, random), openCell(HALLS, random)]);
    return () => searches.map(([from, to]) => view.findPath(from, to));
  },
  'The targets of an order'(build) {
    const { world, view } = moves(build, FIELD, 12);
    world.update('hero', { kind: 'explorer' });
    const book = new build.OrderBook(view, [build.prospect({ range: 8 })]);
    return () => book.targets('hero', 'prospect');
  },
  'A move among walls'(build) {
    const world = new build.VectorWorld(rooms(10, 10));
    world.add({ id: 'hero', owner: 'player', x: 41, y: 41 });
    const path = Array.from({ length: 11 }, (_, step) => ({ x: 41 + step * 1.7, y: 41.3 + step * 0.1 }));
    return walker(path, 20, (at) => world.move('hero', at));
  },
};

export default function () {
  if (!baseline) return;
  const rows = Object.entries(CASES).map(([work, make]) => {
    const { now, before } = race({ now: make(fogline), before: make(baseline) }, { rounds: 31, roundMs: 10 });
    return { work, 'ms now': now, 'ms before': before, ratio: now / before };
  });
  table('Beside the build in FOGLINE_BASELINE', rows);
  const ratios = rows.map(({ ratio }) => ratio);
  goal('now to before, geometric mean', geometricMean(ratios), { atMost: 1.1 });
  goal('now to before, worst case', Math.max(...ratios), { atMost: 1.1 });
}

function moves(build, map, sightRadius) {
  const world = new build.GridWorld(levelOf(map, build), { sightRadius });
  const path = walk(map, 201);
  world.add({ id: 'hero', owner: 'player', ...path[0] });
  return { world, view: world.view('player'), step: walker(path, 400, (at) => world.move('hero', at)) };
}
