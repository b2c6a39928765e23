// Small maps with art of our own.
import { pngAddress } from '../../src/draw/png.ts';
import { seededRandom } from './random.js';

/** The bytes of a PNG. `colourAt(x, y)` gives red, green, blue and, unless it is 255, alpha. */
export function png(width, height, colourAt) {
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++)
    data.set(colourAt(pixel % width, Math.floor(pixel / width)), 4 * pixel);
  return Buffer.from(pngAddress(data, width, height).split(',')[1], 'base64');
}

/** Blocks of 4 × 4 pixels, no two alike, so that any flip or shift shows. Every seventh is magenta. */
const blocks = (shade) => (x, y) => {
  const block = (x >> 2) + 31 * (y >> 2);
  return block % 7 === 3 ? [255, 0, 255] : [40 + ((block * 53) % 200), 40 + ((block * 97) % 200), shade];
};

export const PICTURES = {
  'ground.png': png(54, 36, blocks(60)),
  'tall.png': png(48, 32, blocks(140)),
  'rock.png': png(12, 20, blocks(220)),
};

export const ORIENTATIONS = {
  orthogonal: { orientation: 'orthogonal', tilewidth: 16, tileheight: 16 },
  oblong: { orientation: 'orthogonal', tilewidth: 16, tileheight: 12, renderorder: 'left-up' },
  isometric: { orientation: 'isometric', tilewidth: 32, tileheight: 16 },
  'staggered rows': { orientation: 'staggered', tilewidth: 32, tileheight: 16, staggeraxis: 'y', staggerindex: 'even' },
  'staggered columns': {
    orientation: 'staggered',
    tilewidth: 32,
    tileheight: 16,
    staggeraxis: 'x',
    staggerindex: 'odd',
  },
  'pointy hexes': {
    orientation: 'hexagonal',
    tilewidth: 16,
    tileheight: 16,
    hexsidelength: 4,
    staggeraxis: 'y',
    staggerindex: 'even',
  },
  'flat hexes': {
    orientation: 'hexagonal',
    tilewidth: 20,
    tileheight: 16,
    hexsidelength: 12,
    staggeraxis: 'x',
    staggerindex: 'odd',
  },
};

/** A Tiled map of 12 × 10 that uses all that a tile layer can do. `ORIENTATIONS` has the headers. */
export function showcase(header) {
  const random = seededRandom(7);
  const size = { width: 12, height: 10 };
  // A tile that is turned by 60° is blended, and so differs from one drawer to the next.
  const flips = header.orientation === 'hexagonal' ? [0, 4, 8, 12] : [0, 2, 4, 6, 8, 10, 12, 14];
  const layer = (name, gids, more = {}) => {
    const data = Array.from({ length: 120 }, () => random.pick(gids)).map(
      (gid) => gid && gid + random.pick(flips) * 2 ** 28,
    );
    return { type: 'tilelayer', name, ...size, x: 0, y: 0, visible: true, opacity: 1, data, ...more };
  };
  const seldom = (...gids) => [...gids, ...Array(5 * gids.length).fill(0)];
  const image = (name, imagewidth, imageheight) => ({ name, image: `${name}.png`, imagewidth, imageheight });
  return {
    type: 'map',
    ...size,
    ...header,
    tilesets: [
      {
        firstgid: 1,
        ...image('ground', 54, 36),
        tilewidth: 16,
        tileheight: 16,
        margin: 1,
        spacing: 2,
        columns: 3,
        tilecount: 6,
      },
      {
        firstgid: 7,
        ...image('tall', 48, 32),
        tilewidth: 24,
        tileheight: 32,
        transparentcolor: '#ff00ff',
        tileoffset: { x: -3, y: 2 },
      },
      { firstgid: 9, name: 'things', tilewidth: 12, tileheight: 20, tiles: [{ id: 4, ...image('rock', 12, 20) }] },
    ],
    layers: [
      layer('Ground', [1, 2, 3, 4, 5, 6]),
      layer('Hidden', [1], { visible: false }),
      layer('Walls', seldom(7, 8)),
      {
        ...{ type: 'group', name: 'Above', visible: true, opacity: 0.8, offsetx: 5, offsety: 3 },
        layers: [layer('Rocks', seldom(13), { opacity: 0.75, tintcolor: '#ff8040', offsetx: 16 })],
      },
    ],
  };
}

/** A map and its pictures, as if they were dropped on a page. */
export const filesOf = (map, pictures = PICTURES) => [
  new File([JSON.stringify(map)], 'map.tmj'),
  ...Object.entries(pictures).map(([name, bytes]) => new File([bytes], name)),
];
