// Corridors run on a lattice with a point at every half cell, in doubled coordinates. Rooms are at even points, so
// the odd rows and columns are gutters that no room ever blocks. A side is 0 to 7, clockwise from north.
import type { Point } from '../../core/point.js';
import { COMPASS } from '../directions.js';
import { cellKey } from '../layout/graph.js';

export const STEPS: readonly Point[] = /* @__PURE__ */ Array.from(COMPASS.values());

const STRAIGHT = 2;
const DIAGONAL = 3;
/** By eighths of a turn. */
const BEND = [0, 1, 2, 6];
const CROSSING = 4;
/** The search steps that a floor starts with, and gains for each room. They keep the time linear. */
const FIRST_STEPS = 20_000;
const STEPS_PER_ROOM = 60;

interface Visit extends Point {
  readonly side: number;
  readonly cost: number;
  readonly previous?: Visit;
}

/** One floor's rooms and the corridors laid so far. */
export class Lattice {
  readonly #rooms = new Set<number>();
  /** For each point, a bit for each side on which a corridor leaves it. */
  readonly #used = new Map<number, number>();
  #steps = FIRST_STEPS;

  addRoom({ x, y }: Point): void {
    this.#steps += STEPS_PER_ROOM;
    this.#rooms.add(cellKey(x, y));
  }

  hasRoom(x: number, y: number): boolean {
    return this.#rooms.has(cellKey(x, y));
  }

  usedSides(x: number, y: number): number {
    return this.#used.get(cellKey(x, y)) ?? 0;
  }

  useSide(x: number, y: number, side: number): void {
    this.#used.set(cellKey(x, y), this.usedSides(x, y) | (1 << side));
  }

  /** Lays a corridor through these corners. */
  lay(corners: readonly Point[]): void {
    for (let index = 1; index < corners.length; index++) {
      let { x, y } = corners[index - 1];
      const side = sideTowards(corners[index - 1], corners[index]);
      while (x !== corners[index].x || y !== corners[index].y) {
        this.useSide(x, y, side);
        x += STEPS[side].x;
        y += STEPS[side].y;
        this.useSide(x, y, side ^ 4);
      }
    }
  }

  /**
   * The corners of a way between two rooms that leaves and arrives on the sides allowed (as bits), and runs along no
   * other corridor. Undefined if there is none without a long detour.
   */
  search(from: Point, fromSides: number, to: Point, toSides: number): Point[] | undefined {
    const estimate = (x: number, y: number) => {
      const [dx, dy] = [Math.abs(x - to.x), Math.abs(y - to.y)];
      return STRAIGHT * Math.max(dx, dy) + (DIAGONAL - STRAIGHT) * Math.min(dx, dy);
    };
    const least = estimate(from.x, from.y);
    const most = 1.5 * least + 24;
    // Costs are small whole numbers, so the queue is a list for each.
    const queue: Visit[][] = [[{ ...from, side: -1, cost: 0 }]];
    const done = new Set<number>();
    for (let level = 0; level < queue.length; level++) {
      for (let visit = queue[level]?.pop(); visit; visit = queue[level].pop()) {
        if (visit.previous && visit.x === to.x && visit.y === to.y) return cornersOf(visit);
        const state = cellKey(visit.x - from.x, visit.y - from.y) * 9 + visit.side + 1;
        if (done.has(state)) continue;
        if (done.size > 300 + 20 * least || (--this.#steps < 0 && done.size > 40)) return undefined;
        done.add(state);
        const used = this.usedSides(visit.x, visit.y);
        for (let side = 0; side < 8; side++) {
          const [x, y] = [visit.x + STEPS[side].x, visit.y + STEPS[side].y];
          const turn = visit.previous ? Math.min((side - visit.side) & 7, (visit.side - side) & 7) : 0;
          // From the middle of a room's side, a diagonal would cut its corner.
          if (turn === 4 || (side & 1 && (x + y) & 1)) continue;
          const arrives = x === to.x && y === to.y;
          if (!visit.previous && !(fromSides & (1 << side))) continue;
          if (arrives ? !(toSides & (1 << (side ^ 4))) : this.hasRoom(x, y)) continue;
          if (visit.previous && !arrives && used & (1 << side)) continue;
          const crossing = visit.previous && used ? CROSSING : 0;
          const cost = visit.cost + (side & 1 ? DIAGONAL : STRAIGHT) + BEND[turn] + crossing;
          const total = cost + estimate(x, y);
          if (total > most) continue;
          queue[total - least] ??= [];
          queue[total - least].push({ x, y, side, cost, previous: visit });
        }
      }
    }
    return undefined;
  }
}

export const sideTowards = (from: Point, to: Point): number =>
  STEPS.findIndex(({ x, y }) => x === Math.sign(to.x - from.x) && y === Math.sign(to.y - from.y));

function cornersOf(end: Visit): Point[] {
  const corners = [{ x: end.x, y: end.y }];
  for (let visit = end; visit.previous; visit = visit.previous) {
    if (visit.previous.side !== visit.side) corners.push({ x: visit.previous.x, y: visit.previous.y });
  }
  return corners.reverse();
}
