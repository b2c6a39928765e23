// First places for a large building. Stepping out from one room piles its branches on each other, and tidying can
// afford to part only a few. Here its rooms are set down one at a time, and the map stretches to make room for each.
import { COMPASS } from '../directions.js';
import { align } from './align.js';
import { Draft, type FloorTie } from './draft.js';
import { otherEnd, type Pair, sideFrom, type Tie } from './graph.js';
import { clearCorridors, unstack } from './stretch.js';

function directionOf({ a, b, side }: Tie, floors: readonly number[]): string {
  for (const [direction, { x, y }] of COMPASS) if (x === side[0] && y === side[1]) return direction;
  return floors[b] > floors[a] ? 'up' : 'down';
}

/** The ties must not contradict each other. A few may not hold in the result, and a few rooms may share a cell. */
export function sketch(floors: readonly number[], ties: readonly Tie[]): Pair<Int32Array> {
  const draft = new Draft();
  draft.include(floors.length - 1);
  for (const tie of ties) draft.weigh(tie.a, { direction: directionOf(tie, floors), to: tie.b }, 1);

  const put = (room: number, x: number, y: number) => draft.move(room, draft.plane(undefined, floors[room]), x, y);
  const putBeyond = (from: number, tie: FloorTie) => {
    const room = otherEnd(tie, from);
    put(room, draft.at[0][from] + sideFrom(tie, from, 0), draft.at[1][from] + sideFrom(tie, from, 1));
    if (unstack(draft, room)) clearCorridors(draft, room);
    for (const other of draft.ties[room]) if (draft.binds(other) && !draft.holds(other)) align(draft, other);
    draft.trail.length = 0;
    return room;
  };
  for (const first of floors.keys()) {
    if (draft.planes[first]) continue;
    put(first, draft.eastOf(undefined), 0);
    const queue = [first];
    for (const room of queue) {
      for (const tie of draft.ties[room]) if (!draft.planes[otherEnd(tie, room)]) queue.push(putBeyond(room, tie));
    }
  }
  return [Int32Array.from(draft.at[0]), Int32Array.from(draft.at[1])];
}
