import { Automapper } from 'fogline';
import { goal, race, table } from './measure.js';

/** A walk through every room of a square town, row by row: the direction of each step, and the room that it ends in. */
function walk(side) {
  return Array.from({ length: side * side }, (_, step) => {
    const [y, along] = [Math.floor(step / side), step % side];
    return { way: along === 0 ? 's' : y % 2 ? 'w' : 'e', x: y % 2 ? side - 1 - along : along, y };
  });
}

const FEEDS = {
  'GMCP messages': (mapper, { x, y }, side) => {
    const at = (x, y) => x >= 0 && y >= 0 && x < side && y < side && y * side + x;
    const exits = { n: at(x, y - 1), s: at(x, y + 1), w: at(x - 1, y), e: at(x + 1, y) };
    mapper.arrive({ num: at(x, y), name: 'Street', exits });
  },
  'a transcript': (mapper, { way, x, y }) => mapper.read(`>${way}\nStreet ${x} ${y}\nYou are at number ${x}.\n\n`),
  'a transcript of a maze': (mapper, { way }) => mapper.read(`>${way}\nMaze\nYou are in a maze.\n\n`),
};

export default function automap() {
  const rows = Object.entries(FEEDS).map(([from, feed]) => {
    const mapping = (side) => () => {
      const mapper = new Automapper();
      for (const step of walk(side)) feed(mapper, step, side);
    };
    const ms = race({ small: mapping(32), large: mapping(100) }, { rounds: 1 });
    const [small, large] = [(ms.small * 1000) / 32 ** 2, (ms.large * 1000) / 100 ** 2];
    return { from, 'among 1,024 rooms, µs': small, 'among 10,000, µs': large, ratio: large / small };
  });
  table('Automapping a step into a new room', rows);
  goal('a step among 10,000 rooms against 1,024, at worst', Math.max(...rows.map(({ ratio }) => ratio)), { atMost: 2 });
}
