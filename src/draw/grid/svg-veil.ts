// SVG has no shape for a fade that follows cells, so a veil goes into it as a small PNG, stretched over the flat plane.
import type { Point } from '../../core/point.js';
import { pngAddress } from '../png.js';
import { type Box, idFor, tag } from '../svg.js';
import { palettes } from '../theme.js';
import { boxUnder, cellsIn, grown, union } from './area.js';
import type { Artist } from './art.js';
import { HexVeil } from './hex-veil.js';
import { outlines } from './svg-outlines.js';
import { BY_DAY, OVER_GLOW, SOFT, Veil, type VeilStyle } from './veil.js';

/** A picture has at most this many pixels along a cell's side, and about this many in all. */
const POINTS = { squares: 8, hexes: 16 };
const PIXELS = 1_000_000;

/** For a mask, in which white lets all of a colour through. */
const IN_WHITE = { ...palettes.dark, ground: '#fff', gloom: '#fff' };

/** The smallest box around the cells of an area that pass a test. */
export function boxAround(area: Box, test: (at: Point) => unknown): Box | undefined {
  let box: Box | undefined;
  for (const at of cellsIn(area)) if (test(at)) box = union(box, boxUnder(at));
  return box;
}

export class VeilPicture {
  /** Where it lies in the flat plane. */
  readonly frame: Box;
  /** Pixels to a unit of the plane. With 1, each cell is even. */
  readonly size: number;
  readonly #artist: Artist;
  readonly #box: Box;
  readonly #width: number;
  readonly #height: number;

  constructor(artist: Artist, cells: Box, cellSize: number) {
    const { tiling } = artist;
    // With a margin, or the picture's edges would be blended with nothing.
    const box = tiling.boxOf(grown(cells, 1));
    const points = tiling.hex ? POINTS.hexes : POINTS.squares;
    const most = Math.min(points, cellSize, Math.sqrt(PIXELS / box.width / box.height));
    this.size = most < SOFT ? 1 : Math.floor(most);
    this.#artist = artist;
    this.#box = box;
    this.#width = Math.ceil(box.width * this.size);
    this.#height = Math.ceil(box.height * this.size);
    this.frame = { ...box, width: this.#width / this.size, height: this.#height / this.size };
  }

  paint(style: VeilStyle): Uint8ClampedArray {
    const { view, tiling } = this.#artist;
    const [box, size, width, height] = [this.#box, this.size, this.#width, this.#height];
    const picture = { data: new Uint8ClampedArray(4 * width * height), width };
    const veil = new Veil(view, style);
    const places = (start: number, length: number) =>
      Array.from({ length }, (_, pixel) => ({
        middle: start + (pixel + 0.5) / size,
        reach: size > 1 ? 0.5 / size : 0,
      }));
    if (tiling.hex) {
      const all = { x: 0, y: 0, width, height };
      new HexVeil(veil, tiling, size > 1).paint(picture, all, places(box.x, width), places(box.y, height));
    } else veil.paint(cellsIn(box), picture, box, size);
    return picture.data;
  }

  imageOf(data: Uint8ClampedArray, corner?: Point): string {
    return tag('image', {
      ...corner,
      width: this.frame.width,
      height: this.frame.height,
      'image-rendering': this.size === 1 ? 'pixelated' : undefined,
      href: pngAddress(data, this.#width, this.#height),
    });
  }
}

/**
 * The fog over the known cells of an area, with a smooth edge. The result draws it in any colour, even one that only the page
 * knows. Undefined if there is no such fog, or if cells are too small for an edge. In the dark, the cells in sight are left to
 * the picture of their light.
 */
export function smoothFogOver(artist: Artist, area: Box, cellSize: number): ((fill: string) => string) | undefined {
  const { view, tiling } = artist;
  if (view.player === undefined) return undefined;
  const isVeiled = (at: Point) => view.fog(at) === 'remembered' || (view.fog(at) === 'visible' && !view.dark);
  const cells = boxAround(area, isVeiled);
  const picture = cells && new VeilPicture(artist, cells, cellSize);
  if (!picture || picture.size === 1) return undefined;
  const { frame } = picture;
  const { memory } = view.dark ? OVER_GLOW : BY_DAY;
  const data = picture.paint({ ...BY_DAY, memory, palette: IN_WHITE, smooth: true });
  const image = picture.imageOf(data, { x: frame.x, y: frame.y });
  const id = idFor(image);
  const d = outlines(tiling, cells, (at) => isVeiled(at) || undefined).get(true);
  return (fill) => tag('mask', { id }, image) + tag('path', { class: 'fog', d, fill, mask: `url(#${id})` });
}
