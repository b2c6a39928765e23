// Corridors run on a lattice with a spot at every half cell, in doubled coordinates. Rooms are at even spots, so the
// odd rows and columns are gutters that no room ever blocks. A side is 0 to 7, clockwise from north.
//
// Corridors are routed in the order of their ranks, and each keeps clear of those before it. A spot remembers who
// has looked at it. When it changes, only they are routed again, and the result is what routing all would give.
import type { Point } from '../../core/point.js';
import { COMPASS } from '../directions.js';
import { cellKey } from '../layout/graph.js';

export const STEPS: readonly Point[] = /* @__PURE__ */ Array.from(COMPASS.values());

/** The ranks of rooms, and of what needs no search: straight corridors, and the sides that compass exits leave by. */
const ROOM_RANK = -2;
export const FIXED_RANK = -1;

/** A corridor's use of a spot, with a bit for each side on which it leaves. */
export interface Mark {
  readonly spot: Spot;
  readonly sides: number;
  readonly rank: number;
}

/** One routing of one corridor. It sees only the marks of a lower rank. */
export interface Reader {
  readonly rank: number;
  /** Unset once the corridor has been routed again, or is gone. */
  wake: (() => void) | undefined;
}

const HAS_ROOM = 256;
/** The cost of a right angle: a way that is this much cheaper can afford to turn. */
const MUCH_CHEAPER = 2;

export class Spot implements Point {
  readonly x: number;
  readonly y: number;
  rooms = 0;
  readonly marks: Mark[] = [];
  /** By side, as far as searches have needed them. */
  neighbours: (Spot | undefined)[] | undefined;
  #readers: Reader[] = [];
  /** The last reader, what it sees here, and a bit for each side by which its search has come. */
  #last: Reader | undefined;
  #used = 0;
  #entered = 0;
  #firstCost = 0;
  /** Its room and its fixed sides, as its readers last heard of them. */
  #announced = 0;

  constructor(x: number, y: number) {
    this.x = x;
    this.y = y;
  }

  hasRoom(reader: Reader): boolean {
    this.#note(reader);
    return this.rooms > 0;
  }

  usedSides(reader: Reader): number {
    this.#note(reader);
    return this.#used;
  }

  /** Whether a search should go on from here: there is no room, and it has not come this way or much cheaper before. */
  enter(reader: Reader, side: number, cost: number): boolean {
    if (this.hasRoom(reader) || this.#entered & (1 << side)) return false;
    if (this.#entered === 0) this.#firstCost = cost;
    else if (cost >= this.#firstCost + MUCH_CHEAPER) return false;
    this.#entered |= 1 << side;
    return true;
  }

  /** Wakes the readers who can see a change of this rank. */
  wake(rank: number): void {
    if (this.#readers.length === 0) return;
    for (const reader of this.#readers) if (reader.rank > rank) reader.wake?.();
    this.#readers = this.#readers.filter((reader) => reader.wake);
  }

  /** Wakes its readers if its room or its fixed sides have ended up other than they were. */
  announce(): void {
    const now = (this.rooms > 0 ? HAS_ROOM : 0) | this.#sidesBefore(FIXED_RANK + 1);
    const changed = now ^ this.#announced;
    this.#announced = now;
    if (changed) this.wake(changed & HAS_ROOM ? ROOM_RANK : FIXED_RANK);
  }

  #sidesBefore(rank: number): number {
    let sides = 0;
    for (const mark of this.marks) if (mark.rank < rank) sides |= mark.sides;
    return sides;
  }

  #note(reader: Reader): void {
    if (this.#last === reader) return;
    this.#last = reader;
    this.#used = this.#sidesBefore(reader.rank);
    this.#entered = 0;
    // Those that have gone are swept out now and then, or a spot that never changes would collect them for ever.
    if (this.#readers.length % 8 === 7) this.#readers = this.#readers.filter((old) => old.wake);
    this.#readers.push(reader);
  }
}

/** One floor of one area. */
export class Lattice {
  readonly #spots = new Map<number, Spot>();

  at(x: number, y: number): Spot {
    const key = cellKey(x, y);
    let spot = this.#spots.get(key);
    if (!spot) {
      spot = new Spot(x, y);
      this.#spots.set(key, spot);
    }
    return spot;
  }

  beside(spot: Spot, side: number): Spot {
    spot.neighbours ??= STEPS.map(() => undefined);
    spot.neighbours[side] ??= this.at(spot.x + STEPS[side].x, spot.y + STEPS[side].y);
    return spot.neighbours[side];
  }

  /** The marks of a corridor through these corners. */
  trace(corners: readonly Point[], rank: number): Mark[] {
    const marks: Mark[] = [];
    let { x, y } = corners[0];
    let behind = 0;
    for (let index = 1; index < corners.length; index++) {
      const side = sideTowards(corners[index - 1], corners[index]);
      for (; x !== corners[index].x || y !== corners[index].y; x += STEPS[side].x, y += STEPS[side].y) {
        marks.push({ spot: this.at(x, y), sides: behind | (1 << side), rank });
        behind = 1 << (side ^ 4);
      }
    }
    marks.push({ spot: this.at(x, y), sides: behind, rank });
    return marks;
  }
}

/** The sides by the signs of a step, row by row from the northwest. */
const SIDES = [7, 0, 1, 6, -1, 2, 5, 4, 3];

export const sideTowards = (from: Point, to: Point): number =>
  SIDES[4 + Math.sign(to.x - from.x) + 3 * Math.sign(to.y - from.y)];
