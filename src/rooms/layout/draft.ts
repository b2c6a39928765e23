// A layout that can be changed a room at a time: where each room is, and the ties between rooms.
//
// Whether a tie holds is read from the places and never stored, and every list here has an order that follows from
// the rooms' numbers. So a draft that is rebuilt from a save goes on exactly as the original would have.
import { COMPASS, rise } from '../directions.js';
import { cellKey, entry, otherEnd, type Pair, type Place, STAIRS_WEIGHT, type Tie, type Way } from './graph.js';

/** A tie that knows its floors: `b` should be `rise` floors above `a`. */
export interface FloorTie extends Tie {
  readonly rise: number;
}

/** One floor of one area. */
export interface Plane {
  readonly area: string | undefined;
  readonly floor: number;
  /** A room in each cell that has any. */
  readonly cells: Map<number, number>;
}

interface Area {
  readonly floors: Map<number, Plane>;
  /** How many rooms each column has. */
  readonly columns: Map<number, number>;
  /** No room is east of this column. */
  east: number;
  size: number;
}

export const NONE = -1;

const rank = ({ side, rise }: FloorTie) => 9 * rise + 3 * side[0] + side[1];

export class Draft {
  readonly at: Pair<number[]> = [[], []];
  /** Undefined for a room that has no place. */
  readonly planes: (Plane | undefined)[] = [];
  readonly ties: FloorTie[][] = [];
  /** Undefined for a room that has only been heard of. */
  readonly ways: (readonly Way[] | undefined)[] = [];
  /** Rooms share a cell only in the middle of a change. This leads from each to the next in its cell. */
  readonly #below: number[] = [];
  readonly #areas = new Map<string | undefined, Area>();
  /** Each move since `trail` was last emptied, with where the room was before. */
  readonly trail: { room: number; plane: Plane | undefined; x: number; y: number }[] = [];

  /** Makes the lists long enough to hold this room. */
  include(room: number): void {
    while (this.ties.length <= room) {
      for (const list of [...this.at, this.#below]) list.push(NONE);
      this.planes.push(undefined);
      this.ties.push([]);
      this.ways.push(undefined);
    }
  }

  plane(area: string | undefined, floor: number): Plane {
    return entry(this.#area(area).floors, floor, () => ({ area, floor, cells: new Map() }));
  }

  sizeOf(area: string | undefined): number {
    return this.#area(area).size;
  }

  roomsOf(area: string | undefined): number[] {
    return [...this.#area(area).floors.values()].flatMap(({ cells }) => [...cells.values()]);
  }

  /** A column that leaves one empty column east of an area's rooms; 0 if it has none. */
  eastOf(name: string | undefined): number {
    const area = this.#area(name);
    while (area.size > 0 && !area.columns.get(area.east)) area.east--;
    return area.size > 0 ? area.east + 2 : 0;
  }

  placeOf(room: number): Place | undefined {
    const plane = this.planes[room];
    return plane && { x: this.at[0][room], y: this.at[1][room], floor: plane.floor, area: plane.area };
  }

  roomAt(plane: Plane, x: number, y: number): number {
    return plane.cells.get(cellKey(x, y)) ?? NONE;
  }

  /** The next room in the same cell as this one. */
  below(room: number): number {
    return this.#below[room];
  }

  /** Without a plane, the room is taken off the map. */
  move(room: number, plane: Plane | undefined, x = 0, y = 0): void {
    this.trail.push({ room, plane: this.planes[room], x: this.at[0][room], y: this.at[1][room] });
    this.#put(room, plane, x, y);
  }

  /** Moves a room along one axis. */
  slide(room: number, axis: number, by: number): void {
    this.move(room, this.planes[room], this.at[0][room] + (axis ? 0 : by), this.at[1][room] + (axis ? by : 0));
  }

  /** Takes back the moves made since the trail had this length. */
  undo(length: number): void {
    for (const { room, plane, x, y } of this.trail.splice(length).reverse()) this.#put(room, plane, x, y);
  }

  /** Empties the trail. Returns the rooms that have a place, and not the one that they had at its start, in order. */
  takeMoved(): number[] {
    const moved: number[] = [];
    const seen = new Set<number>();
    for (const { room, plane, x, y } of this.trail.splice(0)) {
      const stayed = plane === this.planes[room] && x === this.at[0][room] && y === this.at[1][room];
      if (!seen.has(room) && !stayed && this.planes[room]) moved.push(room);
      seen.add(room);
    }
    return moved.sort((a, b) => a - b);
  }

  /** Adds an exit's weight to its tie (1), or takes it away (-1). Loops and exits with no direction have no tie. */
  weigh(from: number, { direction, to }: Way, change: 1 | -1): FloorTie | undefined {
    const step = COMPASS.get(direction);
    if (from === to || (!step && !rise(direction))) return undefined;
    const [a, b, sign] = from < to ? [from, to, 1] : [to, from, -1];
    const side = [sign * (step?.x ?? 0) + 0, sign * (step?.y ?? 0) + 0] as const;
    const fresh: FloorTie = { a, b, side, weight: 0, rise: sign * rise(direction) + 0 };
    const tie = this.ties[from].find((old) => old.a === a && old.b === b && rank(old) === rank(fresh)) ?? fresh;
    tie.weight += change * (step ? 1 : STAIRS_WEIGHT);
    for (const room of [a, b]) {
      const ties = this.ties[room];
      if (tie.weight <= 0) ties.splice(ties.indexOf(tie), 1);
      else if (tie === fresh) {
        const before = (old: FloorTie) => (otherEnd(old, room) - otherEnd(tie, room) || rank(old) - rank(tie)) < 0;
        ties.splice(ties.findLastIndex(before) + 1, 0, tie);
      }
    }
    return tie;
  }

  /** Whether both its rooms are on the map of one area. */
  binds({ a, b }: Tie): boolean {
    const near = this.planes[a];
    const far = this.planes[b];
    return near !== undefined && far !== undefined && near.area === far.area;
  }

  holds(tie: FloorTie): boolean {
    const { a, b, side } = tie;
    const xs = this.at[0];
    const ys = this.at[1];
    if (Math.sign(xs[b] - xs[a]) !== side[0] || Math.sign(ys[b] - ys[a]) !== side[1] || !this.binds(tie)) return false;
    return (this.planes[b] as Plane).floor - (this.planes[a] as Plane).floor === tie.rise;
  }

  #area(name: string | undefined): Area {
    return entry(this.#areas, name, () => ({ floors: new Map(), columns: new Map(), east: 0, size: 0 }));
  }

  #count(plane: Plane | undefined, x: number, change: 1 | -1): void {
    if (!plane) return;
    const area = this.#area(plane.area);
    area.columns.set(x, (area.columns.get(x) ?? 0) + change);
    area.east = area.size === 0 ? x : Math.max(area.east, x);
    area.size += change;
  }

  #put(room: number, plane: Plane | undefined, x: number, y: number): void {
    this.#count(this.planes[room], this.at[0][room], -1);
    this.#count(plane, x, 1);
    const [old, below] = [this.planes[room]?.cells, this.#below];
    if (old) {
      const key = cellKey(this.at[0][room], this.at[1][room]);
      let above = old.get(key) as number;
      if (above !== room) {
        while (below[above] !== room) above = below[above];
        below[above] = below[room];
      } else if (below[room] === NONE) old.delete(key);
      else old.set(key, below[room]);
    }
    this.planes[room] = plane;
    this.at[0][room] = x;
    this.at[1][room] = y;
    below[room] = plane ? this.roomAt(plane, x, y) : NONE;
    plane?.cells.set(cellKey(x, y), room);
  }
}
