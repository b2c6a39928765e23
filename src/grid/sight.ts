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
import { BitGrid, hasBit, lowestBit, span } from './bits.js';
import { Field } from './field.js';
import type { TileKind } from './tiles.js';

// Slopes are fractions of small whole numbers, so two that differ do so by far more than this.
const EPSILON = 1e-8;

export const inRange = (dx: number, dy: number, radius: number): boolean => dx * dx + dy * dy <= radius * (radius + 1);

export class Sight {
  readonly #width: number;
  readonly #height: number;
  readonly #opaque: BitGrid;
  readonly #walls: BitGrid;
  /** Bit rows of the cells in clear line. Empty between looks. */
  readonly #clear: Int32Array;
  // The scan under way: which way it runs, how far it may go, and how far it has come.
  #sideways = false;
  #origin = 0;
  #centre = 0;
  #step = 0;
  #maxDepth = 0;
  #depth = 0;
  #first = 0;
  #last = 0;

  constructor(width: number, height: number, kindAt: (cell: number) => TileKind) {
    this.#width = width;
    this.#height = height;
    this.#opaque = new BitGrid(width, height, (cell) => kindAt(cell).blocksSight);
    this.#walls = new BitGrid(width, height, (cell) => isWall(kindAt(cell)));
    this.#clear = new Int32Array(this.#opaque.rows.length + 1);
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
    this.#cast(x + 1, y + 1, radius, true, field);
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
        field.edit((bits, atX, atY) => bits | side.word(atY + 1, (atX + 1) >> 5));
      }
    }
  }

  /** From here down, coordinates count the border. */
  #cast(x: number, y: number, radius: number, faces: boolean, field: Field): void {
    const { rows: opaque, rowWords } = this.#opaque;
    const walls = this.#walls.rows;
    const clear = this.#clear;
    const width = this.#width;
    const height = this.#height;
    const reach = Math.min(radius * (radius + 1), (width + height) ** 2);
    const maxDepth = Math.sqrt(reach) | 0;

    // Scan the four quarters, and find the box of all that they read.
    clear[y * rowWords + (x >> 5)] = 1 << x;
    this.#maxDepth = maxDepth;
    this.#first = this.#last = x;
    let top = y - this.#quarter(false, y, x, -1);
    let bottom = y + this.#quarter(false, y, x, 1);
    let left = this.#first;
    let right = this.#last;
    this.#first = top;
    this.#last = bottom;
    left = Math.min(left, x - this.#quarter(true, x, y, -1));
    right = Math.max(right, x + this.#quarter(true, x, y, 1));
    top = this.#first;
    bottom = this.#last;

    // A face may show one cell further out.
    field.resize(
      Math.max(left - 1, x - maxDepth, 1),
      Math.max(top - 1, y - maxDepth, 1),
      Math.min(right + 1, x + maxDepth, width),
      Math.min(bottom + 1, y + maxDepth, height),
    );
    const { words, firstWord, stride } = field;
    for (let line = field.top, index = 0; line <= field.bottom; line++) {
      const halfWidth = Math.sqrt(reach - (line - y) * (line - y)) | 0;
      const first = Math.max(x - halfWidth, 1);
      const last = Math.min(x + halfWidth, width);
      const toViewer = line < y ? rowWords : line > y ? -rowWords : 0;
      for (let word = firstWord, carry = 0; word < firstWord + stride; word++) {
        const at = line * rowWords + word;
        let seen = clear[at];
        if (faces) {
          // Open cells in clear line light the walls beyond them: one row further, and one column further out.
          const nearer = clear[at + toViewer] & ~opaque[at + toViewer];
          const open = nearer | (seen & ~opaque[at]);
          const next = (clear[at + 1] & ~opaque[at + 1]) | (clear[at + toViewer + 1] & ~opaque[at + toViewer + 1]);
          const east = ((open << 1) | carry) & span(word, x + 1, last);
          const west = ((open >>> 1) | (next << 31)) & span(word, first, x - 1);
          seen |= (nearer | east | west) & walls[at];
          carry = open >>> 31;
        }
        words[index++] = seen & span(word, first, last);
      }
    }
    for (let line = top; line <= bottom; line++) {
      for (let word = left >> 5; word <= right >> 5; word++) clear[line * rowWords + word] = 0;
    }
  }

  /** Scans one quarter of the view, line by line away from the viewer. Returns how deep it came. */
  #quarter(sideways: boolean, origin: number, centre: number, step: number): number {
    this.#sideways = sideways;
    this.#origin = origin;
    this.#centre = centre;
    this.#step = step;
    this.#depth = 0;
    this.#scan(1, -1, 1);
    return this.#depth;
  }

  /** Follows the open slopes between `low` and `high` from `depth` on. They always have some width. */
  #scan(depth: number, low: number, high: number): void {
    const sideways = this.#sideways;
    const { rowWords } = this.#opaque;
    const lines = sideways ? this.#opaque.columns : this.#opaque.rows;
    const stride = sideways ? this.#opaque.columnWords : rowWords;
    const clear = this.#clear;
    const centre = this.#centre;
    const step = this.#step;

    for (; depth <= this.#maxDepth; depth++) {
      const number = this.#origin + depth * step;
      const line = number * stride;
      const before = line - step * stride;
      let from = centre + low * depth;
      let to = centre + high * depth;
      // The cells that these slopes pass through.
      let first = (from + (0.5 + EPSILON)) | 0;
      let last = (to + (0.5 - EPSILON)) | 0;
      if (depth > this.#depth) this.#depth = depth;
      if (first < this.#first) this.#first = first;
      if (last > this.#last) this.#last = last;

      // A squeeze borders on the shadow of one of its two cells, so it can only cut off an outer end.
      if (last > centre && hasBit(lines, before, last) && hasBit(lines, line, last - 1)) to = --last + 0.5;
      if (first < centre && hasBit(lines, before, first) && hasBit(lines, line, first + 1)) from = ++first - 0.5;
      if (first > last) return;

      // The cells whose centres they reach are in clear line.
      const firstClear = (from + (1 - EPSILON)) | 0;
      const lastClear = (to + EPSILON) | 0;
      if (sideways) {
        for (let y = firstClear; y <= lastClear; y++) clear[y * rowWords + (number >> 5)] |= 1 << number;
      } else {
        for (let word = firstClear >> 5; word <= lastClear >> 5; word++) {
          clear[line + word] |= span(word, firstClear, lastClear);
        }
      }

      // Each run of open cells goes on as slopes of its own; the last of them stays in this loop.
      let opaque = nextBit(lines, line, first, last, 0);
      while (opaque <= last) {
        const open = nextBit(lines, line, opaque, last, -1);
        if (open > last) break;
        if (opaque > first) this.#scan(depth + 1, (from - centre) / depth, (opaque - 0.5 - centre) / depth);
        first = open;
        from = open - 0.5;
        opaque = nextBit(lines, line, open, last, 0);
      }
      if (opaque === first) return;
      if (opaque <= last) to = opaque - 0.5;
      low = (from - centre) / depth;
      high = (to - centre) / depth;
    }
  }
}

const isWall = (kind: TileKind) => kind.blocksSight && kind.blocksMovement;

/** The first bit from `first` on that is set, or clear if `flip` is -1. Any number above `last` if there is none. */
function nextBit(words: Int32Array, line: number, first: number, last: number, flip: number): number {
  let word = first >> 5;
  let bits = (words[line + word] ^ flip) & (-1 << first);
  while (bits === 0) {
    if (++word > last >> 5) return last + 1;
    bits = words[line + word] ^ flip;
  }
  return (word << 5) + lowestBit(bits);
}
