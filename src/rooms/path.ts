// Routes over a player's known exits, and the words with which each step is walked.
import FlatQueue from 'flatqueue';
import { normalDirection } from './directions.js';
import type { Knowledge, KnownExit } from './knowledge.js';
import { entry } from './layout/graph.js';

/** One move: the exit, and what to give `go` so that it takes this one. */
export interface Step {
  readonly exit: KnownExit;
  readonly words: string;
}

/**
 * The exits that a direction means, in the order in which they are tried. "north 2" is the second of those that lead
 * north, unless an exit has that very name.
 */
export function exitsMeant<Exit extends { readonly direction: string }>(exits: readonly Exit[], way: string): Exit[] {
  const named = exits.filter(({ direction }) => direction === way);
  const numbered = named.length === 0 && /^(.+) ([1-9]\d*)$/.exec(way);
  if (!numbered) return named;
  const [direction, number] = [normalDirection(numbered[1]), Number(numbered[2])];
  return exits.filter((exit) => exit.direction === direction).slice(number - 1, number);
}

/** The exits of a room that no locked door bars, open ones first: the order in which a bare direction tries them. */
function passable({ rooms, doors }: Knowledge, room: number, opened?: ReadonlySet<string>): readonly KnownExit[] {
  const exits = rooms[room].exits ?? [];
  const stateOf = ({ door }: KnownExit) => (door === undefined || opened?.has(door) ? 'open' : doors.get(door)?.state);
  if (exits.every((exit) => stateOf(exit) === 'open')) return exits;
  return ['open', 'closed'].flatMap((state) => exits.filter((exit) => stateOf(exit) === state));
}

/** What makes `go` take this exit. Undefined if its numbered form is the name of another exit. */
function wordsFor(exit: KnownExit, tried: readonly KnownExit[], all: readonly KnownExit[] = []): string | undefined {
  const { direction } = exit;
  if (tried.find((each) => each.direction === direction) === exit) return direction;
  const words = `${direction} ${all.filter((each) => each.direction === direction).indexOf(exit) + 1}`;
  return all.some((each) => each.direction === words) ? undefined : words;
}

/** The cheapest known way into a room so far. */
interface Arrival {
  readonly room: number;
  readonly cost: number;
  readonly exit?: KnownExit;
  readonly previous?: Arrival;
}

/** The cheapest moves between two rooms that enter none of `avoid`. Numbered steps are used only where they gain. */
export function findSteps(known: Knowledge, from: number, to: number, avoid: ReadonlySet<number>): Step[] | undefined {
  const cheapest = search(known, from, to, (exit) => !avoid.has(exit.to));
  const steps = cheapest && stepsTo(known, cheapest);
  if (!cheapest || steps?.every(({ exit, words }) => words === exit.direction)) return steps;
  const plain = search(known, from, to, (exit, words) => words === exit.direction && !avoid.has(exit.to));
  return plain?.cost === cheapest.cost ? stepsTo(known, plain) : steps;
}

/** Dijkstra's search. Of equal ways it gives that which was found first. */
function search(known: Knowledge, from: number, to: number, mayTake: (exit: KnownExit, words: string) => boolean) {
  const start: Arrival = { room: from, cost: 0 };
  const best = new Map([[from, start]]);
  // The heap keeps no order among equals, so it holds each cost once, and the arrivals at that cost wait in line.
  const lines = new Map([[0, [start]]]);
  const costs = new FlatQueue<number>();
  costs.push(0, 0);
  for (let cost = costs.pop(); cost !== undefined && cost < (best.get(to)?.cost ?? Infinity); cost = costs.pop()) {
    for (const previous of lines.get(cost) ?? []) {
      if (best.get(previous.room) !== previous) continue;
      const exits = passable(known, previous.room);
      for (const exit of exits) {
        const [total, rival] = [cost + (exit.cost ?? 1), best.get(exit.to)];
        if ((rival && rival.cost <= total) || exit.avoid) continue;
        const words = wordsFor(exit, exits, known.rooms[previous.room].exits);
        if (!words || !mayTake(exit, words)) continue;
        const arrival = { room: exit.to, cost: total, exit, previous };
        best.set(exit.to, arrival);
        if (!lines.has(total)) costs.push(total, total);
        entry(lines, total, () => []).push(arrival);
      }
    }
  }
  return best.get(to);
}

function stepsTo(known: Knowledge, end: Arrival): Step[] {
  const moves: { room: number; exit: KnownExit }[] = [];
  for (let at = end; at.exit && at.previous; at = at.previous) moves.push({ room: at.previous.room, exit: at.exit });
  // A door that is opened on the way may change which exit a later direction takes.
  const opened = new Set<string>();
  return moves.reverse().map(({ room, exit }) => {
    const words = wordsFor(exit, passable(known, room, opened), known.rooms[room].exits) ?? exit.direction;
    if (exit.door !== undefined) opened.add(exit.door);
    return { exit, words };
  });
}
