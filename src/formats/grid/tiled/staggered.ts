// A staggered map is diamonds in shifted rows or columns. The diamonds that touch are those of a grid of squares that is
// turned by 45°, so it is read as such a grid, like an isometric map. The grid's four corners lie off the map:
//
//   Tiled's rows      the grid
//   a   b             # b d
//     c   d           a c f
//   e   f             # e #
import { checkLimit, MAX_CELLS, MAX_FILE_BYTES } from '../../../core/limits.js';
import type { Point } from '../../../core/point.js';
import { fromScreen, type Isometric, toScreen } from '../../../grid/isometric.js';
import { edges } from '../editor/hexes.js';
import { type Chunk, type Layer, rectangle, type SheetObject, type Size } from '../editor/sheet.js';

export class Staggered {
  /** The endless grid, of which a level is a part. */
  readonly #grid: Isometric;
  readonly #inRows: boolean;
  /** 1 if the even lines are the shifted ones. */
  readonly #even: number;
  /** A long, thin map takes far more room once it is turned. */
  #bytes = 0;

  constructor({ width, height }: Size, axis: 'x' | 'y', index: 'odd' | 'even') {
    this.#inRows = axis === 'y';
    this.#even = +(index === 'even');
    const top = { x: this.#even ? 0 : width / 2, y: 0 };
    this.#grid = { width, height, top, bounds: { x: 0, y: 0, width, height } };
  }

  /** The pixel in the middle of one of Tiled's cells. */
  middleOf({ x, y }: Point): Point {
    const shift = ((this.#inRows ? y : x) + this.#even) & 1;
    const [across, down] = this.#inRows ? [2 * x + shift, y] : [x, 2 * y + shift];
    return { x: ((across + 1) * this.#grid.width) / 2, y: ((down + 1) * this.#grid.height) / 2 };
  }

  /** The level's grid for a box of Tiled's cells. */
  frame(box: Point & Size) {
    const { x, y, ...size } = this.#cellsAround(box);
    const { width, height } = this.#grid;
    const [across, down] = this.#inRows ? [width, height / 2] : [width / 2, height];
    const bounds = {
      x: box.x * across,
      y: box.y * down,
      width: box.width * across + width / 2,
      height: box.height * down + height / 2,
    };
    const isometric = { width, height, top: toScreen(this.#grid, { x, y }), bounds };
    return { ...size, tileSize: { width: height, height }, origin: { x: x * height, y: y * height }, isometric };
  }

  /** A layer as an isometric map would hold it. */
  turned(layer: Layer): Layer {
    if (layer.holds === 'objects') return { ...layer, objects: layer.objects.map((each) => this.#turnedObject(each)) };
    return { ...layer, offset: { x: 0, y: 0 }, chunks: layer.chunks.map((chunk) => this.#turnedChunk(chunk)) };
  }

  #cellAt(pixel: Point): Point {
    const { x, y } = fromScreen(this.#grid, pixel);
    return { x: Math.floor(x), y: Math.floor(y) };
  }

  #cellsAround({ x, y, width, height }: Point & Size): Point & Size {
    // The outermost diamonds are in the first two and the last two lines.
    const ends = (first: number, count: number) =>
      [0, 1, count - 2, count - 1].map((step) => first + Math.max(0, Math.min(step, count - 1)));
    const cells = ends(x, width).flatMap((x) => ends(y, height).map((y) => this.#cellAt(this.middleOf({ x, y }))));
    const [[left, right], [top, bottom]] = [edges(cells, 'x'), edges(cells, 'y')];
    checkLimit((right - left + 1) * (bottom - top + 1), MAX_CELLS, 'cells');
    return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
  }

  #turnedChunk(chunk: Chunk): Chunk {
    const box = this.#cellsAround(chunk);
    this.#bytes += 4 * box.width * box.height;
    checkLimit(this.#bytes, MAX_FILE_BYTES, 'bytes of tiles once the map is turned');
    const ids = new Uint32Array(box.width * box.height);
    chunk.ids.forEach((id, index) => {
      if (id === 0) return;
      const at = { x: chunk.x + (index % chunk.width), y: chunk.y + Math.floor(index / chunk.width) };
      const { x, y } = this.#cellAt(this.middleOf(at));
      ids[(y - box.y) * box.width + x - box.x] = id;
    });
    return { ...box, ids };
  }

  #turnedObject(object: SheetObject): SheetObject {
    const side = this.#grid.height;
    if (!object.picture) {
      const places = object.outline.map((corner) => fromScreen(this.#grid, corner));
      return { ...object, outline: places.map(({ x, y }) => ({ x: x * side, y: y * side })) };
    }
    // A picture stands upright, with its foot in the lowest corner of one cell.
    const [[left, right], [, bottom]] = [edges(object.outline, 'x'), edges(object.outline, 'y')];
    const { x, y } = this.#cellAt({ x: (left + right) / 2, y: bottom - side / 2 });
    return { ...object, outline: rectangle(x * side, y * side, side, side) };
  }
}

/** Visits the cells of a grid that lie off its map, as the corners of a staggered one do. */
export function eachOffMap(
  { width, height, isometric }: Size & { isometric?: Isometric },
  visit: (cell: number) => void,
) {
  if (!isometric) return;
  const { bounds } = isometric;
  for (let cell = 0; cell < width * height; cell++) {
    const { x, y } = toScreen(isometric, { x: (cell % width) + 0.5, y: Math.floor(cell / width) + 0.5 });
    if (x <= bounds.x || y <= bounds.y || x >= bounds.x + bounds.width || y >= bounds.y + bounds.height) visit(cell);
  }
}
