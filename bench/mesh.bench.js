// The mesh of a wall map: building it, repairing it, refusing it, and the longest paths through it.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import * as fogline from 'fogline';
import { baseline } from './baseline.js';
import { goal, race, table } from './measure.js';
import { rooms } from './vector-maps.js';

const wall = (ax, ay, bx, by) => ({ a: { x: ax, y: ay }, b: { x: bx, y: by } });
const square = (count, wallAt) => ({
  width: 1000,
  height: 1000,
  walls: Array.from({ length: count }, (_, index) => wallAt(index / count, index)),
});

const slanted = (count) => square(count, (share) => wall(10 + 480 * share, 10, 500 + 480 * share, 990));

/** Half of the walls cross the other half. */
const woven = (count) =>
  square(count, (share, index) => {
    const at = 2 + 990 * share;
    return index % 2 ? wall(1, at, 999, at + 1) : wall(at, 1, at + 1, 999);
  });

const firstQuery = (build, level) => () => new build.VectorWorld(level).canSee({ x: 1, y: 1 }, { x: 2, y: 2 });

function timeOnce(run) {
  const start = performance.now();
  const result = run();
  return { ms: performance.now() - start, result };
}

export default function run() {
  building();
  repairing();
  refusing();
  crossing();
}

function building() {
  const times = race(
    { few: firstQuery(fogline, slanted(1000)), many: firstQuery(fogline, slanted(10_000)) },
    { rounds: 5 },
  );
  table('The first query among parallel slanted walls, ms', [{ '1,000 walls': times.few, '10,000 walls': times.many }]);
  goal('cost of ten times the walls', times.many / times.few, { atMost: 20 });
  if (!baseline) return;
  goal('times faster than the baseline', timeOnce(firstQuery(baseline, slanted(1000))).ms / times.few, { atLeast: 50 });
  const plain = race({ now: firstQuery(fogline, rooms(12, 12)), before: firstQuery(baseline, rooms(12, 12)) });
  goal('cost of the first query among rooms, beside the baseline', plain.now / plain.before, { atMost: 1.1 });
}

/** Each makes, from a world with a scout, a change to time. `turn` is 0 and 1 by turns. */
const EDITS = {
  'move a smoke'(world) {
    world.addPiece({ id: 'smoke', kind: 'smoke', x: 48, y: 42, radius: 3 });
    return (turn) => world.updatePiece('smoke', { x: 48 + turn });
  },
  'add or remove a wall'(world) {
    const walls = [wall(41, 41.5, 53, 43)];
    return (turn) => world.editWalls(turn ? { remove: walls } : { add: walls });
  },
};

function repairing() {
  const rows = Object.entries(EDITS).map(([edit, prepare]) => {
    const editAndStep = (side) => {
      const world = new fogline.VectorWorld(rooms(side, side), { sightRadius: 12 });
      world.add({ id: 'scout', owner: 'ann', x: 41, y: 41 });
      const change = prepare(world);
      let turn = 0;
      return () => {
        change(turn);
        turn = 1 - turn;
        world.move('scout', { x: 41 + turn, y: 41 });
      };
    };
    return { edit, ...race({ '1,000 walls': editAndStep(10), '10,240 walls': editAndStep(32) }) };
  });
  table('An edit, then a step, ms', rows);
  const worst = Math.max(...rows.map((row) => row['10,240 walls'] / row['1,000 walls']));
  goal('cost on ten times the map, at worst', worst, { atMost: 2 });
}

/** Run in a process of its own, whose peak of memory is then that of the refusal. */
export function printRefusal() {
  const query = firstQuery(fogline, woven(2400));
  const { ms, result } = timeOnce(() => {
    try {
      return query();
    } catch (error) {
      return error.code;
    }
  });
  if (result !== 'limit') throw new Error(`Expected a refusal, but got ${result}.`);
  console.log(JSON.stringify({ ms, MB: process.resourceUsage().maxRSS / 1024 }));
}

function refusing() {
  const script = `(await import(${JSON.stringify(import.meta.url)})).printRefusal()`;
  const cwd = fileURLToPath(new URL('.', import.meta.url));
  const refusal = JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd }));
  table('Refusing 2,400 walls with 1,440,000 crossings', [refusal]);
  goal('ms', refusal.ms, { atMost: 1000 });
  goal('MB of the whole process', refusal.MB, { atMost: 200 });
}

function crossing() {
  const level = rooms(141, 141);
  const world = new fogline.VectorWorld({ ...level, doors: level.doors.map((door) => ({ ...door, state: 'open' })) });
  const [from, to] = [1, level.width - 1].map((at) => ({ x: at, y: at }));
  const row = { walls: level.walls.length, 'first query': timeOnce(() => world.sight(from)).ms };
  for (const radius of [0, 0.3]) {
    const { ms, result } = timeOnce(() => world.findPath(from, to, { radius }));
    if (!result) throw new Error('Expected a path across the map.');
    row[`path of radius ${radius}`] = ms;
  }
  table('From corner to corner at the limit of walls, ms', [row]);
}
