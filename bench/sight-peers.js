// Each peer with the least code that keeps fog and memory. A cell is in sight when its stamp is the present turn, so
// nothing has to be cleared between turns.
import { Mrpas } from 'mrpas';
import ROT from 'rot-js';
import TheField from 'the-field';

/** For a map: each peer's `(fog, x, y, radius) => void`, which marks what is seen from there. */
export function sightPeers({ width, height, walls }) {
  const inside = (x, y) => x >= 0 && y >= 0 && x < width && y < height;
  const clear = (x, y) => inside(x, y) && !walls[y * width + x];
  let stamps;
  let memory;
  let turn;
  const use = (fog) => ({ stamps, memory, turn } = fog);
  const see = (x, y) => {
    if (!inside(x, y)) return;
    stamps[y * width + x] = turn;
    memory[y * width + x] = walls[y * width + x] + 1;
  };

  const recursive = new ROT.FOV.RecursiveShadowcasting(clear);
  const precise = new ROT.FOV.PreciseShadowcasting(clear);
  const field = new TheField.FieldOfViewMap(width, height);
  for (let cell = 0; cell < walls.length; cell++)
    if (walls[cell]) field.addBody(cell % width, Math.floor(cell / width));
  // mrpas reads back what it marked for this viewer, so it needs a stamp for each look as well.
  const mrpas = new Mrpas(width, height, clear);
  const looks = new Int32Array(width * height);
  let look = 0;
  const isMarked = (x, y) => looks[y * width + x] === look;
  const mark = (x, y) => {
    looks[y * width + x] = look;
    see(x, y);
  };

  return {
    'rot-js recursive'(fog, x, y, radius) {
      use(fog);
      recursive.compute(x, y, radius, see);
    },
    'rot-js precise'(fog, x, y, radius) {
      use(fog);
      precise.compute(x, y, radius, see);
    },
    'the-field'(fog, x, y, radius) {
      use(fog);
      const seen = TheField.computeFieldOfView(field, x, y, radius);
      for (let atY = y - radius; atY <= y + radius; atY++) {
        for (let atX = x - radius; atX <= x + radius; atX++) if (seen.getVisible(atX, atY)) see(atX, atY);
      }
    },
    mrpas(fog, x, y, radius) {
      use(fog);
      look++;
      mrpas.compute(x, y, radius, isMarked, mark);
    },
  };
}

export const peerFog = ({ width, height }) => ({
  stamps: new Int32Array(width * height),
  memory: new Uint8Array(width * height),
  turn: 0,
});

/** The name and time of the fastest contestant but Fogline. */
export const fastestPeer = (times) =>
  Object.entries(times)
    .filter(([name]) => name !== 'fogline')
    .reduce((best, next) => (next[1] < best[1] ? next : best));
