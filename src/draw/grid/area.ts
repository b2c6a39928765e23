import { refuse } from '../../core/check.js';
import { INTERNALS } from '../../core/internals.js';
import { checkLimit, MAX_CELLS } from '../../core/limits.js';
import type { Point } from '../../core/point.js';
import { checkMapRadius } from '../../grid/options.js';
import { cellOf, type GridSize, modulo, wrapsX, wrapsY } from '../../grid/topology/cells.js';
import type { Footprint } from '../../grid/topology/footprint.js';
import { GridView } from '../../grid/view.js';
import type { Box } from '../svg.js';

/** Which cells a picture shows. By default, the smallest rectangle around all that is known. */
export interface GridArea {
  /** Makes it a minimap: a square with this cell in the middle. */
  readonly centre?: Point;
  /** The cells on each side of `centre`. Defaults to the view's `mapRadius`. */
  readonly radius?: number;
  /** Any rectangle of cells. */
  readonly box?: Box;
}

export const AREA_KEYS = ['centre', 'radius', 'box'];

export function checkView(view: GridView): void {
  if (!(view instanceof GridView)) refuse('The view', 'a grid view, such as world.view(player)', view);
}

export function areaOf(view: GridView, { centre, radius, box }: GridArea): Box {
  checkView(view);
  if (box) {
    const { x, y, width, height } = box;
    if (![x, y, width, height].every(Number.isInteger) || width < 0 || height < 0) {
      refuse('The box', '{ x, y, width, height } in whole cells', box);
    }
    checkLimit(Math.max(width * height, width, height), MAX_CELLS, 'cells');
    return box;
  }
  if (!centre && radius === undefined) return knownBox(view) ?? { x: 0, y: 0, width: 0, height: 0 };
  const middle = centre ?? refuse('With a radius, the centre', 'a cell', centre);
  const reach = radius ?? view.mapRadius;
  cellOf(middle, view);
  checkMapRadius(reach);
  return { x: middle.x - reach, y: middle.y - reach, width: 2 * reach + 1, height: 2 * reach + 1 };
}

/**
 * The smallest rectangle around the known cells and entities. A sensed or a large one may be on never-seen ground. Where a
 * map wraps, the rectangle may reach over the seam.
 */
export function knownBox(view: GridView): Box | undefined {
  const things = view.entities().map(boxUnder);
  const box = things.reduce<Box | undefined>(union, view.bounds());
  if (!box || !view.wrap) return box;
  // Only what is spread over more than half of the map can be closer together the other way round.
  const [turnsX, turnsY] = [wrapsX(view) && 2 * box.width > view.width, wrapsY(view) && 2 * box.height > view.height];
  if (!turnsX && !turnsY) return box;
  const [columns, rows] = [new Uint8Array(view.width), new Uint8Array(view.height)];
  const { tiles } = view[INTERNALS].knowledge;
  for (let y = box.y; y < Math.min(box.y + box.height, view.height); y++) {
    for (let x = 0, cell = y * columns.length; x < columns.length; x++, cell++)
      if (tiles[cell]) columns[x] = rows[y] = 1;
  }
  for (const thing of things)
    for (const { x, y } of cellsIn(thing)) columns[x % view.width] = rows[y % view.height] = 1;
  const [x, width] = turnsX ? shortestSpan(columns) : [box.x, box.width];
  const [y, height] = turnsY ? shortestSpan(rows) : [box.y, box.height];
  return { x, y, width, height };
}

/** The start and the length of the shortest stretch of a ring that holds all its marks: all but the longest gap. */
function shortestSpan(marks: Uint8Array): [number, number] {
  let [start, longest] = [0, -1];
  let last = marks.lastIndexOf(1) - marks.length;
  marks.forEach((mark, index) => {
    if (!mark) return;
    if (index - last - 1 > longest) [start, longest] = [index, index - last - 1];
    last = index;
  });
  return [start, marks.length - longest];
}

/** Whether an entity stands on a cell of the map, if need be by reaching over a seam. */
export function standsOn(entity: Footprint, at: Point, grid: GridSize): boolean {
  const { x, y, width, height } = boxUnder(entity);
  return modulo(at.x - x, grid.width) < width && modulo(at.y - y, grid.height) < height;
}

/** The cells on which an entity stands. */
export const boxUnder = ({ x, y, size }: Footprint): Box => ({
  x,
  y,
  width: size?.width ?? 1,
  height: size?.height ?? 1,
});

/** The cell in the middle of an entity. Along a side of even length it lies between two. */
export function middleCell(entity: Footprint): Point {
  const { x, y, width, height } = boxUnder(entity);
  return { x: x + (width - 1) / 2, y: y + (height - 1) / 2 };
}

/** A cell's eight neighbours and itself, in reading order. */
export const AROUND: readonly Point[] = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y })));

export function* cellsIn(box: Box): Generator<Point> {
  for (let y = box.y; y < box.y + box.height; y++) for (let x = box.x; x < box.x + box.width; x++) yield { x, y };
}

export const inBox = ({ x, y }: Point, box: Box): boolean =>
  x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;

export const grown = ({ x, y, width, height }: Box, by: number): Box => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

export function overlap(a: Box, b: Box): Box | undefined {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return right > x && bottom > y ? { x, y, width: right - x, height: bottom - y } : undefined;
}

export function union(a: Box | undefined, b: Box): Box {
  if (!a) return b;
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

/** The smallest box around this one whose edges lie on multiples of `step`. */
export function aligned({ x, y, width, height }: Box, step: number): Box {
  const [left, top] = [x, y].map((start) => Math.floor(start / step) * step);
  const [right, bottom] = [x + width, y + height].map((end) => Math.ceil(end / step) * step);
  return { x: left, y: top, width: right - left, height: bottom - top };
}
