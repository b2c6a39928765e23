// Finds a way for a corridor that cannot be straight: an A* search of the lattice that shuns bends and crossings.
import type { Point } from '../../core/point.js';
import { type Lattice, type Reader, type Spot, STEPS } from './lattice.js';

const STRAIGHT = 2;
const DIAGONAL = 3;
/** By eighths of a turn. */
const BEND = [0, 1, 2, 6];
const CROSSING = 4;
/** How many steps a search may take, given the cost of the shortest way. */
const stepsFor = (least: number) => Math.min(300 + 20 * least, 600 + least);

interface Visit {
  readonly spot: Spot;
  readonly side: number;
  readonly cost: number;
  readonly previous: Visit | undefined;
}

/** A room's spot, and a bit for each side that the corridor may use there. */
export interface Terminus {
  readonly spot: Spot;
  readonly sides: number;
}

/** The corners of a way that runs along no other corridor. Undefined if there is none without a long detour. */
export function search(lattice: Lattice, from: Terminus, to: Terminus, reader: Reader): Point[] | undefined {
  const goal = to.spot;
  const estimate = (x: number, y: number) => {
    const dx = Math.abs(x - goal.x);
    const dy = Math.abs(y - goal.y);
    return STRAIGHT * Math.max(dx, dy) + (DIAGONAL - STRAIGHT) * Math.min(dx, dy);
  };
  const least = estimate(from.spot.x, from.spot.y);
  const most = 1.5 * least + 24;
  let steps = stepsFor(least);
  // Costs are small whole numbers, so the queue is a list for each.
  const queue: Visit[][] = [[{ spot: from.spot, side: 8, cost: 0, previous: undefined }]];
  /** For each spot, a bit for each side from which it has been reached. */
  const done = new Map<Spot, number>();
  for (let level = 0; level < queue.length; level++) {
    for (let visit = queue[level]?.pop(); visit; visit = queue[level].pop()) {
      const { spot, previous } = visit;
      if (spot === goal) return cornersOf(visit);
      const reached = done.get(spot) ?? 0;
      if (reached & (1 << visit.side)) continue;
      if (steps-- < 0) return undefined;
      done.set(spot, reached | (1 << visit.side));
      const used = previous ? spot.usedSides(reader) : 0;
      for (let side = 0; side < 8; side++) {
        const x = spot.x + STEPS[side].x;
        const y = spot.y + STEPS[side].y;
        const turn = previous ? Math.min((side - visit.side) & 7, (visit.side - side) & 7) : 0;
        // From the middle of a room's side, a diagonal would cut its corner.
        if (turn === 4 || (side & 1 && (x + y) & 1)) continue;
        if (!previous && !(from.sides & (1 << side))) continue;
        const arrives = x === goal.x && y === goal.y;
        if (arrives ? !(to.sides & (1 << (side ^ 4))) : used & (1 << side)) continue;
        const cost = visit.cost + (side & 1 ? DIAGONAL : STRAIGHT) + BEND[turn] + (used ? CROSSING : 0);
        const total = cost + estimate(x, y);
        if (total > most) continue;
        const next = lattice.at(x, y);
        if (!arrives && !((x | y) & 1) && next.hasRoom(reader)) continue;
        queue[total - least] ??= [];
        queue[total - least].push({ spot: next, side, cost, previous: visit });
      }
    }
  }
  return undefined;
}

function cornersOf(end: Visit): Point[] {
  const corners = [end.spot];
  for (let visit = end; visit.previous; visit = visit.previous) {
    if (visit.previous.side !== visit.side) corners.push(visit.previous.spot);
  }
  return corners.reverse();
}
