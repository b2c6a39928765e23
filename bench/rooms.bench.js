import { layoutRooms, RoomWorld } from 'fogline';
import { goal, median, race, table } from './measure.js';
import { measureLayout, readGraphs, totals, town, warren } from './room-levels.js';

export default function rooms(files) {
  const named = readGraphs(files);
  const generated = [
    ['town', town(400)],
    ['town with typos', town(400, { typos: 0.03 })],
    ['warren', warren(400)],
  ];
  quality(named.length ? named : generated, named.length > 0);
  scaling();
}

function quality(levels, real) {
  const results = levels.map(([, level]) => measureLayout(level, layoutRooms(level)));
  const sum = totals(results);
  const row = (map, { length, ...counts }) => ({ map, ...counts, 'mean corridor': length / counts.exits });
  table('Room layout', [...results.map((result, index) => row(levels[index][0], result)), row('all', sum)]);
  goal('rooms that share a cell', sum.stacked, { atMost: 0 });
  if (!real) return;
  // The goal is set for one collection of maps, which has this many compass exits.
  if (sum.exits === 4428) goal('wrong exits', sum.wrong, { atMost: 430 });
  goal('mean corridor, in cells', sum.length / sum.exits, { atMost: 1.6 });
}

function scaling() {
  const kinds = { town, 'town with typos': (count) => town(count, { typos: 0.03 }), warren };
  const rows = Object.entries(kinds).map(([map, make]) => {
    const [small, large] = [make(1000), make(10_000)];
    const ms = race({ small: () => layoutRooms(small), large: () => layoutRooms(large) }, { rounds: 1 });
    return { map, '1,000 rooms, ms': ms.small, '10,000 rooms, ms': ms.large, ratio: ms.large / ms.small };
  });
  table('layoutRooms, with routing', rows);
  goal('10,000 rooms against 1,000, at worst', Math.max(...rows.map(({ ratio }) => ratio)), { atMost: 20 });

  const samples = Array.from({ length: 5 }, () => [stepTime(1000), stepTime(10_000)]);
  const [small, large] = [0, 1].map((index) => median(samples.map((sample) => sample[index])));
  table('A step into a new room that fits', [{ '1,000 known, µs': small, '10,000 known, µs': large }]);
  goal('a step with 10,000 rooms against 1,000', large / small, { atMost: 2 });
}

/** Explores a town, and then times the walk down a new road out of it. */
function stepTime(count, steps = 500) {
  const { rooms } = town(count);
  for (let step = 0; step < steps; step++) {
    const last = rooms.at(-1);
    last.exits.east = `road${step}`;
    rooms.push({ id: last.exits.east, exits: { west: last.id } });
  }
  const world = new RoomWorld({ rooms });
  world.view('walker').subscribe(() => {});
  for (const { id } of rooms.slice(0, count)) world.enter('walker', id);
  globalThis.gc?.();
  const start = performance.now();
  while (world.go('walker', 'east'));
  return ((performance.now() - start) * 1000) / steps;
}
