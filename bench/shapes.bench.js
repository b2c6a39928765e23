// A whole move on hexes, on a map that wraps, and over high ground.
import { createGrid, GridWorld } from 'fogline';
import ROT from 'rot-js';
import { dungeon, scatter, walk, walker } from './grids.js';
import { geometricMean, goal, race, table } from './measure.js';
import { peerFog } from './sight-peers.js';

const RADII = [5, 12, 32];
const STEPS = 400;
/** Three levels: the plain, woods and hills, and mountains. */
const TILES = { wood: { height: 1 }, hill: { elevation: 1 }, mountain: { elevation: 2 } };
const LAND = ['floor', 'floor', 'floor', 'floor', 'floor', 'wood', 'hill', 'mountain'];

export default function () {
  const maps = [dungeon(128), scatter(128, 0.02), scatter(128, 0.2)];
  besideRot(maps);
  costOf('wrap both ways', maps, { wrap: 'both' }, 1.5);
  costOf('three levels of height', maps, { heights: true }, 3);
}

/** The kinds of land lie in patches of 3 × 3. */
const landAt = (x, y) => LAND[Math.imul(Math.floor(x / 3) * 7919 + Math.floor(y / 3) * 104_729, 0x9e3779b1) >>> 29];

function mover(map, sightRadius, { hex, wrap, heights }) {
  const { width, height, walls } = map;
  const tile = ({ x, y }) => (walls[y * width + x] ? 'wall' : heights ? landAt(x, y) : 'floor');
  const level = createGrid({ width, height, hex, wrap, tile, tiles: heights ? TILES : {} });
  const world = new GridWorld(level, { sightRadius });
  const path = walk(map, STEPS / 2 + 1);
  world.add({ id: 'hero', owner: 'player', ...path[0] });
  return walker(path, STEPS, (at) => world.move('hero', at));
}

/** With the least code that keeps fog and memory. rot-js counts x in half hexes. */
function rotMover(map, radius) {
  const { width, height, walls } = map;
  const inside = (x, y) => x >= 0 && y >= 0 && x < 2 * width && y < height;
  const fov = new ROT.FOV.PreciseShadowcasting((x, y) => inside(x, y) && !walls[y * width + (x >> 1)], { topology: 6 });
  const fog = peerFog(map);
  const see = (x, y) => {
    if (!inside(x, y)) return;
    fog.stamps[y * width + (x >> 1)] = fog.turn;
    fog.memory[y * width + (x >> 1)] = walls[y * width + (x >> 1)] + 1;
  };
  return walker(walk(map, STEPS / 2 + 1), STEPS, ({ x, y }) => {
    fog.turn++;
    fov.compute(2 * x + (y & 1), y, radius, see);
  });
}

function besideRot(maps) {
  const rows = maps.flatMap((map) =>
    RADII.map((radius) => {
      const [pointy, flat] = ['odd-r', 'odd-q'].map((hex) => mover(map, radius, { hex }));
      const times = race({ pointy, flat, rot: rotMover(map, radius) }, { rounds: 5 });
      const [pointyTime, flatTime, rotTime] = Object.values(times).map((ms) => (ms * 1000) / STEPS);
      const ratio = rotTime / Math.max(pointyTime, flatTime);
      return { map: map.name, radius, 'pointy, µs': pointyTime, 'flat, µs': flatTime, 'rot-js, µs': rotTime, ratio };
    }),
  );
  table('Hexes: a whole move. The ratio is that of the slower layout.', rows);
  const ratios = rows.map(({ ratio }) => ratio);
  goal('times faster than rot-js, geometric mean', geometricMean(ratios), { atLeast: 5 });
  goal('times faster than rot-js, worst case', Math.min(...ratios), { atLeast: 5 });
}

function costOf(name, maps, feature, atMost) {
  const rows = maps.flatMap((map) =>
    RADII.map((radius) => {
      const [squares, hexes] = [undefined, 'odd-r'].map((hex) => {
        const times = race({ plain: mover(map, radius, { hex }), other: mover(map, radius, { hex, ...feature }) });
        return times.other / times.plain;
      });
      return { map: map.name, radius, squares, hexes };
    }),
  );
  table(`A whole move with ${name}, against the same map without`, rows);
  const ratios = rows.flatMap(({ squares, hexes }) => [squares, hexes]);
  goal('geometric mean', geometricMean(ratios), { atMost });
  goal('worst case', Math.max(...ratios), { atMost });
}
