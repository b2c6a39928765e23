import { refuse } from '../../core/check.js';
import { checkLimit, MAX_CELLS } from '../../core/limits.js';
import type { Point } from '../../core/point.js';
import { checkMapRadius } from '../../grid/options.js';
import { cellOf } from '../../grid/topology/cells.js';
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

export function areaOf(view: GridView, { centre, radius, box }: GridArea): Box {
  if (!(view instanceof GridView)) refuse('The view', 'a grid view, such as world.view(player)', view);
  if (box) {
    const { x, y, width, height } = box;
    if (![x, y, width, height].every(Number.isInteger) || width < 0 || height < 0) {
      refuse('The box', '{ x, y, width, height } in whole cells', box);
    }
    checkLimit(Math.max(width * height, width, height), MAX_CELLS, 'cells');
    return box;
  }
  if (!centre && radius === undefined) return view.bounds() ?? { x: 0, y: 0, width: 0, height: 0 };
  const middle = centre ?? refuse('With a radius, the centre', 'a cell', centre);
  const reach = radius ?? view.mapRadius;
  cellOf(middle, view);
  checkMapRadius(reach);
  return { x: middle.x - reach, y: middle.y - reach, width: 2 * reach + 1, height: 2 * reach + 1 };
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
