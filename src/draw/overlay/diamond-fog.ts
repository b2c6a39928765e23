// The fog of an isometric map is painted on squares first, as any other is. Each pixel of the picture then looks up its
// place among those.
import type { Point } from '../../core/point.js';
import { fromScreen, type Isometric, toScreen } from '../../grid/isometric.js';
import { boxUnder, cellsIn, grown, overlap, union } from '../grid/area.js';
import type { Box } from '../svg.js';
import type { Picture, Shader } from './picture.js';

/** How many cells beyond the map's edge the fog is still that of the edge. Farther out it is opaque. */
const RIM = 0.5;

/** The screen's pixels around a rectangle of cells. */
export function boxOnScreen(isometric: Isometric, { x, y, width, height }: Box): Box {
  const left = toScreen(isometric, { x, y: y + height }).x;
  const top = toScreen(isometric, { x, y }).y;
  const sides = (width + height) / 2;
  return { x: left, y: top, width: sides * isometric.width, height: sides * isometric.height };
}

/** Paints the fog and light of diamonds into a picture that is stretched over the bounds of their map. */
export class DiamondFog implements Shader {
  readonly #flat: Shader;
  readonly #squares: Picture;
  /** The pixels of `#squares` to a cell. */
  readonly #size: number;
  readonly #picture: Picture;
  /** The map's projection, in the pixels of the picture. */
  readonly #isometric: Isometric;
  readonly #soft: boolean;

  /** `flat` paints on `squares`, with `size` pixels to a cell. */
  constructor(flat: Shader, squares: Picture, size: number, picture: Picture, isometric: Isometric, soft: boolean) {
    const { width, height, top, bounds } = isometric;
    const [across, down] = [picture.width / bounds.width, picture.height / bounds.height];
    this.#flat = flat;
    this.#squares = squares;
    this.#size = size;
    this.#picture = picture;
    this.#soft = soft;
    this.#isometric = {
      width: width * across,
      height: height * down,
      top: { x: (top.x - bounds.x) * across, y: (top.y - bounds.y) * down },
      bounds: { x: 0, y: 0, width: picture.width, height: picture.height },
    };
  }

  read(at: Point): boolean {
    return this.#flat.read(at);
  }

  paint(cells: Iterable<Point>): void {
    const list = [...cells];
    this.#flat.paint(list);
    // Neighbours share most of their pixels, so they are projected in blocks.
    const blocks = new Map<number, Box>();
    for (const at of list) {
      const key = (at.y >> 3) * this.#squares.width + (at.x >> 3);
      blocks.set(key, union(blocks.get(key), boxUnder(at)));
    }
    for (const block of blocks.values()) for (const pixels of this.pixelsOf(block)) this.#project(pixels);
  }

  paintBox(cells: Box): void {
    this.#flat.paint(cellsIn(cells));
    for (const pixels of this.pixelsOf(cells)) this.#project(pixels);
  }

  pixelsOf(cells: Box): Box[] {
    const { x, y, width, height } = grown(boxOnScreen(this.#isometric, grown(cells, RIM)), 2);
    const [left, top] = [Math.floor(x), Math.floor(y)];
    const pixels = { x: left, y: top, width: Math.ceil(x + width) - left, height: Math.ceil(y + height) - top };
    const shown = overlap(pixels, this.#isometric.bounds);
    return shown ? [shown] : [];
  }

  #project({ x, y, width, height }: Box): void {
    const isometric = this.#isometric;
    const [squares, size, { data }] = [this.#squares, this.#size, this.#picture];
    // A pixel is as dark as the darkest place that it covers. A linear filter spreads it as far as the middle of the next.
    const reach = (this.#soft ? 1 : 0.499) * (1 / isometric.width + 1 / isometric.height) * size;
    const rim = RIM * size;
    const within = (place: number, length: number) => Math.max(0, Math.min(length - 1, Math.floor(place)));
    for (let row = y; row < y + height; row++) {
      for (let column = x; column < x + width; column++) {
        const place = fromScreen(isometric, { x: column + 0.5, y: row + 0.5 });
        const [u, v] = [place.x * size, place.y * size];
        if (u < -rim || v < -rim || u > squares.width + rim || v > squares.height + rim) continue;
        const [left, right] = [within(u - reach, squares.width), within(u + reach, squares.width)];
        let darkest = 4 * (within(v, squares.height) * squares.width + within(u, squares.width));
        for (let line = within(v - reach, squares.height); line <= within(v + reach, squares.height); line++) {
          for (let byte = 4 * (line * squares.width + left); byte <= 4 * (line * squares.width + right); byte += 4) {
            if (squares.data[byte + 3] > squares.data[darkest + 3]) darkest = byte;
          }
        }
        const first = 4 * (row * this.#picture.width + column);
        for (let channel = 0; channel < 4; channel++) data[first + channel] = squares.data[darkest + channel];
      }
    }
  }
}
