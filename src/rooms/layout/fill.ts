import { Floorplan } from './floorplan.js';
import type { Graph, Place } from './graph.js';
import { bothWays } from './solve.js';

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
