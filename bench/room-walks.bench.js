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
  const areas = mud(5001, 62);
  walk('a generated MUD, by GMCP, with the map of the area', areas, areaMap, mudClient);
  walk('a generated MUD, with the map of all areas', areas, wholeMap);
  if (graphs.length > 0) walk(`${graphs.length} maps, chained`, chain(graphs), wholeMap);
}

const wholeMap = (view) => view.map();
const areaMap = (view) => view.map({ area: view.current().area });

/** A game that has the whole level. */
function game({ RoomWorld }, level) {
  const world = new RoomWorld(level);
  return { view: world.view('walker'), enter: (id) => world.enter('walker', id) };
}

/** A client that hears of each room as its player comes to it. */
function mudClient({ Automapper }, level) {
  const messages = new Map(level.rooms.map(({ id, area, exits }) => [id, { num: id, name: id, area, exits }]));
  const mapper = new Automapper();
  return { view: mapper.view, enter: (id) => mapper.arrive(messages.get(id)) };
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

/** The milliseconds of each step, and the view at the end. */
function timeSteps({ view, enter }, ids, draw) {
  const times = ids.map((id) => {
    const start = performance.now();
    enter(id);
    draw(view);
    return performance.now() - start;
  });
  return { times, view };
}

function walk(name, level, draw, program = game) {
  const ids = tour(level);
  const sum = (times) => times.reduce((total, time) => total + time);
  // The first run also warms up the compiler.
  const last = timeSteps(program(fogline, level), ids, draw).view.map();
  const runs = Array.from({ length: RUNS }, () => timeSteps(program(fogline, level), ids, draw).times);
  // Every run does the same work at each step, so the least leaves out the pauses that are no step's own. No run
  // begins by collecting garbage, since then the collector would pause at the same steps in all of them.
  const steps = ids.map((_, step) => Math.min(...runs.map((times) => times[step])));
  const [walked, atOnce] = [last, fogline.layoutRooms(level)].map((map) => measureLayout(level, map));
  table(`Walking ${name}`, [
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
  // The baseline may know nothing of areas or of GMCP.
  const plain = { rooms: level.rooms.map(({ area, ...room }) => room) };
  const before = sum(timeSteps(game(baseline, plain), ids.slice(0, COMPARED_STEPS), wholeMap).times);
  const now = median(runs.map((times) => sum(times.slice(0, COMPARED_STEPS))));
  goal(`times faster over the first ${COMPARED_STEPS} steps`, before / now, { atLeast: 20 });
}
