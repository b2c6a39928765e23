import { GridPixels, GridWorld } from 'fogline';
import { loadLevel } from 'fogline/formats';
import { describe, expect, test } from 'vitest';
import { fuzz } from '../support/fuzz.js';
import { file, refusal, rowsOf } from './support.js';

const things = (name, ...objects) => ({ type: 'objectgroup', name, objects });
const load = (content, options = { walls: 'Walls' }) => loadLevel(file(content), options);
const wallsOf = (level) =>
  rowsOf(level).flatMap((row, y) => [...row].flatMap((mark, x) => (mark === '#' ? [{ x, y }] : [])));

describe.each([
  ['y', 'odd', 'odd-r'],
  ['y', 'even', 'even-r'],
  ['x', 'odd', 'odd-q'],
  ['x', 'even', 'even-q'],
])('staggeraxis %s with staggerindex %s', (staggeraxis, staggerindex, hex) => {
  // The tests are written for pointy hexes of 20 × 24 pixels. Flat ones are the same with x and y swapped.
  const turned = (x, y) => (staggeraxis === 'y' ? { x, y } : { x: y, y: x });
  const sized = (along, across) => ({ width: turned(along, across).x, height: turned(along, across).y });
  const { width: tilewidth, height: tileheight } = sized(20, 24);
  const header = { orientation: 'hexagonal', width: 6, height: 6, tilewidth, tileheight, hexsidelength: 12 };
  const map = (layers, more = {}) => ({ type: 'map', ...header, staggeraxis, staggerindex, layers, ...more });
  const isPushed = (line) => Math.abs(line % 2) === (staggerindex === 'odd' ? 1 : 0);
  /** The pixel at which Tiled draws the middle of a hex, or one so far from it. */
  const middle = (place, line, along = 0, across = 0) =>
    turned(place * 20 + (isPushed(line) ? 20 : 10) + along, line * 18 + 12 + across);
  const walls = (cells, more = {}) => {
    const data = Array(36).fill(0);
    for (const { x, y } of cells) data[y * 6 + x] = 1;
    return { type: 'tilelayer', name: 'Walls', width: 6, height: 6, data, ...more };
  };
  const withObjects = (...objects) => load(map([walls([]), things('Things', ...objects)]));

  test(`is ${hex}, in JSON and in XML, whichever way its tiles are turned`, async () => {
    const data = [0x20000001, 0x10000001, 0xf0000001, 0x10000000, ...Array(32).fill(0)];
    const level = await load(map([walls([], { data })]));
    expect(level).toMatchObject({ hex, hexSide: 12, tileSize: sized(20, 24), origin: { x: 0, y: 0 } });
    expect(rowsOf(level).slice(0, 2)).toEqual(['###...', '......']);
    const attributes = Object.entries({ ...header, staggeraxis, staggerindex }).map(([key, is]) => `${key}="${is}"`);
    const layer = `<layer name="Walls" width="6" height="6"><data encoding="csv">${data}</data></layer>`;
    expect(await load(`<map ${attributes.join(' ')}>${layer}</map>`)).toEqual(level);
  });

  test('a point on an outline is in the hex that GridPixels gives for it, the later of the two', async () => {
    const hexes = [1, 2, 3, 4].flatMap((line) => [1, 2, 3, 4].map((place) => [place, line]));
    // The upper outline of each hex, from its left side to just before its right corner.
    const outline = [
      [-10, 0],
      [-10, -6],
      [-7.5, -7.5],
      [-5, -9],
      [0, -12],
      [5, -9],
      [7.5, -7.5],
    ];
    const points = hexes.flatMap((hex) => outline.map((offset) => middle(...hex, ...offset)));
    const expected = hexes.flatMap((hex) => outline.map(() => turned(...hex)));
    const level = await withObjects(...points.map((at, id) => ({ id: id + 1, name: `pin ${id}`, point: true, ...at })));
    const pixels = new GridPixels(level);
    expect(points.map((at) => pixels.cellAt(at))).toEqual(expected);
    expect(points.map((at) => pixels.nearestCell(at))).toEqual(expected);
    expect(level.objects.map(({ x, y }) => ({ x, y }))).toEqual(expected);
  });

  test('a single layer of many tiles offers the commonest as walls', async () => {
    const data = Array.from({ length: 36 }, (_, cell) => Math.min(cell + 1, 12));
    const { choices } = await refusal(load(map([walls([], { name: 'Ground', data })]), {}));
    expect(choices[1]).toEqual({ label: 'Tile "12"', cells: 25, options: { walls: 'tile:12' } });
    expect(choices).toHaveLength(10);
  });

  test.each([-3, -2, 0, 5])('an infinite map from line %i keeps which hexes touch', async (first) => {
    const chunk = { ...turned(-1, first), width: 3, height: 3, data: Array(9).fill(1) };
    const start = { name: 'start', ...middle(0, first + 1) };
    const layers = [{ type: 'tilelayer', name: 'Ground', chunks: [chunk] }, things('Things', start)];
    const wall = { type: 'tilelayer', name: 'Walls', chunks: [{ ...chunk, data: [1, ...Array(8).fill(0)] }] };
    const level = await load(map([...layers, wall], { infinite: true }));
    expect(rowsOf(level)).toEqual(['#..', '.@.', '...']);
    expect(level.origin).toEqual(turned(-20, first * 18));
    expect(new GridPixels(level).centreOf(level.start)).toEqual(middle(0, first + 1));
    expect(new GridWorld(level).distance({ x: 0, y: 0 }, level.start)).toBe(isPushed(first) ? 1 : 2);
  });

  test('a point is in the hex whose outline holds it, up to the tips and the corners', async () => {
    const insides = [
      [0, -11],
      [0, 11],
      ...[-9, 9].flatMap((along) => [-6, 6].map((across) => [along, across])),
      ...[-5, 5].flatMap((along) => [-8.5, 8.5].map((across) => [along, across])),
    ];
    for (const line of [2, 3]) {
      const { objects } = await withObjects(...insides.map(([along, across]) => middle(2, line, along, across)));
      expect(objects).toMatchObject(insides.map(() => ({ ...turned(2, line), width: 1, height: 1 })));
    }
  });

  test('objects are in the cells that GridPixels gives for their pixels', async () => {
    // None lies exactly on an outline, where either hex would be right.
    const points = Array.from({ length: 300 }, (_, index) => ({
      x: 1.003 + index * 0.37,
      y: 1 + ((index * 7.13) % 110),
    }));
    const level = await withObjects(...points);
    expect(level.objects).toMatchObject(points.map((point) => new GridPixels(level).cellAt(point)));
  });

  test('a tile that is placed as an object stands on one hex, though its picture is larger', async () => {
    for (const line of [2, 3]) {
      const { x, y } = middle(2, line);
      const foot = { x: x - tilewidth / 2, y: y + tileheight / 2 };
      const picture = { type: 'door', gid: 0x10000001, ...foot, width: tilewidth * 1.3, height: tileheight * 1.3 };
      expect((await withObjects(picture)).doors[0].cells).toEqual([turned(2, line)]);
    }
  });

  test('a shape takes the hexes whose middles it covers', async () => {
    const shape = { ...turned(25, 25), ...sized(30, 30) };
    const level = await withObjects({ type: 'door', ...shape }, { type: 'room', ...shape });
    const covered = [1, 2].flatMap((line) => (isPushed(line) ? [1] : [1, 2]).map((place) => turned(place, line)));
    expect(new Set(level.doors[0].cells)).toEqual(new Set(covered));
    expect(level.regions).toMatchObject([{ x: 1, y: 1, width: 2, height: 2 }]);
  });

  test('a line of wall has no gap, at any slant', async () => {
    for (let end = 32; end < 100; end += 7) {
      const fence = { x: 0, y: 0, polyline: [turned(48, -10), turned(end, 130)] };
      const view = new GridWorld(await load(map([things('Walls', fence)]))).overview();
      expect(view.findPath(turned(0, 0), turned(0, 5))).toBeDefined();
      expect(view.findPath(turned(0, 0), turned(5, 0))).toBeUndefined();
    }
  });

  test("a layer's offset moves each wall onto the hex that it is drawn over", async () => {
    const moved = (along, across) => {
      const { x: offsetx, y: offsety } = turned(along, across);
      return load(map([walls([turned(1, 1), turned(3, 2)], { offsetx, offsety })]));
    };
    const level = await moved(10, 18);
    expect(wallsOf(level)).toEqual([turned(isPushed(1) ? 2 : 1, 2), turned(isPushed(2) ? 4 : 3, 3)]);
    expect(level.notes.join()).not.toContain('rounded');
    const nearly = await moved(12, 15);
    expect([wallsOf(nearly), nearly.notes.at(-1)]).toEqual([wallsOf(level), expect.stringContaining('rounded')]);
  });

  test('odd sizes lose the pixel that Tiled drops', async () => {
    const { width, height } = sized(21, 25);
    const level = await load(map([walls([])], { tilewidth: width, tileheight: height }));
    expect(level.tileSize).toEqual(sized(20, 24));
  });

  test.each([
    [{ hexsidelength: 25 }, 'hexsidelength, 25, is more than'],
    [{ hexsidelength: -1 }, 'hexsidelength'],
    [{ staggeraxis: 'z' }, 'staggeraxis'],
    [{ staggerindex: 1 }, 'staggerindex'],
    [{ tilewidth: 1, tileheight: 1, hexsidelength: 0 }, 'too small'],
  ])('%j is refused', async (fault, words) => {
    expect((await refusal(load(map([walls([])], fault)))).message).toContain(words);
  });

  test('loads or is refused, however it is damaged', () => {
    const content = map([walls([turned(1, 1)]), things('Things', { type: 'door', x: 9, y: 9, width: 40, height: 30 })]);
    return fuzz(JSON.stringify(content), { runs: 60, use: (level) => new GridWorld(level) });
  });
});
