import { readFileSync } from 'node:fs';
import { GridWorld, gridToSvg, loadWorld, parseGrid, saveWorld, ViewReceiver, ViewSender } from 'fogline';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { TILESETS, withArt } from './play.js';
import { expectTwinsAlike } from './twins.js';

const at = (x) => ({ x, y: 0 });
const tile = (number) => ({
  tileset: 0,
  layer: 0,
  source: [number, 0, 1, 1],
  matrix: [1, 0, 0, 1, -0.5, -0.5],
  opacity: 1,
  tint: 0xffffff,
});

/** A row in which cell x has the tile 10 + x, and Ada sees one cell each way. */
function corridor(row = '........', first = 10) {
  const level = parseGrid(row, { legend: { S: 'secret' }, tiles: { secret: { door: 'closed', disguise: 'wall' } } });
  const world = new GridWorld(
    withArt(level, (cell) => [tile(first + cell)]),
    { sightRadius: 1 },
  );
  world.add({ id: 'hero', owner: 'ada', ...at(0) });
  return world;
}

const artOf = (view) => Array.from({ length: view.width }, (_, x) => view.art(at(x))?.[0].source[0] ?? '-').join(' ');

test('art is seen, remembered, revealed, shared and forgotten with its cell', () => {
  const world = corridor();
  const view = world.view('ada');
  expect(artOf(view)).toBe('10 11 - - - - - -');
  world.move('hero', at(3));
  world.reveal('ada', at(7), 0.4);
  expect(artOf(view)).toBe('10 11 12 13 14 - - 17');
  world.share('ada', 'bo');
  world.forget('ada');
  expect([artOf(view), artOf(world.view('bo'))]).toEqual(['- - 12 13 14 - - -', '10 11 12 13 14 - - 17']);
});

test('a cell has no art while it is known as another kind than it was drawn as', () => {
  const world = corridor('.+......');
  const view = world.view('ada');
  world.setState('door-1-0', 'open');
  expect(artOf(view)).toBe('10 - - - - - - -');
  world.move('hero', at(7));
  world.setState('door-1-0', 'closed');
  world.setTile(at(0), 'water');
  expect([artOf(view), artOf(loadWorld(saveWorld(world)).view('ada'))]).toEqual(Array(2).fill('10 - - - - - 16 17'));
  world.move('hero', at(0));
  expect(artOf(view)).toBe('- 11 - - - - 16 17');
});

test.each(['.S', '.#'])('a secret door in %s has the art of its cell until it is discovered', (row) => {
  const world = corridor(row);
  world.setTile(at(1), 'secret');
  expect(artOf(world.view('ada'))).toBe('10 11');
  world.discover('ada', at(1));
  expect(artOf(world.view('ada'))).toBe('10 -');
});

test('no packet and no SVG holds a tile that is unseen or forgotten', () => {
  const world = corridor('........', 7700);
  const view = world.view('ada');
  const sender = new ViewSender(view);
  sender.snapshot();
  world.move('hero', at(7));
  sender.delta();
  world.forget('ada');
  const receiver = new ViewReceiver();
  receiver.apply(sender.snapshot());
  expect(artOf(receiver.view)).toBe('- - - - - - 7706 7707');
  expect(sender.snapshot().length).toBe(new ViewSender(view).snapshot().length);
  const svg = gridToSvg(receiver.view, { tilesets: TILESETS });
  expect([svg.match(/770\d/g), svg.includes('a.png'), svg.includes('b.png')]).toEqual([['7706', '7707'], true, false]);
});

test('a tile that the receiver has is not spelled out again', () => {
  const level = withArt(parseGrid('.'.repeat(20)), () => [tile(1), tile(2), tile(3)]);
  const world = new GridWorld(level, { sightRadius: 1 });
  world.add({ id: 'hero', owner: 'ada', ...at(0) });
  const sender = new ViewSender(world.view('ada'));
  sender.snapshot();
  world.move('hero', at(1));
  expect(sender.delta().length).toBeLessThan(32);
});

test('a receiver that goes on to a level with other art tells of the cells, and so does its relay', () => {
  const [relay, last] = [new ViewReceiver(), new ViewReceiver()];
  relay.apply(new ViewSender(corridor().view('ada')).snapshot());
  const onward = new ViewSender(relay.view);
  last.apply(onward.snapshot());
  const changes = [];
  last.view.subscribe(({ cells }) => changes.push(cells));
  relay.apply(new ViewSender(corridor('........', 20).view('ada')).snapshot());
  last.apply(onward.delta());
  expect([artOf(last.view), changes]).toEqual(['20 21 - - - - - -', [[at(0), at(1)]]]);
});

test('art that is not sound is refused', () => {
  const level = withArt(parseGrid('..'), () => [tile(1)]);
  const open = (art) => () => new GridWorld({ ...level, art: { ...level.art, ...art } });
  expectRefusal(open({ cells: Uint32Array.of(0, 1) }), 'bad-level', /index in stacks/);
  expectRefusal(open({ stacks: [[{ ...tile(1), matrix: ['"/>', 0, 0, 1, 0, 0] }]] }), 'bad-level', /placed tile/);
  expectRefusal(() => gridToSvg(corridor().view('ada'), { tilesets: [{}] }), 'bad-argument', /tileset/);
  expectRefusal(() => gridToSvg(corridor().view('ada'), { edges: 'soft' }), 'bad-argument', /"smooth" or "hard"/);
});

const DIAMONDS = { width: 2, height: 1, top: { x: 9, y: 0 }, bounds: { x: 0, y: 0, width: 51, height: 25.5 } };

test.each([{}, { hex: 'even-q', wrap: 'both' }, { isometric: DIAMONDS }])(
  'twins: the same SVG and bytes on %j',
  (mix) => {
    const watch = (view) => {
      const sender = new ViewSender(view);
      return () => [gridToSvg(view, { tilesets: TILESETS }), String(sender.delta())];
    };
    expectTwinsAlike(watch, 1, { ...mix, art: true });
  },
);

test('a save of version 3 has its art, its diamonds and its wallDepth', () => {
  // This file is never made again. In it, Ada has opened the door of `.+......`, and gone from its first cell to its last.
  const world = loadWorld(readFileSync(new URL('../sync/fixtures/grid-v3.fog', import.meta.url)));
  expect([artOf(world.view('ada')), artOf(world.overview())]).toEqual(['10 - - - - - 16 17', '10 - 12 13 14 15 16 17']);
  expect(world.level).toMatchObject({ isometric: DIAMONDS, tilesets: TILESETS, art: { background: '#102030' } });
  expect([world.options.wallDepth, world.view('ada').art(at(0))]).toEqual([Infinity, [tile(10)]]);
});
