// Seeded chance, for the makers of maps and for the art.

/** A number in [0, 1) that is always the same for the same whole numbers. @param {number[]} values */
export const hash = (...values) => values.reduce(mix, 0) / 2 ** 32;

/**
 * Smooth noise between the values that `corner` gives for whole columns and rows.
 * @param {(column: number, row: number) => number} corner
 * @param {number} x
 * @param {number} y
 */
export function smooth(corner, x, y) {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  /** @param {number} row */
  const along = (row) => blend(corner(left, row), corner(left + 1, row), x - left);
  return blend(along(top), along(top + 1), y - top);
}

/** @type {(hash: number, value: number) => number} */
function mix(hash, value) {
  const once = Math.imul(hash ^ (value + 0x9e3779b9), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 15), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** @type {(from: number, to: number, part: number) => number} */
const blend = (from, to, part) => from + (to - from) * part * part * (3 - 2 * part);
