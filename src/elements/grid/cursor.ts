import { type Point, samePoint } from '../../core/point.js';
import type { Tiling } from '../../draw/grid/tiling.js';
import { cellAt, ontoMap, wrapsX, wrapsY } from '../../grid/topology/cells.js';
import { ARROWS, clamp } from '../pan-zoom.js';

/** The corners of the number pad. Its other keys are arrows. */
const DIAGONALS: Readonly<Record<string, Point | undefined>> = {
  Numpad7: { x: -1, y: -1 },
  Numpad9: { x: 1, y: -1 },
  Numpad1: { x: -1, y: 1 },
  Numpad3: { x: 1, y: 1 },
};
const PAD_ARROWS: Readonly<Record<string, Point | undefined>> = {
  Numpad4: ARROWS.ArrowLeft,
  Numpad6: ARROWS.ArrowRight,
  Numpad8: ARROWS.ArrowUp,
  Numpad2: ARROWS.ArrowDown,
};

/**
 * The cell to which a key moves the cursor, or undefined if it is no such key. An arrow keeps to its row or column. Across the
 * lines of hexes two neighbours lie that way, and Shift takes the other.
 */
export function cursorAfter(event: KeyboardEvent, from: Point, screen: Tiling): Point | undefined {
  const tiling = screen.flat;
  if (screen.isDiamonds) return onDiamonds(event, from, tiling);
  const { key, code, shiftKey } = event;
  const diagonal = tiling.hex && DIAGONALS[code];
  const way = diagonal || (tiling.hex && PAD_ARROWS[code]) || ARROWS[key];
  if (!way) return undefined;
  const ahead = { x: from.x + way.x, y: from.y + way.y };
  const isThatWay = ({ x, y }: Point) =>
    diagonal ? x * way.x > 0 && y * way.y > 0 : shiftKey && x * way.x + y * way.y > 0.8;
  const aslant = tiling
    .around(from)
    .find((cell, side) => isThatWay(tiling.sides[side].normal) && (diagonal || !samePoint(cell, ahead)));
  // A slanting step off the map is not taken, since it would end on a hex that lies another way.
  const { x, y } = !aslant ? ahead : cellAt(aslant.x, aslant.y, tiling) < 0 ? from : aslant;
  const kept = {
    x: wrapsX(tiling) ? x : clamp(x, 0, tiling.width - 1),
    y: wrapsY(tiling) ? y : clamp(y, 0, tiling.height - 1),
  };
  return ontoMap(kept, tiling);
}

/**
 * An arrow goes its way on the screen, across a diamond's corner. That reaches only every other cell, so with Shift it goes
 * across the next side clockwise, which is along x or y.
 */
function onDiamonds({ key, code, shiftKey }: KeyboardEvent, from: Point, tiling: Tiling): Point | undefined {
  const way = DIAGONALS[code] ?? PAD_ARROWS[code] ?? ARROWS[key];
  if (!way) return undefined;
  const by = shiftKey && !DIAGONALS[code] ? way : { x: Math.sign(way.y + way.x), y: Math.sign(way.y - way.x) };
  const to = { x: from.x + by.x, y: from.y + by.y };
  return cellAt(to.x, to.y, tiling) < 0 ? ontoEdge(from, tiling) : to;
}

const ontoEdge = ({ x, y }: Point, { width, height }: Tiling): Point => ({
  x: clamp(x, 0, width - 1),
  y: clamp(y, 0, height - 1),
});
