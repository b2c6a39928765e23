import { GridWorld } from 'fogline';
import { levelOf, routes, scatter } from './grids.js';
import { goal, median, race, table } from './measure.js';
import { fastestPeer, peerFog, sightPeers } from './sight-peers.js';

const PLAYERS = 4;
const RADIUS = 8;
const STEPS = 32;

export default function () {
  const map = scatter(1024, 0.05);
  const level = levelOf(map);
  const peers = Object.entries(sightPeers(map)).map(([name, look]) => [
    name,
    peerTick(map, look, routes(map, 2000, STEPS)),
  ]);
  const { all, tenth, ...times } = race({
    all: foglineTick(level, routes(map, 2000, STEPS), 1),
    tenth: foglineTick(level, routes(map, 2000, STEPS), 10),
    ...Object.fromEntries(peers),
  });
  const [peer, time] = fastestPeer(times);
  table(`Teams: a tick of ${PLAYERS} players with units of radius ${RADIUS}, on 1024 × 1024`, [
    { tick: `${peer}, recomputing 2,000`, ms: time },
    { tick: 'Fogline, 2,000 moving', ms: all },
    { tick: 'Fogline, a tenth of 2,000 moving', ms: tenth },
  ]);
  goal('times faster with all moving', time / all, { atLeast: 3 });
  goal('times faster with a tenth moving', time / tenth, { atLeast: 20 });
  scaling(level, map);
}

/**
 * New ground costs more than known ground, so both armies are timed over the same ticks. In a race the small one would
 * be on its way back while the large one still explored.
 */
function scaling(level, map) {
  const armies = [routes(map, 200, STEPS), routes(map, 2000, STEPS)];
  const runs = Array.from({ length: 3 }, () => armies.map((walks) => tickTimes(level, walks)));
  const rows = ['new', 'known'].map((ground, leg) => {
    const [few, many] = armies.map((_, army) =>
      median(runs.flatMap((run) => run[army].slice(leg * STEPS, (leg + 1) * STEPS))),
    );
    return { ground, '200, ms': few, '2,000, ms': many, ratio: many / few };
  });
  table('Teams: a tick with all moving, by the number of units', rows);
  for (const { ground, ratio } of rows) goal(`cost of ten times the units, on ${ground} ground`, ratio, { atMost: 12 });
}

function tickTimes(level, walks) {
  const tick = foglineTick(level, walks, 1);
  return walks[0].map(() => {
    const start = performance.now();
    tick();
    return performance.now() - start;
  });
}

/** Each tick moves the next of `shifts` equal groups. */
function foglineTick(level, walks, shifts) {
  const world = new GridWorld(level, { sightRadius: RADIUS });
  const ids = walks.map((_, unit) => `unit-${unit}`);
  for (const [unit, id] of ids.entries()) world.add({ id, owner: `player-${unit % PLAYERS}`, ...walks[unit][0] });
  let tick = 0;
  return () =>
    world.batch(() => {
      const step = (Math.floor(tick / shifts) + 1) % walks[0].length;
      for (let unit = tick++ % shifts; unit < ids.length; unit += shifts) world.move(ids[unit], walks[unit][step]);
    });
}

function peerTick(map, look, walks) {
  const fogs = Array.from({ length: PLAYERS }, () => peerFog(map));
  return () => {
    for (const fog of fogs) fog.turn++;
    walks.forEach((route, unit) => {
      const { x, y } = route[fogs[0].turn % route.length];
      look(fogs[unit % PLAYERS], x, y, RADIUS);
    });
  };
}
