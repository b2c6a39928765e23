import { RoomWorld, roomsToSvg, roomsToText } from 'fogline';
import { goal, race, table } from './measure.js';
import { provinces, town } from './room-levels.js';

const TERMINAL = { width: 80, height: 24 };

/** Ways in which a game draws its text map. Each is given a player who paces to and fro in the middle of a town. */
const CALLS = {
  'nothing has changed': ({ view }) => roomsToText(view, TERMINAL),
  'after a step': ({ view, step }) => step() && roomsToText(view, TERMINAL),
  'after a step, from view.map()': ({ view, step }) => step() && roomsToText(view.map(), TERMINAL),
};

export default function roomPictures() {
  const [small, large] = [pacer(100), pacer(10_000)];
  const rows = Object.entries(CALLS).map(([call, draw]) => {
    const ms = race({ small: () => draw(small), large: () => draw(large) }, { roundMs: 60 });
    return { call, '100 rooms, ms': ms.small, '10,000 rooms, ms': ms.large, ratio: ms.large / ms.small };
  });
  table('An 80 × 24 text map', rows);
  goal('10,000 rooms against 100, at worst', Math.max(...rows.map(({ ratio }) => ratio)), { atMost: 3 });

  const overview = new RoomWorld(provinces([1000, ...Array(59).fill(68)]), { layout: 'author' }).overview();
  const pictures = {
    names: () => roomsToSvg(overview, { compact: false }),
    squares: () => roomsToSvg(overview, { compact: true }),
  };
  const ms = race(pictures, { rounds: 3 });
  table(
    'An SVG of 1,000 rooms, one of the 60 areas of a MUD',
    Object.entries(pictures).map(([rooms, draw]) => ({ rooms, ms: ms[rooms], kB: draw().length / 1000 })),
  );
}

function pacer(count) {
  const rooms = town(count).rooms.map((room, index) => ({ ...room, name: `Cobbled Lane ${index}` }));
  const world = new RoomWorld({ rooms });
  for (const { id } of rooms) world.enter('ada', id);
  const here = rooms[(count + Math.sqrt(count)) / 2];
  const [out, to] = Object.entries(here.exits)[0];
  const back = Object.entries(rooms.find(({ id }) => id === to).exits).find(([, id]) => id === here.id)[0];
  world.enter('ada', here.id);
  const step = () => {
    if (!world.go('ada', world.roomOf('ada') === here.id ? out : back)) throw new Error('The player did not move.');
    return true;
  };
  return { view: world.view('ada'), step };
}
