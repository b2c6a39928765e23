import { cellKey, entry, lines, lists, type Pair, type Tie } from './graph.js';

/** The columns or the rows, each after all that must come before it; undefined if the ties contradict each other. */
export function orderLines(count: number, ties: readonly Tie[], axis: number) {
  const line = lines(count, ties, axis);
  const members = lists<number>(count);
  const later = lists<number>(count);
  const waiting = new Int32Array(count);
  line.forEach((leader, room) => void members[leader].push(room));
  for (const { a, b, side } of ties) {
    if (side[axis] === 0) continue;
    const [low, high] = side[axis] > 0 ? [line[a], line[b]] : [line[b], line[a]];
    later[low].push(high);
    waiting[high]++;
  }
  const order = [...line.filter((leader, room) => leader === room && waiting[room] === 0)];
  for (const leader of order) for (const next of later[leader]) if (--waiting[next] === 0) order.push(next);
  return waiting.some(Boolean) ? undefined : { order, members, later };
}

/**
 * Moves whole columns or rows forward until every tie holds on this axis. With `apart`, each also moves on until its
 * rooms have cells of their own.
 */
export function settle(
  floors: readonly number[],
  ties: readonly Tie[],
  at: Pair<Int32Array>,
  axis: number,
  apart = false,
) {
  const { order, members, later } = orderLines(floors.length, ties, axis) as NonNullable<ReturnType<typeof orderLines>>;
  const [along, across] = [at[axis], at[1 - axis]];
  // A taken cell holds a later coordinate to try, so that a crowded row is crossed in a few hops.
  const taken = new Map<number, Map<number, number>>();
  const cells = (room: number) => entry(taken, floors[room], () => new Map<number, number>());
  const firstFree = (room: number, from: number) => {
    const [floor, passed] = [cells(room), [] as number[]];
    for (let key = cellKey(from, across[room]); floor.has(key); key = cellKey(from, across[room])) {
      passed.push(key);
      from = floor.get(key) as number;
    }
    for (const key of passed) floor.set(key, from);
    return from;
  };
  for (const leader of order) {
    let value = along[leader];
    for (let tried = Number.NaN; apart && tried !== value; ) {
      tried = value;
      for (const room of members[leader]) value = firstFree(room, value);
    }
    for (const room of members[leader]) {
      along[room] = value;
      if (apart) cells(room).set(cellKey(value, across[room]), value + 1);
    }
    for (const next of later[leader]) along[next] = Math.max(along[next], value + 1);
  }
}
