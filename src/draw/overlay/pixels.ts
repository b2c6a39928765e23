import { checkObject, checkOneOf, refuse } from '../../core/check.js';
import { INTERNALS } from '../../core/internals.js';
import { checkPoint, type Point, samePoint } from '../../core/point.js';
import { checkIsometric, fromScreen, type Isometric } from '../../grid/isometric.js';
import { checkHexSide, type GridLevel } from '../../grid/level.js';
import { modulo, WRAPS, wrapsX, wrapsY } from '../../grid/topology/cells.js';
import { HEX_LAYOUTS } from '../../grid/topology/hex.js';
import type { GridView } from '../../grid/view.js';
import { union } from '../grid/area.js';
import { copyNear, Tiling } from '../grid/tiling.js';
import type { Box } from '../svg.js';
import { boxOnScreen } from './diamond-fog.js';
import { HexPixels } from './hex-pixels.js';
import { type FogObject3D, pixelOf } from './three.js';

type Layout = Pick<GridLevel, 'width' | 'height' | 'tileSize' | 'hex' | 'hexSide' | 'wrap' | 'isometric'> & {
  readonly origin?: Point;
};

interface GridPixelsOptions {
  /**
   * On an isometric or staggered map, whether pixels are those of the screen, where cells are diamonds. Otherwise they are
   * those in which Tiled stores objects, as if the map were seen from above. On other maps the two are the same.
   */
  readonly screen?: boolean;
}

/** Converts between a game's pixels and the cells of its grid. */
export class GridPixels {
  /** The whole grid in pixels, which is where an overlay belongs. */
  readonly bounds: Box;
  /** How far apart to draw the copies of a map that wraps. Hexes interlock, so on them it is less than `bounds`. */
  readonly period: { readonly width: number; readonly height: number };
  readonly #cell: Layout['tileSize'];
  readonly #tiling: Tiling;
  readonly #hexes: HexPixels | undefined;
  readonly #isometric: Isometric | undefined;

