import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { GridWorld } from 'fogline';
import { build } from 'vite';
import { dungeon, levelOf, readMap, scatter, walk, walker } from './grids.js';
import { geometricMean, goal, race, table } from './measure.js';
import { fastestPeer, peerFog, sightPeers } from './sight-peers.js';

const RADII = [5, 12, 32];

export default async function (files) {
  const named = await Promise.all(files.filter((file) => /\.map$/i.test(file)).map(readMap));
  stepsBesidePeers([dungeon(256), scatter(256, 0.02), scatter(256, 0.2), ...named]);
  stepsBySize();
  await bundleSize();
}

function foglineWalker(level, path, count, sightRadius) {
  const world = new GridWorld(level, { sightRadius });
  world.add({ id: 'hero', owner: 'player', ...path[0] });
  return walker(path, count, (at) => world.move('hero', at));
}

function stepsBesidePeers(maps) {
  const rows = maps.flatMap((map) => {
    const level = levelOf(map);
    const peers = Object.entries(sightPeers(map));
    return RADII.map((radius) => {
      // One call is the whole walk, so every contestant does the same work.
      const path = walk(map, radius > 12 ? 101 : 501);
      const count = 2 * path.length - 2;
      const contestants = { fogline: foglineWalker(level, path, count, radius) };
      for (const [name, look] of peers) {
        const fog = peerFog(map);
        contestants[name] = walker(path, count, ({ x, y }) => {
          fog.turn++;
          look(fog, x, y, radius);
        });
      }
      const times = race(contestants, { rounds: 5, roundMs: 8 });
      const [peer, time] = fastestPeer(times);
      const [ours, theirs] = [times.fogline, time].map((ms) => (ms * 1000) / count);
      return { map: map.name, radius, 'µs a step': ours, 'fastest peer': peer, 'its µs': theirs, ratio: theirs / ours };
    });
  });
  table('Grid: a whole move (sight, fog and memory)', rows);
  const ratios = rows.map(({ ratio }) => ratio);
  goal('times faster, geometric mean', geometricMean(ratios), { atLeast: 3 });
  goal('times faster, worst case', Math.min(...ratios), { atLeast: 1 });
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

  const world = new GridWorld(levels[1]);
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

async function bundleSize() {
  const input = fileURLToPath(new URL('grid-only.js', import.meta.url));
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    build: { write: false, modulePreload: false, rolldownOptions: { input } },
  });
  console.log('\nGrid: a program that imports only the grid, minified by Vite');
  goal('kB gzipped', gzipSync(output[0].code, { level: 9 }).length / 1000, { atMost: 10 });
}
