// A map that wraps can be *unrolled*: laid out again beyond each seam. A cell then has *copies*, whose x or y lie beyond the
// map. Whatever is measured here from one cell to another is measured to the nearest copy.
import { checkOneOf, refuse } from '../../core/check.js';
import type { Point } from '../../core/point.js';
import { type Bounds, boundsAround, intersection } from './bounds.js';
import { cellAt, type GridShape, type GridWrap, inRange, modulo, WRAPS, wrapsX, wrapsY } from './cells.js';
import { evenPushed, HEX_DLINE, HEX_DQ, HEX_LAYOUTS, type HexLayout, hasHexRows, hexSteps, lean } from './hex.js';

// The eight directions on squares, straight ones first. The diagonal 4 + n lies between the straight ones n and n + 1.
const SQUARE_DX = [1, 0, -1, 0, 1, -1, -1, 1];
const SQUARE_DY = [0, 1, 0, -1, 1, 1, -1, -1];

/** Which cells of a grid touch and how far apart they are, on squares and hexes, with edges or without. */
export class Topology implements GridShape {
  readonly width: number;
  readonly height: number;
  readonly hex: HexLayout | undefined;
  readonly wrap: GridWrap | undefined;
  readonly wrapsX: boolean;
  readonly wrapsY: boolean;
  /** How many directions there are: 8 or 6. */
  readonly directions: number;
  /** How many of them, the first, cross a side and not a corner: 4 or 6. */
  readonly sides: number;
  /** The step in each direction, from `stepsFrom(x, y)` on. */
  readonly dx: readonly number[];
  readonly dy: readonly number[];
  /** The same steps, as differences between the numbers of cells that are not at the edge. */
  readonly offsets: Int32Array;
  readonly #hasRows: boolean;
  readonly #even: number;

