import { Floorplan } from './floorplan.js';
import type { Graph, Place, Way } from './graph.js';
import { bothWays, solve } from './solve.js';

/** Up to this many rooms, every discovery that does not fit lays the map out again. */
const SMALL_MAP = 400;
/** A larger map waits until it has grown by this factor, which keeps the mean cost of a step constant. */
const GROWTH = 1.05;

/** The layout of a map that is being explored. A discovery that fits costs the same on any map, and moves nothing. */
export class GrowingLayout {
  /** How many rooms there were when the map was last laid out whole. */
  solvedAt: number;
  readonly #graph: (readonly Way[])[];
  #plan: Floorplan;

  constructor(graph: Graph = [], places: readonly Place[] = [], solvedAt = 0) {
    this.#graph = [...graph];
    this.#plan = Floorplan.of(graph, places);
    this.solvedAt = solvedAt;
  }

  get places(): readonly Place[] {
    return this.#plan.places;
  }

  /** Takes in the exits of a room, and places the rooms that are new. Returns whether any other room moved. */
  learn(room: number, ways: readonly Way[]): boolean {
    const [plan, graph] = [this.#plan, this.#graph];
    const old = new Set(graph[room]?.map(({ direction, to }) => `${to} ${direction}`));
    if (!plan.places[room]) plan.put(room, plan.findOutside(0));
    graph[room] = ways;
    let fits = true;
    for (const { direction, to } of ways) {
      if (old.has(`${to} ${direction}`)) continue;
      if (!plan.places[to]) plan.put(to, plan.findBeyond(plan.places[room], direction));
      graph[to] ??= [];
      plan.join(room, direction, to);
      fits &&= plan.flaw(room, direction, to) === 0;
    }
    if (fits || (graph.length > SMALL_MAP && graph.length < this.solvedAt * GROWTH)) return false;

    this.solvedAt = graph.length;
    const fresh = Floorplan.of(graph, solve(graph));
    // A contradiction is wrong in any layout, and is no reason to move what the player is used to.
    if (this.#flaws(fresh) >= this.#flaws(plan)) return false;
    this.#plan = fresh;
    return true;
  }

  #flaws(plan: Floorplan): number {
    let sum = 0;
    this.#graph.forEach((ways, room) => {
      for (const { direction, to } of ways) sum += plan.flaw(room, direction, to);
    });
    return sum;
  }
}

/** Keeps the places given, as far as each has a cell of its own, and puts every other room beside a neighbour. */
export function fillIn(graph: Graph, given: readonly (Place | undefined)[]): Place[] {
  const plan = new Floorplan();
  const queue: number[] = [];
  const put = (room: number, place: Place) => {
    plan.put(room, place);
    queue.push(room);
  };
  for (const [room, place] of given.entries()) if (place && !plan.hasRoom(place)) put(room, place);
  for (const [room, place] of given.entries()) {
    if (place && !plan.places[room]) put(room, plan.findNear(place) ?? plan.findOutside(place.floor));
  }
  const ways = bothWays(graph);
  let next = 0;
  for (const root of graph.keys()) {
    for (; next < queue.length; next++) {
      for (const { direction, to } of ways[queue[next]]) {
        if (!plan.places[to]) put(to, plan.findBeyond(plan.places[queue[next]], direction));
      }
    }
    if (!plan.places[root]) put(root, plan.findOutside(0));
  }
  return plan.places;
}
