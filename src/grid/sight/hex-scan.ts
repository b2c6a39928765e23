// Finds the hexes in clear line, and marks them in lines of bits that are laid out as a BitGrid's are. Places and lines count
// its border. A hex is given from the viewer, as `dq` and `dLine`.
//
// Up to 15 steps, a line of the view fits in one word, and shadows come from a table, as in scan-near.ts. Farther than that,
// beams are followed through each of the six *sextants*, as in scan.ts:
//
//   depth 3      3 2 1 0       A sextant's hexes at one depth are numbered from 0 to the depth. A ray's *slope*, from
//   depth 2       2 1 0        0 to 1, times the depth is the number that it passes there.
//   depth 1        1 0
//                   V
import { hasBit, lowestBit, readBits, span } from '../../core/bits.js';
import { HEX_DLINE, HEX_DQ, hexSteps, lean } from '../topology/hex.js';
import { flood, NEAR, shadowOn } from './scan-near.js';

const VIEWER = 1 << NEAR;
/** Slopes are fractions of small whole numbers, so two that differ do so by far more than this. */
const EPSILON = 1e-9;

/** For each caster and each depth, two rows: the hexes that it hides from lines that take one side, and the other. */
const shadows = new Int32Array(1 << 15);
let hasShadows = false;
/** The casters met so far, as places in `shadows`. */
const casters = new Int32Array(1 << 9);

/** Where in `shadows` a caster's rows begin. Each half has its own, also for the casters on the viewer's line. */
const casterAt = (bit: number, depth: number, isNorth: boolean) => (+isNorth << 14) | (depth << 10) | (bit << 5);

/**
 * Walks the straight line to a hex, for as long as `visit` returns true for those between its ends. Returns whether it
 * arrived. `side`, 0 or 1, is the one that it takes where it runs exactly between two hexes.
 */
export function walkHexLine(
  dq: number,
  dLine: number,
  side: number,
  visit: (dq: number, dLine: number) => boolean,
): boolean {
  const steps = hexSteps(dq, dLine);
  const along = (to: number, step: number) => Math.floor((2 * to * step + steps - side) / (2 * steps));
  for (let step = 1; step < steps; step++) {
    const q = along(dq, step);
    // Of q, the line and their sum, one advances by 1 at each step, and so is exact. One of the others is rounded.
    const line = Math.abs(dq + dLine) === steps ? along(dq + dLine, step) - q : along(dLine, step);
    if (!visit(q, line)) return false;
  }
  return true;
}

export class HexScan {
  /** How many hexes a line has, and how many lines there are. */
  readonly length: number;
  readonly lines: number;
  /** The words in a line. */
  readonly stride: number;
  readonly even: number;
  /** The hexes in clear line. Empty between scans. */
  readonly clear: Int32Array;
  // The places and lines that the last scan read.
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;

  constructor(length: number, lines: number, stride: number, even: number) {
    this.length = length;
    this.lines = lines;
    this.stride = stride;
    this.even = even;
    this.clear = new Int32Array(stride * (lines + 2) + 1);
  }

  run(opaque: Int32Array, place: number, line: number, steps: number): void {
    this.left = this.right = place;
    this.top = this.bottom = line;
    const q = place - lean(line - 1, this.even);
    if (steps <= NEAR) {
      if (!hasShadows) fillShadows();
      this.#scanHalf(opaque, q, line, steps, -1);
      this.#scanHalf(opaque, q, line, steps, 1);
    } else {
      this.clear[line * this.stride + (place >> 5)] |= 1 << place;
      for (let sextant = 0; sextant < 6; sextant++) this.#scanSextant(opaque, q, line, steps, sextant);
    }
  }

  erase(): void {
    const { clear, stride, top, bottom } = this;
    for (let word = Math.max(this.left, 0) >> 5; word <= this.right >> 5; word++) {
      for (let line = top; line <= bottom; line++) clear[line * stride + word] = 0;
    }
  }

