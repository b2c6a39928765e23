// How one corridor is drawn, so that it leaves each room on its true side and passes through none.
import type { Point } from '../../core/point.js';
import { COMPASS, rise } from '../directions.js';
import { MAX_CORRIDOR } from '../layout/floorplan.js';
import type { Place } from '../layout/graph.js';
import { FIXED_RANK, type Lattice, type Mark, type Reader, type Spot, STEPS, sideTowards } from './lattice.js';
import type { Corridor } from './links.js';
import type { Routing } from './map.js';
import { search } from './search.js';

/** A room on its lattice. */
export interface Site {
  readonly place: Place;
  readonly lattice: Lattice;
  readonly spot: Spot;
}

/** A corridor's two rooms, and the sides that its compass exits leave them by, or -1. */
export interface Ends {
  readonly a: Site;
  /** Undefined if the exit leads to no room on the map. */
  readonly b: Site | undefined;
  readonly out: number;
  readonly back: number;
}

/** A routing on the lattice. The points are its corners, or for stubs their ends. */
export interface Course {
  readonly shape: Routing['shape'];
  readonly points: readonly Point[];
  readonly marks: readonly Mark[];
}

/** An exit that does not point at its room is followed no further than this. */
const MAX_DETOUR = 4;
/** Where to put what has no side of its own. The eastern corners are last, because stairs are marked there. */
const SPARE_SIDES = [5, 7, 4, 0, 2, 6, 3, 1];

export const sideOf = (direction = ''): number => STEPS.indexOf(COMPASS.get(direction) as Point);

const distance = (a: Site, b: Site) => Math.max(Math.abs(b.spot.x - a.spot.x), Math.abs(b.spot.y - a.spot.y)) / 2;

/** Stairs, and corridors that are one straight line. These depend on nothing but the rooms. */
export function directCourse(corridor: Corridor, { a, b, out, back }: Ends, reader: Reader): Course | undefined {
  if (a.place.area !== b?.place.area || !b) {
    // Stairs to no room on the map are shown on their room, and take no side.
    return !b && rise(corridor.exit.direction) ? { shape: 'stubs', points: [], marks: [] } : undefined;
  }
  if (a.lattice !== b.lattice) {
    const climbs = rise(corridor.exit.direction) || rise(corridor.back?.direction ?? '');
    return climbs && out < 0 && back < 0 ? { shape: 'stairs', points: [], marks: [] } : undefined;
  }
  if (out < 0 || out !== sideTowards(a.spot, b.spot) || (back >= 0 && back !== (out ^ 4))) return undefined;
  const cells = distance(a, b);
  const along = (cell: number) => a.lattice.at(a.spot.x + 2 * cell * STEPS[out].x, a.spot.y + 2 * cell * STEPS[out].y);
  if (cells > MAX_CORRIDOR || along(cells) !== b.spot) return undefined;
  for (let cell = 1; cell < cells; cell++) if (along(cell).hasRoom(reader)) return undefined;
  const points = [a.spot, b.spot];
  return { shape: 'straight', points, marks: a.lattice.trace(points, FIXED_RANK) };
}

/** Keeps other corridors off the sides that this one's compass exits leave by. */
export function reservedSides({ a, b, out, back }: Ends): Mark[] {
  const marks: Mark[] = [];
  if (out >= 0) marks.push({ spot: a.spot, sides: 1 << out, rank: FIXED_RANK });
  if (b && back >= 0) marks.push({ spot: b.spot, sides: 1 << back, rank: FIXED_RANK });
  return marks;
}

/** Loops, corridors that bend, and stubs. These keep clear of the corridors of a lower rank. */
export function indirectCourse(ends: Ends, reader: Reader): Course {
  const { a, b, out, back } = ends;
  const freeSides = ({ spot }: Site) => 255 & ~spot.usedSides(reader);
  const marks: Mark[] = [];
  /** The point half a cell out on this side, or on a spare one. */
  const port = (site: Site, side: number, preferred = -1): Point => {
    if (side < 0) {
      const free = freeSides(site);
      side = [preferred, ...SPARE_SIDES].find((each) => each >= 0 && free & (1 << each)) ?? SPARE_SIDES[0];
      marks.push({ spot: site.spot, sides: 1 << side, rank: reader.rank });
    }
    return { x: site.spot.x + STEPS[side].x, y: site.spot.y + STEPS[side].y };
  };
  if (!b) return { shape: 'stubs', points: [port(a, out)], marks };
  if (a === b) return { shape: 'loop', points: [a.spot, port(a, out), a.spot], marks };

  const terminus = (site: Site, side: number) => ({
    spot: site.spot,
    sides: side >= 0 ? 1 << side : freeSides(site) || 255,
  });
  const points = isWorthDrawing(a, b, ends) && search(a.lattice, terminus(a, out), terminus(b, back), reader);
  if (!points) return { shape: 'stubs', points: [port(a, out), port(b, back, out ^ 4)], marks };
  return { shape: points.length > 2 ? 'bent' : 'straight', points, marks: a.lattice.trace(points, reader.rank) };
}

function isWorthDrawing(a: Site, b: Site, { out, back }: Ends): boolean {
  // Two rooms share a spot only in a save that was tampered with.
  if (a.lattice !== b.lattice || a.spot === b.spot) return false;
  if (out >= 0 && out === sideTowards(a.spot, b.spot)) return distance(a, b) <= MAX_CORRIDOR;
  const [dx, dy] = [b.spot.x - a.spot.x, b.spot.y - a.spot.y];
  const facesAway = (side: number, sign: number) => side < 0 || sign * (STEPS[side].x * dx + STEPS[side].y * dy) < 0;
  const wraps = (out >= 0 || back >= 0) && facesAway(out, 1) && facesAway(back, -1);
  return distance(a, b) <= MAX_DETOUR && !wraps;
}
