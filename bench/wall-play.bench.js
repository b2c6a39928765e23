// Whole moves on wall maps, as a tabletop makes them: always onto new places, with a listener that reads the new sight.
import { basename } from 'node:path';
import { VectorWorld, ViewSender } from 'fogline';
import { loadLevel } from 'fogline/formats';
import { goal, median, race, table } from './measure.js';
import { seededRandom } from './random.js';
import { rooms, sticks, trees } from './vector-maps.js';

export default async function run(files) {
  amongTrees();
  onLargeMaps();
  packets();
  const levels = { 'rooms 6 × 4 with 40 lights': withLights(rooms(6, 4), 40) };
  for (const file of files.filter((name) => /\.(dd2vtt|uvtt|df2vtt)$/i.test(name))) {
    const level = await loadLevel(file, { expect: 'vector' });
    if (level.lights?.length >= 10) levels[basename(file)] = level;
  }
  const rows = Object.entries(levels).map(([name, level]) => inTheDark(name, level));
  table('A move in the dark, ms', rows);
  goal('a move in the dark over one by daylight, at worst', Math.max(...rows.map(({ ratio }) => ratio)), { atMost: 4 });
}

/** Steps of one length in a winding line, which turns back at the margin of a rectangle. */
function stroll({ x = 0, y = 0, width, height }, count, length) {
  const random = seededRandom(count);
  let [at, heading] = [{ x: x + width / 2 + 0.123, y: y + height / 2 + 0.456 }, 0.3];
  return Array.from({ length: count }, () => {
    for (;;) {
      heading += random() - 0.5;
      const next = { x: at.x + length * Math.cos(heading), y: at.y + length * Math.sin(heading) };
      if (next.x < x + 1 || next.y < y + 1 || next.x > x + width - 1 || next.y > y + height - 1) continue;
      at = next;
      return at;
    }
  });
}

function withHero(level, start, options) {
  const world = new VectorWorld(level, options);
  world.add({ id: 'hero', owner: 'player', ...start });
  const view = world.view('player');
  view.subscribe(() => view.sight());
  return { world, view };
}

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** The mean times of some tasks over a walk. They take turns at each place, and the first rounds only warm up. */
function overWalk(places, begin, rounds = 3) {
  const results = Array.from({ length: rounds + 2 }, () => {
    const tasks = Object.entries(begin());
    const times = places.map((at) => tasks.map(([, task]) => timed(() => task(at))));
    return tasks.map(([name], index) => [name, mean(times.map((row) => row[index]))]);
  }).slice(2);
  return Object.fromEntries(results[0].map(([name], index) => [name, median(results.map((each) => each[index][1]))]));
}

function amongTrees() {
  const level = trees(1000);
  const rows = [20, 200].map((count) => {
    const [start, ...places] = stroll(level, count + 1, 1);
    const { sight, move } = overWalk(places, () => {
      const { world } = withHero(level, start);
      return { sight: (at) => world.sight(at), move: (at) => world.move('hero', at) };
    });
    return { walk: `the first ${count} steps`, sight, move, ratio: move / sight };
  });
  table('Among 1,000 trees with endless sight, ms', rows);
  goal('a move over the bare polygon, at worst', Math.max(...rows.map(({ ratio }) => ratio)), { atMost: 15 });
}

/** Every room is explored, and the doors that were shut still are. */
function explored(level) {
  const hero = withHero(level, { x: 1, y: 1 }, { sightRadius: 12 });
  for (let x = 0; x < level.width; x += 10) {
    for (let y = 0; y < level.height; y += 10) {
      for (const offset of [1.5, 8.5]) hero.world.move('hero', { x: x + offset, y: y + offset });
    }
  }
  return hero;
}

function onLargeMaps() {
  const places = stroll({ x: 20, y: 20, width: 40, height: 40 }, 100, 0.7);
  const [small, large] = [rooms(10, 9), rooms(32, 30)].map((level) => {
    const { world, view } = explored(level);
    const sender = new ViewSender(view);
    world.addPiece({ id: 'smoke', kind: 'smoke', x: 5, y: 5, radius: 1.5 });
    const times = overWalk(places, () => ({
      'a step, then fog'(at) {
        world.move('hero', at);
        view.fog({ x: at.x + 9, y: at.y });
      },
      'a step, then a short path'({ x, y }) {
        world.move('hero', { x: x + 0.1, y });
        view.findPath({ x: x + 0.1, y }, { x: Math.floor(x / 10) * 10 + 1.5, y: Math.floor(y / 10) * 10 + 1.5 });
      },
      'moving a smoke, then a step'({ x, y }) {
        world.updatePiece('smoke', { x: x + 3, y });
        world.move('hero', { x, y: y + 0.1 });
      },
      'adding a wall and removing it'({ x, y }) {
        const wall = { a: { x: x + 1, y }, b: { x: x + 2, y: y + 3 } };
        world.editWalls({ add: [wall] });
        world.editWalls({ remove: [wall] });
      },
    }));
    sender.snapshot();
    return { walls: level.walls.length, times, ...race({ idle: () => sender.delta() }) };
  });
  const rows = Object.keys(small.times).map((work) => ({
    work,
    [`${small.walls} walls`]: small.times[work],
    [`${large.walls} walls`]: large.times[work],
    ratio: large.times[work] / small.times[work],
  }));
  table('With every room explored, ms', rows);
  for (const [index, { work, ratio }] of rows.entries())
    goal(`${work}, on ten times the map`, ratio, { atMost: index < 2 ? 3 : 2 });
  goal(`µs for an idle delta with ${large.walls} walls explored`, 1000 * large.idle, { atMost: 10 });
}

function packets() {
  const rows = Object.entries({ 'scattered walls': sticks(1000), rooms: rooms(10, 10), trees: trees(1000) }).map(
    ([map, level]) => {
      const [start, ...places] = stroll(level, 301, 1);
      const { world, view } = withHero(level, start, { sightRadius: 12 });
      const sender = new ViewSender(view);
      sender.snapshot();
      const sizes = places.map((at) => {
        world.move('hero', at);
        return sender.delta().length;
      });
      return { map, mean: mean(sizes), largest: Math.max(...sizes), snapshot: sender.snapshot().length };
    },
  );
  table("A step's packet with radius 12, over 300 steps, in bytes", rows);
  goal('bytes for a step among scattered walls', rows[0].mean, { atMost: 300 });
}

function withLights(level, count) {
  const random = seededRandom(count);
  const light = (_, index) => ({ id: `${index}`, x: random() * level.width, y: random() * level.height, radius: 7 });
  return { ...level, lights: Array.from({ length: count }, light) };
}

/** The hero goes from lamp to lamp, and takes some steps near each. */
function inTheDark(name, level) {
  const places = level.lights.flatMap(({ x, y }) =>
    [0.2, 0.5, 0.8].map((step) => ({ x: Math.min(level.width, x + step), y: Math.min(level.height, y + step / 2) })),
  );
  const { daylight, dark } = overWalk(places, () => {
    const [day, night] = [false, true].map((isDark) => withHero(level, places.at(-1), { dark: isDark }).world);
    return { daylight: (at) => day.move('hero', at), dark: (at) => night.move('hero', at) };
  });
  return { map: name, lights: level.lights.length, daylight, dark, ratio: dark / daylight };
}
