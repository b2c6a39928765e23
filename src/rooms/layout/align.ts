// Makes a tie hold between two rooms that are already on the map, as when a walk comes round to a known room.
// If only this tie joins two parts of the map, the smaller is carried over whole. Otherwise rows and columns are
// pushed until the two rooms line up. Where ties contradict each other, the less trusted gives way.
import { type Draft, type FloorTie, NONE, type Plane } from './draft.js';
import { AXES, otherEnd, sideFrom } from './graph.js';
import { clearCorridors, unstack } from './stretch.js';

/** The most steps that a push may take: for stairs, which only look better in line, and for a compass exit. */
const STAIRS_STEPS = 64;
const COMPASS_STEPS = 4096;
/** A part that is carried over is set down up to this far from its new neighbour, if it then lands on no room. */
const MAX_GAP = 4;

type Keeps = (tie: FloorTie) => boolean;

/**
 * How far a tie is trusted. Exits that go astray mostly lead one way, and one of them can contradict many true ties
 * later on. So a tie with exits both ways outweighs four that are known to lead one way, and one that may yet turn
 * out to have an exit back outweighs one.
 */
function worth({ ways }: Draft, { a, b, weight, rise }: FloorTie): number {
  if (rise) return weight;
  if (weight > 1) return weight + 2.5;
  return ways[a] && ways[b] ? 1 : 1.5;
}

/** Returns the ties that gave way, or undefined if this one cannot be made to hold. Then nothing has moved. */
export function align(draft: Draft, tie: FloorTie): FloorTie[] | undefined {
  let allowance = worth(draft, tie);
  const start = draft.trail.length;
  const dropped: FloorTie[] = [];
  const keeps: Keeps = (other) => draft.holds(other) && !dropped.includes(other);
  for (;;) {
    const rivals = carry(draft, tie, keeps) ? undefined : push(draft, tie, keeps);
    if (!rivals) break;
    const rival = rivals.reduce((least, each) => (worth(draft, each) < worth(draft, least) ? each : least), rivals[0]);
    if (!rival || worth(draft, rival) >= allowance) return undefined;
    allowance -= worth(draft, rival);
    dropped.push(rival);
  }
  const moved = new Set(draft.trail.slice(start).map(({ room }) => room));
  for (const room of moved) {
    if (unstack(draft, room)) continue;
    draft.undo(start);
    return undefined;
  }
  for (const room of moved) clearCorridors(draft, room);
  return dropped;
}

/** Moves the part of the map at one end of the tie without bending it. False if the two ends are in one part. */
function carry(draft: Draft, tie: FloorTie, keeps: Keeps): boolean {
  const floorOf = (room: number) => (draft.planes[room] as Plane).floor;
  const climb = floorOf(tie.a) + tie.rise - floorOf(tie.b);
  // Rooms that compass exits join share a floor, even where those exits are wrong.
  const inWing: Keeps = (other) => other.rise === 0 && draft.planes[other.a] === draft.planes[other.b];
  const part =
    smallerPart(draft, tie, climb ? (other) => inWing(other) || keeps(other) : keeps, climb !== 0) ??
    (climb && !tie.rise ? smallerPart(draft, tie, inWing, true) : undefined);
  if (!part) return false;

  const [end, sign] = part.has(tie.b) ? [tie.b, 1] : [tie.a, -1];
  const [xs, ys] = draft.at;
  const planeOf = (room: number) => draft.plane(draft.planes[room]?.area, floorOf(room) + sign * climb);
  const shiftFor = (gap: number) =>
    AXES.map((axis) => draft.at[axis][otherEnd(tie, end)] + gap * sign * tie.side[axis] - draft.at[axis][end]);
  const lands = ([dx, dy]: number[]) => {
    for (const room of part) {
      const there = draft.roomAt(planeOf(room), xs[room] + dx, ys[room] + dy);
      if (there !== NONE && !part.has(there)) return false;
    }
    return true;
  };
  const shifts = Array.from({ length: part.size > 1 ? MAX_GAP : 1 }, (_, gap) => shiftFor(gap + 1));
  const [dx, dy] = shifts.find(lands) ?? shifts[0];
  for (const room of part) draft.move(room, planeOf(room), xs[room] + dx, ys[room] + dy);
  return true;
}

