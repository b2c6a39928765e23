// What a panel asks of a book on each render, beside the plain loop that a game would write for the same answer.
import * as fogline from 'fogline';
import { baseline } from './baseline.js';
import { goal, race, table } from './measure.js';
import { seededRandom } from './random.js';

function game(side, unitCount, range, { GridWorld, OrderBook, parseGrid, prospect } = fogline) {
  const random = seededRandom(side);
  const row = () => Array.from({ length: side }, () => (random() < 0.2 ? '^' : '.')).join('');
  const rows = Array.from({ length: side }, row);
  const world = new GridWorld(parseGrid(rows.join('\n'), { legend: { '^': 'hills' }, tiles: { hills: {} } }));
  const middle = { x: side >> 1, y: side >> 1 };
  world.batch(() => {
    for (let index = 0; index < unitCount; index++) {
      const at = index ? { x: random.below(side), y: random.below(side) } : middle;
      world.add({ id: `unit-${index}`, kind: 'explorer', owner: 'red', ...at });
    }
    world.setTile(middle, 'hills');
    world.reveal('red', middle, side);
  });
  return { middle, book: new OrderBook(world.view('red'), [prospect({ terrain: ['hills'], range })]) };
}

function measure([side, units, range]) {
  const { book, middle } = game(side, units, range);
  const { view } = book;
  const [first, last] = [Math.max(middle.x - range, 0), Math.min(middle.x + range, side - 1)];
  const byHand = () => {
    const cells = [];
    for (let y = first; y <= last; y++) {
      for (let x = first; x <= last; x++) {
        const at = { x, y };
        const near = (x - middle.x) ** 2 + (y - middle.y) ** 2 < (range + 0.5) ** 2;
        if (near && view.tile(at) === 'hills' && !view.discovered(at)) cells.push(at);
      }
    }
    return cells;
  };
  const targets = () => book.targets('unit-0', 'prospect');
  if (String(targets().map(Object.values)) !== String(byHand().map(Object.values)))
    throw new Error('The targets differ.');
  const times = race({ offer: () => book.offer('prospect', middle), targets, byHand }, { rounds: 5 });
  return {
    map: `${side} × ${side}`,
    units,
    range,
    'offer µs': times.offer * 1000,
    cells: targets().length,
    'targets ms': times.targets,
    '× a plain loop': times.targets / times.byHand,
  };
}

export default function orders() {
  const games = [
    [64, 10, 8],
    [64, 10, Infinity],
    [256, 100, Infinity],
    [1024, 500, 8],
    [1024, 500, Infinity],
  ];
  table('Orders, on a map that is all known', games.map(measure));
  if (!baseline) return;
  const [now, before] = [fogline, baseline].map((build) => {
    const { book } = game(1024, 500, Infinity, build);
    return () => book.targets('unit-0', 'prospect');
  });
  const { view } = game(1024, 500, Infinity).book;
  const first = () =>
    new fogline.OrderBook(view, [fogline.prospect({ terrain: ['hills'] })]).targets('unit-0', 'prospect');
  const times = race({ now, first, before });
  table('Targets with no range on 1024 × 1024, ms', [
    { "a book's first call": times.first, 'later calls': times.now, baseline: times.before },
  ]);
  goal('targets with no range, times faster than FOGLINE_BASELINE', times.before / times.now, { atLeast: 10 });
}
