// Pictures lie in the *plane*, where the middles of two cells that share a side are 1 apart, and where the map begins at
// (0, 0). On squares, a cell's x and y are thus those of its corner in the plane.
//
// A map that wraps is laid out again and again, so a cell has *copies*. Here a cell may be any copy: its x and y may lie
// beyond the map.
import type { Point } from '../../core/point.js';
import { type GridShape, wrapsX, wrapsY } from '../../grid/topology/cells.js';
import type { Footprint } from '../../grid/topology/footprint.js';
import { HEX_PITCH, type HexLayout, hasHexRows, hexCentre, hexHolding, pushOf } from '../../grid/topology/hex.js';
import type { Box } from '../svg.js';
import { boxUnder, middleCell, overlap } from './area.js';

/** From the middle of a hex to a corner, which is also the length of a side. */
export const HEX_RADIUS = 1 / Math.sqrt(3);
const REGULAR = { step: 1, pitch: HEX_PITCH, tip: HEX_RADIUS / 2 };
/** Lines of hexes overlap, so the token of a large entity is drawn at this share of its size on squares. */
export const LARGE_ON_HEXES = 0.9;

/** One side of a cell, from the cell's middle. Its ends are in clockwise order. */
export interface Side {
  readonly from: Point;
  readonly to: Point;
  /** The way to the middle of the neighbour beyond it. */
  readonly normal: Point;
}

function sidesOf(count: number, firstAngle: number, radius: number): Side[] {
  const towards = (turns: number, length: number) => {
    const angle = firstAngle + (2 * Math.PI * turns) / count;
    const [x, y] = [Math.cos(angle), Math.sin(angle)].map((part) => +(part * length).toFixed(12) + 0);
    return Object.freeze({ x, y });
  };
  return Array.from({ length: count }, (_, side) => ({
    from: towards(side - 0.5, radius),
    to: towards(side + 0.5, radius),
    normal: towards(side, 1),
  }));
}

const SQUARE = sidesOf(4, 0, Math.SQRT1_2);
const POINTY = sidesOf(6, 0, HEX_RADIUS);
const FLAT = sidesOf(6, Math.PI / 6, HEX_RADIUS);

/** Of a place and its copies, which lie `period` apart, the one nearest to another place. */
export const copyNear = (place: number, near: number, period: number): number =>
  place + Math.round((near - place) / period) * period;

/** Where the cells of a grid lie in a picture. */
export class Tiling implements GridShape {
  readonly width: number;
  readonly height: number;
  readonly hex: HexLayout | undefined;
  readonly wrap: GridShape['wrap'];
  /** Clockwise, from the east or, on flat hexes, the south-east. */
  readonly sides: readonly Side[];
  /** The side of the smallest square around a cell. A tile's art fills that square. */
  readonly span: number;
  /** From one column to the next, and from one row to the next. */
  readonly pitch: Point;
  /** Whether a cell's x and y are those of its corner in the plane. */
  readonly isSquares: boolean;
  /** Whether squares are drawn turned by 45°, as on an isometric map. */
  readonly isDiamonds: boolean = false;
  /** False for flat hexes, whose lines are columns. */
  readonly hasRows: boolean;
  /** From a cell's middle to its farthest edge, each way. */
  readonly #half: Point;

  constructor({ width, height, hex, wrap }: GridShape) {
    this.width = width;
    this.height = height;
    this.hex = hex;
    this.wrap = wrap;
    this.hasRows = !hex || hasHexRows(hex);
    this.sides = !hex ? SQUARE : this.hasRows ? POINTY : FLAT;
    this.span = hex ? 2 * HEX_RADIUS : 1;
    this.pitch = this.pointFrom(1, hex ? HEX_PITCH : 1);
    this.#half = this.pointFrom(0.5, this.span / 2);
    this.isSquares = !hex;
  }

  /** The whole map in the plane. */
  get box(): Box {
    return this.boxOf({ x: 0, y: 0, width: this.width, height: this.height });
  }

  /** The same cells, neither stretched nor turned as those of a map with art may be. */
  get flat(): Tiling {
    return this;
  }