/**
 * Searches from both ends by turns, so that it costs no more than the smaller part. Undefined if the searches meet.
 * With `pinFirst`, the part that has the first room is never the answer, which keeps that room on floor 0.
 */
function smallerPart(draft: Draft, tie: FloorTie, joins: Keeps, pinFirst: boolean): Set<number> | undefined {
  const parts = [new Set([tie.b]), new Set([tie.a])];
  const queues = parts.map((part) => part.values());
  for (let turn = 0; ; turn ^= 1) {
    const room = queues[turn].next().value;
    if (room === undefined) {
      if (pinFirst && parts[turn].has(0)) continue;
      return parts[turn];
    }
    for (const other of draft.ties[room]) {
      if (other === tie || !joins(other)) continue;
      if (parts[turn ^ 1].has(otherEnd(other, room))) return undefined;
      parts[turn].add(otherEnd(other, room));
    }
  }
}

/** Pushes rows and columns until the tie holds. If it cannot, returns the ties that contradict it, where it knows any. */
function push(draft: Draft, tie: FloorTie, keeps: Keeps): FloorTie[] | undefined {
  if ((draft.planes[tie.b] as Plane).floor - (draft.planes[tie.a] as Plane).floor !== tie.rise) return [];
  const plans: Map<number, number>[] = [];
  for (const axis of AXES) {
    const plan = planAxis(draft, tie, axis, keeps);
    if (Array.isArray(plan)) return plan;
    plans.push(plan);
  }
  for (const axis of AXES)
    for (const [room, value] of plans[axis]) draft.slide(room, axis, value - draft.at[axis][room]);
  return undefined;
}

/** Either end can be pushed. The limit is raised by stages, to find the one that moves less at little cost. */
function planAxis(draft: Draft, tie: FloorTie, axis: number, keeps: Keeps): Map<number, number> | FloorTie[] {
  if (Math.sign(draft.at[axis][tie.b] - draft.at[axis][tie.a]) === tie.side[axis]) return new Map();
  for (let limit = 16; limit <= (tie.rise ? STAIRS_STEPS : COMPASS_STEPS); limit *= 4) {
    let best: Map<number, number> | undefined;
    for (const end of [tie.b, tie.a]) {
      const plan = planPush(draft, tie, end, axis, keeps, limit);
      if (Array.isArray(plan)) return plan;
      if (plan && (!best || plan.size < best.size)) best = plan;
    }
    if (best) return best;
  }
  return [];
}

/**
 * The new coordinate of each room that must move if `end` moves to where the tie holds. If the push comes round to the
 * tie's other end, the ties by which it came. Undefined if it takes too many steps.
 */
function planPush(draft: Draft, tie: FloorTie, end: number, axis: number, keeps: Keeps, steps: number) {
  const at = draft.at[axis];
  const anchor = otherEnd(tie, end);
  const plan = new Map([[end, at[anchor] + sideFrom(tie, anchor, axis)]]);
  const sign = Math.sign((plan.get(end) as number) - at[end]);
  const pushedBy = new Map<number, FloorTie>();
  const queue = [end];
  for (const room of queue) {
    if (steps-- === 0) return undefined;
    for (const next of draft.ties[room]) {
      const other = otherEnd(next, room);
      const side = sideFrom(next, room, axis);
      const least = (plan.get(room) as number) + side;
      if (side === -sign || sign * (plan.get(other) ?? at[other]) >= sign * least || !keeps(next)) continue;
      plan.set(other, least);
      pushedBy.set(other, next);
      queue.push(other);
      if (other !== anchor) continue;
      const rivals: FloorTie[] = [];
      for (let back = anchor; back !== end; back = otherEnd(rivals[rivals.length - 1], back)) {
        rivals.push(pushedBy.get(back) as FloorTie);
      }
      return rivals;
    }
  }
  return plan;
}
