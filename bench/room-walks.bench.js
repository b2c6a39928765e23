// What a step costs a game that asks for the map after each one.
import * as fogline from 'fogline';
import { baseline } from './baseline.js';
import { goal, median, race, table } from './measure.js';
import { chain, measureLayout, mud, readGraphs, tour, town } from './room-levels.js';

/** The baseline may take minutes over a whole map, so the two are compared on this many steps. */
const COMPARED_STEPS = 600;
const RUNS = 5;

export default function roomWalks(files) {
  knownStep();
  const graphs = readGraphs(files).map(([, level]) => level);
  const levels = [['a generated MUD', mud(5001, 62)]];
  if (graphs.length > 0) levels.push([`${graphs.length} maps, chained`, chain(graphs)]);
  for (const [name, level] of levels) walk(name, level);
}

function knownStep() {
  const pace = ({ RoomWorld }, count) => {
    const level = town(count);
    const world = new RoomWorld(level);
    const view = world.view('walker');
    for (const { id } of [...level.rooms, level.rooms[0]]) world.enter('walker', id);
    return () => {
      if (!world.go('walker', 'west')) world.go('walker', 'east');
      view.map();
    };
  };
  const ms = race({
    '100 rooms, ms': pace(fogline, 100),
    '10,000 rooms, ms': pace(fogline, 10_000),
    ...(baseline && { 'baseline at 10,000, ms': pace(baseline, 10_000) }),
  });
  table('A step between known rooms, with map()', [ms]);
  if (baseline) goal('times faster', ms['baseline at 10,000, ms'] / ms['10,000 rooms, ms'], { atLeast: 100 });
}

/** The milliseconds of each step. `after` gets each map, outside the time. */
function timeSteps({ RoomWorld }, level, ids, after) {
  const world = new RoomWorld(level);
  const view = world.view('walker');
  globalThis.gc?.();
  return ids.map((id) => {
    const start = performance.now();
    world.enter('walker', id);
    const map = view.map();
    const time = performance.now() - start;
    after?.(map);
    return time;
  });
}

function walk(name, level) {
  const ids = tour(level);
  const sum = (times) => times.reduce((total, time) => total + time);
  const runs = Array.from({ length: RUNS }, () => timeSteps(fogline, level, ids));
  // Every run does the same work at each step, so the median leaves out the pauses that are no step's own.
  const steps = ids.map((_, step) => median(runs.map((times) => times[step])));
  let last;
  timeSteps(fogline, level, ids, (map) => {
    last = map;
  });
  const [walked, atOnce] = [last, fogline.layoutRooms(level)].map((map) => measureLayout(level, map));
  table(`Walking ${name}, with map() after each step`, [
    {
      rooms: ids.length,
      'in all, ms': median(runs.map(sum)),
      'median step, ms': median(steps),
      'worst step, ms': Math.max(...steps),
      'with pauses, ms': median(runs.map((times) => Math.max(...times))),
      'wrong exits': walked.wrong,
      'at once': atOnce.wrong,
      'mean corridor': walked.length / walked.exits,
    },
  ]);
  goal('wrong exits against laying out at once', walked.wrong / atOnce.wrong, { atMost: 1.25 });
  goal('the worst step against the median', Math.max(...steps) / median(steps), { atMost: 50 });
  if (!baseline) return;
  // The baseline may know nothing of areas.
  const plain = { rooms: level.rooms.map(({ area, ...room }) => room) };
  const before = sum(timeSteps(baseline, plain, ids.slice(0, COMPARED_STEPS)));
  const now = median(runs.map((times) => sum(times.slice(0, COMPARED_STEPS))));
  goal(`times faster over the first ${COMPARED_STEPS} steps`, before / now, { atLeast: 20 });
}
