// Very many units: four players with units of radius 8, on 4096 × 4096 of which 5% is wall.
import * as fogline from 'fogline';
import { baseline } from './baseline.js';
import { levelOf, scatter, walk } from './grids.js';
import { goal, race, raceAfresh, table } from './measure.js';
import { seededRandom } from './random.js';

const MAP = scatter(4096, 0.05);
const STEPS = 8;

export default function () {
  ticks();
  oneMove();
}

/** `step(unit)` moves a unit on along its walk, which leads out and back again. */
export function army(build, units) {
  const world = new build.GridWorld(levelOf(MAP, build), { sightRadius: 8 });
  const random = seededRandom(3);
  // The walks lie in flat arrays, so that reading them adds few misses of the cache to Fogline's.
  const [xs, ys, taken] = [new Int16Array(units * STEPS), new Int16Array(units * STEPS), new Int32Array(units)];
  const ids = Array.from({ length: units }, (_, unit) => `unit-${unit}`);
  world.batch(() => {
    for (const [unit, id] of ids.entries()) {
      const path = walk(MAP, STEPS, random);
      for (const [index, { x, y }] of path.entries()) [xs[unit * STEPS + index], ys[unit * STEPS + index]] = [x, y];
      world.add({ id, owner: `player-${unit % 4}`, ...path[0] });
    }
  });
  function step(unit) {
    const index = unit * STEPS + Math.abs(((++taken[unit] + STEPS - 1) % (2 * STEPS - 2)) - STEPS + 1);
    world.move(ids[unit], { x: xs[index], y: ys[index] });
  }
  let ticks = 0;
  const tick = () =>
    world.batch(() => {
      for (let unit = ticks++ % 10; unit < units; unit += 10) step(unit);
    });
  return { world, step, tick };
}

function ticks() {
  const builds = { now: fogline, ...(baseline && { before: baseline }) };
  const contestants = Object.entries(builds).map(([name, build]) => {
    const { tick } = army(build, 100_000);
    // Ten ticks at a time, so that each sample has its share of garbage collection.
    return [name, () => () => Array.from({ length: 10 }, tick)];
  });
  // After these 7 rounds, the units turn back onto known ground.
  const times = raceAfresh(Object.fromEntries(contestants), { rounds: 5, warmUps: 2 });
  const rows = Object.entries(times).map(([build, ms]) => ({ build, 'ms a tick': ms / 10, 'µs a unit': ms / 100 }));
  table('Armies: a tick of 100,000 units, of which a tenth move into new ground', rows);
  if (baseline) goal('times faster than FOGLINE_BASELINE', times.before / times.now, { atLeast: 2.5 });
}

function oneMove() {
  const [few, many] = [10_000, 100_000].map((units) => {
    const { world, step } = army(fogline, units);
    const view = world.view('player-0');
    const sender = new fogline.ViewSender(view);
    sender.snapshot();
    const centre = view.entity('unit-0');
    return { 'delta()': () => sender.delta(), minimap: () => fogline.gridToText(view, { centre, radius: 8 }), step };
  });
  const rows = ['delta()', 'minimap'].map((work) => {
    const afterMove = (game) => () => {
      game.step(0);
      game[work]();
    };
    const times = race({ few: afterMove(few), many: afterMove(many) });
    return { 'a move, then': work, '10,000, ms': times.few, '100,000, ms': times.many, ratio: times.many / times.few };
  });
  table('Armies: one unit moves, by the number of units. The minimap is 17 × 17, as text', rows);
  goal('ten times the units, worst case', Math.max(...rows.map(({ ratio }) => ratio)), { atMost: 2 });
}
