import { basename } from 'node:path';
import { maskPicture, VectorWorld, vectorToSvg } from 'fogline';
import { loadLevel } from 'fogline/formats';
import { goal, race, table } from './measure.js';
import { seededRandom } from './random.js';
import { rooms, sticks } from './vector-maps.js';

const SIDE = 4096;
const PLACES = 24;

export default async function run(files) {
  const maps = { 'rooms 12 × 12': rooms(12, 12), sticks: sticks(400) };
  for (const file of files.filter((name) => /\.(dd2vtt|uvtt|df2vtt)$/i.test(name))) {
    maps[basename(file)] = await loadLevel(file, { expect: 'vector' });
  }
  const picture = { width: SIDE, height: SIDE, data: new Uint8Array(4 * SIDE * SIDE).fill(255) };
  const rows = Object.entries(maps).map(([map, level]) => {
    const [day, night] = [false, true].map((dark) => toured(level, dark));
    const contestants = {
      'copy the pixels': () => picture.data.slice(),
      maskPicture: () => maskPicture(day.view, picture),
      'move and draw by day': day.moveAndDraw,
      'in the dark': night.moveAndDraw,
    };
    return { map, ...race(contestants, { rounds: 5 }) };
  });
  table(`Pictures of wall maps, with ${SIDE} × ${SIDE} pixels, ms`, rows);
  const worst = Math.max(...rows.map((row) => row.maskPicture / row['copy the pixels']));
  goal('cost of masking a picture over copying it, at worst', worst, { atMost: 3 });
}

/** A player who has carried a torch to places all over the map. */
function toured(level, dark) {
  const random = seededRandom(1);
  const places = Array.from({ length: PLACES }, () => ({ x: random() * level.width, y: random() * level.height }));
  const world = new VectorWorld(level, { dark });
  world.add({ id: 'scout', owner: 'ann', ...places[0], light: level.width / 10 });
  for (const place of places) world.move('scout', place);
  const view = world.view('ann');
  let turn = 0;
  function moveAndDraw() {
    world.move('scout', places[turn++ % PLACES]);
    return vectorToSvg(view);
  }
  return { view, moveAndDraw };
}
