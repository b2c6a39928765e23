// Sight on level squares. A cell is *opaque* when it blocks sight, and a *wall* when it blocks movement as well.
//
// 1. A cell is in range when it is closer than radius + 1/2.
// 2. It is in *clear line* when no cell before it on the straight line is opaque.
// 3. A diagonal step between two opaque cells, a *squeeze*, is blocked.
// 4. A line exactly between two cells may take either side, the same side all along.
// 5. A wall is also seen by its *face*: when an open cell that touches it on the viewer's side is in clear line.
// 6. Sight is symmetric, so a viewer inside a wall sees whoever sees that wall's face.

import { span } from '../../core/bits.js';
import type { Point } from '../../core/point.js';
import type { BitGrid } from '../topology/bit-grid.js';
import { inRange } from '../topology/cells.js';
import { Field } from './field.js';
import { walkLine } from './line.js';
import { DEEPEST, fillRuns, LEAST, MOST, reached, scan, widthsOf } from './scan.js';
import { BEYOND_CLOSE, lookClose } from './scan-close.js';
import { lookNear } from './scan-near.js';
import type { FlatSight } from './sight.js';

export class SquareSight implements FlatSight {
  /** Bit rows of the cells in clear line. Empty between looks. */
  readonly #clear: Int32Array;
  /** For the scans of columns. Empty between looks. */
  readonly #ends: Int32Array;

  constructor({ rows }: BitGrid) {
    this.#clear = new Int32Array(rows.length);
    this.#ends = new Int32Array(rows.length);
  }

  canSee(opaque: BitGrid, walls: BitGrid, a: Point, b: Point, radius: number): boolean {
    if (!inRange(a.x - b.x, a.y - b.y, radius)) return false;
    if (isClearLine(opaque, a, b.x, b.y)) return true;
    return (walls.has(b.x, b.y) && seesFace(opaque, a, b)) || (walls.has(a.x, a.y) && seesFace(opaque, b, a));
  }

  look(opaque: BitGrid, walls: BitGrid, x: number, y: number, radius: number, field: Field): void {
    const reach = radius * (radius + 1);
    if (reach < BEYOND_CLOSE) lookClose(opaque, walls, x + 1, y + 1, reach | 0, field);
    else if (reach < 256) lookNear(opaque, walls, x + 1, y + 1, reach | 0, field);
    else this.#cast(opaque, walls.rows, x + 1, y + 1, radius, true, field);
    if (walls.has(x, y)) this.#lookOutOfWall(opaque, x, y, radius, field);
  }

