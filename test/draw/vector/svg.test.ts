import { parseXml } from '@rgrove/parse-xml';
import { boardToPng, boardToSvg, VectorWorld, vectorToSvg } from 'fogline';
import { expect, test } from 'vitest';
import { HALLS, halls, thrown } from '../../board/support.js';
import { MOVES, SCOUT, TWINS } from './twins.js';

const nodes = (node) => [node, ...(node.children ?? []).flatMap(nodes)];
const elements = (svg) => nodes(parseXml(svg)).filter(({ name }) => name);
const doors = (svg) =>
  elements(svg).flatMap(({ attributes: { 'data-door': id, 'data-state': state } }) => (id ? `${id} ${state}` : []));

test('a page is drawn with its own doors as set, whichever page is open', () => {
  const board = halls();
  board.copyPage();
  board.toggle('mill');
  board.toggle('slab');
  const [first, second] = [boardToSvg(board, { page: 'page-1' }), boardToSvg(board)];
  expect(doors(first)).toEqual(['door closed', 'mill closed', 'slab raised']);
  expect(doors(second)).toEqual(['door closed', 'mill open', 'slab dropped']);
  const turned = /class="leaf" transform="rotate\(90\)"/;
  expect([turned.test(first), turned.test(second)]).toEqual([false, true]);
  board.goTo('page-1');
  expect(boardToSvg(board)).toBe(first);
  expect(first).not.toMatch(/var\(|tabindex|class="hit"/);
});

test('names stay text', () => {
  const board = halls();
  const name = '</text><script>"&\x1b';
  board.addAgent({ id: name, x: 1, y: 1 });
  board.renamePage('page-1', name);
  const found = elements(boardToSvg(board, { theme: { wall: '"><script/>' } }));
  expect(found.map(({ name }) => name)).not.toContain('script');
  expect(found.filter(({ text }) => text === '</text><script>"&\ufffd').map(({ name }) => name)).toEqual([
    'title',
    'text',
  ]);
});

test('a view is drawn with the doors that it has seen, as last seen', () => {
  const world = new VectorWorld(HALLS);
  world.add({ ...SCOUT, x: 8, sightRadius: 2.5 });
  world.move('ash', { x: 1, y: 1 });
  world.setState('door', 'open');
  expect(doors(vectorToSvg(world.view('gold')))).toEqual(['door closed']);
  expect(doors(vectorToSvg(world.overview()))).toEqual(['door open', 'mill closed', 'slab raised']);
});

test('twin worlds draw alike for a player, until the difference is seen', () => {
  const [left, right] = TWINS.map(({ level, pieces, entities }) => {
    const world = new VectorWorld(level);
    for (const piece of pieces) world.addPiece(piece);
    for (const entity of [...entities, SCOUT]) world.add(entity);
    const pictures = MOVES.map((to) => {
      world.move('ash', to);
      return vectorToSvg(world.view('gold'));
    });
    world.move('ash', { x: 15, y: 8 });
    return { pictures, after: vectorToSvg(world.view('gold')) };
  });
  expect(left.pictures).toEqual(right.pictures);
  expect(new Set(left.pictures).size).toBe(MOVES.length);
  expect(left.after).not.toBe(right.after);
});

test('bad arguments are refused, a world and a picture on the web among them', async () => {
  const world = new VectorWorld(HALLS);
  const picture = { type: 'image/png', url: 'https://example.com/map.png' };
  expect(thrown(() => vectorToSvg(world)).message).toMatch(/a view of a wall map/);
  expect(thrown(() => vectorToSvg(world.overview(), { picture })).message).toMatch(/base64/);
  expect(thrown(() => boardToSvg(halls(), { scale: 0 })).message).toMatch(/scale/);
  expect(thrown(() => boardToSvg(halls(), { page: 'lost' })).code).toBe('unknown-id');
  await expect(boardToPng(halls())).rejects.toMatchObject({ code: 'unsupported' });
});

test('a side has the colour that the looks give it, on the board and under either fog', () => {
  const board = halls();
  board.addAgent({ id: 'kite', owner: 'constructor', x: 5, y: 2 });
  const looks = { owners: { gold: 'teal' } };
  const pictures = [
    boardToSvg(board, { looks }),
    ...['gold', 'constructor'].map((side) => vectorToSvg(board.view(side), { looks })),
  ];
  const tokens = (svg) =>
    elements(svg)
      .flatMap(({ name, attributes }) => (name === 'circle' ? attributes.fill : []))
      .slice(-2);
  expect(pictures.map(tokens)).toEqual([
    ['teal', '#f0776c'],
    ['#f0776c', 'teal'], // A player's own are on top.
    ['teal', '#e6c34a'],
  ]);
  expect(thrown(() => boardToSvg(board, { looks: { owners: { gold: 1 } } })).message).toMatch(/colour of "gold"/);
});

test('bodies are drawn at their size and by layer, with ghosts hollow and lowest', () => {
  const world = new VectorWorld({ width: 20, height: 12 });
  world.add({ id: 'statue', x: 19, y: 1, ghost: true, layer: 9 });
  world.add({ id: 'bat', x: 3, y: 3, radius: 0.1, layer: 2 });
  world.add({ id: 'rug', x: 3, y: 3, radius: 2 });
  world.add({ ...SCOUT, x: 18, radius: 0.5 });
  world.move('ash', { x: 3, y: 3 });
  const tokens = elements(vectorToSvg(world.view('gold'), { scale: 40 })).filter(
    (each) => each.attributes['data-agent'],
  );
  const drawn = tokens.map((token) => {
    const body = nodes(token).find(({ name }) => name === 'circle').attributes;
    return [token.attributes['data-agent'], body.r / 40, 'stroke-dasharray' in body];
  });
  expect(drawn).toEqual([
    ['statue', 11 / 40, true],
    ['rug', 2, false],
    ['ash', 0.5, false],
    ['bat', 0.1, false],
  ]);
});

test('a kind of entity has its picture, icon or glyph, and a picture on the web is refused', () => {
  const world = new VectorWorld(HALLS);
  world.add({ ...SCOUT, kind: 'elf' });
  const draw = (elf) => vectorToSvg(world.view('gold'), { looks: { entities: { elf } } });
  const [picture, icon, glyph] = ['data:image/png;base64,AAAA', 'M0 0H24V24Z', '<'];
  const shown = (svg) => [`href="${picture}"`, `d="${icon}"`, '>&lt;<', '>A<'].findIndex((text) => svg.includes(text));
  expect([{ picture, icon, glyph }, { icon, glyph }, { glyph }, {}].map(draw).map(shown)).toEqual([0, 1, 2, 3]);
  expect(thrown(() => draw({ picture: 'https://example.com/elf.png' })).message).toMatch(/picture of "elf"/);
});

test('terrain is told from plain walls, and teeth point to where a one-sided wall blocks from', () => {
  const wall = { a: { x: 2, y: 5 }, b: { x: 8, y: 5 } };
  const paths = (kind, name, y = 1) => {
    const world = new VectorWorld({ width: 10, height: 10, walls: [{ ...wall, ...kind }] });
    world.add({ id: 'ash', owner: 'gold', x: 5, y });
    return elements(vectorToSvg(world.view('gold'))).flatMap(({ attributes }) =>
      attributes.class === name ? attributes.d : [],
    );
  };
  expect([paths({ terrain: true }, 'terrain'), paths({}, 'terrain'), paths({}, 'one-sided')]).toEqual([
    ['M2 5L8 5'],
    [],
    [],
  ]);
  const tip = (blocksFrom, y) => Number(/L\S+ ([\d.]+)L/.exec(paths({ blocksFrom }, 'one-sided', y)[0])[1]);
  expect(tip('left', 1)).toBeLessThan(5);
  expect(tip('right', 9)).toBeGreaterThan(5);
});