  /** Takes a level, or just its `width`, `height`, `tileSize` and `origin`, and any `hex`, `hexSide`, `wrap` and `isometric`. */
  constructor(layout: Layout, options: GridPixelsOptions = {}) {
    const { screen = false } = checkObject(options, 'The options', ['screen']);
    const { width, height, tileSize, hex, hexSide, wrap, origin = { x: 0, y: 0 } } = layout ?? {};
    if (![width, height, tileSize?.width, tileSize?.height].every((size) => Number.isFinite(size) && size > 0)) {
      refuse('The layout', 'a grid level, or { width, height, tileSize: { width, height } }', {
        width,
        height,
        tileSize,
      });
    }
    const { x, y } = checkPoint(origin, 'The origin');
    if (hex !== undefined) checkOneOf(hex, HEX_LAYOUTS, 'The hex layout');
    if (wrap !== undefined) checkOneOf(wrap, WRAPS, 'The wrap');
    checkHexSide(layout);
    const isometric = checkOneOf(screen, [true, false], 'screen') ? layout.isometric : undefined;
    if (isometric !== undefined) checkIsometric(isometric);
    // The copies of a diamond do not lie in rows and columns, so no `period` could place them.
    if (isometric && (hex || wrap)) refuse('An isometric map on the screen', 'without hexes or wrap', { hex, wrap });
    this.#isometric = isometric && structuredClone(isometric);
    this.#cell = { ...tileSize };
    this.#tiling = new Tiling(layout);
    this.#hexes = hex && new HexPixels(this.#tiling, tileSize, hexSide);
    const size = isometric?.bounds ?? { ...this.#fromCorner({ x: 0, y: 0, width, height }), x, y };
    this.bounds = Object.freeze({ x: size.x, y: size.y, width: size.width, height: size.height });
    this.period = Object.freeze(this.#hexes?.period ?? { width: size.width, height: size.height });
  }

  /** @internal */
  get [INTERNALS]() {
    return { hexes: this.#hexes, isometric: this.#isometric };
  }

  /** The cell under a pixel, a sprite or a three.js object. It may be beyond the edge, but never beyond a seam. */
  cellAt(pixel: Point | FogObject3D): Point {
    return this.#wrapped(this.#under(pixelOf(pixel)));
  }

  /** Like `cellAt`, but always on the grid, so that `world.move` takes it even if a sprite strays. */
  nearestCell(place: Point | FogObject3D): Point {
    const pixel = pixelOf(place);
    const tiling = this.#tiling;
    const onGrid = ({ x, y }: Point) => ({
      x: wrapsX(tiling) ? x : Math.max(0, Math.min(tiling.width - 1, x)),
      y: wrapsY(tiling) ? y : Math.max(0, Math.min(tiling.height - 1, y)),
    });
    const under = this.#under(pixel);
    const at = onGrid(under);
    const hexes = this.#hexes;
    if (!hexes || samePoint(at, under)) return this.#wrapped(at);
    // The edge of hexes is ragged, so the next one along it may be nearer.
    const point = { x: hexes.inPlane('x', pixel.x - this.bounds.x), y: hexes.inPlane('y', pixel.y - this.bounds.y) };
    const gap = (cell: Point) => Math.hypot(tiling.centreOf(cell).x - point.x, tiling.centreOf(cell).y - point.y);
    return this.#wrapped([at, ...tiling.around(at).map(onGrid)].sort((a, b) => gap(a) - gap(b))[0]);
  }

  /** The pixels of a cell, a region, an object, or a list of cells such as a door's. One across a seam is kept together. */
  boxOf(cells: Point | Box | readonly Point[]): Box {
    const list = [cells].flat();
    const { width: columns, height: rows } = this.#tiling;
    const boxes = list.map((at) => {
      const { x, y, width = 1, height = 1 } = checkPoint(at, 'A cell') as Partial<Box> & Point;
      return {
        x: wrapsX(this.#tiling) ? copyNear(x, list[0].x, columns) : x,
        y: wrapsY(this.#tiling) ? copyNear(y, list[0].y, rows) : y,
        width,
        height,
      };
    });
    // Hexes and diamonds are joined in pixels, since a rectangle of cells around them may reach farther.
    const isometric = this.#isometric;
    const parts = boxes.map((box) =>
      isometric ? boxOnScreen(isometric, box) : this.#hexes ? this.#fromCorner(box) : box,
    );
    const joined = parts.reduce<Box | undefined>(union, undefined) ?? refuse('The cells', 'at least one', cells);
    if (isometric) return joined;
    const box = this.#hexes ? joined : this.#fromCorner(joined);
    return { ...box, x: this.bounds.x + box.x, y: this.bounds.y + box.y };
  }

  /** The pixel in the middle of `boxOf`. */
  centreOf(cells: Point | Box | readonly Point[]): Point {
    const { x, y, width, height } = this.boxOf(cells);
    return { x: x + width / 2, y: y + height / 2 };
  }

  #fromCorner(cells: Box): Box {
    if (this.#hexes) return this.#hexes.boxOf(cells);
    const { width, height } = this.#cell;
    return { x: cells.x * width, y: cells.y * height, width: cells.width * width, height: cells.height * height };
  }

  /** The cell under a pixel, which may be beyond an edge or a seam. */
  #under(pixel: Point): Point {
    checkPoint(pixel, 'A pixel');
    if (this.#isometric) {
      const place = fromScreen(this.#isometric, pixel);
      return { x: Math.floor(place.x), y: Math.floor(place.y) };
    }
    const [x, y] = [pixel.x - this.bounds.x, pixel.y - this.bounds.y];
    if (this.#hexes) return this.#hexes.cellAt({ x, y });
    return { x: Math.floor(x / this.#cell.width), y: Math.floor(y / this.#cell.height) };
  }

  #wrapped({ x, y }: Point): Point {
    const tiling = this.#tiling;
    return { x: wrapsX(tiling) ? modulo(x, tiling.width) : x, y: wrapsY(tiling) ? modulo(y, tiling.height) : y };
  }
}

/** Pixels that are laid out for other cells than the view's would uncover the wrong ones. */
export function checkPixels(pixels: GridPixels, view: GridView): void {
  if (!(pixels instanceof GridPixels)) refuse('The pixels', 'new GridPixels(level)', typeof pixels);
  const hex = pixels[INTERNALS].hexes?.tiling.hex;
  if (hex !== view.hex) refuse('The hex layout of the pixels', `that of the view, ${view.hex ?? 'none'}`, hex);
}