  /** `way` is -1 for the lines before the viewer's, and 1 for those after it. Bit 15 of each word has the viewer's q. */
  #scanHalf(opaque: Int32Array, q: number, viewerLine: number, steps: number, way: number): void {
    const { clear, stride, length, lines, even } = this;
    const isNorth = way < 0;
    let count = 0;
    // The hexes of this line that a ray might enter from the line before.
    let reached = VIEWER;
    for (let depth = 0, line = viewerLine; reached !== 0 && depth <= steps; depth++, line += way) {
      if (line < 1 || line > lines) break;
      const first = q + lean(line - 1, even) - NEAR;
      const start = Math.imul(line, stride << 5) + first;
      const inside = span(1 - first, length - first);
      const free = (~readBits(opaque, start) & inside) | (depth === 0 ? VIEWER : 0);
      const inRange = isNorth ? span(NEAR - steps + depth, NEAR + steps) : span(NEAR - steps, NEAR + steps - depth);
      const entered = flood(reached, free) & inRange;
      for (let rest = entered & ~free; rest !== 0; rest &= rest - 1) {
        casters[count++] = casterAt(lowestBit(rest), depth, isNorth);
      }
      const seen = entered & inside & ~shadowOn(depth, shadows, casters, count);
      clear[start >> 5] |= seen << start;
      clear[(start >> 5) + 1] |= (seen >>> 1) >>> ~start;
      if (entered !== 0) this.#include(first + lowestBit(entered), first + 31 - Math.clz32(entered), line);
      const passed = entered & free;
      reached = passed | (isNorth ? passed << 1 : passed >>> 1);
    }
  }

  #scanSextant(opaque: Int32Array, viewerQ: number, viewerLine: number, steps: number, sextant: number): void {
    const { clear, stride, even } = this;
    const [outQ, outLine] = [HEX_DQ[sextant], HEX_DLINE[sextant]];
    const [sideQ, sideLine] = [HEX_DQ[(sextant + 2) % 6], HEX_DLINE[(sextant + 2) % 6]];
    // The beams that wait their turn, three numbers each: the depth, and the least and greatest slope.
    const waiting = [1, 0, 1];
    while (waiting.length > 0) {
      const high = waiting.pop() as number;
      let low = waiting.pop() as number;
      for (let depth = (waiting.pop() as number) | 0, isOpen = true; isOpen && depth <= steps; depth++) {
        const from = low * depth;
        const to = high * depth;
        const first = (from + 0.5 + EPSILON) | 0;
        const last = (to + 0.5 - EPSILON) | 0;
        isOpen = false;
        for (let number = first; number <= last; number++) {
          const line = viewerLine + depth * outLine + number * sideLine;
          const place = viewerQ + depth * outQ + number * sideQ + lean(line - 1, even);
          if (number === first || number === last) this.#include(place, place, line);
          // A hex is seen when its middle is in the beam.
          if (number >= from - EPSILON && number <= to + EPSILON) clear[line * stride + (place >> 5)] |= 1 << place;
          const isFree = !hasBit(opaque, line * stride, place);
          // Each run of open hexes goes on as a beam of its own. The last goes on now, and the others wait.
          if (isFree && !isOpen && number > first) low = (number - 0.5) / depth;
          if (isOpen && !isFree) waiting.push(depth + 1, low, (number - 0.5) / depth);
          isOpen = isFree;
        }
      }
    }
  }

  #include(firstPlace: number, lastPlace: number, line: number): void {
    if (firstPlace < this.left) this.left = firstPlace;
    if (lastPlace > this.right) this.right = lastPlace;
    if (line < this.top) this.top = line;
    if (line > this.bottom) this.bottom = line;
  }
}

function fillShadows(): void {
  hasShadows = true;
  for (const way of [-1, 1]) {
    for (let depth = 0; depth <= NEAR; depth++) {
      for (let dq = -NEAR; dq <= NEAR; dq++) {
        if (hexSteps(dq, way * depth) > NEAR) continue;
        for (const side of [0, 1]) {
          walkHexLine(dq, way * depth, side, (casterQ, casterLine) => {
            shadows[casterAt(NEAR + casterQ, Math.abs(casterLine), way < 0) + depth * 2 + side] |= 1 << (NEAR + dq);
            return true;
          });
        }
      }
    }
  }
}