  /** A point from how far it is along the lines and across them. */
  pointFrom(along: number, across: number): Point {
    return this.hasRows ? { x: along, y: across } : { x: across, y: along };
  }

  /** Whether a line is pushed along by half a hex. */
  isPushed(line: number): boolean {
    return this.hex !== undefined && pushOf(this.hex, line) > 0;
  }

  centreOf(cell: Point): Point {
    const { x, y } = this.hex ? hexCentre(this.hex, cell.x, cell.y) : cell;
    return { x: x + this.#half.x, y: y + this.#half.y };
  }

  /** The middle of all the cells under an entity. */
  middleOf(entity: Footprint): Point {
    if (!this.hex || !entity.size) return this.centreOf(middleCell(entity));
    const { x, y, width, height } = this.boxOf(boxUnder(entity));
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** The cell that holds a point of the plane. */
  cellAt({ x, y }: Point): Point {
    return this.hex ? hexHolding(this.hex, x, y, REGULAR) : { x: Math.floor(x), y: Math.floor(y) };
  }

  /** The cell beyond each of `sides`. */
  around(cell: Point): Point[] {
    const { x, y } = this.centreOf(cell);
    return this.sides.map(({ normal }) => this.cellAt({ x: x + normal.x, y: y + normal.y }));
  }

  /** The smallest box of the plane around a rectangle of cells. */
  boxOf(cells: Box): Box {
    if (!this.hex) return cells;
    const { x, y, width, height } = cells;
    const [place, places, line, lines] = this.hasRows ? [x, width, y, height] : [y, height, x, width];
    const corner = this.pointFrom(place + (lines === 1 && this.isPushed(line) ? 0.5 : 0), line * HEX_PITCH);
    const size = this.pointFrom(places + (lines > 1 ? 0.5 : 0), lines * HEX_PITCH + HEX_RADIUS / 2);
    return { ...corner, width: size.x, height: size.y };
  }

  /** A rectangle of cells with all those that reach into a box of the plane. */
  cellsOver(box: Box): Box {
    const { pitch } = this;
    const overhang = this.hex ? this.pointFrom(0.5, HEX_RADIUS / 2) : { x: 0, y: 0 };
    const [x, y] = [Math.floor((box.x - overhang.x) / pitch.x), Math.floor((box.y - overhang.y) / pitch.y)];
    const [right, bottom] = [Math.ceil((box.x + box.width) / pitch.x), Math.ceil((box.y + box.height) / pitch.y)];
    return { x, y, width: right - x, height: bottom - y };
  }

  /** The copy of a point of the plane that is nearest to another. */
  nearestCopy(point: Point, near: Point): Point {
    if (!this.wrap) return point;
    return {
      x: wrapsX(this) ? copyNear(point.x, near.x, this.width * this.pitch.x) : point.x,
      y: wrapsY(this) ? copyNear(point.y, near.y, this.height * this.pitch.y) : point.y,
    };
  }

  /** Each copy of a rectangle of cells that overlaps another rectangle. */
  copiesIn(cells: Box, within: Box): Box[] {
    if (!this.wrap) return overlap(cells, within) ? [cells] : [];
    const starts = (axis: 'x' | 'y', side: 'width' | 'height', wraps: boolean) => {
      const period = this[side];
      const first = cells[axis] + Math.ceil((within[axis] + 1 - cells[axis] - cells[side]) / period) * period;
      const count = Math.ceil((within[axis] + within[side] - first) / period);
      return wraps ? Array.from({ length: count }, (_, copy) => first + copy * period) : [cells[axis]];
    };
    const columns = starts('x', 'width', wrapsX(this));
    return starts('y', 'height', wrapsY(this))
      .flatMap((y) => columns.map((x) => ({ ...cells, x, y })))
      .filter((copy) => overlap(copy, within));
  }

  /** A box that is drawn out to the ends of `window` each way that the map wraps. */
  unrolled(box: Box, window: Box): Box {
    const [{ x, width }, { y, height }] = [wrapsX(this) ? window : box, wrapsY(this) ? window : box];
    return { x, y, width, height };
  }
}
