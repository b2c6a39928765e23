// Sight for radii beyond those of scan-close.ts, up to 15. A row of the view then fits in one word, with the viewer, V, at
// bit 15. The north half is scanned row by row away from V, and then the south half. A row's *depth* is its distance from V's.
//
// A *caster* is something that casts a shadow: an opaque cell, or a squeeze between two of them. Its shadow on every
// later row is the same in all games, so it is looked up in a table. A row's shadow is those of all casters so far, ORed:
//
//   depth 3   . . . . . ? ? ?      shadow  00000111
//   depth 2   . . . . . ? ? .      shadow  00000110
//   depth 1   . . . . # . . .      the caster
//   depth 0   . . . V . . . .
//
// A line that runs exactly between two cells may take either side, so there are two such shadows, and a cell is hidden
// only if it lies in both.
import { span } from '../../core/bits.js';
import type { BitGrid } from '../topology/bit-grid.js';
import type { Field } from './field.js';
import { walkLine } from './line.js';

export const NEAR = 15;
const VIEWER = 1 << NEAR;
const WEST = VIEWER - 1;
const EAST = -2 << NEAR;

/** For each caster and each depth, two rows: the cells that it hides from lines that take one side, and the other. */
const shadows = new Int32Array(1 << 15);
/** At `reach` × 16 + depth, the cells of that row that are in range. */
const discs = new Int32Array(1 << 12);
/** The casters met so far, as places in `shadows`. */
const casters = new Int32Array(1 << 10);
/** The cells in sight, row by row. */
const seen = new Int32Array(32);
const OWN_ROW = NEAR;
/** The spare place in `seen`, which holds the depth that the last half came to. */
const LAST_DEPTH = 31;

/** A squeeze is filed under the cell that it leads to. This is added to its depth, to keep it apart from that cell's own shadow. */
const SQUEEZE = 16;

/** Where in `shadows` a caster's rows begin. */
const casterAt = (bit: number, depth: number) => (depth << 10) | (bit << 5);

// In a function of its own, a table is reached by its address. In the middle of a long one, it is checked at every use.
const inRangeAt = (reach: number, depth: number) => discs[(reach << 4) | depth];
const seenAt = (dy: number) => seen[(OWN_ROW + dy) | 0];
const setSeen = (dy: number, cells: number) => {
  seen[(OWN_ROW + dy) | 0] = cells;
};

/** Adds a caster for each cell, after the first `count`, and returns the new count. */
const addCasters = (count: number, cells: number, depth: number) => {
  for (let rest = cells; rest !== 0; rest &= rest - 1) {
    casters[count] = casterAt(31 - Math.clz32(rest & (0 - rest)), depth);
    count = (count + 1) | 0;
  }
  return count;
};

/** Each cell's neighbour on the side away from the viewer. */
const outward = (cells: number) => ((cells << 1) & EAST) | ((cells >>> 1) & WEST);

const read = (words: Int32Array, word: number, shift: number) =>
  (words[word] >>> shift) | ((words[(word + 1) | 0] << 1) << ~shift);

/** `reach` is the greatest squared distance in range, below 256. Coordinates count the border. */
export function lookNear(opaque: BitGrid, walls: BitGrid, x: number, y: number, reach: number, field: Field): void {
  if (discs[0] === 0) fillTables();
  const { rows, rowWords } = opaque;
  const shift = (x - NEAR) & 31;
  const middle = (Math.imul(y, rowWords) + ((x - NEAR) >> 5)) | 0;
  const maxDepth = Math.sqrt(reach) | 0;
  const inside = span(NEAR + 1 - x, NEAR + opaque.width - x);
  const wallRows = walls === opaque ? undefined : walls.rows;
  const north = scanHalf(rows, wallRows, middle, -rowWords, shift, reach, inside, Math.min(maxDepth, y - 1));
  const top = y - seen[LAST_DEPTH];
  const south = scanHalf(rows, wallRows, middle, rowWords, shift, reach, inside, Math.min(maxDepth, opaque.height - y));
  const bottom = y + seen[LAST_DEPTH];
  const across = north | south;
  const left = x + 16 - Math.clz32(across & -across);
  const right = x + 16 - Math.clz32(across);

  field.resize(left, top, right, bottom);
  const lines = (bottom - top + 1) | 0;
  // Two strips are written, whether or not the field has a second.
  const words = field.reserve(2 * lines);
  const offset = (x - NEAR - (left & -32)) | 0;
  const up = Math.max(offset, 0);
  const down = (up - offset) | 0;
  for (let index = 0, dy = (top - y) | 0; index < lines; index = (index + 1) | 0, dy = (dy + 1) | 0) {
    const cells = seenAt(dy);
    words[index] = (cells << up) >> down;
    words[(index + lines) | 0] = (cells >> 1) >> ~up;
  }
}

/**
 * Fills the rows of `seen` to the north or the south, and returns the columns that were looked at. `walls` is undefined
 * where every opaque cell is a wall.
 */
