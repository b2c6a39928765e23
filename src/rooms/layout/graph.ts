// The layout's terms. Rooms are indexes. A place is a cell of a floor. An exit is right when its rooms are on one
// floor and the signs of dx and dy match its direction. A tie is the wish that one or more exits be right.
import type { Point } from '../../core/point.js';
import { COMPASS, opposite } from '../directions.js';

export interface Place extends Point {
  readonly floor: number;
  /** Each area has floors and cells of its own. */
  readonly area?: string;
}

export interface Way {
  readonly direction: string;
  readonly to: number;
}

/** Each room's exits. */
export type Graph = readonly (readonly Way[])[];

/** Room `b` should lie on this side of room `a`. Stairs have the side (0, 0). */
export interface Tie {
  readonly a: number;
  readonly b: number;
  readonly side: Pair;
  weight: number;
}

/** Any compass exit counts for more than the stairs of a building. */
export const STAIRS_WEIGHT = 1 / 1024;

/** A value for x and one for y, so that code can take the axis as an index. */
export type Pair<T = number> = readonly [T, T];

export const AXES = [0, 1] as const;

/** Loops, exits to another area and exits that are not of the compass are never wrong. */
export function isWrong(direction: string, from: Place, to: Place): boolean {
  const step = COMPASS.get(direction);
  if (!step || from === to || from.area !== to.area) return false;
  return from.floor !== to.floor || Math.sign(to.x - from.x) !== step.x || Math.sign(to.y - from.y) !== step.y;
}

/** One number for a pair of whole numbers, and a small one near the origin, where a Map is fastest. */
export function cellKey(x: number, y: number): number {
  const a = x < 0 ? -2 * x - 1 : 2 * x;
  const b = y < 0 ? -2 * y - 1 : 2 * y;
  return a < b ? b * b + a : a * a + a + b;
}

/** The value at `key`, made on first use. */
export function entry<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    map.set(key, value);
  }
  return value;
}

export const lists = <T>(count: number): T[][] => Array.from({ length: count }, () => []);

/** Each room's exits, and the exits into it turned round. */
export function bothWays(graph: Graph): Way[][] {
  const ways = graph.map((exits) => [...exits]);
  graph.forEach((exits, from) => {
    for (const { direction, to } of exits) ways[to].push({ direction: opposite(direction) ?? direction, to: from });
  });
  return ways;
}

export const otherEnd = (tie: Tie, room: number): number => (tie.a === room ? tie.b : tie.a);

/** The sign of the other end's coordinate, seen from `room`. */
export const sideFrom = (tie: Tie, room: number, axis: number): number => (tie.a === room ? 1 : -1) * tie.side[axis];

export function tiesByRoom(count: number, ties: readonly Tie[]): Tie[][] {
  const byRoom = lists<Tie>(count);
  for (const tie of ties) {
    byRoom[tie.a].push(tie);
    byRoom[tie.b].push(tie);
  }
  return byRoom;
}

/** For each room, the lowest room that `pairs` join it to. */
export function groups(count: number, pairs: Iterable<{ a: number; b: number }>): Int32Array {
  const leader = new Int32Array(count).map((_, room) => room);
  const find = (room: number) => {
    while (leader[room] !== room) room = leader[room] = leader[leader[room]];
    return room;
  };
  for (const pair of pairs) {
    const [a, b] = [find(pair.a), find(pair.b)];
    leader[Math.max(a, b)] = Math.min(a, b);
  }
  return leader.map((_, room) => find(room));
}

/** The rooms that must share a column (axis 0) or a row (axis 1). */
export const lines = (count: number, ties: readonly Tie[], axis: number): Int32Array =>
  groups(
    count,
    ties.filter((tie) => tie.side[axis] === 0),
  );

/** One step per tie from the first room, over two-way ties where there is a choice. */
export function stepOut(count: number, ties: readonly Tie[]): Pair<Int32Array> {
  const at = [new Int32Array(count), new Int32Array(count)] as const;
  const byRoom = tiesByRoom(count, ties);
  const placed = new Uint8Array(count);
  const queues: Pair<Tie[]> = [[], []];
  const heads = [0, 0];
  const place = (room: number) => {
    placed[room] = 1;
    for (const tie of byRoom[room]) if (!placed[otherEnd(tie, room)]) queues[tie.weight >= 2 ? 0 : 1].push(tie);
  };
  for (let root = 0; root < count; root++) {
    if (!placed[root]) place(root);
    for (;;) {
      const queue = heads[0] < queues[0].length ? 0 : 1;
      const tie = queues[queue][heads[queue]];
      if (!tie) break;
      heads[queue]++;
      if (placed[tie.a] && placed[tie.b]) continue;
      const [from, to] = placed[tie.a] ? [tie.a, tie.b] : [tie.b, tie.a];
      for (const axis of AXES) at[axis][to] = at[axis][from] + sideFrom(tie, from, axis);
      place(to);
    }
  }
  return at;
}
