// The shadow scan, for radii beyond those of scan-near.ts. The view has four quarters: north, south, west and east. Each is
// scanned line by line away from the viewer, V. A line's *depth* is its distance from V, and a *slope* is how far to the
// side a ray goes for each line. A *beam* is a range of slopes, `low` to `high`, that nothing has blocked yet.
//
//   depth 3   . . . ? . . .      The beam begins as -1 to 1. The wall on line 2 splits it in two: one from -1 to
//   depth 2     . . # . .        the wall's west edge, and one from its east edge to 1. One goes on at once, and the
//   depth 1       . . .          other waits on a stack. No beam reaches the middle of the cell marked ?.
//                   V
//
// A whole line of a beam is read and marked as one word of bits. Coordinates count the border of the BitGrid.
//
// `| 0` and `Math.imul` tell the compiler that nothing overflows.
import { readBits } from '../../core/bits.js';

// Slopes are fractions of small whole numbers, so two that differ do so by far more than this.
const EPSILON = 1e-8;

/** The beams that wait their turn, three numbers each. At most one waits for each cell of a line. */
const waiting = new Float64Array(3 * 8300);

/** How far the last scan came: its deepest line, and its least and greatest cell along the lines. */
export const reached = new Int32Array(3);
export const DEEPEST = 0;
export const LEAST = 1;
export const MOST = 2;

/**
 * Marks in `clear` the cells in clear line. `origin` is the first bit of the viewer's line in `opaque`, and `step` the
 * way from one line to the next. `widths` says for each depth how far to the side the range goes.
 *
 * A scan of rows passes an `across` of 0. A scan of columns passes the words in a row of `clear`, and the viewer's column.
 * Its cells lie in as many words, so it only marks in `ends` where each run of them begins and ends, for `fillRuns`.
 */
export function scan(
  opaque: Int32Array,
  origin: number,
  step: number,
  centre: number,
  widths: Int32Array,
  clear: Int32Array,
  ends: Int32Array,
  across: number,
  column: number,
): void {
  // Told here that these are whole numbers, the compiler need not check it at every line.
  origin |= 0;
  step |= 0;
  centre |= 0;
  across |= 0;
  column |= 0;
  const maxDepth = (widths.length - 1) | 0;
  let deepest = 0;
  let least = centre;
  let most = centre;
  let pending = 0;
  let depth = 1;
  let low = -1;
  let high = 1;
  for (;;) {
    for (; depth <= maxDepth; depth = (depth + 1) | 0) {
      // Dividing is slow, so it begins long before the result is needed.
      const perLine = 1 / depth;
      const from = centre + low * depth;
      let to = centre + high * depth;
      // The cells that the beam passes through.
      const first = (from + (0.5 + EPSILON)) | 0;
      let last = (to + (0.5 - EPSILON)) | 0;
      // The range only gets narrower, so a beam that has left it never comes back.
      const width = widths[depth];
      if (((first - centre) | 0) > width || ((centre - last) | 0) > width) break;
      if (((last - first) | 0) > 28) {
        // Two halves see what the whole does, and each fits in one read with a cell to spare on both sides.
        last = (first + 15) | 0;
        to = last + 0.5;
        waiting[pending++] = depth;
        waiting[pending++] = (to - centre) / depth;
        waiting[pending++] = high;
        high = (to - centre) / depth;
      }
      if (first < least) least = first;
      if (last > most) most = last;
      if (depth > deepest) deepest = depth;

      // From here on, bit 1 of a mask is the cell `first`.
      const start = (((origin + Math.imul(depth, step)) | 0) + first - 1) | 0;
      const blocked = readBits(opaque, start);
      const end = 2 << (last - first);
      const whole = (end + end - 2) | 0;
      // A cell is seen when its middle is in the beam.
      let seen = ((2 << (((to + (1 + EPSILON)) | 0) - first)) - (2 << (((from + (1 - EPSILON)) | 0) - first))) & whole;
      let open = whole & ~blocked;
      if (blocked & ((end >> 1) | 4)) {
        // A ray is squeezed when it steps outward between an opaque cell on this line and one on the line before. The
        // beam avoids the second of those, so only its outer cells can be cut off this way.
        const outer =
          ((blocked << 1) & end & ((centre - last) >> 31)) | ((blocked >> 1) & 2 & ((first - centre) >> 31));
        const squeezed = outer & readBits(opaque, (start - step) | 0);
        seen &= ~squeezed;
        open &= ~squeezed;
      }

      if (across === 0) {
        const word = (start + 1) >> 5;
        clear[word] |= (seen >> 1) << (start + 1);
        clear[word + 1] |= (seen >> 2) >> ~(start + 1);
      } else if (seen !== 0) {
        const x = (column + Math.imul(depth, (step >> 31) | 1)) | 0;
        const top = (Math.imul(first + 30 - Math.clz32(seen & -seen), across) + (x >> 5)) | 0;
        const bottom = (Math.imul(first + 30 - Math.clz32(seen), across) + (x >> 5)) | 0;
        // The top cell is marked at once, because the beam above may end in that very cell.
        clear[top] |= 1 << x;
        ends[top] ^= 1 << x;
        ends[bottom] ^= 1 << x;
      }

      if (open === whole) continue;
      if (open === 0 || depth === maxDepth) break;
      // Each run of open cells goes on as a beam of its own. The last goes on now, and the others wait.
      const outermost = high;
      for (;;) {
        const lowest = open & -open;
        const past = (open + lowest) & ~open;
        open &= -past;
        if (lowest !== 2) low = (((first - centre - Math.clz32(lowest)) | 0) + 29.5) * perLine;
        high = past <= end ? (((first - centre - Math.clz32(past)) | 0) + 29.5) * perLine : outermost;
        if (open === 0) break;
        waiting[pending++] = depth + 1;
        waiting[pending++] = low;
        waiting[pending++] = high;
      }
    }
    if (pending === 0) break;
    high = waiting[--pending];
    low = waiting[--pending];
    depth = waiting[--pending] | 0;
  }
  reached[DEEPEST] = deepest;
  reached[LEAST] = least;
  reached[MOST] = most;
}

/** Marks in `clear` the runs that go down the words from `top` to `bottom`, and empties `ends` there. */
export function fillRuns(clear: Int32Array, ends: Int32Array, top: number, bottom: number, across: number): void {
  for (let word = top, inRun = 0; word <= bottom; word = (word + across) | 0) {
    clear[word] |= inRun;
    inRun ^= ends[word];
    ends[word] = 0;
  }
}

const widthsByReach = new Map<number, Int32Array>();

/** For each depth in range, how far to the side the range goes. `reach` is the greatest squared distance in range. */
export function widthsOf(reach: number): Int32Array {
  let widths = widthsByReach.get(reach);
  if (!widths) {
    widths = new Int32Array((Math.sqrt(reach) | 0) + 1).map((_, depth) => Math.sqrt(reach - depth * depth));
    if (widthsByReach.size >= 256) widthsByReach.clear();
    widthsByReach.set(reach, widths);
  }
  return widths;
}
