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

/** The moves that a route may make from a room, once it has `opened` these doors. Closed ones are counted on to open. */
function stepsFrom({ rooms, doors }: Knowledge, room: number, opened?: ReadonlySet<string>): Step[] {
  const exits = rooms[room].exits ?? [];
  const stateOf = ({ door }: KnownExit) => (door === undefined || opened?.has(door) ? 'open' : doors.get(door)?.state);
  // The bare direction takes the first exit that is open, or else the first whose door is only closed, once opened.
  const usable = ['open', 'closed'].flatMap((state) => exits.filter((exit) => stateOf(exit) === state));
  const bare = new Map<string, Step>();
  const numbered: Step[] = [];
  for (const exit of usable) {
    const { direction } = exit;
    if (!bare.has(direction)) {
      bare.set(direction, { exit, words: direction });
      continue;
    }
    const words = `${direction} ${exits.filter((each) => each.direction === direction).indexOf(exit) + 1}`;
    if (!exits.some((each) => each.direction === words)) numbered.push({ exit, words });
  }
  return [...bare.values(), ...numbered].filter(({ exit }) => !exit.avoid);
}

/** The cheapest moves between two rooms that enter none of `avoid`. Of equal ones, that which was found first. */
export function findSteps(known: Knowledge, from: number, to: number, avoid: ReadonlySet<number>): Step[] | undefined {
  const reached = new Map<number, { cost: number; from?: number; step?: Step }>([[from, { cost: 0 }]]);
  // The heap keeps no order among equals, so it holds each cost once, and the rooms at that cost wait in line.
  const lines = new Map([[0, [from]]]);
  const costs = new FlatQueue<number>();
  costs.push(0, 0);
  for (let cost = costs.pop(); cost !== undefined && cost < (reached.get(to)?.cost ?? Infinity); cost = costs.pop()) {
    for (const room of lines.get(cost) ?? []) {
      if (reached.get(room)?.cost !== cost) continue;
      for (const step of stepsFrom(known, room)) {
        const [next, total] = [step.exit.to, cost + (step.exit.cost ?? 1)];
        const best = reached.get(next);
        if (avoid.has(next) || (best && best.cost <= total)) continue;
        reached.set(next, { cost: total, from: room, step });
        if (!lines.has(total)) costs.push(total, total);
        entry(lines, total, () => []).push(next);
      }
    }
  }
  if (!reached.has(to)) return undefined;
  const steps: Step[] = [];
  for (let at = reached.get(to); at?.step; at = reached.get(at.from as number)) steps.push(at.step);
  return reworded(known, from, steps.reverse());
}

/** A door that is opened on the way may change which exit a later direction takes. */
function reworded(known: Knowledge, from: number, steps: readonly Step[]): Step[] {
  const opened = new Set<string>();
  return steps.map((step, index) => {
    const room = index === 0 ? from : steps[index - 1].exit.to;
    const worded = stepsFrom(known, room, opened).find(({ exit }) => exit === step.exit);
    if (step.exit.door !== undefined) opened.add(step.exit.door);
    return worded ?? step;
  });
}
