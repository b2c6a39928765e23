import * as fogline from 'fogline';
import { baseline } from './baseline.js';
import { dungeon, journey, levelOf, readMap, scatter, walk, walker } from './grids.js';
import { geometricMean, goal, race, raceAfresh, table } from './measure.js';
import { fastestPeer, peerFog, sightPeers } from './sight-peers.js';

export const RADII = [5, 12, 32];

/** A small map has little new ground to give. */
export const walkFor = (map) => journey(map, Math.min(1000, (map.width * map.height) >> 4));

export default async function (files) {
  const named = await Promise.all(files.filter((file) => /\.map$/i.test(file)).map(readMap));
  stepsBesidePeers('real', named);
  stepsBesidePeers('generated', [dungeon(256), scatter(256, 0.02), scatter(256, 0.2)]);
  stepsBySize();
}

function foglineWalker(level, path, count, sightRadius) {
  const world = new fogline.GridWorld(level, { sightRadius });
  world.add({ id: 'hero', owner: 'player', ...path[0] });
  return walker(path, count, (at) => world.move('hero', at));
}

/** What a game may do with each change. Each adds up the cells, so that the compiler cannot leave the work out. */
const LISTENERS = {
  none: undefined,
  cells(change) {
    for (const { x, y } of change.cells) total = (total + x + y) | 0;
  },
  eachCell: (change) => change.eachCell(addCell),
};
let total = 0;
function addCell(x, y) {
  total = (total + x + y) | 0;
}

/** For `raceAfresh`: a hero who knows nothing of the map walks the path. */
export function explorer(build, map, path, sightRadius, listener) {
  const world = new build.GridWorld(levelOf(map, build), { sightRadius });
  world.add({ id: 'hero', owner: 'player', ...path[0] });
  let unsubscribe;
  return () => {
    // Nobody listens to the restart, whose long list of cells would leave its garbage to the walk.
    unsubscribe?.();
    world.restart();
    if (listener) unsubscribe = world.view('player').subscribe(listener);
    return () => {
      for (const at of path) world.move('hero', at);
    };
  };
}

function peerExplorer(look, map, path, radius) {
  const fog = peerFog(map);
  return () => {
    fog.memory.fill(0);
    return () => {
      for (const { x, y } of path) {
        fog.turn++;
        look(fog, x, y, radius);
      }
    };
  };
}

function timeSteps(map, path, radius) {
  const ours = Object.entries(LISTENERS).map(([name, listener]) => [
    name,
    explorer(fogline, map, path, radius, listener),
  ]);
  const peers = Object.entries(sightPeers(map)).map(([name, look]) => [name, peerExplorer(look, map, path, radius)]);
  const earlier = baseline ? [['before', explorer(baseline, map, path, radius)]] : [];
  const times = Object.entries(raceAfresh(Object.fromEntries([...ours, ...earlier, ...peers])));
  const { none, cells, eachCell, before, ...others } = Object.fromEntries(
    times.map(([name, ms]) => [name, (ms * 1000) / path.length]),
  );
  const [peer, time] = fastestPeer(others);
  return { map: map.name, radius, none, cells, eachCell, ...(before && { before }), 'fastest peer': peer, its: time };
}

function stepsBesidePeers(what, maps) {
  if (maps.length === 0) return;
  const rows = maps.flatMap((map) => {
    const path = walkFor(map);
    return RADII.map((radius) => timeSteps(map, path, radius));
  });
  table(`Grid: µs for a whole move into new ground, by what its listener reads, on ${what} maps`, rows);
  const ratios = (listener, other = 'its') => rows.map((row) => row[other] / row[listener]);
  goal('times faster with no listener, geometric mean', geometricMean(ratios('none')), { atLeast: 3 });
  goal('the same, worst case', Math.min(...ratios('none')), { atLeast: 1 });
  goal('times faster with change.cells, geometric mean', geometricMean(ratios('cells')), { atLeast: 1.5 });
  goal('the same, worst case', Math.min(...ratios('cells')), { atLeast: 1 });
  goal('times faster with change.eachCell, geometric mean', geometricMean(ratios('eachCell')), { atLeast: 3 });
  if (baseline) goal('times faster than FOGLINE_BASELINE', geometricMean(ratios('none', 'before')), { atLeast: 1.3 });
}

function stepsBySize() {
  const maps = [dungeon(64), dungeon(4096)];
  const levels = maps.map((map) => levelOf(map));
  const rows = RADII.map((radius) => {
    const [small, large] = maps.map((map, index) => foglineWalker(levels[index], walk(map, 200_000), 1000, radius));
    const times = race({ small, large });
    return { radius, '64 × 64, µs': times.small, '4096 × 4096, µs': times.large, ratio: times.large / times.small };
  });
  table('Grid: a step on a small and on a large dungeon', rows);
  goal('large to small, worst case', Math.max(...rows.map(({ ratio }) => ratio)), { atMost: 1.5 });

  const world = new fogline.GridWorld(levels[1]);
  const before = memoryInUse();
  world.reveal('player', { x: 0, y: 0 }, Number.POSITIVE_INFINITY);
  const view = world.view('player');
  view.findPath({ x: 8, y: 8 }, { x: 1000, y: 1000 });
  const bytes = memoryInUse() - before;
  goal('bytes a cell, for a view that knows the whole map', bytes / (world.level.width * view.height), { atMost: 5 });
}

function memoryInUse() {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
