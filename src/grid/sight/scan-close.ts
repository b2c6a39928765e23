// Sight for radii up to 8, with the rows, casters and two sides of scan-near.ts. So few cells are then in range that a
// quarter of the view fits in two words, with a byte for each row. One look-up therefore gives the shadow of all the casters
// in half a row, on all the rows behind them:
//
//   depth 4   . . . ? ? ? ? ? ?      The first word holds depths 1 to 4, and the second 5 to 8.
//   depth 3   . . ? ? ? ? ? ? ?
//   depth 2   . . ? ? ? ? ? ? .
//   depth 1   . # # ? . . . . .      These casters, read as a byte, are the place of their shadow in the table.
//   depth 0   V . . . . . . . .
//
// The viewer's own row and column are in no quarter. There, all is hidden that lies behind an opaque cell.
import { span } from '../../core/bits.js';
import type { BitGrid } from '../topology/bit-grid.js';
import type { Field } from './field.js';
import { walkLine } from './line.js';
import { fillDiscs } from './scan-near.js';

const CLOSE = 8;
/** The least `reach` that goes farther. */
export const BEYOND_CLOSE = (CLOSE + 1) ** 2;
const VIEWER = 1 << CLOSE;
const WEST = VIEWER - 1;
const EAST = -2 << CLOSE;

/** Each shadow is four words: the first word of a quarter for lines that take one side and the other, and then the second. */
const shadows = new Int32Array((CLOSE + 1) << 12);
/** At `reach` × 16 + depth, the cells of that row that are in range. */
const discs = new Int32Array(BEYOND_CLOSE << 4);
/** The shadows so far, on the western quarter and then on the eastern. */
const shade = new Int32Array(8);
/** By depth, the opaque cells in range. */
const solids = new Int32Array(CLOSE + 1);

// These are added to a place in `shadows`.
const EASTERN = 1 << 10;
/** A squeeze is filed under the row that it leads to, and the column that it comes from. */
const SQUEEZES = 1 << 11;

const shadowAt = (depth: number, casters: number) => (depth << 12) | ((casters & 255) << 2);

/** Each cell's neighbour on the side away from the viewer. */
const outward = (cells: number) => ((cells << 1) & EAST) | ((cells >>> 1) & WEST);

const read = (words: Int32Array, word: number, shift: number) =>
  (words[word] >>> shift) | ((words[(word + 1) | 0] << 1) << ~shift);

/** `reach` is the greatest squared distance in range. Coordinates count the border. */
export function lookClose(opaque: BitGrid, walls: BitGrid, x: number, y: number, reach: number, field: Field): void {
  if (discs[0] === 0) fillTables();
  const { rows, rowWords, width, height } = opaque;
  const maxDepth = Math.sqrt(reach) | 0;
  const left = Math.max(x - maxDepth, 1);
  const top = Math.max(y - maxDepth, 1);
  const right = Math.min(x + maxDepth, width);
  const bottom = Math.min(y + maxDepth, height);
  const lines = (bottom - top + 1) | 0;
  field.resize(left, top, right, bottom);
  // Two strips are written, whether or not the field has a second.
  const words = field.reserve(2 * lines);
  const offset = (x - CLOSE - (left & -32)) | 0;
  const up = Math.max(offset, 0);
  const down = (up - offset) | 0;

  const inside = span(CLOSE + left - x, CLOSE + right - x);
  const shift = (x - CLOSE) & 31;
  const middle = (Math.imul(y, rowWords) + ((x - CLOSE) >> 5)) | 0;
  const own = (y - top) | 0;
  for (let step = -1; step <= 1; step += 2) {
    const lastDepth = step < 0 ? own : (bottom - y) | 0;
    const stride = Math.imul(step, rowWords);
    castShadows(rows, middle, stride, shift, reach, lastDepth);
    let west = shade[0] & shade[1];
    let east = shade[4] & shade[5];
    let hidden = behind(solids[0] & ~VIEWER);
    let hiddenAhead = 0;
    let lastOpen = 0;
    for (let depth = 0; depth <= lastDepth; depth = (depth + 1) | 0) {
      const inRange = discs[(reach << 4) | depth] & inside;
      const solid = solids[depth];
      const clear = inRange & ~hidden;
      // Open cells in clear line light the walls beyond them: one row further, and one column further out.
      const open = clear & ~solid;
      const wallCells = walls === opaque ? solid : read(walls.rows, (middle + Math.imul(depth, stride)) | 0, shift);
      const seen = clear | ((lastOpen | outward(open | lastOpen)) & wallCells & inRange);
      const index = (own + Math.imul(depth, step)) | 0;
      words[index] = (seen << up) >> down;
      words[(index + lines) | 0] = (seen >> 1) >> ~up;

      lastOpen = open;
      if (depth === 4) {
        west = shade[2] & shade[3];
        east = shade[6] & shade[7];
      }
      if (depth > 0) hiddenAhead |= solid & VIEWER;
      hidden = (west & 255) | hiddenAhead | ((east & 255) << (CLOSE + 1));
      west >>= 8;
      east >>= 8;
    }
  }
}