  constructor(shape: GridShape) {
    const { width, height, hex, wrap } = shape;
    this.width = width;
    this.height = height;
    this.hex = hex;
    this.wrap = wrap;
    this.wrapsX = wrapsX(shape);
    this.wrapsY = wrapsY(shape);
    this.directions = hex ? 6 : 8;
    this.sides = hex ? 6 : 4;
    this.#hasRows = !hex || hasHexRows(hex);
    this.#even = hex ? evenPushed(hex) : 0;
    // On hexes, the six steps from an even line and then the six from an odd one.
    const along = [0, 1].flatMap((line) =>
      HEX_DQ.map((dq, way) => dq + lean(line + HEX_DLINE[way], this.#even) - lean(line, this.#even)),
    );
    const across = [...HEX_DLINE, ...HEX_DLINE];
    [this.dx, this.dy] = !hex ? [SQUARE_DX, SQUARE_DY] : this.#hasRows ? [along, across] : [across, along];
    this.offsets = Int32Array.from(this.dx, (dx, index) => this.dy[index] * width + dx);
  }

  /** Where in `dx` and `dy` the steps from this cell begin. */
  stepsFrom(x: number, y: number): number {
    return this.hex ? ((this.#hasRows ? y : x) & 1) * 6 : 0;
  }

  /** The next cell in a direction, or -1 beyond the edge. */
  step(x: number, y: number, direction: number): number {
    const index = this.stepsFrom(x, y) + direction;
    return cellAt(x + this.dx[index], y + this.dy[index], this);
  }

  opposite(direction: number): number {
    return this.hex ? (direction + 3) % 6 : direction ^ 2;
  }

  /** The other cells that lie in the first so many directions, each once. */
  around(cell: number, directions = this.directions): number[] {
    const y = (cell / this.width) | 0;
    const cells: number[] = [];
    for (let direction = 0; direction < directions; direction++) {
      const next = this.step(cell - y * this.width, y, direction);
      if (next >= 0 && next !== cell && !cells.includes(next)) cells.push(next);
    }
    return cells;
  }

  /** In steps. On squares, `diagonal` is what a diagonal step counts for: 2 where there are none. */
  distance(fromX: number, fromY: number, toX: number, toY: number, diagonal = 1): number {
    if (!this.hex && !this.wrap) return squareSteps(toX - fromX, toY - fromY, diagonal);
    return this.#distanceToNearestCopy(fromX, fromY, toX - fromX, toY - fromY, diagonal);
  }

  #distanceToNearestCopy(x: number, y: number, east: number, south: number, diagonal: number): number {
    const dx = this.wrapsX ? shortWayRound(east, this.width) : east;
    const dy = this.wrapsY ? shortWayRound(south, this.height) : south;
    if (!this.hex) return squareSteps(dx, dy, diagonal);
    const steps = this.hexSteps(x, y, dx, dy);
    // Half way along a line there are two copies, and the push of the lines makes one of them nearer.
    if (this.#hasRows && this.wrapsX && 2 * Math.abs(dx) === this.width)
      return Math.min(steps, this.hexSteps(x, y, -dx, dy));
    if (!this.#hasRows && this.wrapsY && 2 * Math.abs(dy) === this.height)
      return Math.min(steps, this.hexSteps(x, y, dx, -dy));
    return steps;
  }

  /** The steps from a hex to the one that is so many columns and rows away, without going round. */
  hexSteps(x: number, y: number, dx: number, dy: number): number {
    const line = this.#hasRows ? y : x;
    const dLine = this.#hasRows ? dy : dx;
    return hexSteps((this.#hasRows ? dx : dy) - lean(line + dLine, this.#even) + lean(line, this.#even), dLine);
  }

  /** The one rule of range, for sight, senses, scrolls and orders. On hexes it counts steps. */
  inRange(from: Point, x: number, y: number, radius: number): boolean {
    if (this.hex) return this.distance(from.x, from.y, x, y) <= radius;
    const dx = this.wrapsX ? shortWayRound(x - from.x, this.width) : x - from.x;
    return inRange(dx, this.wrapsY ? shortWayRound(y - from.y, this.height) : y - from.y, radius);
  }

  /** Visits the cells in range, each once, and only those within `bounds`. */
  eachInRange(centre: Point, radius: number, visit: (x: number, y: number) => void, bounds?: Bounds): void {
    for (const part of this.partsOnMap(boundsAround(centre, radius))) {
      const { left, top, right, bottom } = bounds ? intersection(part, bounds) : part;
      for (let y = top; y <= bottom; y++) {
        for (let x = left; x <= right; x++) if (this.inRange(centre, x, y, radius)) visit(x, y);
      }
    }
  }

  /** The rectangles of the map that a rectangle covers: up to four where it crosses seams. They share no cell. */
  partsOnMap({ left, top, right, bottom }: Bounds): Bounds[] {
    return spansOnMap(top, bottom, this.height, this.wrapsY).flatMap(([top, bottom]) =>
      spansOnMap(left, right, this.width, this.wrapsX).map(([left, right]) => ({ left, top, right, bottom })),
    );
  }

  /** A rectangle, and its copies beyond each seam. Two rectangles share a cell if one overlaps any copy of the other. */
  copiesOf({ left, top, right, bottom }: Bounds): Bounds[] {
    const copies: Bounds[] = [];
    const [farX, farY] = [this.wrapsX ? this.width : 0, this.wrapsY ? this.height : 0];
    for (let y = -farY; y <= farY; y += this.height) {
      for (let x = -farX; x <= farX; x += this.width) {
        copies.push({ left: left + x, top: top + y, right: right + x, bottom: bottom + y });
      }
    }
    return copies;
  }

  overlap(a: Bounds, b: Bounds): boolean {
    return (
      spansMeet(a.left, a.right, b.left, b.right, this.wrapsX ? this.width : 0) &&
      spansMeet(a.top, a.bottom, b.top, b.bottom, this.wrapsY ? this.height : 0)
    );
  }

  /** Whether any cell within so many columns and rows of this one lies beyond a seam. */
  meetsSeam({ x, y }: Point, reach: number): boolean {
    return (
      (this.wrapsX && (x < reach || x + reach >= this.width)) ||
      (this.wrapsY && (y < reach || y + reach >= this.height))
    );
  }
}

function squareSteps(dx: number, dy: number, diagonal: number): number {
  const across = Math.abs(dx);
  const down = Math.abs(dy);
  return across + down + Math.min(across, down) * (diagonal - 2);
}

/** From -size / 2 to size / 2. */
const shortWayRound = (offset: number, size: number) => offset - Math.round(offset / size) * size;

/** `period` is how far apart the copies of a span lie, or 0 if there are none. */
function spansMeet(first: number, last: number, otherFirst: number, otherLast: number, period: number): boolean {
  // The first copy of the other that ends at `first` or later.
  const shift = period && Math.ceil((first - otherLast) / period) * period;
  return otherLast + shift >= first && otherFirst + shift <= last;
}

function spansOnMap(first: number, last: number, size: number, wraps: boolean): [number, number][] {
  if (!wraps) [first, last] = [Math.max(first, 0), Math.min(last, size - 1)];
  if (first > last) return [];
  if (last - first + 1 >= size) return [[0, size - 1]];
  const [start, end] = [modulo(first, size), modulo(last, size)];
  if (start <= end) return [[start, end]];
  return [
    [0, end],
    [start, size - 1],
  ];
}

/** For a shape whose size is checked. */
export function checkShape(shape: GridShape): void {
  const { hex, wrap } = shape;
  if (hex !== undefined) checkOneOf(hex, HEX_LAYOUTS, 'The hex layout of a grid', 'bad-level');
  if (wrap !== undefined) checkOneOf(wrap, WRAPS, 'The wrap of a grid', 'bad-level');
  if (!hex) return;
  // Otherwise two pushed lines, or two that are not, would meet at the seam.
  const [side, lines, wraps] = hasHexRows(hex)
    ? (['height', 'rows', wrapsY(shape)] as const)
    : (['width', 'columns', wrapsX(shape)] as const);
  if (wraps && shape[side] % 2 !== 0) {
    refuse(
      `The ${side} of an "${hex}" grid with the wrap "${wrap}"`,
      `an even number of ${lines}`,
      shape[side],
      'bad-level',
    );
  }
}

export const sameShape = (a: GridShape, b: GridShape): boolean =>
  a.width === b.width && a.height === b.height && a.hex === b.hex && a.wrap === b.wrap;
