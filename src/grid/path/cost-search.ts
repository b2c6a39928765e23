// Searches over cells that differ in cost: A* to a goal, and without one Dijkstra's, which spreads cheapest first.
import type { Point } from '../../core/point.js';
import { pointOf } from '../topology/cells.js';
import type { Costs } from './costs.js';
import { Queue } from './queue.js';

/** A cell that a unit can get to, and what the cheapest way there costs. */
export interface ReachableCell extends Point {
  readonly cost: number;
}

// A cell's mark is the number of the search that last reached it, times 16, plus these.
const DIRECTION = 7;
const SETTLED = 8;

/** Sums of √2 and of fractions are rounded, which must not put a cell just past a budget. */
const ROUNDING = 1e-9;

/**
 * Arrays with a place for every cell. They are kept between searches and never cleared, so a search costs by the cells
 * that it reaches and not by the map.
 */
class Scratch {
  readonly marks: Int32Array;
  readonly spent: Float64Array;
  readonly queue = new Queue();
  /** This search's number, times 16. */
  stamp = 0;

  constructor(cells: number) {
    this.marks = new Int32Array(cells);
    this.spent = new Float64Array(cells);
  }
}

/** Weak, so that one search on a large map does not hold its memory for good. */
let spare: WeakRef<Scratch> | undefined;

/** A game's cost function may itself search, so a scratch is out of reach while it is in use. */
function withScratch<T>({ ground }: Costs, use: (scratch: Scratch) => T): T {
  let kept = spare;
  let scratch = kept?.deref();
  if (!scratch || scratch.marks.length < ground.tiles.length || scratch.stamp > 2 ** 30) {
    scratch = new Scratch(ground.tiles.length);
    kept = new WeakRef(scratch);
  }
  spare = undefined;
  scratch.stamp += 16;
  const result = use(scratch);
  spare = kept;
  return result;
}

export function findCheapestPath(costs: Costs, start: number, goal: number): readonly Point[] | undefined {
  if (costs.of(start) === Infinity || costs.of(goal) === Infinity) return undefined;
  return withScratch(costs, (scratch) => pathTo(costs, scratch, start, spread(costs, scratch, start, goal, Infinity)));
}

/** The cheapest path to any cell that passes a test. */
export const findNearest = (
  costs: Costs,
  start: number,
  isGoal: (cell: number) => boolean,
): readonly Point[] | undefined =>
  withScratch(costs, (scratch) => pathTo(costs, scratch, start, spread(costs, scratch, start, -1, Infinity, isGoal)));

/** Cheapest first, so the start leads. */
export function findReachable(costs: Costs, start: number, budget: number): readonly ReachableCell[] {
  const { width } = costs.ground.topology;
  const reached: ReachableCell[] = [];
  withScratch(costs, (scratch) =>
    spread(costs, scratch, start, -1, budget + ROUNDING, (cell) => {
      reached.push(Object.freeze({ x: cell % width, y: (cell / width) | 0, cost: scratch.spent[cell] }));
      return false;
    }),
  );
  return Object.freeze(reached);
}

/** Settles cells until it comes to `goal` or `stops` says so, and returns that cell, or -1. A goal of -1 is none. */
function spread(
  costs: Costs,
  { marks, spent, queue, stamp }: Scratch,
  start: number,
  goal: number,
  budget: number,
  stops?: (cell: number) => boolean,
): number {
  const { topology, tiles } = costs.ground;
  const { width, height, sides, dx, dy, offsets } = topology;
  const { directions, byTile } = costs;
  const goalX = goal % width;
  const goalY = (goal / width) | 0;
  const pull = goal < 0 ? 0 : costs.least;
  const diagonal = directions === 8 ? Math.SQRT2 : 2;
  marks[start] = stamp;
  spent[start] = 0;
  // A rough order is much quicker. A cell may then be settled too early, and again when a cheaper way to it turns up.
  const roughness = pull / 16;
  let found = Infinity;
  queue.reset(roughness);
  for (let cell = start; cell >= 0; cell = queue.pop()) {
    // A cell that was reached again more cheaply waits twice.
    if (marks[cell] & SETTLED) continue;
    marks[cell] |= SETTLED;
    if (stops?.(cell) || (cell === goal && roughness === 0)) return cell;
    const y = (cell / width) | 0;
    const x = cell - y * width;
    if (cell === goal) found = spent[cell];
    if (found < Infinity) {
      // Only the rest of this bucket could still lead to a cheaper way.
      if (queue.floor >= found) break;
      if (spent[cell] + pull * topology.distance(x, y, goalX, goalY, diagonal) >= found - pull * ROUNDING) continue;
    }
    const isAtEdge = x === 0 || y === 0 || x === width - 1 || y === height - 1;
    const steps = topology.stepsFrom(x, y);
    const soFar = spent[cell];
    // A bit for each straight direction that is open. The first is also bit 4, which puts it beside the last.
    let open = 0;
    for (let direction = 0; direction < directions; direction++) {
      const isDiagonal = direction >= sides;
      if (isDiagonal && ((open >> (direction - 4)) & 3) !== 3) continue;
      const next = isAtEdge ? topology.step(x, y, direction) : (cell + offsets[steps + direction]) | 0;
      if (next < 0) continue;
      const entry = byTile ? byTile[tiles[next]] : costs.of(next);
      if (entry === Infinity) continue;
      if (!isDiagonal) open |= direction === 0 ? 17 : 1 << direction;
      const cost = soFar + (isDiagonal ? entry * Math.SQRT2 : entry);
      // A way that is cheaper by no more than rounding is not worth following.
      if (marks[next] >= stamp ? cost >= spent[next] * (1 - 1e-12) : cost > budget) continue;
      marks[next] = stamp + direction;
      spent[next] = cost;
      const left = topology.distance(x + dx[steps + direction], y + dy[steps + direction], goalX, goalY, diagonal);
      queue.push(next, cost + pull * left);
    }
  }
  return found < Infinity ? goal : -1;
}

function pathTo({ ground }: Costs, { marks }: Scratch, start: number, end: number): readonly Point[] | undefined {
  if (end < 0) return undefined;
  const { topology } = ground;
  const path = [pointOf(end, topology.width)];
  for (let cell = end; cell !== start; path.push(pointOf(cell, topology.width))) {
    const { x, y } = path[path.length - 1];
    cell = topology.step(x, y, topology.opposite(marks[cell] & DIRECTION));
  }
  return Object.freeze(path.reverse());
}
