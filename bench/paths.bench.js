import { existsSync } from 'node:fs';
import { GridWorld } from 'fogline';
import PF from 'pathfinding';
import { dungeon, levelOf, openCell, readMap, scatter } from './grids.js';
import { geometricMean, goal, median, table } from './measure.js';
import { seededRandom } from './random.js';
import { lengthOf, readScenarios } from './scenarios.js';

// Not here: Dijkstra and breadth first, which are slower than A*, and IDA*, which does not finish.
const FINDERS = ['AStarFinder', 'BiAStarFinder', 'JumpPointFinder', 'BestFirstFinder', 'BiBestFirstFinder'];
const SEARCHES = 16;

export default async function (files) {
  const named = files.filter((file) => /\.map$/i.test(file) && existsSync(`${file}.scen`));
  const cases = named.length
    ? await Promise.all(named.map(scenarioCase))
    : [dungeon(256), scatter(256, 0.1)].map(randomCase);
  // The first run only warms up the compiler.
  compare(randomCase(dungeon(128)));
  const rows = cases.map(compare);
  table('Grid paths, beside the finders of `pathfinding` (its grid copy is not timed)', rows);
  const mean = (column) => geometricMean(rows.map((row) => row[column]));
  goal('times faster than the fastest finder of shortest paths, geometric mean', mean('ratio'), { atLeast: 3 });
  goal('times faster than the fastest finder of any path, geometric mean', mean('ratio to it'), { atLeast: 3 });
}

/** An even sample of the file, from its shortest searches to its longest. */
async function scenarioCase(file) {
  const all = readScenarios(`${file}.scen`);
  const searches = Array.from({ length: SEARCHES }, (_, i) => all[Math.floor(((i + 0.5) * all.length) / SEARCHES)]);
  return { map: await readMap(file), searches };
}

function randomCase(map) {
  const random = seededRandom(2);
  const search = () => ({ from: openCell(map, random), to: openCell(map, random) });
  return { map, searches: Array.from({ length: SEARCHES }, search) };
}

function compare({ map, searches }) {
  const world = new GridWorld(levelOf(map));
  world.reveal('player', { x: 0, y: 0 }, Number.POSITIVE_INFINITY);
  const view = world.view('player');
  const ours = time(searches, ({ from, to }) => view.findPath(from, to) ?? []);

  const grid = new PF.Grid(map.width, map.height);
  for (const node of grid.nodes.flat()) node.walkable = !map.walls[node.y * map.width + node.x];
  const peers = FINDERS.map((name) => {
    const finder = new PF[name]({
      diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
      heuristic: PF.Heuristic.octile,
    });
    const find = ({ from, to }, copy) => finder.findPath(from.x, from.y, to.x, to.y, copy);
    const { ms, paths } = time(searches, find, freshNodes(grid));
    const length = paths.reduce((sum, path) => sum + lengthOf(path.map(([x, y]) => ({ x, y }))), 0);
    return { name, ms, excess: length / ours.paths.reduce((sum, path) => sum + lengthOf(path), 0) - 1 };
  }).sort((a, b) => a.ms - b.ms);

  const exact = peers.find(({ excess }) => excess < 1e-9);
  return {
    map: map.name,
    'ms a path': ours.ms,
    'fastest exact': exact.name,
    ratio: exact.ms / ours.ms,
    'fastest of all': peers[0].name,
    'longer by %': Math.round(peers[0].excess * 1000) / 10,
    'ratio to it': peers[0].ms / ours.ms,
  };
}

/** Stands in for `grid.clone()`, which is slow enough to drown the run: renews only the nodes that a search marked. */
function freshNodes(grid) {
  return () => {
    for (const row of grid.nodes) {
      for (let x = 0; x < row.length; x++) {
        if (row[x].opened) row[x] = new PF.Node(x, row[x].y, row[x].walkable);
      }
    }
    return grid;
  };
}

function time(searches, find, prepare = () => {}) {
  const paths = [];
  const rounds = Array.from({ length: 4 }, () =>
    searches.reduce((total, search, index) => {
      const prepared = prepare();
      const start = performance.now();
      paths[index] = find(search, prepared);
      return total + performance.now() - start;
    }, 0),
  );
  prepare();
  return { ms: median(rounds.slice(1)) / searches.length, paths };
}
