import { refuse } from '../../core/check.js';
import { checkPoint, type Point } from '../../core/point.js';
import type { GridLevel } from '../../grid/level.js';
import { union } from '../grid/area.js';
import type { Box } from '../svg.js';

type Layout = Pick<GridLevel, 'width' | 'height' | 'tileSize'> & { readonly origin?: Point };

/** Converts between a game's pixels and the cells of its grid. */
export class GridPixels {
  /** The whole grid in pixels, which is where an overlay belongs. */
  readonly bounds: Box;
  readonly #cell: Layout['tileSize'];
  readonly #last: Point;

  /** Takes a level, or just its `width`, `height`, `tileSize` and `origin`. */
  constructor(layout: Layout) {
    const { width, height, tileSize, origin = { x: 0, y: 0 } } = layout ?? {};
    if (![width, height, tileSize?.width, tileSize?.height].every((size) => Number.isFinite(size) && size > 0)) {
      refuse('The layout', 'a grid level, or { width, height, tileSize: { width, height } }', {
        width,
        height,
        tileSize,
      });
    }
    const { x, y } = checkPoint(origin, 'The origin');
    this.#cell = { ...tileSize };
    this.#last = { x: width - 1, y: height - 1 };
    this.bounds = Object.freeze({ x, y, width: width * tileSize.width, height: height * tileSize.height });
  }

  /** The cell under a pixel or a sprite. It may be beyond the edge. */
  cellAt(pixel: Point): Point {
    const { x, y } = checkPoint(pixel, 'A pixel');
    return {
      x: Math.floor((x - this.bounds.x) / this.#cell.width),
      y: Math.floor((y - this.bounds.y) / this.#cell.height),
    };
  }

  /** Like `cellAt`, but always on the grid, so that `world.move` takes it even if a sprite strays. */
  nearestCell(pixel: Point): Point {
    const { x, y } = this.cellAt(pixel);
    return { x: Math.max(0, Math.min(this.#last.x, x)), y: Math.max(0, Math.min(this.#last.y, y)) };
  }

  /** The pixels of a cell, a region, an object, or a list of cells such as a door's. */
  boxOf(cells: Point | Box | readonly Point[]): Box {
    const boxes = [cells].flat().map((at) => {
      const { x, y, width = 1, height = 1 } = checkPoint(at, 'A cell') as Partial<Box> & Point;
      return { x, y, width, height };
    });
    const box = boxes.reduce<Box | undefined>(union, undefined) ?? refuse('The cells', 'at least one', cells);
    const { width, height } = this.#cell;
    return {
      x: this.bounds.x + box.x * width,
      y: this.bounds.y + box.y * height,
      width: box.width * width,
      height: box.height * height,
    };
  }

  /** The pixel in the middle of `boxOf`. */
  centreOf(cells: Point | Box | readonly Point[]): Point {
    const { x, y, width, height } = this.boxOf(cells);
    return { x: x + width / 2, y: y + height / 2 };
  }
}
