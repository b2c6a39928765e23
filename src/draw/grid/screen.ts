// A map with art is drawn as its editor draws it: its cells may be oblong, squashed hexes or diamonds. Each of these is the
// flat plane of tiling.ts, stretched or turned by one matrix. The *screen* is that plane, measured so that the shorter side
// of a tile is 1, which is the size of a token.
import { checkList, refuse } from '../../core/check.js';
import { INTERNALS } from '../../core/internals.js';
import type { Point } from '../../core/point.js';
import type { ArtLayout, PlacedTile, Tileset } from '../../grid/art.js';
import type { Footprint } from '../../grid/topology/footprint.js';
import { HEX_PITCH } from '../../grid/topology/hex.js';
import type { GridView } from '../../grid/view.js';
import type { Box } from '../svg.js';
import { grown, overlap } from './area.js';
import { HEX_RADIUS, type Side, Tiling } from './tiling.js';

export type Matrix = PlacedTile['matrix'];

// It runs for each pixel of a minimap, where taking the matrix apart would cost more than the sums.
export const through = (matrix: Matrix, { x, y }: Point): Point => ({
  x: matrix[0] * x + matrix[2] * y + matrix[4],
  y: matrix[1] * x + matrix[3] * y + matrix[5],
});

/** The smallest box around a box that has gone through a matrix. */
export function boxThrough([a, b, c, d, left, top]: Matrix, { x, y, width, height }: Box): Box {
  return {
    x: a * x + c * y + left + Math.min(0, a * width) + Math.min(0, c * height),
    y: b * x + d * y + top + Math.min(0, b * width) + Math.min(0, d * height),
    width: Math.abs(a * width) + Math.abs(c * height),
    height: Math.abs(b * width) + Math.abs(d * height),
  };
}

export const scaledBox = (box: Box, by: number): Box => boxThrough([by, 0, 0, by, 0, 0], box);

function inverse([a, b, c, d, x, y]: Matrix): Matrix {
  const area = a * d - b * c;
  return [d / area, -b / area, -c / area, a / area, (c * y - d * x) / area, (b * x - a * y) / area];
}

export function checkTilesets(tilesets: readonly Tileset[] = []): readonly Tileset[] {
  for (const tileset of checkList(tilesets, 'The tilesets')) {
    if (typeof tileset?.url !== 'string' || !(tileset.width > 0 && tileset.height > 0))
      refuse('Each tileset', '{ url, width, height }, as in level.tilesets', tileset);
  }
  return tilesets;
}

/** Undefined if the view is to be drawn without art. Diamonds cannot be laid out again beyond a seam. */
export function layoutOf(view: GridView, tilesets: readonly Tileset[] | undefined): ArtLayout | undefined {
  const layout = view[INTERNALS].knowledge.art?.layout;
  return tilesets?.length && !(layout?.isometric && view.wrap) ? layout : undefined;
}

/** From the flat plane to the editor's pixels. */
function pixelMatrix({ hex, hasRows }: Tiling, { tileSize, hexSide, isometric }: ArtLayout): Matrix {
  if (isometric) {
    const { width, height, top } = isometric;
    return [width / 2, height / 2, -width / 2, height / 2, top.x, top.y];
  }
  const { width, height } = tileSize;
  if (!hex) return [width, 0, 0, height, 0, 0];
  const depth = hasRows ? height : width;
  const stretch = (depth + (hexSide ?? depth / 2)) / 2 / HEX_PITCH;
  const move = depth / 2 - stretch * HEX_RADIUS;
  return hasRows ? [width, 0, 0, stretch, 0, move] : [stretch, 0, 0, height, move, 0];
}

/** Where the cells of a map with art lie on the screen. */
export class Screen extends Tiling {
  override readonly sides: readonly Side[];
  override readonly pitch: Point;
  override readonly isSquares: boolean;
  override readonly isDiamonds: boolean;
  /** The editor's pixels to a unit of the screen. */
  readonly unit: number;
  /** A cell in the editor's pixels. */
  readonly cellSize: ArtLayout['tileSize'];
  /** From the flat plane to the editor's pixels. */
  readonly toPixels: Matrix;
  readonly toScreen: Matrix;
  readonly #flat: Tiling;
  readonly #toFlat: Matrix;
  readonly #bounds: Box | undefined;

  constructor(flat: Tiling, layout: ArtLayout) {
    super(flat);
    const { isometric } = layout;
    this.#flat = flat;
    this.cellSize = isometric ?? layout.tileSize;
    this.unit = Math.min(this.cellSize.width, this.cellSize.height);
    this.toPixels = pixelMatrix(flat, layout);
    this.toScreen = this.toPixels.map((part) => part / this.unit) as unknown as Matrix;
    this.#toFlat = inverse(this.toScreen);
    this.#bounds = isometric && scaledBox(isometric.bounds, 1 / this.unit);
    const [a, b, c, d] = this.toScreen;
    const turned = (way: Point) => through([a, b, c, d, 0, 0], way);
    this.sides = flat.sides.map(({ from, to, normal }) => ({
      from: turned(from),
      to: turned(to),
      normal: turned(normal),
    }));
    this.pitch = { x: a * flat.pitch.x, y: d * flat.pitch.y };
    this.isSquares = flat.isSquares && !isometric && a === d;
    this.isDiamonds = isometric !== undefined;
  }

  override get flat(): Tiling {
    return this.#flat;
  }

  override centreOf(cell: Point): Point {
    return through(this.toScreen, this.#flat.centreOf(cell));
  }

  override middleOf(entity: Footprint): Point {
    return through(this.toScreen, this.#flat.middleOf(entity));
  }

  override cellAt(point: Point): Point {
    return this.#flat.cellAt(through(this.#toFlat, point));
  }

  override around(cell: Point): Point[] {
    return this.#flat.around(cell);
  }

  override boxOf(cells: Box): Box {
    const box = boxThrough(this.toScreen, this.#flat.boxOf(cells));
    if (!this.hex) return (this.#bounds && overlap(box, this.#bounds)) ?? box;
    // An editor's hex may have longer or shorter tips than the stretched one.
    const { x: left, y: top } = through(this.toScreen, { x: 0, y: 0 });
    return { x: box.x - left, y: box.y - top, width: box.width + 2 * left, height: box.height + 2 * top };
  }

  override cellsOver(box: Box): Box {
    return this.#flat.cellsOver(boxThrough(this.#toFlat, this.isSquares ? box : grown(box, 0.01)));
  }
}
