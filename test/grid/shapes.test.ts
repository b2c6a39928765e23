import { createGrid, GridWorld, loadWorld, OrderBook, parseGrid, saveWorld, ViewReceiver, ViewSender } from 'fogline';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { geometryOf, MIXES, nameOfMix, sizeFor } from './geometry.js';
import { cellsOf, draw, game, HEIGHTS, openRoom, picture, shown, TILES } from './pictures.js';

const at = (x, y = 0) => ({ x, y });
const inReadingOrder = (cells) => cells.toSorted((a, b) => a.y - b.y || a.x - b.x);
const SHAPES = MIXES.filter(({ heights }) => !heights).map((mix) => [nameOfMix(mix), mix]);

test.each(SHAPES)('neighbours, distances, scrolls and the range of orders on %s', (_, mix) => {
  const level = createGrid({ ...sizeFor(mix, 8, 7), hex: mix.hex, wrap: mix.wrap });
  const { neighboursOnMap, copies, steps, inRange } = geometryOf(level);
  const cells = cellsOf(level);
  const shoot = { id: 'shoot', units: ['bow'], range: 2, unseen: true, qualifies: () => true, effect() {} };
  for (const from of [at(0), at(3, 3), at(7, 1), at(2, 6)]) {
    const world = new GridWorld(level, { sightRadius: 0 });
    const view = world.view('me');
    expect(view.neighbours(from)).toEqual(inReadingOrder(neighboursOnMap(from)));
    expect(cells.map((to) => world.distance(from, to))).toEqual(
      cells.map((to) => Math.min(...copies(from, to).map((copy) => steps(from, copy)))),
    );
    world.add({ id: 'archer', owner: 'me', kind: 'bow', ...from });
    const near = cells.filter((to) => inRange(from, to, 2));
    expect(new OrderBook(view, [shoot]).targets('archer', 'shoot')).toEqual(near);
    world.reveal('me', from, 2);
    expect(cells.filter((cell) => view.fog(cell) !== 'unseen')).toEqual(near);
  }
});

test('with four directions, squares have four neighbours, and a diagonal is two steps', () => {
  const { world } = game(openRoom(3, 1));
  expect(world.neighbours(at(1, 1), { directions: 4 })).toEqual([at(1), at(0, 1), at(2, 1), at(1, 2)]);
  expect([world.distance(at(0), at(2, 1)), world.distance(at(0), at(2, 1), { directions: 4 })]).toEqual([2, 3]);
});

test('on hexes a radius counts steps, and a cone follows the hexes as they are drawn', () => {
  const { world, view } = game(openRoom(5, 2), { sightRadius: 2 }, { hex: 'odd-r' });
  expect(shown(view)).toBe(picture('?...?\n....?\n..@..\n....?\n?...?'));
  world.update('hero', { facing: Math.PI / 6, angle: Math.PI / 3 });
  const inSight = draw(view, (cell) => (view.fog(cell) === 'visible' ? '.' : '?'));
  expect(inSight).toBe(picture('?????\n?????\n??...\n??..?\n???.?'));
});

test.each([
  [{ hex: 'odd-r', wrap: 'y', height: 5 }, /height of an "odd-r" grid.*even number of rows, but got 5/],
  [{ hex: 'even-q', wrap: 'both', width: 7 }, /width of an "even-q" grid.*even number of columns, but got 7/],
  [{ hex: 'pointy' }, /hex layout.*"odd-r"/],
  [{ wrap: true }, /wrap of a grid.*"both"/],
  [{ tiles: { pit: { height: -1 } } }, /"pit": height/],
  [{ tiles: { sky: { elevation: Infinity } } }, /"sky": elevation/],
  [{ tiles: { gold: { disguise: 'floor', elevation: 1 } } }, /disguise of "gold".*same elevation and height/],
  [{ tiles: { rune: { disguise: 'floor', light: 2 } } }, /disguise of "rune".*same light/],
  [{ tiles: { bog: { disguise: 'floor', cost: Infinity } } }, /disguise of "bog".*cost/],
])('the grid %j is refused', (options, message) => {
  expectRefusal(() => createGrid({ width: 4, height: 4, ...options }), 'bad-level', message);
});

test('too many different tops are refused, in a level and in play', () => {
  const slopes = (count) =>
    Object.fromEntries(Array.from({ length: count }, (_, elevation) => [`${elevation}`, { elevation }]));
  expectRefusal(() => createGrid({ width: 4, height: 4, tiles: slopes(257) }), 'limit', /tops.*limit is 256/);
  const world = new GridWorld(createGrid({ width: 4, height: 4, tiles: slopes(256) }));
  expectRefusal(() => world.defineTile('sky', { elevation: 999 }), 'limit', /tops/);
  expect(world.tileKind('sky')).toBeUndefined();
});

