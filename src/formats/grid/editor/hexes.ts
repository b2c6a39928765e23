// Where an editor's pixels fall on hexes. As in topology/hex.ts, hexes lie in lines, and a hex's place is its number along
// its line. Positions here are measured in places and lines, so that flat hexes are pointy ones with x and y swapped.
//
//    / \ / \      A line's band runs from halfway up the tips above it to halfway down those below. Cut at its hexes'
//   | 0 | 1 |     sides, the bands are a brick wall in which the same cells touch as among the hexes.
//    \ / \ / \
//     | 0 | 1 |
import type { Point } from '../../../core/point.js';
import { evenPushed, type HexLayout, hasHexRows, hexHolding, lean, pushOf } from '../../../grid/topology/hex.js';
import type { Frame, SheetObject, Size } from './sheet.js';

/** A picture up to this many tiles wide and high stands on one hex. The art of hexes often overlaps its neighbours. */
const LARGEST_PICTURE = 1.5;

export class Hexes {
  readonly #frame: Frame;
  readonly #layout: HexLayout;
  /** The pixels from one place to the next, and from one line to the next. */
  readonly pitch: Point;
  /** How many pixels a hex's tip reaches into the next line. */
  readonly #tip: number;

  constructor(frame: Frame, layout: HexLayout) {
    this.#frame = frame;
    this.#layout = layout;
    const { x: along, y: across } = this.swap({ x: frame.tileSize.width, y: frame.tileSize.height });
    this.#tip = (across - (frame.hexSide ?? 0)) / 2;
    this.pitch = { x: along, y: across - this.#tip };
  }

  /** Turns a column and row into a place and line, or back. */
  swap(at: Point): Point {
    return hasHexRows(this.#layout) ? at : { x: at.y, y: at.x };
  }

  /** How many places along a line begins: 0 or a half. */
  push(line: number): number {
    return pushOf(this.#layout, line);
  }

  /** A pixel in places and lines, before any push. Line n's band runs from n to n + 1. */
  inLines({ x, y }: Point): Point {
    const { origin } = this.#frame;
    const at = this.swap({ x: x - origin.x, y: y - origin.y });
    return { x: at.x / this.pitch.x, y: (at.y - this.#tip / 2) / this.pitch.y };
  }

  /** The cell that holds a pixel, as `GridPixels.cellAt` has it. It may lie beyond the grid. */
  cellAt(pixel: Point): Point {
    const { origin } = this.#frame;
    const measures = { step: this.pitch.x, pitch: this.pitch.y, tip: this.#tip };
    return hexHolding(this.#layout, pixel.x - origin.x, pixel.y - origin.y, measures);
  }

  /** The cell under an object's middle. */
  middleOf(object: SheetObject): Point {
    const { x, y, width, height } = extentOf(object);
    return this.cellAt({ x: x + width / 2, y: y + height / 2 });
  }

  /** Whether an object is so small that it takes only the cell under its middle. */
  isSmall(object: SheetObject): boolean {
    const { width, height } = extentOf(object);
    const { tileSize } = this.#frame;
    const most = object.picture ? LARGEST_PICTURE : 1;
    return !object.line && width <= most * tileSize.width && height <= most * tileSize.height;
  }

  /** Takes each cell of a tile layer to the grid's cell that it lies over, given the layer's offset in pixels. */
  mover(offset: Point): (at: Point) => Point {
    const { origin, tileSize } = this.#frame;
    const even = evenPushed(this.#layout);
    const corner = this.swap(origin);
    const first = { x: corner.x / this.pitch.x, y: corner.y / this.pitch.y };
    // Every hex moves as the grid's first one does.
    const pushed = this.swap({ x: this.push(0) * this.pitch.x, y: 0 });
    const moved = this.swap(
      this.cellAt({
        x: origin.x + pushed.x + tileSize.width / 2 + offset.x,
        y: origin.y + pushed.y + tileSize.height / 2 + offset.y,
      }),
    );
    const dq = moved.x - lean(moved.y, even);
    return (at) => {
      const { x, y } = this.swap(at);
      const line = y - first.y;
      return this.swap({ x: x - first.x - lean(line, even) + dq + lean(line + moved.y, even), y: line + moved.y });
    };
  }

  /** Whether an offset in pixels takes every hex exactly onto another. */
  isWhole(offset: Point): boolean {
    const { x, y } = this.swap(offset);
    const lines = y / this.pitch.y;
    return Number.isInteger(lines) && Number.isInteger(x / this.pitch.x + lines / 2);
  }
}

export const hexesOf = (frame: Frame): Hexes | undefined => frame.hex && new Hexes(frame, frame.hex);

export function edges(corners: readonly Point[], axis: 'x' | 'y'): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (const corner of corners) [low, high] = [Math.min(low, corner[axis]), Math.max(high, corner[axis])];
  return [low, high];
}

function extentOf({ outline }: SheetObject): Point & Size {
  const [[x, right], [y, bottom]] = [edges(outline, 'x'), edges(outline, 'y')];
  return { x, y, width: right - x, height: bottom - y };
}
