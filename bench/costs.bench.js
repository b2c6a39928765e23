import EasyStar from 'easystarjs';
import { createGrid, GridWorld } from 'fogline';
import { dungeon, openCell, readMap, scatter } from './grids.js';
import { geometricMean, goal, race, table } from './measure.js';
import { seededRandom } from './random.js';

const GROUND = { floor: 1, grass: 2, marsh: 5 };
const NAMES = [...Object.keys(GROUND), 'wall'];
const TILES = Object.fromEntries(Object.entries(GROUND).map(([name, cost]) => [name, { cost }]));
const SEARCHES = 6;

export default async function (files) {
  const named = await Promise.all(files.filter((file) => /\.map$/i.test(file)).map(readMap));
  const rows = [dungeon(256), scatter(256, 0.1), ...named].flatMap((map) =>
    [4, 8].map((way) => besideEasyStar(map, way)),
  );
  table('Paths over three kinds of ground, beside easystarjs', rows);
  const ratios = rows.map(({ ratio }) => ratio);
  goal('times faster, geometric mean', geometricMean(ratios), { atLeast: 5 });
  goal('times faster, worst case', Math.min(...ratios), { atLeast: 5 });
  bySize();
}

/** An index in NAMES. The kinds of ground lie in patches of 4 × 4. */
const kindAt = ({ width, walls }, x, y) =>
  walls[y * width + x] ? 3 : (Math.imul((x >> 2) * 7919 + (y >> 2) * 104_729, 0x9e3779b1) >>> 8) % 3;

const worldOf = (map) =>
  new GridWorld(
    createGrid({ width: map.width, height: map.height, tiles: TILES, tile: ({ x, y }) => NAMES[kindAt(map, x, y)] }),
  );

function besideEasyStar(map, directions) {
  const world = worldOf(map);
  world.reveal('player', { x: 0, y: 0 }, Infinity);
  const view = world.view('player');
  const random = seededRandom(2);
  const searches = Array.from({ length: SEARCHES }, () => [openCell(map, random), openCell(map, random)]);

  const peer = new EasyStar.js();
  peer.setGrid(
    Array.from({ length: map.height }, (_, y) => Array.from({ length: map.width }, (_, x) => kindAt(map, x, y))),
  );
  peer.setAcceptableTiles([0, 1, 2]);
  for (const [kind, cost] of Object.values(GROUND).entries()) peer.setTileCost(kind, cost);
  if (directions === 8) peer.enableDiagonals();
  peer.disableCornerCutting();
  peer.enableSync();

  const times = race(
    {
      fogline: () => searches.map(([from, to]) => view.findPath(from, to, { directions })),
      peer: () => {
        for (const [from, to] of searches) peer.findPath(from.x, from.y, to.x, to.y, () => {});
        peer.calculate();
      },
    },
    { rounds: 3 },
  );
  const [ours, theirs] = [times.fogline / SEARCHES, times.peer / SEARCHES];
  return { map: map.name, directions, 'ms a path': ours, easystarjs: theirs, ratio: theirs / ours };
}

/** The same ground around the unit, on a small map and on one with a thousand times the cells. */
function bySize() {
  const start = { x: 30, y: 30 };
  const [small, large] = [64, 2048].map((size) => {
    const world = worldOf({ width: size, height: size, walls: new Uint8Array(size * size) });
    world.reveal('player', start, 20);
    return world.view('player');
  });
  const calls = { reachable: (view) => view.reachable(start, 20), explore: (view) => view.explore(start) };
  const rows = Object.entries(calls).map(([name, call]) => {
    const times = race({ small: () => call(small), large: () => call(large) });
    return {
      call: name,
      '64², µs': times.small * 1000,
      '2048², µs': times.large * 1000,
      ratio: times.large / times.small,
    };
  });
  table('A move range of 20, and exploring 20 cells away', rows);
  goal('large to small, worst case', Math.max(...rows.map(({ ratio }) => ratio)), { atMost: 1.5 });
}