test('a point beyond a seam is the cell that lies there, and one beyond an edge is outside', () => {
  const { world, view } = game('@....\n.....', { sightRadius: 1 }, { wrap: 'x' });
  expect([view.fog(at(-1)), view.fog(at(7)), view.fog(at(0, -1))]).toEqual(['visible', 'unseen', 'outside']);
  expect(view.minimap(at(0), 1)[1].map(({ fog }) => fog)).toEqual(['visible', 'visible', 'visible']);
  expect([world.canStep(at(0), at(4, 1)), view.findPath(at(1), at(4))]).toEqual([true, [at(1), at(0), at(4)]]);
  world.move('hero', at(-1));
  expect(view.entity('hero')).toMatchObject(at(4));
  expectRefusal(() => world.move('hero', at(0, 2)), 'outside', /5 × 2/);
});

test('an order beyond a seam is the order for the cell that lies there', () => {
  const { world, view } = game('@....', {}, { wrap: 'x' });
  world.update('hero', { kind: 'bow' });
  const book = new OrderBook(view, [{ id: 'shoot', units: ['bow'], range: 1, qualifies: () => true, effect() {} }]);
  expect([book.assign('hero', 'shoot', at(-1)), book.order('hero').at]).toEqual([true, at(4)]);
});

test('a door, a large entity and amnesia reach over the seam', () => {
  const { world, view } = game('+..@....+\n.........', { sightRadius: 1 }, { wrap: 'x' });
  expect(world.doors()).toMatchObject([{ id: 'door-0-0', cells: [at(0), at(8)] }]);
  world.add({ id: 'whale', ...at(8, 1), size: { width: 3, height: 1 }, ghost: true });
  world.move('hero', at(2, 1));
  expect(view.entity('whale').fog).toBe('visible');
  world.move('hero', at(5, 1));
  world.forget('me', { ...at(7), width: 4, height: 2 });
  expect([view.entity('whale'), view.fog(at(1)), view.fog(at(2))]).toEqual([undefined, 'unseen', 'remembered']);
  expectRefusal(() => world.update('whale', { size: { width: 10, height: 1 } }), 'outside', /Each cell/);
});

const LAND = { tiles: { ...TILES, ...HEIGHTS }, legend: { n: 'knoll', T: 'wood', M: 'peak', H: 'hatch' } };

function seenOver(drawing, traits = {}) {
  const { world, view } = game(drawing.replace('N', '@'), { sightRadius: 20 }, LAND);
  if (drawing.includes('N')) world.setTile(world.level.start, 'knoll');
  world.update('hero', traits);
  return draw(view, (cell) => (view.fog(cell) === 'visible' ? drawing[cell.x] : '?'));
}

test('from the plain one sees the edge of a forest, and a mountain behind it', () => {
  expect(seenOver('@.TT..M.')).toBe('@.T???M?');
});

test('from a hill or a tower one sees over a forest', () => {
  expect([seenOver('N.TT..M.'), seenOver('@.TT..M.', { eyeHeight: 2 })]).toEqual(['N.TT..M?', '@.TT..M.']);
});

test('from a valley one sees the cliff and nothing on the plateau, which sees down', () => {
  expect([seenOver('@.nnn'), seenOver('..nnN')]).toEqual(['@.n??', '..nnN']);
});

test('a door on high ground keeps its elevation when it opens, unless the batch throws', () => {
  const { world } = game('@H', {}, LAND);
  const open = () => world.setState('door-1-0', 'open');
  expect(() => world.batch(() => open() ?? world.remove('nobody'))).toThrow('nobody');
  expect(world.tileKind('open-door@1')).toBeUndefined();
  open();
  expect(loadWorld(saveWorld(world)).tileKind(world.tile(at(1)))).toMatchObject({ door: 'open', elevation: 1 });
});

test('a received view has the shape of its world, also when it moves on to another', () => {
  const receiver = new ViewReceiver();
  for (const [epoch, shape] of [{ hex: 'even-q', wrap: 'x' }, {}].entries()) {
    const world = new GridWorld(parseGrid('....', shape));
    receiver.apply(new ViewSender(world.view('me'), { epoch }).snapshot());
    expect({ hex: receiver.view.hex, wrap: receiver.view.wrap }).toEqual(shape);
  }
});

test.each(SHAPES)('a viewer inside a wall may stand anywhere, and is received as it is, on %s', (_, mix) => {
  const tile = ({ x, y }) => ((x + 2 * y) % 3 ? 'floor' : 'wall');
  const level = createGrid({ width: 14, height: 12, hex: mix.hex, wrap: mix.wrap, tile });
  for (const sightRadius of [1, 3]) {
    const world = new GridWorld(level, { sightRadius });
    const [sender, receiver] = [new ViewSender(world.view('ann')), new ViewReceiver()];
    receiver.apply(sender.snapshot());
    world.add({ id: 'ghost', owner: 'ann', ...at(6, 6) });
    for (const cell of cellsOf(level).filter((each) => tile(each) === 'wall')) {
      world.move('ghost', cell);
      receiver.apply(sender.delta());
      expect(receiver.view.bounds()).toEqual(world.view('ann').bounds());
      expect(cellsOf(level).map((each) => receiver.view.fog(each))).toEqual(
        cellsOf(level).map((each) => world.view('ann').fog(each)),
      );
    }
  }
});
