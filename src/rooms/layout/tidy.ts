// Improves a layout without breaking a tie: slides groups of rooms along an axis for as long as that shortens
// corridors, squares diagonals, and gets rooms and corridors off each other.
import { AXES, cellKey, entry, otherEnd, type Pair, sideFrom, type Tie, tiesByRoom } from './graph.js';

// Costs, in cells of corridor.
const STACKED = 40;
const BLOCKED = 7;
const CROSSED = 2;
const SKEWED = 0.6;
const LOOSE = 0.25;

const MAX_GROUP = 120;
/** Longer corridors are judged by their length alone. */
const MAX_TRACED = 24;
/** Bounds the work: enough to finish a small map, and linear for a large one. */
const workFor = (rooms: number) => Math.min(2500 * rooms, 500_000 + 300 * rooms);
/** A point's count of rooms is kept above its count of corridors. */
const ROOM = 4096;

export class Tidier {
  readonly #at: Pair<Int32Array>;
  readonly #ties: Tie[][];
  readonly #loose: Tie[][];
  /** For each room, the points of its floor, at every half cell. */
  readonly #points: Map<number, number>[];
  readonly #member: Int32Array;
  readonly #trouble: Float64Array;
  #group = 0;
  #work = 0;

  /** `loose` are the ties that do not hold. Their rooms are only drawn towards each other. */
  constructor(floors: readonly number[], ties: readonly Tie[], loose: readonly Tie[], at: Pair<Int32Array>) {
    const planes = new Map<number, Map<number, number>>();
    this.#at = at;
    this.#ties = tiesByRoom(floors.length, ties);
    this.#loose = tiesByRoom(floors.length, loose);
    this.#points = floors.map((floor) => entry(planes, floor, () => new Map()));
    this.#member = new Int32Array(floors.length);
    this.#trouble = new Float64Array(floors.length);
    this.#mark([...floors.keys()], ties, 1);
  }

