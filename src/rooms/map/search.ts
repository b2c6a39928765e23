// Finds a way for a corridor that cannot be straight: an A* search of the lattice that shuns bends and crossings.
import type { Point } from '../../core/point.js';
import { type Lattice, type Reader, type Spot, STEPS } from './lattice.js';

const STRAIGHT = 2;
const DIAGONAL = 3;
/** By eighths of a turn, clockwise. A corridor never turns right round. */
const BEND = [0, 1, 2, 6, 0, 6, 2, 1];
const CROSSING = 4;
/** The sides that are not diagonal. From the middle of a room's side, a diagonal would cut its corner. */
const UPRIGHT_OR_LEVEL = 0b01010101;
/** How many visits a search may make, given the cost of the shortest way. */
const visitsFor = (least: number) => 200 + 2 * least;

interface Visit {
  readonly spot: Spot;
  /** The side by which the spot before it was left. */
  readonly side: number;
  readonly previous: Visit | undefined;
}

/** A room's spot, and a bit for each side that the corridor may use there. */
interface Terminus {
  readonly spot: Spot;
  readonly sides: number;
}

/** The cost of the shortest way, where nothing is in it. */
function apart(dx: number, dy: number): number {
  const x = Math.abs(dx);
  const y = Math.abs(dy);
  return x > y ? STRAIGHT * x + (DIAGONAL - STRAIGHT) * y : STRAIGHT * y + (DIAGONAL - STRAIGHT) * x;
}

/** The corners of a way that runs along no other corridor. Undefined if there is none without a long detour. */
export function search(lattice: Lattice, from: Terminus, to: Terminus, reader: Reader): Point[] | undefined {
  const goal = to.spot;
  const least = apart(from.spot.x - goal.x, from.spot.y - goal.y);
  const [most, limit] = [1.5 * least + 24, visitsFor(least)];
  // Where the corridor must arrive on one side, aiming at that side saves trying all the others.
  const last = STEPS[Math.log2(to.sides)] ?? { x: 0, y: 0 };
  const [aimX, aimY, lastCost] = [goal.x + last.x, goal.y + last.y, apart(last.x, last.y)];
  const visits: Visit[] = [];
  // Costs are small whole numbers, so the queue is a list for each. Most of what is queued is never looked at, so it
  // is only a number: 8 times the visit to step from, plus the side.
  const queue: number[][] = [];

  let visit: Visit = { spot: from.spot, side: -1, previous: undefined };
  let [cost, level] = [0, 0];
  while (visits.length <= limit) {
    const { spot, previous } = visit;
    const used = previous ? spot.usedSides(reader) : 0;
    const sides = !previous ? from.sides : ((spot.x + spot.y) & 1 ? UPRIGHT_OR_LEVEL : 255) & ~(1 << (visit.side ^ 4));
    const first = 8 * (visits.push(visit) - 1);
    for (let side = 0; side < 8; side++) {
      if (!(sides & (1 << side))) continue;
      const x = spot.x + STEPS[side].x;
      const y = spot.y + STEPS[side].y;
      const arrives = x === goal.x && y === goal.y;
      if (arrives ? !(to.sides & (1 << (side ^ 4))) : used & (1 << side)) continue;
      const extra = (previous ? BEND[(side - visit.side) & 7] : 0) + (used ? CROSSING : 0);
      const total =
        cost + (side & 1 ? DIAGONAL : STRAIGHT) + extra + (arrives ? 0 : apart(x - aimX, y - aimY) + lastCost);
      if (total > most) continue;
      while (queue.length <= total - least) queue.push([]);
      queue[total - least].push(first + side);
    }

    let next: Visit | undefined;
    while (!next) {
      while (level < queue.length && queue[level].length === 0) level++;
      if (level === queue.length) return undefined;
      const step = queue[level].pop() as number;
      const side = step & 7;
      const ahead = lattice.beside(visits[step >> 3].spot, side);
      if (ahead === goal || ahead.enter(reader, side, level)) next = { spot: ahead, side, previous: visits[step >> 3] };
    }
    if (next.spot === goal) return cornersOf(next);
    visit = next;
    cost = least + level - apart(next.spot.x - aimX, next.spot.y - aimY) - lastCost;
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
