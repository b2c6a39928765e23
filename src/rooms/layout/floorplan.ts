import type { Point } from '../../core/point.js';
import { COMPASS } from '../directions.js';
import { cellKey, entry, isWrong, type Place } from './graph.js';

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

  #at({ x, y, floor }: Place): boolean | undefined {
    return this.#cells.get(floor)?.get(cellKey(x, y));
  }

  #take({ x, y, floor }: Place, byRoom: boolean): void {
    entry(this.#cells, floor, () => new Map()).set(cellKey(x, y), byRoom);
  }

  #hasRoom(place: Place): boolean {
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
    for (const cell of cellsBetween(a, b) ?? []) if (!this.#hasRoom(cell)) this.#take(cell, false);
  }

  findNear(wanted: Place, suits: (place: Place) => boolean): Place | undefined {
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
