// Sight on the grid. A cell is *opaque* when it blocks sight, and a *wall* when it blocks movement as well.
//
// 1. A cell is in range when it is closer than radius + 1/2.
// 2. It is in *clear line* when no cell before it on the straight line is opaque.
// 3. A diagonal step between two opaque cells, a *squeeze*, is blocked.
// 4. A line exactly between two cells may take either side, the same side all along.
// 5. A wall is also seen by its *face*: when an open cell that touches it on the viewer's side is in clear line.
// 6. Sight is symmetric, so a viewer inside a wall sees whoever sees that wall's face.
//
// The rest of the grid knows only `block`, `canSee` and `look`, so another rule can stand beside this one.

import type { Point } from '../core/point.js';
import { BitGrid, span, spareWords } from './bits.js';
import { Field } from './field.js';
import { EPSILON, reached, scan } from './scan.js';
import { lookNear, NEAR } from './scan-near.js';
import type { TileKind } from './tiles.js';

export const inRange = (dx: number, dy: number, radius: number): boolean => dx * dx + dy * dy <= radius * (radius + 1);

export class Sight {
  readonly #opaque: BitGrid;
  readonly #walls: BitGrid;
  /** Bit rows of the cells in clear line. Empty between looks. */
  readonly #clear: Int32Array;
  readonly #clearBytes: DataView;

  constructor(width: number, height: number, kindAt: (cell: number) => TileKind) {
    this.#opaque = new BitGrid(width, height, (cell) => kindAt(cell).blocksSight);
    this.#walls = new BitGrid(width, height, (cell) => isWall(kindAt(cell)));
    this.#clear = spareWords(this.#opaque.rows.length);
    this.#clearBytes = new DataView(this.#clear.buffer);
  }

  /** Returns whether anyone's sight could change. */
  block(x: number, y: number, kind: TileKind): boolean {
    const changed = this.#opaque.set(x, y, kind.blocksSight);
    return this.#walls.set(x, y, isWall(kind)) || changed;
  }

  canSee(a: Point, b: Point, radius: number): boolean {
    if (!inRange(a.x - b.x, a.y - b.y, radius)) return false;
    return this.#clearLine(a, b.x, b.y) || this.#seesFace(a, b) || this.#seesFace(b, a);
  }

  /** Fills `field` with the cells that `canSee` allows from (x, y). */
  look(x: number, y: number, radius: number, field: Field): void {
    const reach = radius * (radius + 1);
    if (reach < (NEAR + 1) * (NEAR + 1)) lookNear(this.#opaque, this.#walls, x + 1, y + 1, reach | 0, field);
    else this.#cast(x + 1, y + 1, radius, true, field);
    if (this.#walls.has(x, y)) this.#lookOutOfWall(x, y, radius, field);
  }

  #clearLine(from: Point, toX: number, toY: number): boolean {
    const opaque = this.#opaque;
    const steps = Math.max(Math.abs(toX - from.x), Math.abs(toY - from.y));
    return [0.5 + EPSILON, 0.5 - EPSILON].some((half) => {
      for (let step = 1, { x, y } = from; step <= steps; step++) {
        const nextX = from.x + Math.floor(((toX - from.x) * step) / steps + half);
        const nextY = from.y + Math.floor(((toY - from.y) * step) / steps + half);
        if (step < steps && opaque.has(nextX, nextY)) return false;
        if (nextX !== x && nextY !== y && opaque.has(nextX, y) && opaque.has(x, nextY)) return false;
        x = nextX;
        y = nextY;
      }
      return true;
    });
  }

  #seesFace(viewer: Point, { x, y }: Point): boolean {
    const nearX = x + Math.sign(viewer.x - x);
    const nearY = y + Math.sign(viewer.y - y);
    const shows = (atX: number, atY: number) => !this.#opaque.has(atX, atY) && this.#clearLine(viewer, atX, atY);
    return this.#walls.has(x, y) && (shows(nearX, y) || shows(x, nearY) || shows(nearX, nearY));
  }

