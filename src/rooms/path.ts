import type { Knowledge, KnownExit } from './knowledge.js';

/** The exits that going each way would take: the first that was open, or else the first whose door was only closed. */
function usable({ rooms, doors }: Knowledge, room: number): Iterable<KnownExit> {
  const chosen = new Map<string, KnownExit>();
  const stateOf = ({ door }: KnownExit) => (door === undefined ? 'open' : doors.get(door)?.state);
  for (const state of ['open', 'closed']) {
    for (const exit of rooms[room].exits ?? []) {
      if (stateOf(exit) === state && !chosen.has(exit.direction)) chosen.set(exit.direction, exit);
    }
  }
  return chosen.values();
}

/** The fewest moves between two rooms. */
export function findDirections(knowledge: Knowledge, from: number, to: number): string[] | undefined {
  const reachedBy = new Map([[from, { from, direction: '' }]]);
  for (const room of reachedBy.keys()) {
    if (room === to) break;
    for (const exit of usable(knowledge, room)) {
      if (!reachedBy.has(exit.to)) reachedBy.set(exit.to, { from: room, direction: exit.direction });
    }
  }
  const directions: string[] = [];
  for (let room = to; room !== from; ) {
    const step = reachedBy.get(room);
    if (!step) return undefined;
    directions.push(step.direction);
    room = step.from;
  }
  return directions.reverse();
}
