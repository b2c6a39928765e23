import type { Point } from '../../core/point.js';
import { COMPASS, rise } from '../directions.js';
import { cellKey, entry, type Graph, isWrong, type Place } from './graph.js';

/** Corridors longer than this are not drawn, so they take no cells. */
export const MAX_CORRIDOR = 256;
const SEARCH_RADIUS = 5;

let offsets: Point[] | undefined;

/** The cells around (0, 0), nearest first. Diagonals come early, because compass exits seldom want them. */
export function nearby(): Point[] {
  if (offsets) return offsets;
  offsets = [];
  for (let y = SEARCH_RADIUS; y >= -SEARCH_RADIUS; y--) {
    for (let x = SEARCH_RADIUS; x >= -SEARCH_RADIUS; x--) offsets.push({ x, y });
  }
  const distance = ({ x, y }: Point) => Math.max(Math.abs(x), Math.abs(y)) + (Math.abs(x) === Math.abs(y) ? 0 : 0.5);
  return offsets.sort((a, b) => distance(a) - distance(b));
}

/** The cells between two places, if they are in one row, column or diagonal of a floor. */
export function cellsBetween(a: Place, b: Place): Place[] | undefined {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const steps = Math.max(Math.abs(dx), Math.abs(dy));
  if (a.floor !== b.floor || steps > MAX_CORRIDOR || (dx && dy && Math.abs(dx) !== Math.abs(dy))) return undefined;
  const cells: Place[] = [];
  for (let step = 1; step < steps; step++) {
    cells.push({ x: a.x + Math.sign(dx) * step, y: a.y + Math.sign(dy) * step, floor: a.floor });
  }
  return cells;
}

/** The places of rooms, and the cells that they and their straight corridors take. Rooms on it never move. */
export class Floorplan {
  readonly places: Place[] = [];
  /** True for a room, false for a corridor. */
  readonly #cells = new Map<number, Map<number, boolean>>();
  #right = -2;

  static of(graph: Graph, places: readonly Place[]): Floorplan {
    const plan = new Floorplan();
    places.forEach((place, room) => void plan.put(room, place));
    graph.forEach((ways, room) => {
      for (const { direction, to } of ways) plan.join(room, direction, to);
    });
    return plan;
  }

  #at({ x, y, floor }: Place): boolean | undefined {
    return this.#cells.get(floor)?.get(cellKey(x, y));
  }

  #take({ x, y, floor }: Place, byRoom: boolean): void {
    entry(this.#cells, floor, () => new Map()).set(cellKey(x, y), byRoom);
  }

  hasRoom(place: Place): boolean {
    return this.#at(place) === true;
  }

  put(room: number, place: Place): void {
    this.places[room] = place;
    this.#take(place, true);
    this.#right = Math.max(this.#right, place.x);
  }

  /** Keeps rooms that come later off this exit's corridor. */
  join(from: number, direction: string, to: number): void {
    const [a, b] = [this.places[from], this.places[to]];
    if (!COMPASS.has(direction) || isWrong(direction, a, b)) return;
    for (const cell of cellsBetween(a, b) ?? []) if (!this.hasRoom(cell)) this.#take(cell, false);
  }

  /** How badly an exit is served: 0 if it fits. One wrong exit outweighs many lesser flaws. */
  flaw(from: number, direction: string, to: number): number {
    const [a, b] = [this.places[from], this.places[to]];
    if (from === to) return 0;
    if (rise(direction)) return b.floor - a.floor !== rise(direction) ? 2 : +(a.x !== b.x || a.y !== b.y);
    if (!COMPASS.has(direction)) return 0;
    if (isWrong(direction, a, b)) return 100;
    return cellsBetween(a, b)?.some((cell) => this.hasRoom(cell)) ? 3 : 0;
  }

  /** Where a room reached by this exit would ideally be. */
  static beyond(from: Place, direction: string): Place {
    const step = COMPASS.get(direction) ?? { x: 0, y: 0 };
    return { x: from.x + step.x, y: from.y + step.y, floor: from.floor + rise(direction) };
  }

  /** A free place for a room reached by this exit: on the right side if there is one near, and else just near. */
  findBeyond(from: Place, direction: string): Place {
    const wanted = Floorplan.beyond(from, direction);
    const isRight = (place: Place) =>
      !isWrong(direction, from, place) && !cellsBetween(from, place)?.some((cell) => this.hasRoom(cell));
    return this.findNear(wanted, isRight) ?? this.findNear(wanted) ?? this.findOutside(wanted.floor);
  }

  findNear(wanted: Place, suits: (place: Place) => boolean = () => true): Place | undefined {
    for (const { x, y } of nearby()) {
      const place = { x: wanted.x + x, y: wanted.y + y, floor: wanted.floor };
      if (this.isFree(place) && suits(place)) return place;
    }
    return undefined;
  }

  isFree(place: Place): boolean {
    return this.#at(place) === undefined;
  }

  /** A place east of everything. */
  findOutside(floor: number): Place {
    return { x: this.#right + 2, y: 0, floor };
  }
}
