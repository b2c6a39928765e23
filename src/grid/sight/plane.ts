// Sight reaches half way round a map that wraps. So it is worked out on a *plane*: the map with a margin of half its size
// laid out again beyond each seam. What is seen in the margin is then cut off, and becomes another piece of the field.
//
//   the plane   c d | a b c d | a b      V sees d, a and b
//                 *   V *
//   the map           a b c d            in two pieces
//                     V *   *
import { span } from '../../core/bits.js';
import { checkLimit, MAX_CELLS } from '../../core/limits.js';
import type { Point } from '../../core/point.js';
import { modulo } from '../topology/cells.js';
import type { Topology } from '../topology/topology.js';
import { Field } from './field.js';

export class Plane {
  /** If not, the plane is the map. */
  readonly wraps: boolean;
  readonly width: number;
  readonly height: number;
  /** Whole words, so that a field moves between the plane and the map without shifting a bit. */
  readonly marginX: number;
  /** Even, as the other is, so that the same lines of hexes are pushed. */
  readonly marginY: number;
  readonly #map: Topology;

  constructor(map: Topology) {
    const margin = (size: number, multiple: number) => Math.ceil((size / 2 + 2) / multiple) * multiple;
    this.#map = map;
    this.wraps = map.wrap !== undefined;
    this.marginX = map.wrapsX ? margin(map.width, 32) : 0;
    this.marginY = map.wrapsY ? margin(map.height, 2) : 0;
    this.width = map.width + 2 * this.marginX;
    this.height = map.height + 2 * this.marginY;
    // Only a map that is millions of cells long and a few wide comes to this.
    checkLimit(
      this.width * this.height,
      5 * MAX_CELLS,
      'cells in a map that wraps, with their copies beyond its seams',
    );
  }

  /** The tiles of the plane, from those of the map. */
  unroll(cells: Uint16Array): Uint16Array {
    if (!this.wraps) return cells;
    const { width, height } = this.#map;
    const unrolled = new Uint16Array(this.width * this.height);
    for (let y = 0; y < this.height; y++) {
      const row = modulo(y - this.marginY, height) * width;
      for (let x = 0; x < this.width; ) {
        const column = modulo(x - this.marginX, width);
        const length = Math.min(width - column, this.width - x);
        unrolled.set(cells.subarray(row + column, row + column + length), y * this.width + x);
        x += length;
      }
    }
    return unrolled;
  }

  /** Visits each place on the plane where a cell of the map lies. */
  eachCopy(x: number, y: number, visit: (x: number, y: number) => void): void {
    const { width, height } = this.#map;
    for (let atY = (y + this.marginY) % height; atY < this.height; atY += height) {
      for (let atX = (x + this.marginX) % width; atX < this.width; atX += width) visit(atX, atY);
    }
  }

  /** The places on the plane of those copies of `to` that are at most half way round from `from`. */
  copiesInReach(from: Point, to: Point): Point[] {
    const { width, height, wrapsX, wrapsY } = this.#map;
    const along = (start: number, end: number, size: number, wraps: boolean) =>
      wraps ? [end - size, end, end + size].filter((copy) => 2 * Math.abs(copy - start) <= size) : [end];
    return along(from.x, to.x, width, wrapsX).flatMap((x) =>
      along(from.y, to.y, height, wrapsY).map((y) => ({ x: x + this.marginX, y: y + this.marginY })),
    );
  }

  /** Whether a field of the plane has bounds beyond a seam. */
  reachesMargin({ left, top, right, bottom }: Field): boolean {
    const { marginX, marginY, width, height } = this;
    const isBeyondX = marginX > 0 && (left <= marginX || right > width - marginX);
    return isBeyondX || (marginY > 0 && (top <= marginY || bottom > height - marginY));
  }

  /** For a field of the plane that meets no seam. */
  moveOntoMap(field: Field): void {
    const { marginX, marginY } = this;
    field.resize(field.left - marginX, field.top - marginY, field.right - marginX, field.bottom - marginY);
    field.next = undefined;
  }

  /** Fills `field` with the pieces of a field of the plane, the viewer's own first. */
  cut(seen: Field, viewer: Point, field: Field): void {
    const { width, height, wrapsX, wrapsY } = this.#map;
    const { marginX, marginY } = this;
    // All in unrolled coordinates of the map.
    const reachX = wrapsX ? width >> 1 : width;
    const reachY = wrapsY ? height >> 1 : height;
    const left = Math.max(seen.left - 1 - marginX, viewer.x - reachX);
    const right = Math.min(seen.right - 1 - marginX, viewer.x + reachX);
    const top = Math.max(seen.top - 1 - marginY, viewer.y - reachY);
    const bottom = Math.min(seen.bottom - 1 - marginY, viewer.y + reachY);
    let last = field;
    for (let shiftY = top < 0 ? -height : 0; shiftY <= bottom; shiftY += height) {
      for (let shiftX = left < 0 ? -width : 0; shiftX <= right; shiftX += width) {
        let piece = field;
        if (shiftX !== 0 || shiftY !== 0) {
          piece = last.next ??= new Field();
          piece.shiftX = shiftX;
          piece.shiftY = shiftY;
          last = piece;
        }
        piece.resize(
          Math.max(left - shiftX, 0) + 1,
          Math.max(top - shiftY, 0) + 1,
          Math.min(right - shiftX + 1, width),
          Math.min(bottom - shiftY + 1, height),
        );
        copyBits(seen, marginX + shiftX, marginY + shiftY, piece);
      }
    }
    last.next = undefined;
  }
}

/** Fills a piece, within its bounds, with the bits of `from` that lie so far to the east and south. */
function copyBits(from: Field, east: number, south: number, piece: Field): void {
  const { words, left, top, right, bottom } = piece;
  const shift = east & 31;
  for (let strip = left >> 5, index = 0; strip <= right >> 5; strip++) {
    const inside = span(left - (strip << 5), right - (strip << 5));
    // A word of the piece straddles two strips of the source, of which either may lie beyond its bounds.
    const low = strip + (east >> 5);
    const [hasLow, hasHigh] = [from.end(low) >= 0, shift !== 0 && from.end(low + 1) >= 0];
    const [lowStart, highStart] = [from.start(low) + south, from.start(low + 1) + south];
    for (let line = top; line <= bottom; line++) {
      const lowBits = hasLow ? from.words[lowStart + line] >>> shift : 0;
      const highBits = hasHigh ? from.words[highStart + line] << -shift : 0;
      words[index++] = (lowBits | highBits) & inside;
    }
  }
}