  #lookOutOfWall(x: number, y: number, radius: number, field: Field): void {
    const side = new Field();
    for (const dy of [-1, 0, 1]) {
      for (const dx of [-1, 0, 1]) {
        if (this.#opaque.has(x + dx, y + dy)) continue;
        this.#cast(x + dx + 1, y + dy + 1, radius + 2, false, side);
        side.keep(
          (atX, atY) => (!dx || (atX - x) * dx > 0) && (!dy || (atY - y) * dy > 0) && inRange(atX - x, atY - y, radius),
        );
        field.cover(side.left, side.top, side.right, side.bottom);
        field.edit((bits, atX, atY) => bits | side.read(atX, atY));
      }
    }
  }

  /** From here down, coordinates count the border. */
  #cast(x: number, y: number, radius: number, faces: boolean, field: Field): void {
    const { rows: opaque, rowWords, rowBytes, columnBytes, width, height } = this.#opaque;
    const walls = this.#walls.rows;
    const clear = this.#clear;
    const reach = Math.min(radius * (radius + 1), (width + height) * (width + height));
    const maxDepth = Math.sqrt(reach) | 0;

    // Scan north, south, west and east, and find the box of all that was read.
    clear[y * rowWords + (x >> 5)] = 1 << x;
    let left = x;
    let top = y;
    let right = x;
    let bottom = y;
    for (let step = -1; step <= 1; step += 2) {
      const rowBits = rowWords << 5;
      scan(rowBytes, y * rowBits, step * rowBits, x, maxDepth, this.#clearBytes, 0, 0);
      left = Math.min(left, reached[1]);
      right = Math.max(right, reached[2]);
      const farRow = y + step * reached[0];
      const columnBits = this.#opaque.columnWords << 5;
      scan(columnBytes, x * columnBits, step * columnBits, y, maxDepth, this.#clearBytes, rowBits, x);
      top = Math.min(top, reached[1], farRow);
      bottom = Math.max(bottom, reached[2], farRow);
      left = Math.min(left, x + step * reached[0]);
      right = Math.max(right, x + step * reached[0]);
    }

    // A face may show one cell further out.
    field.resize(
      Math.max(left - 1, x - maxDepth, 1),
      Math.max(top - 1, y - maxDepth, 1),
      Math.min(right + 1, x + maxDepth, width),
      Math.min(bottom + 1, y + maxDepth, height),
    );
    const { words, stride } = field;
    const firstWord = field.origin >> 5;
    for (let word = firstWord; word < firstWord + stride; word++) {
      const centre = (x - (word << 5)) | 0;
      const inside = span(field.left - (word << 5), field.right - (word << 5));
      const east = span(centre + 1, 31);
      const west = span(0, centre - 1);
      const inward = Math.sign(centre >> 5) | 0;
      const end = field.bottom - y;
      let at = (field.top * rowWords + word) | 0;
      for (let dy = (field.top - y) | 0, index = word - firstWord; dy <= end; dy++) {
        const nearer = (dy < 0 ? at + rowWords : dy > 0 ? at - rowWords : at) | 0;
        let seen = clear[at];
        const unlit = walls[at] & ~seen;
        if (faces && unlit !== 0) {
          // Open cells in clear line light the walls beyond them: one row further, and one column further out.
          const behind = clear[nearer] & ~opaque[nearer];
          const open = behind | (seen & ~opaque[at]);
          seen |= unlit & (behind | ((open << 1) & east) | ((open >>> 1) & west));
          if (inward !== 0 && unlit & (inward < 0 ? 1 : 1 << 31)) {
            const beside =
              (clear[at + inward] & ~opaque[at + inward]) | (clear[nearer + inward] & ~opaque[nearer + inward]);
            seen |= inward < 0 ? beside >>> 31 : beside << 31;
          }
        }
        if (seen !== 0) {
          const halfWidth = Math.sqrt(reach - dy * dy) | 0;
          seen &= inside & span((centre - halfWidth) | 0, (centre + halfWidth) | 0);
        }
        words[index] = seen;
        index = (index + stride) | 0;
        at = (at + rowWords) | 0;
      }
    }
    for (let word = left >> 5; word <= right >> 5; word++) {
      for (let line = top; line <= bottom; line++) clear[line * rowWords + word] = 0;
    }
  }
}

const isWall = (kind: TileKind) => kind.blocksSight && kind.blocksMovement;
