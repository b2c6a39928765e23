import { COMPASS, opposite } from '../directions.js';
import type { KnownExit, KnownRoom } from '../knowledge.js';

/** Where an exit leads whose room is unknown. */
export const NOWHERE = -1;

/** A corridor: an exit, and the one back along it if that is known. */
export interface Corridor {
  readonly from: number;
  exit: KnownExit;
  back: KnownExit | undefined;
}

// Exits that face each other are surely one corridor. The rest are paired too, as "north, and west to come back".
const MATCHES: readonly ((a: string, b: string) => boolean)[] = [
  (a, b) => opposite(a) === b,
  (a, b) => COMPASS.has(a) === COMPASS.has(b),
  () => true,
];

/** A corridor belongs to the end that the player heard of first, unless only the other end has the exit. */
export function corridorsOf(rooms: readonly KnownRoom[], from: number): Corridor[] {
  const { exits = [], stubs = [] } = rooms[from];
  const [outward, returning]: Corridor[][] = [[], []];
  for (const exit of exits) {
    if (exit.to === from) outward.push({ from, exit, back: undefined });
    else if (exit.to > from) outward.push({ from, exit, back: pairUp(rooms, from, exit.to).get(exit) });
    else if (![...pairUp(rooms, exit.to, from).values()].includes(exit))
      returning.push({ from, exit, back: undefined });
  }
  return outward.concat(
    returning,
    stubs.map((direction) => ({ from, exit: { direction, to: NOWHERE }, back: undefined })),
  );
}

/** For the exits from `first` to `second`, the exit back that each shares a corridor with. */
function pairUp(rooms: readonly KnownRoom[], first: number, second: number): Map<KnownExit, KnownExit> {
  const between = (from: number, to: number) =>
    (rooms[from].away ? undefined : rooms[from].exits)?.filter((exit) => exit.to === to) ?? [];
  const outward = between(first, second);
  const pairs = new Map<KnownExit, KnownExit>();
  let unpaired = between(second, first);
  for (const matches of MATCHES) {
    unpaired = unpaired.filter((back) => {
      const exit = outward.find((each) => !pairs.has(each) && matches(each.direction, back.direction));
      if (exit) pairs.set(exit, back);
      return !exit;
    });
  }
  return pairs;
}
