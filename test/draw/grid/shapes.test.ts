import { parseXml } from '@rgrove/parse-xml';
import { createGrid, FogOverlay, GridWorld, gridToSvg, gridToText, parseGrid } from 'fogline';
import { describe, expect, test } from 'vitest';
import { Tiling } from '../../../src/draw/grid/tiling.js';
import { cursorAfter } from '../../../src/elements/grid/cursor.js';
import { geometryOf, nameOfMix } from '../../grid/geometry.js';
import { cellsOf, game, HEIGHTS } from '../../grid/pictures.js';
import { expectTwinsAlike } from '../../grid/twins.js';
import { seededRandom } from '../../support/random.js';

const LAYOUTS = ['odd-r', 'even-r', 'odd-q', 'even-q'];
const sorted = (cells) => cells.map(({ x, y }) => `${x},${y}`).sort();

describe.each(LAYOUTS)('%s', (hex) => {
  const shape = { width: 6, height: 4, hex, wrap: 'both' };
  const [tiling, geometry] = [new Tiling(shape), geometryOf(shape)];

  test('a point is in the hex whose middle is nearest', () => {
    const random = seededRandom(1);
    for (let count = 0; count < 500; count++) {
      const point = { x: 20 * random() - 10, y: 20 * random() - 10 };
      const gap = (cell) => Math.hypot(tiling.centreOf(cell).x - point.x, tiling.centreOf(cell).y - point.y);
      const at = tiling.cellAt(point);
      expect(gap(at)).toBeLessThanOrEqual(Math.min(...geometry.touching(at).map(gap)));
      expect(sorted(tiling.around(at))).toEqual(sorted(geometry.touching(at)));
    }
  });

  test('one key reaches each of the six neighbours, across a seam too', () => {
    const arrows = ['Left', 'Right', 'Up', 'Down'].flatMap((way) =>
      [false, true].map((shiftKey) => ({ key: `Arrow${way}`, shiftKey })),
    );
    const pad = [...(hex.endsWith('r') ? '467913' : '827913')].map((key) => ({ key, code: `Numpad${key}` }));
    for (const from of cellsOf(shape)) {
      for (const keys of [arrows, pad]) {
        const reached = new Set(sorted(keys.map((key) => cursorAfter(key, from, tiling))));
        expect([...reached]).toEqual(sorted(geometry.neighboursOnMap(from)));
      }
    }
  });
});

describe('text', () => {
  test.each([
    ['odd-r', ['. . +  ', ' . @ # ']],
    ['even-r', [' . . + ', '. @ #  ']],
    ['odd-q', ['.     +  ', '   .     ', '.     #  ', '   @     ']],
    ['even-q', ['   .     ', '.     +  ', '   @     ', '.     #  ']],
  ])('lays out %s', (hex, lines) => {
    expect(gridToText(game('..+\n.@#', {}, { hex }).view).split('\n')).toEqual(lines);
  });

  test('keeps together what is known on both sides of a seam, and a large entity on it', () => {
    const { world, view } = game('@.+.......=.', { sightRadius: 2 }, { wrap: 'x' });
    world.add({ id: 'worm', kind: 'worm', x: 11, y: 0, size: { width: 3, height: 1 } });
    expect(gridToText(view)).toBe('HW@W+');
    expect(gridToText(view, { box: { x: -13, y: 0, width: 15, height: 1 } })).toBe('W@W+       HW@W');
    expect(gridToSvg(view)).toContain('viewBox="10 0 5 1"');
    expect(gridToSvg(view, { box: { x: 0, y: 0, width: 12, height: 1 } }).match(/<title>worm/g)).toHaveLength(2);
  });

  test('tells raised and sunken ground from level ground', () => {
    const { view } = game('@.pk', {}, { tiles: HEIGHTS, legend: { k: 'knoll', p: 'pit' } });
    expect(gridToText(view)).toBe('@._:');
    expect(gridToText(view, { colour: true })).toContain('\x1b[2m_\x1b[0m\x1b[1m:');
  });

  test("doubles a wall's glyph in a wide cell only if it is a texture", () => {
    const tiles = { sconce: { blocksSight: true, blocksMovement: true } };
    const { view } = game('#@i', {}, { tiles, legend: { i: 'sconce' } });
    const wide = (wall) => gridToText(view, { wide: true, looks: { tiles: { sconce: { glyph: 'i' }, wall } } });
    expect([wide({}), wide({ glyph: '█' })]).toEqual(['##@ i#', '██@ i█']);
  });

  test('gives a door that was opened on high ground the look of any open door', () => {
    const { world, view } = game('@h', {}, { tiles: HEIGHTS, legend: { h: 'hatch' } });
    world.setState(world.doors()[0].id, 'open');
    expect(view.tile({ x: 1, y: 0 })).toBe('open-door@1');
    expect([gridToText(view), gridToText(view, { looks: { tiles: { 'open-door': { glyph: '/' } } } })]).toEqual([
      "@'",
      '@/',
    ]);
  });
});

describe('an SVG', () => {
  test('puts each known hex and each entity at the middle of its hex', () => {
    const svg = gridToSvg(game('..\n@.', {}, { hex: 'odd-r' }).view);
    expect(parseXml(svg).root.attributes.viewBox).toBe('0 0 2.5 2.021');
    const places = [...svg.matchAll(/<use href="[^"]*" x="(.*?)" y="(.*?)"/g)].map(([, x, y]) => `${x} ${y}`);
    expect(places).toEqual(['0.5 0.577', '1.5 0.577', '1 1.443', '2 1.443']);
    expect(svg).toContain('translate(0.5 0.943)');
  });

  test.each([undefined, 'odd-r', 'even-q'])('shows a cliff only above lower ground that is known, on %s', (hex) => {
    const world = new GridWorld(parseGrid('.\nk\n.', { hex, tiles: HEIGHTS, legend: { k: 'knoll' } }));
    const hasCliff = () => gridToSvg(world.view('me')).includes('#4a3826');
    world.add({ id: 'hero', owner: 'me', x: 0, y: 1, sightRadius: 0 });
    expect(hasCliff()).toBe(false);
    world.update('hero', { sightRadius: 1 });
    expect(hasCliff()).toBe(true);
  });

  test('gives looks.data cells of the map', () => {
    const world = new GridWorld(createGrid({ width: 4, height: 2, hex: 'odd-r', wrap: 'x' }));
    world.setData({ x: 3, y: 0 }, 1);
    const asked = [];
    gridToSvg(world.overview(), {
      centre: { x: 0, y: 0 },
      radius: 1,
      looks: { data: (_, __, at) => void asked.push(at) },
    });
    expect(asked).toEqual([{ x: 3, y: 0 }]);
  });
});

test.each(
  [
    { hex: 'odd-r', wrap: 'x', heights: true },
    { hex: 'even-q', wrap: 'both', heights: false },
    { hex: undefined, wrap: 'both', heights: true },
  ].map((mix) => [nameOfMix(mix), mix]),
)('twins: nothing unseen shows in text, SVG or an overlay, on %s', (_, mix) => {
  const looks = { data: ({ health }) => ({ glyph: `${health % 10}`, colour: `hsl(${40 * health} 50% 50%)` }) };
  const watch = (view) => {
    const overlay = new FogOverlay(view, { resolution: 4 });
    return () => [
      gridToText(view, { looks, colour: true }),
      gridToSvg(view, { looks, cellSize: 6, centre: { x: 30, y: 4 }, radius: 4 }),
      Buffer.from(overlay.data).toString('base64'),
    ];
  };
  expectTwinsAlike(watch, 2, mix);
});
