// Makes room by stretching. A shove moves a room by one cell, with all that must go along so that every tie still
// holds: its own row or column, and whatever is right ahead. Only as much of a row moves as is in the way.
//
//   A─B─C      X is found east of D,      A─B───C
//   │   │      where E is:                │     │
//   F─D E                                 F─D─X E
import { type Draft, type FloorTie, NONE, type Plane } from './draft.js';
import { AXES, otherEnd, sideFrom } from './graph.js';

// Costs, in rooms moved.
/** A corridor that would have a room in its way. */
const BLOCKED = 60;
/** A corridor that would cross another. */
const CROSSED = 12;
/** A corridor that gets a cell longer, or a diagonal that stops being straight. */
const LONGER = 2;
/** The most rooms that are moved only to shorten a corridor. */
const SLACK_ROOMS = 48;
/** A corridor is looked for this many cells to each side. A room on a longer one is left to the router. */
const REACH = 12;

interface Shove {
  readonly seed: number;
  readonly axis: number;
  readonly sign: number;
  /** The room that must stay behind. */
  readonly anchor: number;
  readonly penalty: number;
}

/** The tie whose straight corridor runs along `axis` through this cell, if there is one. */
export function corridorAt(draft: Draft, plane: Plane, x: number, y: number, axis: number): FloorTie | undefined {
  for (let back = 1; back <= REACH; back++) {
    const room = draft.roomAt(plane, axis ? x : x - back, axis ? y - back : y);
    if (room === NONE) continue;
    for (const tie of draft.ties[room]) {
      const passes = tie.side[1 - axis] === 0 && draft.at[axis][otherEnd(tie, room)] > (axis ? y : x);
      if (passes && draft.holds(tie)) return tie;
    }
    break;
  }
  return undefined;
}

/** Gets every other room out of this room's cell. False if one is tied to both its row and its column. */
export function unstack(draft: Draft, room: number): boolean {
  for (let other = cellmate(draft, room); other !== NONE; other = cellmate(draft, room)) {
    const shoves = [
      [room, other],
      [other, room],
    ].flatMap(([seed, anchor]) =>
      everyWay((axis, sign) => {
        // A room that steps away from its neighbour draws their corridor over the room that stays.
        const trails = (tie: FloorTie) =>
          tie.side[1 - axis] === 0 && sideFrom(tie, seed, axis) === -sign && draft.holds(tie);
        return { seed, axis, sign, anchor, penalty: draft.ties[seed].some(trails) ? BLOCKED : 0 };
      }),
    );
    if (!makeCheapest(draft, shoves, Infinity)) return false;
  }
  return true;
}

/** Gets a room off the corridors of others, unless that would move too much. */
export function clearCorridors(draft: Draft, room: number): void {
  for (const along of AXES) {
    const tie = corridorAt(draft, draft.planes[room] as Plane, draft.at[0][room], draft.at[1][room], along);
    if (!tie) continue;
    const axis = 1 - along;
    const shoves = [1, -1].flatMap((sign) => {
      const trails = (own: FloorTie) => sideFrom(own, room, axis) === -sign && draft.holds(own);
      const penalty = draft.ties[room].some(trails) ? CROSSED : 0;
      return [
        { seed: room, axis, sign, anchor: tie.a, penalty },
        { seed: tie.a, axis, sign: -sign, anchor: room, penalty },
      ];
    });
    makeCheapest(draft, shoves, 2 * BLOCKED);
  }
}

/** Shortens the corridors of these rooms, where moving a few rooms makes the corridors shorter in all. */
export function takeUpSlack(draft: Draft, rooms: Iterable<number>): void {
  for (const seed of rooms) {
    for (const tie of draft.ties[seed]) {
      const anchor = otherEnd(tie, seed);
      for (const axis of AXES) {
        const sign = sideFrom(tie, seed, axis);
        while (sign * (draft.at[axis][anchor] - draft.at[axis][seed]) > 1 && draft.holds(tie)) {
          const found = gather(draft, { seed, axis, sign, anchor, penalty: 0 }, SLACK_ROOMS);
          // The cost is the number of rooms, less what the corridors gain.
          if (!found || found.cost >= found.rooms.size) break;
          for (const room of found.rooms) draft.slide(room, axis, sign);
        }
      }
    }
  }
}

const everyWay = <T>(make: (axis: number, sign: number) => T): T[] => [
  make(0, 1),
  make(1, 1),
  make(0, -1),
  make(1, -1),
];

function cellmate(draft: Draft, room: number): number {
  const top = draft.roomAt(draft.planes[room] as Plane, draft.at[0][room], draft.at[1][room]);
  return top === room ? draft.below(room) : top;
}

/** The limit is raised by stages, so that a shove of half the map is not worked out when a small one will do. */
function makeCheapest(draft: Draft, shoves: readonly Shove[], most: number): boolean {
  for (let limit = 16, open = shoves; open.length > 0 && limit < 4 * most; limit *= 4) {
    let best: { shove: Shove; rooms: Set<number>; cost: number } | undefined;
    open = open.filter((shove) => {
      const found = gather(draft, shove, Math.min(best?.cost ?? limit, most));
      if (found && found.cost < Infinity) best = { shove, ...found };
      return found !== undefined;
    });
    if (!best) continue;
    for (const room of best.rooms) draft.slide(room, best.shove.axis, best.shove.sign);
    return true;
  }
  return false;
}

/** The rooms that a shove moves. Its cost is Infinity if it reaches the limit. Undefined if it moves the anchor. */
function gather(draft: Draft, { seed, axis, sign, anchor, penalty }: Shove, limit: number) {
  const rooms = new Set([seed]);
  const [along, across] = [draft.at[axis], draft.at[1 - axis]];
  const addAll = (plane: Plane, ahead: number, aside: number) => {
    let room = axis ? draft.roomAt(plane, aside, ahead) : draft.roomAt(plane, ahead, aside);
    const found = room !== NONE;
    for (; room !== NONE; room = draft.below(room)) rooms.add(room);
    return found;
  };
  const border: FloorTie[] = [];
  for (const room of rooms) {
    if (rooms.has(anchor)) return undefined;
    if (penalty + rooms.size >= limit) return { rooms, cost: Infinity };
    const plane = draft.planes[room] as Plane;
    const ahead = along[room] + sign;
    for (const tie of draft.ties[room]) {
      if (!draft.holds(tie)) continue;
      const other = otherEnd(tie, room);
      if (tie.side[axis] === 0 || along[other] === ahead) rooms.add(other);
      else border.push(tie);
      if (tie.side[axis] !== 0 || across[other] - across[room] > REACH) continue;
      // A corridor that moves sideways pushes the rooms that it meets.
      for (let aside = across[room] + 1; aside < across[other]; aside++) addAll(plane, ahead, aside);
    }
    if (addAll(plane, ahead, across[room])) continue;
    const crossing = corridorAt(draft, plane, axis ? across[room] : ahead, axis ? ahead : across[room], 1 - axis);
    if (crossing) rooms.add(crossing.a);
  }
  let cost = penalty + rooms.size;
  for (const tie of border) {
    if (rooms.has(tie.a) && rooms.has(tie.b)) continue;
    cost += -LONGER * sign * sideFrom(tie, rooms.has(tie.a) ? tie.a : tie.b, axis);
  }
  return { rooms, cost: cost < limit ? cost : Infinity };
}