  /** Never moves a room onto another. Returns whether any two still share a cell. */
  run(): boolean {
    const rooms = [...this.#ties.keys()];
    this.#work = workFor(rooms.length);
    for (let improved = true; improved && this.#work > 0; ) {
      improved = false;
      for (const room of rooms) this.#measure(room);
      for (const room of rooms) {
        if (this.#work > 0 && this.#isStrained(room)) improved = this.#improve(room) || improved;
      }
    }
    return rooms.some((room) => this.#roomsAt(room) > 1);
  }

  #isStrained(room: number): boolean {
    if (this.#trouble[room] > 0 || this.#loose[room].length > 0) return true;
    return this.#ties[room].some((tie) => this.#length(tie) > 1 || this.#trouble[otherEnd(tie, room)] > 0);
  }

  #improve(room: number): boolean {
    let improved = false;
    for (const axis of AXES) {
      for (const sign of [1, -1]) {
        const slide = (distance: number, anchor = -1) =>
          this.#slide(this.#gather(room, axis, sign * distance, anchor), axis, sign * distance);
        let moved = slide(1) || (this.#trouble[room] > 0 && (slide(2) || slide(3)));
        for (const tie of this.#ties[room]) {
          if (!moved && tie.side[axis] !== 0 && this.#work > 0) moved = slide(1, otherEnd(tie, room));
        }
        for (let distance = 1; moved && slide(distance); ) distance *= 2;
        improved ||= moved;
      }
    }
    return improved;
  }

  /** The rooms that must move with `seed`. Given an anchor that stays, also those that it would leave behind. */
  #gather(seed: number, axis: number, shift: number, anchor: number): number[] {
    const at = this.#at[axis];
    const rooms = [seed];
    this.#member[seed] = ++this.#group;
    for (const room of rooms) {
      this.#work -= this.#ties[room].length;
      for (const tie of this.#ties[room]) {
        const other = otherEnd(tie, room);
        if (this.#member[other] === this.#group) continue;
        const side = sideFrom(tie, room, axis);
        const close = Math.abs(at[other] - at[room]) <= Math.abs(shift);
        const forced = side === 0 || (close && side * shift > 0);
        if (!forced && !(close && anchor >= 0 && other !== anchor)) continue;
        if (other === anchor || rooms.length === MAX_GROUP) return [];
        this.#member[other] = this.#group;
        rooms.push(other);
      }
    }
    return rooms;
  }

  /** Moves the group just gathered, if that is better. */
  #slide(rooms: readonly number[], axis: number, shift: number): boolean {
    const at = this.#at[axis];
    const move = (by: number) => {
      for (const room of rooms) at[room] += by;
    };
    const before = this.#borderLength(rooms);
    move(shift);
    const longer = this.#borderLength(rooms) - before;
    move(-shift);
    if (longer > rooms.reduce((sum, room) => sum + this.#trouble[room], 0) - 0.01) return false;

    const ties = rooms.flatMap((room) =>
      this.#ties[room].filter((tie) => tie.a === room || this.#member[tie.a] !== this.#group),
    );
    const freed = this.#mark(rooms, ties, -1);
    move(shift);
    const free = rooms.every((room) => this.#roomsAt(room) === 0);
    const added = this.#mark(rooms, ties, 1);
    if (free && longer + added < freed - 0.01) {
      for (const room of rooms) this.#measure(room);
      return true;
    }
    this.#mark(rooms, ties, -1);
    move(-shift);
    this.#mark(rooms, ties, 1);
    return false;
  }

  #length({ a, b, side }: Tie): number {
    const dx = Math.abs(this.#at[0][a] - this.#at[0][b]);
    const dy = Math.abs(this.#at[1][a] - this.#at[1][b]);
    return Math.max(dx, dy) + (side[0] && side[1] ? SKEWED * Math.abs(dx - dy) : 0);
  }

  #borderLength(rooms: readonly number[]): number {
    let sum = 0;
    for (const room of rooms) {
      for (const tie of this.#ties[room])
        if (this.#member[otherEnd(tie, room)] !== this.#group) sum += this.#length(tie);
      for (const tie of this.#loose[room]) {
        if (this.#member[otherEnd(tie, room)] !== this.#group) sum += LOOSE * this.#length(tie);
      }
    }
    return sum;
  }

  #roomsAt(room: number): number {
    return Math.floor((this.#points[room].get(cellKey(2 * this.#at[0][room], 2 * this.#at[1][room])) ?? 0) / ROOM);
  }

  /** Notes what the overlaps of a room and its corridors cost, which is the most that moving it can gain. */
  #measure(room: number): void {
    this.#trouble[room] = this.#mark([room], this.#ties[room], 0);
  }

  /** Puts rooms and corridors down (1), lifts them (-1) or only looks (0). Returns the cost of what they overlap. */
  #mark(rooms: readonly number[], ties: readonly Tie[], change: number): number {
    const [xs, ys] = this.#at;
    let cost = 0;
    for (const room of rooms) {
      cost += touch(this.#points[room], cellKey(2 * xs[room], 2 * ys[room]), ROOM, change);
    }
    for (const { a, b } of ties) {
      const [dx, dy] = [xs[b] - xs[a], ys[b] - ys[a]];
      const steps = 2 * Math.max(Math.abs(dx), Math.abs(dy));
      if (steps > 2 * MAX_TRACED) continue;
      this.#work -= steps;
      for (let step = 1; step < steps; step++) {
        const key = cellKey(
          2 * xs[a] + Math.round((2 * dx * step) / steps),
          2 * ys[a] + Math.round((2 * dy * step) / steps),
        );
        cost += touch(this.#points[a], key, 1, change);
      }
    }
    return cost;
  }
}

function touch(points: Map<number, number>, key: number, unit: number, change: number): number {
  const count = points.get(key) ?? 0;
  if (change) points.set(key, count + change * unit);
  const others = change > 0 ? count : count - unit;
  const [rooms, corridors] = [Math.floor(others / ROOM), others % ROOM];
  return unit === ROOM ? rooms * STACKED + corridors * BLOCKED : rooms * BLOCKED + corridors * CROSSED;
}