  #lookOutOfWall(opaque: BitGrid, x: number, y: number, radius: number, field: Field): void {
    const side = new Field();
    for (const dy of [-1, 0, 1]) {
      for (const dx of [-1, 0, 1]) {
        if (opaque.has(x + dx, y + dy)) continue;
        this.#cast(opaque, opaque.rows, x + dx + 1, y + dy + 1, radius + 2, false, side);
        side.keep(
          (atX, atY) => (!dx || (atX - x) * dx > 0) && (!dy || (atY - y) * dy > 0) && inRange(atX - x, atY - y, radius),
        );
        field.add(side);
      }
    }
  }

  /** From here down, coordinates count the border. */
  #cast(grid: BitGrid, walls: Int32Array, x: number, y: number, radius: number, faces: boolean, field: Field): void {
    const { rows: opaque, rowWords, columns, width, height } = grid;
    const clear = this.#clear;
    const ends = this.#ends;
    // No cell is farther than the opposite corner.
    const widths = widthsOf(Math.floor(Math.min(radius * (radius + 1), width * width + height * height)));
    const maxDepth = widths.length - 1;

    // Scan north, south, west and east, and find the box of all that was read.
    clear[y * rowWords + (x >> 5)] = 1 << x;
    let left = x;
    let top = y;
    let right = x;
    let bottom = y;
    for (let step = -1; step <= 1; step += 2) {
      const rowBits = rowWords << 5;
      scan(opaque, y * rowBits, step * rowBits, x, widths, clear, ends, 0, 0);
      left = Math.min(left, reached[LEAST]);
      right = Math.max(right, reached[MOST]);
      const farRow = y + step * reached[DEEPEST];
      const columnBits = grid.columnWords << 5;
      scan(columns, x * columnBits, step * columnBits, y, widths, clear, ends, rowWords, x);
      top = Math.min(top, reached[LEAST], farRow);
      bottom = Math.max(bottom, reached[MOST], farRow);
      left = Math.min(left, x + step * reached[DEEPEST]);
      right = Math.max(right, x + step * reached[DEEPEST]);
    }

    for (let word = left >> 5; word <= right >> 5; word++) {
      fillRuns(clear, ends, top * rowWords + word, bottom * rowWords + word, rowWords);
    }

    // A face may show one cell further out.
    field.resize(
      Math.max(left - 1, x - maxDepth, 1),
      Math.max(top - 1, y - maxDepth, 1),
      Math.min(right + 1, x + maxDepth, width),
      Math.min(bottom + 1, y + maxDepth, height),
    );
    field.reserve(field.wordCount());
    for (let strip = field.left >> 5; strip <= field.right >> 5; strip++) {
      this.#finishStrip(opaque, faces ? walls : undefined, rowWords, x, y, widths, strip, field);
    }
    for (let word = left >> 5; word <= right >> 5; word++) {
      for (let line = top; line <= bottom; line++) clear[line * rowWords + word] = 0;
    }
  }

  /** Writes one strip of a field: the cells in clear line and the faces of `walls`, as far as they are in range. */
  #finishStrip(
    opaque: Int32Array,
    walls: Int32Array | undefined,
    rowWords: number,
    x: number,
    y: number,
    widths: Int32Array,
    strip: number,
    field: Field,
  ): void {
    const clear = this.#clear;
    const { words } = field;
    const centre = (x - (strip << 5)) | 0;
    const inside = span(field.left - (strip << 5), field.right - (strip << 5));
    const east = span(centre + 1, 31);
    const west = span(0, centre - 1);
    // The way to the strip that is nearer to the viewer, and the cell that touches it.
    const inward = Math.sign(centre >> 5) | 0;
    const edge = inward === 0 ? 0 : inward < 0 ? 1 : 1 << 31;
    const widthForAll = Math.max(centre, 31 - centre) | 0;
    for (let step = -1; step <= 1; step += 2) {
      const lastDepth = (step < 0 ? y - field.top : field.bottom - y) | 0;
      const stride = Math.imul(step, rowWords);
      let at = (Math.imul(y, rowWords) + strip) | 0;
      let index = (field.start(strip) + y) | 0;
      let lastOpen = 0;
      for (let depth = 0; depth <= lastDepth; depth = (depth + 1) | 0) {
        let seen = clear[at];
        const solid = opaque[at];
        const open = seen & ~solid;
        if (walls !== undefined) {
          // Open cells in clear line light the walls beyond them: one row further, and one column further out.
          const unlit = (walls === opaque ? solid : walls[at]) & ~seen;
          const lights = open | lastOpen;
          seen |= unlit & (lastOpen | ((lights << 1) & east) | ((lights >>> 1) & west));
          if ((unlit & edge) !== 0) {
            const beside = (at + inward) | 0;
            const nearer = depth === 0 ? beside : (beside - stride) | 0;
            const more = (clear[beside] & ~opaque[beside]) | (clear[nearer] & ~opaque[nearer]);
            seen |= inward < 0 ? more >>> 31 : more << 31;
          }
        }
        const halfWidth = widths[depth];
        if (seen !== 0 && halfWidth < widthForAll) seen &= span((centre - halfWidth) | 0, (centre + halfWidth) | 0);
        words[index] = seen & inside;
        lastOpen = open;
        at = (at + stride) | 0;
        index = (index + step) | 0;
      }
    }
  }
}

function isClearLine(opaque: BitGrid, from: Point, toX: number, toY: number): boolean {
  const [dx, dy] = [toX - from.x, toY - from.y];
  const blocks = (x: number, y: number) => opaque.has(from.x + x, from.y + y);
  const passes = (x: number, y: number, fromX: number, fromY: number) =>
    ((x === dx && y === dy) || !blocks(x, y)) && !(x !== fromX && y !== fromY && blocks(x, fromY) && blocks(fromX, y));
  return walkLine(dx, dy, 0, passes) || walkLine(dx, dy, 1, passes);
}

function seesFace(opaque: BitGrid, viewer: Point, { x, y }: Point): boolean {
  const nearX = x + Math.sign(viewer.x - x);
  const nearY = y + Math.sign(viewer.y - y);
  const shows = (atX: number, atY: number) => !opaque.has(atX, atY) && isClearLine(opaque, viewer, atX, atY);
  return shows(nearX, y) || shows(x, nearY) || shows(nearX, nearY);
}
