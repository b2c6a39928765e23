import { GridWorld, gridToSvg } from 'fogline';
import { loadLevel } from 'fogline/formats';
import { describe, expect, test } from 'vitest';
import { levelFiles } from '../../src/formats/load.js';
import { filesOf, ORIENTATIONS, PICTURES, showcase } from '../support/art.js';
import { fuzz } from '../support/fuzz.js';
import { refusal, rowsOf } from './support.js';

const load = (map, options = {}, pictures = PICTURES) => loadLevel(filesOf(map, pictures), { art: true, ...options });
const stackAt = ({ art, width }, x, y = 0) => art.stacks[art.cells[y * width + x]];
const row = (name, data, more = {}) => ({ type: 'tilelayer', name, width: 3, height: 1, data, ...more });
const tiled = (layers) => ({ ...showcase(ORIENTATIONS.orthogonal), width: 3, height: 1, layers });
const NO_WALLS = { walls: [] };

describe('Tiled', () => {
  test('a tile is cut by margin and spacing, flipped, and hung from the bottom left of its cell', async () => {
    const level = await load(tiled([row('A', [5, 5 + 0x80000000, 7 + 0x20000000])]), NO_WALLS);
    expect(level.tilesets).toMatchObject([
      { name: 'ground.png', width: 54, height: 36, url: expect.stringMatching(/^data:image\/png;base64,iVBOR/) },
      { name: 'tall.png', transparent: 0xff00ff },
      { name: 'rock.png' },
    ]);
    expect([0, 1, 2].map((x) => stackAt(level, x))).toMatchObject([
      [{ tileset: 0, source: [19, 19, 16, 16], matrix: [1, 0, 0, 1, -8, -8] }],
      [{ tileset: 0, source: [19, 19, 16, 16], matrix: [-1, 0, 0, 1, 8, -8] }],
      [{ tileset: 1, source: [0, 0, 24, 32], matrix: [0, 1, 1, 0, -11, -14] }],
    ]);
  });

  test("a hidden layer has no art, and a layer's offset takes its tiles to the cells of its walls", async () => {
    const level = await load(
      tiled([row('A', [1, 1, 1], { visible: false }), row('Walls', [2, 0, 0], { offsetx: 12 })]),
    );
    expect(rowsOf(level)).toEqual(['.#.']);
    expect([0, 1].map((x) => stackAt(level, x))).toMatchObject([[], [{ matrix: [1, 0, 0, 1, -12, -8] }]]);
  });

  test('a picture that is missing, or is none, is a note, and its tiles are plain', async () => {
    const map = tiled([row('A', [1, 7, 13])]);
    const level = await load(map, NO_WALLS, { 'ground.png': PICTURES['ground.png'], 'rock.png': '\0no picture' });
    expect(level.notes.at(-1)).toMatch(/missing.*tall\.png.*rock\.png/);
    expect([0, 1, 2].map((x) => stackAt(level, x)[0].tileset)).toEqual([0, -1, -1]);
    const bare = await load(map, NO_WALLS, {});
    const draw = (options) => gridToSvg(new GridWorld(bare).overview(), options);
    expect(draw({ tilesets: bare.tilesets })).toBe(draw({}));
  });

  test('without the option no picture is opened', async () => {
    const asked = [];
    const level = await load(tiled([row('Walls', [1, 0, 0])]), {
      art: undefined,
      resolve: (path) => void asked.push(path),
    });
    expect([asked, level.art, level.tilesets]).toEqual([[], undefined, undefined]);
    expect((await refusal(load(tiled([]), { ...NO_WALLS, art: 'yes' }))).message).toContain('"art"');
  });

  test('a server is handed the pictures, and no other file that is named as one', async () => {
    const files = await levelFiles(filesOf(tiled([]), { ...PICTURES, 'tall.png': '\0a diary' }));
    expect(files.map(({ name }) => name)).toEqual(['map.tmj', 'ground.png', 'rock.png']);
  });

  test('a door that is an object is drawn over the art', async () => {
    const doors = {
      type: 'objectgroup',
      name: 'Things',
      objects: [{ id: 1, type: 'door', x: 16, y: 0, width: 16, height: 16 }],
    };
    const level = await load(tiled([row('A', [1, 1, 1]), doors]), NO_WALLS);
    expect([0, 1].map((x) => stackAt(level, x).map(({ tileset }) => tileset))).toEqual([[0], [0, -1]]);
  });

  test('tiles that would give a disguise away get a warning', async () => {
    const options = {
      walls: 'Walls',
      kinds: { secret: 'Secrets' },
      tiles: { secret: { door: 'closed', disguise: 'wall' } },
    };
    const warnings = async (visible) => {
      const layers = [
        row('A', [1, 1, 1]),
        row('Walls', [2, 0, 0], { visible: false }),
        row('Secrets', [0, 3, 0], { visible }),
      ];
      return (await load(tiled(layers), options)).notes.filter((note) => note.includes('give it away'));
    };
    expect([await warnings(false), await warnings(true)]).toEqual([[], [expect.stringContaining('"secret" at 1,0')]]);
  });

  test('a layer that is moved far off the map leaves no tiles', async () => {
    const level = await load(tiled([row('A', [1, 1, 1]), row('B', [2, 2, 2], { offsetx: 64 })]), NO_WALLS);
    expect([0, 1, 2].map((x) => stackAt(level, x).length)).toEqual([1, 1, 2]);
  });

  test('too many tiles in a cell are refused', async () => {
    const layers = Array.from({ length: 257 }, (_, index) => row(`L${index}`, [1, 0, 0]));
    expect(await refusal(load(tiled(layers), NO_WALLS))).toMatchObject({ code: 'limit' });
  });

  test.each(['staggered rows', 'flat hexes'])('%s loads or is refused, however it is damaged', (name) => {
    const use = (level) => gridToSvg(new GridWorld(level).overview(), { tilesets: level.tilesets });
    const options = { ...NO_WALLS, art: true, resolve: (path) => PICTURES[path] };
    return fuzz(JSON.stringify(showcase(ORIENTATIONS[name])), { runs: 20, options, use });
  });
});