function scanHalf(
  opaque: Int32Array,
  walls: Int32Array | undefined,
  word: number,
  stride: number,
  shift: number,
  reach: number,
  inside: number,
  maxDepth: number,
): number {
  // Told here that these are whole numbers, the compiler need not check it at every row.
  word |= 0;
  stride |= 0;
  shift |= 0;
  reach |= 0;
  const step = (stride >> 31) | 1;
  let count = 0;
  // Of the row before: its opaque cells, its open cells that a line might pass, and those of them in clear line.
  let lastBlocked = 0;
  let lastPassed = 0;
  let lastClear = 0;
  let across = 0;
  let depth = 0;
  // The columns on which a shadow may fall.
  let doubtful = 0;
  // Before the first caster, all that is in range is seen.
  for (; depth <= maxDepth; depth = (depth + 1) | 0) {
    const inRange = inRangeAt(reach, depth) & inside;
    if ((read(opaque, word, shift) & inRange) !== 0) break;
    setSeen(Math.imul(depth, step), inRange);
    lastPassed = lastClear = inRange;
    across |= inRange;
    word = (word + stride) | 0;
  }
  for (; depth <= maxDepth; depth = (depth + 1) | 0) {
    const blocked = read(opaque, word, shift);
    const own = VIEWER & ((depth - 1) >> 31);
    const free = ~blocked | own;
    const diagonal = outward(lastPassed);
    const inRange = inRangeAt(reach, depth) & inside;
    // Lines only ever move outward, so most cells behind walls need no look at all.
    const entered = flood(lastPassed | diagonal | own, free) & inRange;
    across |= entered;
    const solid = entered & ~free;
    const squeezed = entered & diagonal & lastBlocked & outward(blocked);
    count = addCasters(addCasters(count, solid, depth), squeezed, (depth + SQUEEZE) | 0);
    doubtful |= withAllOutward(solid | squeezed);

    // Open cells in clear line light the walls beyond them: one row further, and one column further out.
    const wallsInRange = inRange & (walls === undefined ? blocked : read(walls, word, shift));
    let clear = entered & ~doubtful;
    let faces = (lastClear | outward((clear & ~blocked) | lastClear)) & wallsInRange;
    // In a plain room that settles every cell, and no shadow need be looked up.
    if ((entered & doubtful & ~faces) !== 0) {
      clear = entered & ~shadowOn(depth, shadows, casters, count);
      faces |= outward(clear & ~blocked) & wallsInRange;
    }
    setSeen(Math.imul(depth, step), clear | faces);

    lastBlocked = blocked;
    lastPassed = entered & free;
    lastClear = clear & ~blocked;
    word = (word + stride) | 0;
    if (lastPassed === 0) break;
  }
  seen[LAST_DEPTH] = Math.min(depth, maxDepth);
  return across;
}

/** The cells of a row that the first `count` casters hide, by a table of shadows on squares or on hexes. */
export function shadowOn(depth: number, table: Int32Array, met: Int32Array, count: number): number {
  let oneSide = 0;
  let otherSide = 0;
  for (let index = 0; index < count; index++) {
    const row = met[index] | (depth << 1);
    oneSide |= table[row];
    otherSide |= table[row | 1];
  }
  return oneSide & otherSide;
}

/** Some cells, and all those of their row that lie beyond them as seen from the viewer's column. */
function withAllOutward(cells: number): number {
  const east = cells & ~WEST;
  return east | (0 - east) | (0x7fffffff >> Math.clz32(((cells & ~EAST) << 1) | 1));
}

/** Spreads cells outward along their row, up to and into the first that is not free. */
export function flood(cells: number, free: number): number {
  // A carry runs east by itself. Westward, the distance doubles with each step.
  const east = (((cells & free & ~WEST) + free) | 0) ^ free;
  let west = cells & free & ~EAST;
  west |= free & (west >> 1);
  free &= free >> 1;
  west |= free & (west >> 2);
  free &= free >> 2;
  west |= free & (west >> 4);
  free &= free >> 4;
  west |= free & (west >> 8);
  return cells | east | (west >> 1);
}

/** Fills a table like `discs`, for radii up to `radius` and rows that have the viewer at that bit. */
export function fillDiscs(table: Int32Array, radius: number): void {
  for (let depth = 0; depth <= radius; depth++) {
    for (let reach = depth * depth; reach < (radius + 1) ** 2; reach++) {
      const halfWidth = Math.sqrt(reach - depth * depth) | 0;
      table[(reach << 4) | depth] = span(radius - halfWidth, radius + halfWidth);
    }
  }
}

function fillTables(): void {
  fillDiscs(discs, NEAR);
  for (let depth = 0; depth <= NEAR; depth++) {
    for (let toX = -NEAR; toX <= NEAR; toX++) {
      for (const side of [0, 1]) {
        walkLine(toX, depth, side, (x, y, fromX, fromY) => {
          const row = casterAt(NEAR + x, y) + depth * 2 + side;
          if (x !== toX || y !== depth) shadows[row] |= 1 << (NEAR + toX);
          if (x !== fromX && y !== fromY) shadows[row + casterAt(0, SQUEEZE)] |= 1 << (NEAR + toX);
          return true;
        });
      }
    }
  }
}
