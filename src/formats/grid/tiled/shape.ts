import * as v from 'valibot';
import { quote } from '../../../core/errors.js';
import type { Point } from '../../../core/point.js';
import { count, positive, text } from '../editor/schemas.js';
import type { Frame, Size } from '../editor/sheet.js';
import type { Part } from './part.js';
import { Staggered } from './staggered.js';

const Header = v.object({ tilewidth: positive, tileheight: positive });
const HexHeader = v.object({
  hexsidelength: v.optional(count, 0),
  staggeraxis: v.optional(v.picklist(['x', 'y']), 'y'),
  staggerindex: v.optional(v.picklist(['odd', 'even']), 'odd'),
});

/** How a map's cells lie in its pixels. */
export interface Shape {
  readonly isometric: boolean;
  readonly staggered?: Staggered;
  readonly tileSize: Size;
  /** The grid for a box of Tiled's cells. */
  frame(box: Point & Size): Frame;
}

export function readShape(map: Part): Shape {
  const orientation = map.read(v.object({ orientation: text })).orientation || 'orthogonal';
  if (!['orthogonal', 'isometric', 'staggered', 'hexagonal'].includes(orientation)) {
    const known = 'Only orthogonal, isometric, staggered and hexagonal maps can be read.';
    map.fail(`This map is ${quote(orientation)}. ${known}`, 'unsupported');
  }
  const { tilewidth, tileheight } = map.read(Header);
  if (orientation === 'hexagonal') return hexShape(map, tilewidth, tileheight);
  if (orientation === 'staggered') return staggeredShape(map, tilewidth, tileheight);
  if (orientation === 'isometric') return isometricShape(map, tilewidth, tileheight);
  const tileSize = { width: tilewidth, height: tileheight };
  return { isometric: false, tileSize, frame: (box) => squaresIn(box, tileSize) };
}

const squaresIn = ({ x, y, ...size }: Point & Size, tileSize: Size): Frame => ({
  ...size,
  tileSize,
  origin: { x: x * tileSize.width, y: y * tileSize.height },
});

function isometricShape(map: Part, width: number, height: number): Shape {
  // Tiled places the objects of an isometric map on squares as wide as a tile is high.
  const tileSize = { width: height, height };
  // It leaves room on the left for the rows that the map says it has, even if the map is infinite.
  const { height: rows } = map.read(v.object({ height: v.fallback(count, 0) }));
  return {
    isometric: true,
    tileSize,
    frame(box) {
      const top = { x: ((box.x - box.y + rows) * width) / 2, y: ((box.x + box.y) * height) / 2 };
      const span = (box.width + box.height) / 2;
      const bounds = { x: top.x - (box.height * width) / 2, y: top.y, width: span * width, height: span * height };
      return { ...squaresIn(box, tileSize), isometric: { width, height, top, bounds } };
    },
  };
}

function staggeredShape(map: Part, tilewidth: number, tileheight: number): Shape {
  const { staggeraxis, staggerindex } = map.read(HexHeader);
  // Tiled draws a diamond's halves in whole pixels.
  const [width, height] = [tilewidth, tileheight].map((side) => side - (side % 2));
  if (!width || !height) map.fail(`Tiles of ${tilewidth} × ${tileheight} pixels are too small for diamonds.`);
  const staggered = new Staggered({ width, height }, staggeraxis, staggerindex);
  return { isometric: false, staggered, tileSize: { width: height, height }, frame: (box) => staggered.frame(box) };
}

function hexShape(map: Part, tilewidth: number, tileheight: number): Shape {
  const { hexsidelength: hexSide, staggeraxis, staggerindex } = map.read(HexHeader);
  const inRows = staggeraxis === 'y';
  const [along, across] = inRows ? [tilewidth, tileheight] : [tileheight, tilewidth];
  if (hexSide > across) {
    map.fail(`The hexsidelength, ${hexSide}, is more than the ${inRows ? 'tileheight' : 'tilewidth'}, ${across}.`);
  }
  // Tiled draws a hex's halves and its tips in whole pixels, and drops the pixel that is left over.
  const [half, tip] = [Math.floor(along / 2), Math.floor((across - hexSide) / 2)];
  if (half === 0 || tip + hexSide === 0)
    map.fail(`Tiles of ${tilewidth} × ${tileheight} pixels are too small for hexes.`);
  const [length, depth, pitch] = [2 * half, hexSide + 2 * tip, hexSide + tip];
  const tileSize = inRows ? { width: length, height: depth } : { width: depth, height: length };
  return {
    isometric: false,
    tileSize,
    frame({ x, y, ...size }) {
      // Where the box begins on an odd line, the lines that Tiled calls odd are the level's even ones.
      const beginsOdd = ((inRows ? y : x) & 1) === 1;
      const pushed = (staggerindex === 'odd') === beginsOdd ? 'even' : 'odd';
      const origin = inRows ? { x: x * length, y: y * pitch } : { x: x * pitch, y: y * length };
      return { ...size, hex: `${pushed}-${inRows ? 'r' : 'q'}`, hexSide, tileSize, origin };
    },
  };
}
