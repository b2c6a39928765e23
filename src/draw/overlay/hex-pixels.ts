// A game's hexes need not be regular. Across its line, a hex has a *tip*, its straight *sides* and another tip, and the tips of
// two lines interlock:
//
//    / \ / \     tip
//   |   |   |    side
//    \ / \ / \   tip, which is also the first of the next line
//
// Stretching the tips and the sides each by itself turns the game's pixels into the plane of regular hexes, exactly.
import type { Point } from '../../core/point.js';
import type { GridLevel } from '../../grid/level.js';
import { HEX_PITCH, type HexLayout, hexHolding } from '../../grid/topology/hex.js';
import { HEX_RADIUS, type Tiling } from '../grid/tiling.js';
import type { Box } from '../svg.js';

/** Where hexes lie in pixels from the corner of their map, as Tiled places them. */
export class HexPixels {
  readonly tiling: Tiling;
  /** From one hex to the next along a line. */
  readonly #step: number;
  readonly #tip: number;
  readonly #side: number;

  constructor(tiling: Tiling, tileSize: GridLevel['tileSize'] = { width: 1, height: 1 }, hexSide?: number) {
    const { x: along, y: across } = tiling.pointFrom(tileSize.width, tileSize.height);
    // Tiled keeps half a tile, and a tip, to whole pixels.
    const isWhole = [along, across, hexSide].every(Number.isInteger) && Math.min(along, across) > 2;
    const half = (length: number) => (isWhole ? Math.floor(length / 2) : length / 2);
    this.tiling = tiling;
    this.#side = hexSide ?? across / 2;
    this.#tip = half(across - this.#side);
    this.#step = 2 * half(along);
  }

  /** Where a pixel's x or y lies in the plane. */
  inPlane(axis: 'x' | 'y', pixel: number): number {
    if ((axis === 'x') === this.tiling.hasRows) return pixel / this.#step;
    const line = Math.floor(pixel / (this.#tip + this.#side));
    const rest = Math.max(0, pixel - line * (this.#tip + this.#side));
    const inSides = this.#side > 0 ? (rest - this.#tip) / this.#side : 0;
    return line * HEX_PITCH + HEX_RADIUS * (rest < this.#tip ? rest / this.#tip / 2 : 0.5 + inSides);
  }

  /** This keeps to pixels, since rounding on the way to the plane would put a pixel of an outline on either side. */
  cellAt({ x, y }: Point): Point {
    return hexHolding(this.tiling.hex as HexLayout, x, y, {
      step: this.#step,
      pitch: this.#tip + this.#side,
      tip: this.#tip,
    });
  }

  /** The pixels of a rectangle of cells. */
  boxOf({ x, y, width, height }: Box): Box {
    const { tiling } = this;
    const [place, places, line, lines] = tiling.hasRows ? [x, width, y, height] : [y, height, x, width];
    const pitch = this.#tip + this.#side;
    const corner = tiling.pointFrom(
      (place + (lines <= 1 && tiling.isPushed(line) ? 0.5 : 0)) * this.#step,
      line * pitch,
    );
    const size = tiling.pointFrom((places + (lines > 1 ? 0.5 : 0)) * this.#step, lines * pitch + this.#tip);
    return { ...corner, width: size.x, height: size.y };
  }

  /** From the map's first cell to where it would lie again after the last. */
  get period(): { readonly width: number; readonly height: number } {
    const { x, y } = this.tiling.pointFrom(this.#step, this.#tip + this.#side);
    return { width: x * this.tiling.width, height: y * this.tiling.height };
  }
}
