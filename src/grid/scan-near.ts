// Sight for the radii that most games use. It follows the same beams as scan.ts, but the whole view fits in one word a
// line, with the viewer at bit 15, and slopes fit in whole numbers. That makes it about twice as fast.
import { type BitGrid, lowestBit, span } from './bits.js';
import type { Field } from './field.js';

export const NEAR = 15;

// A slope of 1 is ONE. Rounding errors stay far below SLACK, and two different slopes lie further apart than that.
const SHIFT = 20;
const ONE = 1 << SHIFT;
const SLACK = 4096;
const CENTRE = NEAR << SHIFT;
const WEST = (1 << NEAR) - 1;
const EAST = -2 << NEAR;

/** The cells in clear line, row by row. Empty between looks. */
const clear = new Int32Array(32);
/** The low and high slope of each beam: those of this line in one half, and those of the next in the other. */
const beams = new Int32Array(256);
/** At `reach` × 16 + dy, the cells of that row that are in range. */
const DISCS = new Int32Array(4096).map((_, index) => {
  const halfWidth = Math.sqrt((index >> 4) - (index & 15) ** 2) | 0;
  return span(NEAR - halfWidth, NEAR + halfWidth);
});

/** At each depth, the slope to half a cell from the middle. */
const HALF_CELLS = new Int32Array(16).map((_, depth) => ONE / 2 / depth);

/** 32 bits from any bit on. */
const read = (bytes: DataView, bit: number) =>
  (bytes.getInt32(bit >> 3, true) >>> (bit & 7)) | ((bytes.getUint8((bit >> 3) + 4) << 25) << (~bit & 7));

/** `reach` is the greatest squared distance in range, below 256. Coordinates count the border. */
export function lookNear(opaque: BitGrid, walls: BitGrid, x: number, y: number, reach: number, field: Field): void {
  const maxDepth = Math.sqrt(reach) | 0;
  const rowBits = opaque.rowWords << 5;
  const columnBits = opaque.columnWords << 5;
  const row = (Math.imul(y, rowBits) + x + 32 - NEAR) | 0;
  const column = (Math.imul(x, columnBits) + y + 32 - NEAR) | 0;
  let down = scanQuarter(opaque.columnBytes, column, -columnBits, -1, maxDepth, true) | (1 << NEAR);
  let across = (1 << (NEAR - beams[0])) | (1 << NEAR);
  down |= scanQuarter(opaque.columnBytes, column, columnBits, 1, maxDepth, true);
  across |= 1 << (NEAR + beams[0]);
  across |= scanQuarter(opaque.rowBytes, row, -rowBits, -1, maxDepth, false);
  down |= 1 << (NEAR - beams[0]);
  across |= scanQuarter(opaque.rowBytes, row, rowBits, 1, maxDepth, false);
  down |= 1 << (NEAR + beams[0]);
  clear[NEAR] |= 1 << NEAR;

  // A face may show one cell further out than the scan read.
  const first = Math.max(lowestBit(down) - 1, NEAR - maxDepth, NEAR + 1 - y);
  const last = Math.min(32 - Math.clz32(down), NEAR + maxDepth, NEAR + opaque.height - y);
  const left = Math.max(lowestBit(across) - 1, NEAR + 1 - x);
  const right = Math.min(32 - Math.clz32(across), NEAR + opaque.width - x, 30);
  field.resize(x - NEAR + left, y - NEAR + first, x - NEAR + right, y - NEAR + last, x - NEAR);
  const { words } = field;
  const inside = span(left, right);
  const { rowBytes } = opaque;
  for (let step = -1, middle = 0; step <= 1; step += 2) {
    const end = (step < 0 ? first : last) + step;
    // Open cells in clear line light the walls beyond them: one row further, and one column further out.
    let behind = middle;
    for (let line = step < 0 ? NEAR : NEAR + 1; line !== end; line = (line + step) | 0) {
      const bit = (row + Math.imul(line - NEAR, rowBits)) | 0;
      const blocked = read(rowBytes, bit);
      const open = clear[line] & ~blocked;
      const beside = open | behind;
      const lit = (behind | ((beside << 1) & EAST) | ((beside >> 1) & WEST)) & blocked & ~clear[line];
      const faces = lit === 0 ? 0 : lit & read(walls.rowBytes, bit);
      words[line - first] = (clear[line] | faces) & inside & DISCS[(reach << 4) | Math.imul(line - NEAR, step)];
      clear[line] = 0;
      behind = open;
      if (line === NEAR) middle = open;
    }
  }
  // The border's rows may have been marked as well.
  clear[(first - 1) & 31] = clear[last + 1] = 0;
}

/** The sideways quarters must come first. Returns the cells along the lines that it read, and leaves in `beams[0]` how deep it came. */
function scanQuarter(
  lines: DataView,
  bit: number,
  stride: number,
  step: number,
  maxDepth: number,
  sideways: boolean,
): number {
  let before = read(lines, bit);
  let seenBefore = 0;
  let used = 0;
  let depth = 0;
  let start = 0;
  let end = 2;
  beams[0] = -ONE;
  beams[1] = ONE;
  while (end > start && depth < maxDepth) {
    depth = (depth + 1) | 0;
    bit = (bit + stride) | 0;
    const blocked = read(lines, bit);
    const squeezed = before & (((blocked << 1) & EAST) | ((blocked >> 1) & WEST));
    const stops = blocked | squeezed;
    before = blocked;
    const half = HALF_CELLS[depth & 15];
    let seen = 0;
    let next = start ^ 128;
    for (let beam = start; beam < end; beam = (beam + 2) | 0) {
      const low = beams[beam & 255];
      const high = beams[(beam + 1) & 255];
      const from = (CENTRE + Math.imul(low, depth)) | 0;
      const to = (CENTRE + Math.imul(high, depth)) | 0;
      const first = 1 << ((from + ONE / 2 + SLACK) >> SHIFT);
      const past = 2 << ((to + ONE / 2 - SLACK) >> SHIFT);
      const whole = (past - first) | 0;
      used |= whole;
      seen |= ((1 << ((to + ONE + SLACK) >> SHIFT)) - (1 << ((from + ONE - SLACK) >> SHIFT))) & whole;
      // Each run of open cells goes on as a beam of its own.
      for (let open = whole & ~stops; open !== 0; next = (next + 2) | 0) {
        const lowest = open & (0 - open);
        const beyond = (open + lowest) & ~open;
        open &= 0 - beyond;
        beams[next & 255] = lowest === first ? low : slopeBefore(lowest, half);
        beams[(next + 1) & 255] = beyond === past ? high : slopeBefore(beyond, half);
      }
    }
    start ^= 128;
    end = next;
    seen &= ~squeezed;
    const line = (NEAR + Math.imul(step, depth)) & 31;
    if (sideways) {
      flipRows(seen ^ seenBefore, step < 0 ? (2 << line) - 1 : -1 << line);
      seenBefore = seen;
    } else clear[line] |= seen;
  }
  // What lies beyond the greatest depth is out of range anyway.
  if (depth < maxDepth) flipRows(seenBefore, step < 0 ? WEST >> depth : EAST << depth);
  beams[0] = depth;
  return used;
}

/** A column is written into the rows only where it differs from the last, by flipping all from there outward. */
function flipRows(rows: number, outward: number): void {
  for (; rows !== 0; rows &= rows - 1) clear[lowestBit(rows) & 31] ^= outward;
}

/** The slope to the edge between a cell and the one before it. */
const slopeBefore = (cell: number, halfCell: number) => Math.imul(31 - 2 * Math.clz32(cell), halfCell);
