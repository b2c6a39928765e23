import type { Point } from '../../core/point.js';
import { boxUnder, grown, inBox, overlap } from '../grid/area.js';
import { HexVeil, type PixelPlace } from '../grid/hex-veil.js';
import type { Veil } from '../grid/veil.js';
import type { Box } from '../svg.js';
import type { HexPixels } from './hex-pixels.js';
import type { Picture, Shader } from './picture.js';

/** Paints the fog and light of hexes into a picture that is stretched over all their pixels. */
export class HexFog implements Shader {
  readonly #hexes: HexPixels;
  readonly #picture: Picture;
  readonly #veil: HexVeil;
  readonly #map: Box;
  /** The game's pixels to one of the picture. */
  readonly #stretch: Point;
  readonly #columns: readonly PixelPlace[];
  readonly #rows: readonly PixelPlace[];

  constructor(hexes: HexPixels, picture: Picture, veil: Veil, soft: boolean) {
    const { tiling } = hexes;
    this.#hexes = hexes;
    this.#picture = picture;
    this.#veil = new HexVeil(veil, tiling, soft);
    this.#map = { x: 0, y: 0, width: tiling.width, height: tiling.height };
    const bounds = hexes.boxOf(this.#map);
    this.#stretch = { x: bounds.width / picture.width, y: bounds.height / picture.height };
    // Soft edges are drawn with a linear filter, which spreads a pixel as far as the middle of the next.
    const spread = soft ? 1 : 0.499;
    const places = (axis: 'x' | 'y', length: number) =>
      Array.from({ length }, (_, pixel) => {
        const [from, to] = [-spread, spread].map((by) => hexes.inPlane(axis, (pixel + 0.5 + by) * this.#stretch[axis]));
        return { middle: (from + to) / 2, reach: (to - from) / 2 };
      });
    this.#columns = places('x', picture.width);
    this.#rows = places('y', picture.height);
  }

  read(): boolean {
    return true;
  }

  paint(cells: Iterable<Point>): void {
    for (const at of cells) this.paintBox(boxUnder(at));
  }

  paintBox(cells: Box): void {
    for (const pixels of this.pixelsOf(cells)) this.#veil.paint(this.#picture, pixels, this.#columns, this.#rows);
  }

  /** The pixels that show some cells. At the edge of the map they include the notches, and at a seam those opposite. */
  pixelsOf(cells: Box): Box[] {
    const inner = grown(this.#map, -1);
    const isInside =
      inBox(cells, inner) && inBox({ x: cells.x + cells.width - 1, y: cells.y + cells.height - 1 }, inner);
    const parts = isInside ? [cells] : this.#hexes.tiling.copiesIn(grown(cells, 1), grown(this.#map, 1));
    const all = { x: 0, y: 0, width: this.#picture.width, height: this.#picture.height };
    return parts.flatMap((part) => {
      const { x, y, width, height } = this.#hexes.boxOf(part);
      const stretch = this.#stretch;
      const [left, top] = [Math.floor(x / stretch.x) - 1, Math.floor(y / stretch.y) - 1];
      const [right, bottom] = [Math.ceil((x + width) / stretch.x) + 1, Math.ceil((y + height) / stretch.y) + 1];
      return overlap({ x: left, y: top, width: right - left, height: bottom - top }, all) ?? [];
    });
  }
}