/** Fills `solids` and `shade` for the north or the south. */
function castShadows(opaque: Int32Array, word: number, stride: number, shift: number, reach: number, last: number) {
  shade[0] = shade[1] = shade[2] = shade[3] = shade[4] = shade[5] = shade[6] = shade[7] = 0;
  let lastSolid = 0;
  for (let depth = 0; depth <= last; depth = (depth + 1) | 0) {
    const solid = read(opaque, word, shift) & discs[(reach << 4) | depth];
    solids[depth] = solid;
    if (solid !== 0) {
      addShadows(shadowAt(depth, solid >> 1), shadowAt(depth, solid >> CLOSE) | EASTERN);
      const squeezed = outward(solid & ~lastSolid) & lastSolid;
      if (squeezed !== 0) {
        addShadows(shadowAt(depth, squeezed) | SQUEEZES, shadowAt(depth, squeezed >> (CLOSE + 1)) | SQUEEZES | EASTERN);
      }
    }
    // The viewer's own cell stops nothing.
    lastSolid = depth === 0 ? solid & ~VIEWER : solid;
    word = (word + stride) | 0;
  }
}

/** Spelt out, since it is the heart of the scan and a loop would cost more than the work in it. */
const addShadows = (west: number, east: number) => {
  shade[0] |= shadows[west];
  shade[1] |= shadows[west | 1];
  shade[2] |= shadows[west | 2];
  shade[3] |= shadows[west | 3];
  shade[4] |= shadows[east];
  shade[5] |= shadows[east | 1];
  shade[6] |= shadows[east | 2];
  shade[7] |= shadows[east | 3];
};

/** The cells of the viewer's own row that lie behind some of its cells. */
function behind(cells: number): number {
  const east = cells & EAST;
  return (east ^ (0 - east)) | (0x7fffffff >> Math.clz32((cells & WEST) | 1));
}

function fillTables(): void {
  fillDiscs(discs, CLOSE);
  for (let toY = 1; toY <= CLOSE; toY++) {
    for (let toX = -CLOSE; toX <= CLOSE; toX++) if (toX !== 0) for (const side of [0, 1]) fillShadowsOn(toX, toY, side);
  }
}

/** Adds one cell to the shadow of every byte of casters that stops the line to it. */
function fillShadowsOn(toX: number, toY: number, side: number): void {
  const isEast = toX > 0;
  const cell = (toY - 1) * 8 + (isEast ? toX - 1 : CLOSE + toX);
  const word = (isEast ? EASTERN : 0) + (cell >> 5) * 2 + side;
  const add = (x: number, depth: number, kind: number) => {
    const caster = 1 << (isEast ? x : CLOSE - 1 + x);
    for (let casters = caster; casters < 256; casters = (casters + 1) | caster) {
      shadows[shadowAt(depth, casters) + kind + word] |= 1 << cell;
    }
  };
  walkLine(toX, toY, side, (x, y, fromX, fromY) => {
    if (x !== toX || y !== toY) add(x, y, 0);
    if (x !== fromX && y !== fromY) add(fromX, y, SQUEEZES);
    return true;
  });
}
