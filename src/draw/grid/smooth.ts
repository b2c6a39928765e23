// The smooth edge. Blurring the dark cells and cutting the blur off at one level gives an outline without steps:
//
//   # # # #        # # # #       # is dark. The level is that of a dark cell's outer corner, the lightest place on
//   . # # #        \ # # #       any dark cell. So the outline touches those corners, and lies in the lighter cells
//   . . # #        . \ # #       everywhere else.
//
// That costs up to half of a lighter cell. Walls, and gaps that are one cell wide, would vanish, so they get a narrow fade.
import { AROUND } from './area.js';
import { spline } from './fades.js';

/** Some of the nine cells of `AROUND`, one bit for each. */
export type Sides = number;

/** The cells around one, as its edge needs them. */
interface Surroundings {
  readonly dark: Sides;
  readonly walls: Sides;
  /** Beyond the map's edge. */
  readonly outside: Sides;
}

const ALL = 0o777;
const [NORTH, SOUTH, WEST, EAST] = [0o007, 0o700, 0o111, 0o444];
/** The fade ends where the blur has fallen to this share of the level that it is cut off at. */
const FADE_ENDS = 0.3;
/** How far the narrow fade reaches, in cells. */
const NARROW = 0.36;
const MAX_TABLES = 2048;

const tables = new Map<string, Float32Array>();

/** Eases from 0 at `from` to 1 at `to`. */
export function smoothstep(from: number, to: number, value: number): number {
  const part = Math.max(0, Math.min(1, (value - from) / (to - from)));
  return part * part * (3 - 2 * part);
}

/**
 * How much of each pixel of the middle cell is left clear, from 0 to 1. It is 0 in every pixel that touches a dark cell.
 * With `toBorder`, the outermost pixels stand for the cell's very border, and otherwise each stands for its middle.
 */
export function smoothEdge(size: number, toBorder: boolean, { dark, walls, outside }: Surroundings): Float32Array {
  const around = { dark, walls: walls & ~dark, outside };
  const key = `${size} ${toBorder} ${dark} ${around.walls} ${outside}`;
  let table = tables.get(key);
  if (!table) {
    const inset = toBorder ? 0 : 0.5 / size;
    const place = (pixel: number) => inset + (pixel / (size - 1)) * (1 - 2 * inset);
    table = new Float32Array(size * size).map((_, pixel) =>
      clearAt(place(pixel % size), place(Math.floor(pixel / size)), inset, around),
    );
    if (tables.size > MAX_TABLES) tables.clear();
    tables.set(key, table);
  }
  return table;
}

/** For a place in the cell, from 0 to 1 each way. The dark cells are taken to be larger by `inset`. */
function clearAt(x: number, y: number, inset: number, { dark, walls, outside }: Surroundings): number {
  const weigh = (sides: Sides) =>
    AROUND.reduce((sum, side, index) => sum + ((sides >> index) & 1) * spline(side.x, x) * spline(side.y, y), 0);
  const level = spline(-1, inset) ** 2;
  const round = 1 - smoothstep(FADE_ENDS * level, level, weigh(dark) / weigh(ALL & ~outside));

  const gap = (way: number, part: number) => (way === 0 ? 0 : (way < 0 ? part : 1 - part) - inset);
  const gaps = AROUND.flatMap((side, index) => ((dark >> index) & 1 ? Math.hypot(gap(side.x, x), gap(side.y, y)) : []));
  const narrow = smoothstep(0, NARROW, Math.min(...gaps));

  // Each side is spread over the whole block, so that its weight changes only along it.
  const across = Math.min(weigh((dark & WEST) * NORTH), weigh(((dark & EAST) >> 2) * NORTH));
  const down = Math.min(weigh((dark & NORTH) * WEST), weigh(((dark & SOUTH) >> 6) * WEST));
  const inGap = smoothstep(0.35, 0.6, Math.max(across, down));
  const onWall = smoothstep(0.1, 0.6, weigh(walls) / weigh(ALL & ~outside & ~dark));
  const spared = Math.max(inGap, onWall);
  return round * (1 - spared) + narrow * spared;
}
