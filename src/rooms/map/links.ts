import { COMPASS, opposite } from '../directions.js';
import type { KnownExit, KnownRoom } from '../knowledge.js';
import { entry } from '../layout/graph.js';

/** A corridor: an exit, and the one back along it if that is known. */
export interface Corridor {
  readonly from: number;
  readonly exit: KnownExit;
  back?: KnownExit;
}

// Exits that face each other are surely one corridor. The rest are paired too, as "north, and west to come back".
const MATCHES: readonly ((a: string, b: string) => boolean)[] = [
  (a, b) => opposite(a) === b,
  (a, b) => COMPASS.has(a) === COMPASS.has(b),
  () => true,
];

/** Each corridor once, from the end that the player heard of first, unless only the other end has the exit. */
export function findCorridors(rooms: readonly KnownRoom[]): Corridor[] {
  const corridors: Corridor[] = [];
  const pairs = new Map<number, Corridor[]>();
  rooms.forEach(({ exits = [] }, from) => {
    const returning = new Map<number, KnownExit[]>();
    const add = (exit: KnownExit) => {
      const corridor = { from, exit };
      corridors.push(corridor);
      if (exit.to > from) entry(pairs, from * rooms.length + exit.to, () => []).push(corridor);
    };
    for (const exit of exits) {
      if (exit.to < from) entry(returning, exit.to, () => []).push(exit);
      else add(exit);
    }
    for (let [to, unpaired] of returning) {
      const outward = pairs.get(to * rooms.length + from) ?? [];
      for (const matches of MATCHES) {
        unpaired = unpaired.filter((back) => {
          const corridor = outward.find((each) => !each.back && matches(each.exit.direction, back.direction));
          if (corridor) corridor.back = back;
          return !corridor;
        });
      }
      unpaired.forEach(add);
    }
  });
  return corridors;
}
