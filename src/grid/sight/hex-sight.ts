// Sight on level hexes, in the terms of topology/hex.ts and square-sight.ts.
//
// 1. A hex is in range when it is no more steps away than the radius.
// 2. It is in *clear line* when no hex before it on the straight line is opaque. Hexes have no squeezes.
// 3. A line exactly between two hexes may take either side, the same side all along.
// 4. A wall is also seen by its *face*: when an open hex that touches it, and is no farther away, is in clear line.
// 5. Sight is symmetric, so a viewer inside a wall sees whoever sees that wall's face.
import { lowestBit, span } from '../../core/bits.js';
import type { Point } from '../../core/point.js';
import type { BitGrid } from '../topology/bit-grid.js';
import { evenPushed, HEX_DLINE, HEX_DQ, type HexLayout, hasHexRows, hexSteps, lean } from '../topology/hex.js';
import { Field } from './field.js';
import { HexScan, walkHexLine } from './hex-scan.js';
import type { FlatSight } from './sight.js';

/** A hex as its q and its line. */
type Hex = readonly [q: number, line: number];

export class HexSight implements FlatSight {
  readonly #hasRows: boolean;
  readonly #even: number;
  readonly #scan: HexScan;
  /** Where the lines are columns: a field with x and y swapped. */
  readonly #swapped = new Field();

