// Sight, and a whole move, beside libtcod's sight in C. It needs a C compiler and libtcod: on Debian, `gcc` and `libtcod-dev`.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as fogline from 'fogline';
import { Field } from '../dist/grid/sight/field.js';
import { GridSight } from '../dist/grid/sight/grid-sight.js';
import { Terrain } from '../dist/grid/terrain.js';
import { explorer, RADII, walkFor } from './grid.bench.js';
import { dungeon, levelOf, readMap, scatter } from './grids.js';
import { geometricMean, goal, median, raceAfresh, table } from './measure.js';

/** In the order of libtcod.c. Its diamond and permissive algorithms are slower. */
const ALGORITHMS = ['basic', 'shadow', 'restrictive', 'symmetric'];
const ROUNDS = 5;

export default async function (files) {
  const named = await Promise.all(files.filter((file) => /\.map$/i.test(file)).map(readMap));
  const maps = named.length > 0 ? named : [dungeon(256), scatter(256, 0.02), scatter(256, 0.2)];
  const folder = mkdtempSync(join(tmpdir(), 'fogline-libtcod-'));
  try {
    const program = join(folder, 'looks');
    const source = fileURLToPath(new URL('libtcod.c', import.meta.url));
    const { status, stderr, error } = spawnSync('cc', ['-O2', source, '-o', program, '-ltcod']);
    if (status === 0) compare(program, maps);
    else console.log(`\nlibtcod is left out, because libtcod.c did not compile:\n${error?.message ?? stderr}`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function compare(program, maps) {
  const rows = maps.flatMap((map) => {
    const path = walkFor(map);
    return RADII.map((radius) => timeSteps(program, map, path, radius));
  });
  table("µs for libtcod's fastest look, for Fogline's, and for a whole move into new ground with no listener", rows);
  const lead = (ours) => geometricMean(rows.map((row) => row.libtcod / row[ours]));
  goal('sight alone, times faster than libtcod, geometric mean', lead('sight'), { atLeast: 1.7 });
  console.log(`         the whole move, times faster than libtcod's sight alone: ${lead('move').toPrecision(3)}`);
}

/** For `raceAfresh`: the looks of a walk, with no fog or memory. No public call does so little. */
function looker(map, path, radius) {
  const sight = new GridSight(new Terrain(levelOf(map), () => {}));
  const field = new Field();
  return () => () => {
    for (const at of path) sight.look(at, radius, field);
  };
}

function timeSteps(program, map, path, radius) {
  const head = [map.width, map.height, radius, path.length];
  const input = Int32Array.from([...head, ...path.flatMap(({ x, y }) => [x, y]), ...map.walls]);
  const ours = { sight: looker(map, path, radius), move: explorer(fogline, map, path, radius) };
  const rounds = Array.from({ length: ROUNDS }, () => ({
    ...raceAfresh(ours, { rounds: 1, warmUps: 2 }),
    looks: execFileSync(program, { input, encoding: 'utf8' }).trim().split('\n').map(Number),
  }));
  const [sight, move] = ['sight', 'move'].map(
    (work) => (median(rounds.map((round) => round[work])) * 1000) / path.length,
  );
  const looks = ALGORITHMS.map((_, index) => median(rounds.map((round) => round.looks[index])));
  const libtcod = Math.min(...looks);
  return { map: map.name, radius, algorithm: ALGORITHMS[looks.indexOf(libtcod)], libtcod, sight, move };
}
