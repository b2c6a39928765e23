// Hexes lie in *lines*, every other one pushed along by half a hex. In the layouts that end in -r the lines are rows and the
// hexes pointy. In those that end in -q the lines are columns and the hexes flat, which is the same with x and y swapped.
//
// A hex's *place* is its number along its line. Its `q` is the same, counted from an edge that leans, so that a step in a
// given direction changes `q` and `line` alike everywhere:
//
//   odd-r      places            q
//   line 0     0 1 2 3           0 1 2 3
//   line 1      0 1 2 3           0 1 2 3
//   line 2     0 1 2 3          -1 0 1 2
//   line 3      0 1 2 3          -1 0 1 2

/** 'odd-r' pushes the odd rows right, 'even-q' the even columns down, and so on. */
export type HexLayout = 'odd-r' | 'even-r' | 'odd-q' | 'even-q';

export const HEX_LAYOUTS = ['odd-r', 'even-r', 'odd-q', 'even-q'] as const;

/** The six directions, as steps of `q` and of the line. Each is opposite the one that is three further on. */
export const HEX_DQ = [1, 0, -1, -1, 0, 1];
export const HEX_DLINE = [0, 1, 1, 0, -1, -1];

export const hasHexRows = (layout: HexLayout): boolean => layout === 'odd-r' || layout === 'even-r';

/** 1 if the even lines are the pushed ones, and otherwise 0. */
export const evenPushed = (layout: HexLayout): number => +(layout === 'even-r' || layout === 'even-q');

/** How many places along a line begins: 0 or a half. */
export const pushOf = (layout: HexLayout, line: number): number => ((line + evenPushed(layout)) & 1) / 2;

/** From one line of hexes to the next, where two neighbours are 1 apart. */
export const HEX_PITCH = /* @__PURE__ */ Math.sqrt(3) / 2;

/** A hex's place less its `q`. */
export const lean = (line: number, even: number): number => (line + even) >> 1;

export const hexSteps = (dq: number, dLine: number): number =>
  Math.max(Math.abs(dq), Math.abs(dLine), Math.abs(dq + dLine));

/** How large hexes are drawn: from one to the next along a line, from line to line, and how far a tip reaches into the next line. */
export interface HexMeasures {
  readonly step: number;
  readonly pitch: number;
  readonly tip: number;
}

/**
 * The hex that holds a point, counted from the corner of the map. A point on an outline belongs to the later line, or to the
 * later hex of a line.
 */
export function hexHolding(
  layout: HexLayout,
  x: number,
  y: number,
  { step, pitch, tip }: HexMeasures,
): { x: number; y: number } {
  const [along, across] = hasHexRows(layout) ? [x, y] : [y, x];
  const placeIn = (line: number) => Math.floor(along / step - pushOf(layout, line));
  // The last line whose tips begin above the point. Between two of those tips lies a hex of the line before.
  let line = Math.floor(across / pitch);
  const fromTip = Math.abs(along - (placeIn(line) + pushOf(layout, line) + 0.5) * step);
  if ((across - line * pitch) * step < 2 * fromTip * tip) line--;
  return hasHexRows(layout) ? { x: placeIn(line), y: line } : { x: line, y: placeIn(line) };
}

/** The centre of a hex, where those of two neighbours are 1 apart. */
export function hexCentre(layout: HexLayout, x: number, y: number): { x: number; y: number } {
  return hasHexRows(layout)
    ? { x: x + pushOf(layout, y), y: y * HEX_PITCH }
    : { x: x * HEX_PITCH, y: y + pushOf(layout, x) };
}
