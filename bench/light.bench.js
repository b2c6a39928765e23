import { GridWorld } from 'fogline';
import ROT from 'rot-js';
import { dungeon, levelOf, openCell, readMap, scatter, walk, walker } from './grids.js';
import { geometricMean, goal, race, table } from './measure.js';
import { seededRandom } from './random.js';

/** The viewer's sight radius and its torch's. */
const RADII = [
  [5, 5],
  [8, 4],
  [12, 8],
];
const STEPS = 400;

export default async function (files) {
  const named = await Promise.all(files.filter((file) => /\.map$/i.test(file)).map(readMap));
  torchSteps([dungeon(256), scatter(256, 0.1), ...named]);
  stillLights();
}

function hero(level, path, options, traits, listener) {
  const world = new GridWorld(level, options);
  world.add({ id: 'hero', owner: 'player', ...path[0], ...traits });
  if (listener) world.view('player').subscribe(listener);
  return { world, step: walker(path, STEPS, (at) => world.move('hero', at)) };
}

/** rot-js's field of view and `Lighting`, with the least code that keeps what is seen, lit and remembered. */
function rotTorch({ width, height, walls }, path, radius, range) {
  const inside = (x, y) => x >= 0 && y >= 0 && x < width && y < height;
  const fov = new ROT.FOV.PreciseShadowcasting((x, y) => inside(x, y) && !walls[y * width + x]);
  const lighting = new ROT.Lighting(() => 0, { range, passes: 1 }).setFOV(fov);
  const [litAt, seenAt] = [new Int32Array(walls.length), new Int32Array(walls.length)];
  const [levels, memory] = [new Uint8Array(walls.length), new Uint8Array(walls.length)];
  let turn = 0;
  const light = (x, y, colour) => {
    if (!inside(x, y)) return;
    litAt[y * width + x] = turn;
    levels[y * width + x] = colour[0];
  };
  const see = (x, y) => {
    if (!inside(x, y) || litAt[y * width + x] !== turn) return;
    seenAt[y * width + x] = turn;
    memory[y * width + x] = walls[y * width + x] + 1;
  };
  return walker(path, STEPS, ({ x, y }) => {
    turn++;
    lighting.clearLights();
    lighting.setLight(x, y, [255, 176, 96]).compute(light);
    fov.compute(x, y, radius, see);
  });
}

function torchSteps(maps) {
  const readCells = (change) => change.cells;
  const rows = maps.flatMap((map) => {
    const level = levelOf(map);
    const path = walk(map, STEPS / 2 + 1);
    return RADII.map(([sightRadius, light]) => {
      const byDay = (listener) => hero(level, path, { sightRadius }, {}, listener).step;
      const byTorch = (listener) =>
        hero(level, path, { sightRadius, dark: true }, { light, lightColour: '#ffb060' }, listener).step;
      const rot = rotTorch(map, path, sightRadius, light);
      const times = race({
        day: byDay(),
        torch: byTorch(),
        dayHeard: byDay(readCells),
        torchHeard: byTorch(readCells),
        rot,
      });
      return {
        map: map.name,
        'sight, torch': `${sightRadius}, ${light}`,
        'µs by day': (times.day * 1000) / STEPS,
        'µs by torch': (times.torch * 1000) / STEPS,
        ratio: times.torch / times.day,
        'with a listener': times.torchHeard / times.dayHeard,
        'rot-js ratio': times.rot / times.torch,
        'rot-js, listener': times.rot / times.torchHeard,
      };
    });
  });
  table('Light: a step with a carried torch. The listener reads change.cells.', rows);
  const column = (name) => rows.map((row) => row[name]);
  goal('torch to daylight, geometric mean', geometricMean(column('ratio')), { atMost: 2.5 });
  goal('torch to daylight, worst case', Math.max(...column('ratio')), { atMost: 2.5 });
  goal('torch to daylight with a listener, geometric mean', geometricMean(column('with a listener')), { atMost: 2.5 });
  goal('times faster than rot-js with Lighting, worst case', Math.min(...column('rot-js ratio')), { atLeast: 5 });
}

function stillLights() {
  const map = dungeon(1024);
  const level = levelOf(map);
  const path = walk(map, STEPS / 2 + 1);
  const isElsewhere = (at) => path.every(({ x, y }) => Math.max(Math.abs(x - at.x), Math.abs(y - at.y)) > 20);
  const among = (count) => {
    const { world, step } = hero(level, path, { sightRadius: 8, dark: true }, { light: 5 });
    const random = seededRandom(4);
    for (let lamps = 0; lamps < count; ) {
      const at = openCell(map, random);
      if (isElsewhere(at)) world.add({ id: `lamp-${lamps++}`, ...at, light: 6 });
    }
    return step;
  };
  const times = race({ 10: among(10), 1000: among(1000), 10000: among(10_000) });
  const rows = Object.entries(times).map(([lights, ms]) => ({ lights, 'µs a step': (ms * 1000) / STEPS }));
  table('Light: a step with a torch, by the number of still lights elsewhere', rows);
  goal('1,000 lights to 10', times[1000] / times[10], { atMost: 1.5 });
}