describe('a staggered map', () => {
  // a   b
  //   c   d
  // e   f
  const header = { orientation: 'staggered', width: 2, height: 3, tilewidth: 32, tileheight: 16 };
  const map = (data, objects = []) => ({
    type: 'map',
    ...header,
    layers: [row('Walls', data, { width: 2, height: 3 }), { type: 'objectgroup', name: 'Things', objects }],
  });

  test('is a grid of squares turned by 45°, with walls where the map is not', async () => {
    const startOnC = { id: 1, name: 'start', x: 32, y: 16, point: true };
    const level = await load(map([0, 0, 0, 1, 0, 0], [startOnC]), { art: false });
    expect(rowsOf(level)).toEqual(['#.#', '.@.', '#.#']);
    expect(level.isometric).toEqual({
      width: 32,
      height: 16,
      top: { x: 32, y: -8 },
      bounds: { x: 0, y: 0, width: 80, height: 32 },
    });
  });
});

describe('LDtk', () => {
  const layer = (name, more) => ({
    __identifier: name,
    __type: 'AutoLayer',
    __cWid: 2,
    __cHei: 1,
    __gridSize: 16,
    __tilesetDefUid: 1,
    ...more,
  });
  const project = (...layerInstances) => ({
    defs: { tilesets: [{ uid: 1, relPath: 'ground.png', tileGridSize: 16 }] },
    levels: [{ identifier: 'L', pxWid: 32, pxHei: 16, __bgColor: '#102030', layerInstances }],
  });

  test('auto-layers and stacked tiles lie in the order of the editor', async () => {
    const level = await load(
      project(
        layer('Top', {
          __opacity: 0.5,
          autoLayerTiles: [
            { px: [0, 0], src: [1, 1], a: 0.5 },
            { px: [0, 0], src: [19, 1], f: 2 },
          ],
        }),
        layer('Hidden', { visible: false, autoLayerTiles: [{ px: [0, 0], src: [1, 1] }] }),
        layer('Low', { __type: 'Tiles', gridTiles: [{ px: [0, 0], src: [37, 1] }] }),
      ),
      NO_WALLS,
    );
    expect(level.art.background).toBe('#102030');
    expect(stackAt(level, 0)).toMatchObject([
      { layer: 0, source: [37, 1, 16, 16], opacity: 1 },
      { layer: 1, source: [1, 1, 16, 16], opacity: 0.25 },
      { layer: 1, source: [19, 1, 16, 16], opacity: 0.5, matrix: [1, 0, 0, -1, -8, 8] },
    ]);
  });

  test('a tile that lies over two cells is cut, so that each holds only its own part', async () => {
    const level = await load(
      project(layer('A', { __pxTotalOffsetX: 4, autoLayerTiles: [{ px: [0, 0], src: [1, 1], f: 1 }] })),
      NO_WALLS,
    );
    expect([0, 1].map((x) => stackAt(level, x))).toMatchObject([
      [{ source: [5, 1, 12, 16], matrix: [-1, 0, 0, 1, 8, -8] }],
      [{ source: [1, 1, 4, 16], matrix: [-1, 0, 0, 1, -4, -8] }],
    ]);
  });
});
