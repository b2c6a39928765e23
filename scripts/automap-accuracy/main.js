// Measures how many moves of a transcript are mapped right: node scripts/automap-accuracy/main.js [--seed N] MAP...
// It needs a build, and Debian's packages inform6-compiler, inform6-library and frotz.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Automapper } from 'fogline';
import { loadLevel } from 'fogline/formats';
import { seededRandom } from '../../bench/random.js';
import { play, roomsOf, SHORT } from './game.js';

/** Maps the transcript without its marks, and notes after each turn the true room and the mapped one. */
function follow(transcript) {
  const mapper = new Automapper();
  const parts = transcript.split(/%%(\d+)\n/);
  const turns = [];
  for (let index = 0; index + 1 < parts.length; index += 2) {
    mapper.read(parts[index]);
    const typed = /^>(?:go )?(.*)/.exec(parts[index])?.[1];
    const way = Object.keys(SHORT).find((direction) => direction === typed || SHORT[direction] === typed);
    turns.push({ way, truth: Number(parts[index + 1]), id: mapper.view.current()?.id });
  }
  return { world: mapper.world, turns };
}

/** Gives each true room one mapped room, and no mapped room to two: the pairs that were seen together most often. */
function pairRooms(world, turns) {
  const counts = new Map();
  for (const { id, truth } of turns)
    if (world.room(id)) counts.set(`${truth} ${id}`, (counts.get(`${truth} ${id}`) ?? 0) + 1);
  const [idOf, used] = [new Map(), new Set()];
  for (const [pair] of [...counts].sort((a, b) => b[1] - a[1])) {
    const [truth, id] = pair.split(' ');
    if (idOf.has(Number(truth)) || used.has(id)) continue;
    idOf.set(Number(truth), id);
    used.add(id);
  }
  return idOf;
}

/** A move is right if the map has an exit that way between the two rooms that are paired with the true ones. */
function score(rooms, transcript, total) {
  const { world, turns } = follow(transcript);
  const idOf = pairRooms(world, turns);
  const looks = rooms.map(({ name, description }) => name + description);
  const hasTwin = (index) => looks.indexOf(looks[index]) !== looks.lastIndexOf(looks[index]);
  turns.forEach(({ way, truth }, index) => {
    const from = turns[index - 1]?.truth;
    if (rooms[from]?.exits[way] !== truth) return;
    const isRight = idOf.has(truth) && [world.room(idOf.get(from))?.exits[way]].flat().includes(idOf.get(truth));
    const group = hasTwin(from) || hasTwin(truth) ? 'twins' : 'others';
    total[group]++;
    if (isRight) total[`${group} right`]++;
  });
  total.rooms += world.level.rooms.length;
  total['true rooms'] += new Set(turns.map(({ truth }) => truth)).size;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: '1' } },
});
const random = seededRandom(Number(values.seed));
const empty = () => ({ others: 0, 'others right': 0, twins: 0, 'twins right': 0, rooms: 0, 'true rooms': 0 });
const totals = { brief: empty(), verbose: empty() };
const folder = mkdtempSync(join(tmpdir(), 'fogline-'));
try {
  for (const path of positionals) {
    const rooms = roomsOf(await loadLevel(path, { expect: 'rooms' }), random);
    for (const mode in totals) score(rooms, play(rooms, { brief: mode === 'brief', random, folder }), totals[mode]);
  }
} finally {
  rmSync(folder, { recursive: true });
}
console.table(totals);