  constructor(layout: HexLayout, { width, height, rowWords, columnWords }: BitGrid) {
    this.#hasRows = hasHexRows(layout);
    this.#even = evenPushed(layout);
    this.#scan = this.#hasRows
      ? new HexScan(width, height, rowWords, this.#even)
      : new HexScan(height, width, columnWords, this.#even);
  }

  canSee(opaque: BitGrid, walls: BitGrid, from: Point, to: Point, radius: number): boolean {
    const has = (bits: BitGrid, hex: Hex) => {
      const { x, y } = this.#pointOf(hex);
      return bits.has(x, y);
    };
    const clearLine = ([q, line]: Hex, end: Hex) =>
      [0, 1].some((side) =>
        walkHexLine(end[0] - q, end[1] - line, side, (dq, dLine) => !has(opaque, [q + dq, line + dLine])),
      );
    const seesFace = (viewer: Hex, wall: Hex) =>
      has(walls, wall) &&
      neighboursOf(wall).some(
        (hex) => stepsBetween(hex, viewer) <= stepsBetween(wall, viewer) && !has(opaque, hex) && clearLine(viewer, hex),
      );
    const [a, b] = [this.#hexAt(from.x, from.y), this.#hexAt(to.x, to.y)];
    return stepsBetween(a, b) <= radius && (clearLine(a, b) || seesFace(a, b) || seesFace(b, a));
  }

  look(opaque: BitGrid, walls: BitGrid, x: number, y: number, radius: number, field: Field): void {
    this.#cast(opaque, walls, x, y, radius, field);
    if (!walls.has(x, y)) return;
    const viewer = this.#hexAt(x, y);
    const side = new Field();
    for (const hex of neighboursOf(viewer)) {
      const at = this.#pointOf(hex);
      if (opaque.has(at.x, at.y)) continue;
      this.#cast(opaque, undefined, at.x, at.y, radius, side);
      side.keep((atX, atY) => {
        const steps = stepsBetween(viewer, this.#hexAt(atX, atY));
        return steps <= radius && stepsBetween(hex, this.#hexAt(atX, atY)) <= steps;
      });
      field.add(side);
    }
  }

  #hexAt(x: number, y: number): Hex {
    return this.#hasRows ? [x - lean(y, this.#even), y] : [y - lean(x, this.#even), x];
  }

  #pointOf([q, line]: Hex): Point {
    const place = q + lean(line, this.#even);
    return this.#hasRows ? { x: place, y: line } : { x: line, y: place };
  }

  /** The hexes in clear line, and with `walls` their faces too. */
  #cast(opaque: BitGrid, walls: BitGrid | undefined, x: number, y: number, radius: number, field: Field): void {
    const steps = Math.min(radius, opaque.width + opaque.height) | 0;
    if (this.#hasRows) this.#castLines(opaque.rows, walls?.rows, x + 1, y + 1, steps, field);
    else {
      this.#castLines(opaque.columns, walls?.columns, y + 1, x + 1, steps, this.#swapped);
      swapAxes(this.#swapped, field);
    }
  }

  /** Places and lines count the border here. */
  #castLines(
    opaque: Int32Array,
    walls: Int32Array | undefined,
    place: number,
    viewerLine: number,
    steps: number,
    field: Field,
  ): void {
    const scan = this.#scan;
    const { clear, stride, even } = scan;
    scan.run(opaque, place, viewerLine, steps);
    // A face may show one hex further out.
    field.resize(
      Math.max(scan.left - 1, place - steps, 1),
      Math.max(scan.top - 1, viewerLine - steps, 1),
      Math.min(scan.right + 1, place + steps, scan.length),
      Math.min(scan.bottom + 1, viewerLine + steps, scan.lines),
    );
    const { words, left, top, right, bottom } = field;
    const viewerQ = place - lean(viewerLine - 1, even);
    for (let strip = left >> 5, index = 0; strip <= right >> 5; strip++) {
      const inside = span(left - (strip << 5), right - (strip << 5));
      for (let line = top, at = top * stride + strip; line <= bottom; line++, at += stride) {
        let seen = clear[at] & inside;
        const unseenWalls = walls ? walls[at] & ~seen & inside : 0;
        if (unseenWalls !== 0) {
          // The bits of this word that have the viewer's q, and that lie on the viewer's other slanted line.
          const dLine = line - viewerLine;
          const sameQ = viewerQ + lean(line - 1, even) - (strip << 5);
          const sameSlant = sameQ - dLine;
          const inRange = span(Math.max(sameQ, sameSlant) - steps, Math.min(sameQ, sameSlant) + steps);
          const isPushed = ((line - 1 + even) & 1) === 1;
          seen |= unseenWalls & inRange & faces(clear, opaque, at, stride, isPushed, dLine, sameQ, sameSlant);
        }
        words[index++] = seen;
      }
    }
    scan.erase();
  }
}

/** The hexes of a word that touch an open hex in clear line which is no farther from the viewer than they are. */
function faces(
  clear: Int32Array,
  opaque: Int32Array,
  at: number,
  stride: number,
  isPushed: boolean,
  dLine: number,
  sameQ: number,
  sameSlant: number,
): number {
  const above = at - stride;
  const below = at + stride;
  // A pushed line touches the same place and the next on the lines beside it, and any other the same place and the last.
  const northEast = isPushed ? openAtNext(clear, opaque, above) : openAt(clear, opaque, above);
  const southEast = isPushed ? openAtNext(clear, opaque, below) : openAt(clear, opaque, below);
  const northWest = isPushed ? openAt(clear, opaque, above) : openAtLast(clear, opaque, above);
  const southWest = isPushed ? openAt(clear, opaque, below) : openAtLast(clear, opaque, below);
  // A step changes the distance from two of the three axes through the viewer. It leads no farther away if it goes toward
  // either of them.
  const north = dLine < 0 ? -1 : 0;
  const south = dLine > 0 ? -1 : 0;
  const westOfQ = span(0, sameQ - 1);
  const eastOfQ = span(sameQ + 1, 31);
  const westOfSlant = span(0, sameSlant - 1);
  const eastOfSlant = span(sameSlant + 1, 31);
  return (
    (openAtNext(clear, opaque, at) & (westOfQ | westOfSlant)) |
    (openAtLast(clear, opaque, at) & (eastOfQ | eastOfSlant)) |
    (southEast & (north | westOfSlant)) |
    (northWest & (south | eastOfSlant)) |
    (northEast & (south | westOfQ)) |
    (southWest & (north | eastOfQ))
  );
}

// The open hexes in clear line: those of a word, and for each of its bits the one at the next place, or at the last.
const openAt = (clear: Int32Array, opaque: Int32Array, at: number) => clear[at] & ~opaque[at];
const openAtNext = (clear: Int32Array, opaque: Int32Array, at: number) =>
  (openAt(clear, opaque, at) >>> 1) | (openAt(clear, opaque, at + 1) << 31);
const openAtLast = (clear: Int32Array, opaque: Int32Array, at: number) =>
  (openAt(clear, opaque, at) << 1) | (at > 0 ? openAt(clear, opaque, at - 1) >>> 31 : 0);

const stepsBetween = (a: Hex, b: Hex) => hexSteps(a[0] - b[0], a[1] - b[1]);

const neighboursOf = ([q, line]: Hex) => HEX_DQ.map((dq, way): Hex => [q + dq, line + HEX_DLINE[way]]);

function swapAxes(from: Field, to: Field): void {
  to.resize(from.top, from.left, from.bottom, from.right);
  const { words } = to;
  for (let index = 0, count = to.wordCount(); index < count; index++) words[index] = 0;
  for (let strip = from.left >> 5, index = 0; strip <= from.right >> 5; strip++) {
    for (let line = from.top; line <= from.bottom; line++) {
      const start = to.start(line >> 5) + (strip << 5);
      for (let rest = from.words[index++]; rest !== 0; rest &= rest - 1) words[start + lowestBit(rest)] |= 1 << line;
    }
  }
}
