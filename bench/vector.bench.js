import { basename } from 'node:path';
import { doorSegments, VectorWorld } from 'fogline';
import { loadLevel } from 'fogline/formats';
import VisibilityPolygon from 'visibility-polygon';
import { geometricMean, goal, race, raceAfresh, table } from './measure.js';
import { seededRandom } from './random.js';
import { rocks, rooms, sticks } from './vector-maps.js';

const VIEWPOINTS = 24;
const STEPS = 4;
const TOUR = 16;
const LEAST_SEGMENTS = 200;

export default async function run(files) {
  const maps = { 'rooms 5 × 5': rooms(5, 5), 'rooms 12 × 12': rooms(12, 12), rocks: rocks(6), sticks: sticks(400) };
  for (const file of files.filter((name) => /\.(dd2vtt|uvtt|df2vtt)$/i.test(name))) {
    maps[basename(file)] = await loadLevel(file, { expect: 'vector' });
  }
  const named = Object.entries(maps);

  const rows = named.map(([name, level]) => raceSight(name, level));
  table('Sight polygon, µs a viewpoint', rows);
  const isReal = ({ map }) => files.some((file) => basename(file) === map);
  const counted = { generated: rows.filter((row) => !isReal(row)), real: rows.filter(isReal) };
  for (const [what, all] of Object.entries(counted)) {
    const ratios = all.filter(({ segments }) => segments >= LEAST_SEGMENTS).map(({ ratio }) => ratio);
    const name = `the bare polygon, times faster on ${ratios.length} ${what} maps of 200 segments and more`;
    if (ratios.length > 0) goal(name, geometricMean(ratios), { atLeast: 10 });
  }
  goal('cost of sight in one room when the map grows tenfold', growth(), { atMost: 2 });

  const play = named.map(([name, level]) => timePlay(name, level));
  table('Play on wall maps, ms', play);
  const crowded = Math.max(...play.map((row) => row['drag one of ten'] / row['drag a lone agent']));
  goal('cost of dragging an agent with nine others on the map, at worst', crowded, { atMost: 2 });
}

function randomPoints({ width, height }, count) {
  const random = seededRandom(1);
  return Array.from({ length: count }, () => ({ x: random() * width, y: random() * height }));
}

const areaOf = (ring) =>
  Math.abs(ring.reduce((sum, [x, y], index) => sum + x * ring.at(index - 1)[1] - y * ring.at(index - 1)[0], 0)) / 2;

/** Both get the same segments and viewpoints, and both prepare the map outside the timing. */
function raceSight(name, level) {
  const world = new VectorWorld(level);
  const { width, height, walls, doors } = world.level;
  const blocking = [...walls.filter((wall) => wall.blocksSight), ...doors.flatMap(doorSegments)];
  const border = VisibilityPolygon.convertToSegments([
    [
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ],
  ]);
  const prepare = () =>
    VisibilityPolygon.breakIntersections([
      ...blocking.map(({ a, b }) => [
        [a.x, a.y],
        [b.x, b.y],
      ]),
      ...border,
    ]);
  const segments = prepare();
  const ours = (at) => world.sight(at);
  const theirs = ({ x, y }) => VisibilityPolygon.compute([x, y], segments);
  // A viewpoint counts only if the two give the same polygon there.
  const points = randomPoints(level, VIEWPOINTS).filter(
    (at) => Math.abs(areaOf(ours(at).map(({ x, y }) => [x, y])) / areaOf(theirs(at)) - 1) < 1e-4,
  );
  const times = race({ ours: () => points.map(ours), theirs: () => points.map(theirs) }, { rounds: 5, roundMs: 25 });
  const first = race(
    {
      ours: () => new VectorWorld(level).sight(points[0]),
      theirs: () => VisibilityPolygon.compute([points[0].x, points[0].y], prepare()),
    },
    { rounds: 3 },
  );
  const { moves } = raceAfresh({ moves: () => explorer(level, points) }, { rounds: 5, warmUps: 2 });
  return {
    map: name,
    segments: blocking.length,
    agreed: `${points.length}/${VIEWPOINTS}`,
    fogline: (times.ours * 1000) / points.length,
    'visibility-polygon': (times.theirs * 1000) / points.length,
    ratio: times.theirs / times.ours,
    'a whole move': (moves * 1000) / points.length / STEPS,
    'first query, ms': first.ours,
    "the peer's, ms": first.theirs,
  };
}

/** A hero who knows nothing takes a few steps at each point. A listener reads the new sight, as one that draws would. */
function explorer(level, points) {
  const world = new VectorWorld(level);
  world.add({ id: 'hero', owner: 'player', ...points[0] });
  const view = world.view('player');
  view.subscribe(() => view.sight());
  return () => {
    for (const { x, y } of points) {
      for (let step = 0; step < STEPS; step++) world.move('hero', { x: Math.min(x + step / 4, level.width), y });
    }
  };
}

function growth() {
  const points = randomPoints({ width: 10, height: 10 }, VIEWPOINTS).map(({ x, y }) => ({ x: x + 40, y: y + 40 }));
  const lookAround = (level) => {
    const world = new VectorWorld(level);
    return () => points.map((at) => world.sight(at));
  };
  const { small, large } = race({ small: lookAround(rooms(10, 10)), large: lookAround(rooms(32, 32)) });
  return large / small;
}

/** A world with some agents, and a step of the first on a round tour of the map. */
function withAgents(level, points) {
  const world = new VectorWorld(level);
  for (const [index, at] of points.entries())
    world.add({ id: `${index}`, owner: `${index}`, ...at, facing: index, angle: 1.8 });
  const tour = () => {
    for (let step = 0; step < TOUR; step++) {
      const angle = (step * 2 * Math.PI) / TOUR;
      world.move('0', {
        x: level.width * (0.5 + 0.3 * Math.cos(angle)),
        y: level.height * (0.5 + 0.3 * Math.sin(angle)),
      });
    }
  };
  return { world, tour };
}

function timePlay(name, level) {
  const points = randomPoints(level, 10);
  const [lone, crowd] = [withAgents(level, points.slice(0, 1)), withAgents(level, points)];
  const { doors } = lone.world.level;
  const open = new VectorWorld(level);
  for (const { id } of doors) open.setState(id, 'open');
  const times = race(
    {
      lone: lone.tour,
      crowd: crowd.tour,
      build: () => new VectorWorld(open.level).sight(points[0]),
      paths: () => points.map((at, index) => open.findPath(at, points.at(index - 1), { radius: 0.3 })),
      toggle() {
        for (const state of ['closed', 'open']) {
          if (doors[0]) open.setState(doors[0].id, state);
          open.sight(points[0]);
        }
      },
    },
    { rounds: 3 },
  );
  return {
    map: name,
    build: times.build,
    'toggle a door and look': doors[0] ? times.toggle / 2 : '-',
    path: times.paths / points.length,
    'drag a lone agent': times.lone / TOUR,
    'drag one of ten': times.crowd / TOUR,
  };
}
