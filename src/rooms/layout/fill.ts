// A layout whose rooms never move once they have a place. Rooms that come later are fitted in around them.
import { COMPASS, rise } from '../directions.js';
import { Draft, NONE } from './draft.js';
import { cellsBetween, nearby } from './floorplan.js';
import { isWrong, type Place, type Way } from './graph.js';
import { solveAmong } from './solve.js';

export interface Newcomer {
  readonly room: number;
  /** Where it should be, if that cell is free. */
  readonly wanted?: Place;
}

export interface Connections {
  exits(room: number): readonly Way[];
  /** A room's exits, and the exits into it turned round. */
  bothWays(room: number): readonly Way[];
}

export class FixedLayout {
  readonly #draft = new Draft();

  placeOf(room: number): Place | undefined {
    return this.#draft.placeOf(room);
  }

  remove(room: number): void {
    if (this.placeOf(room)) this.#draft.move(room, undefined);
    this.#draft.trail.length = 0;
  }

  /** Puts a room in this very cell. A room that was there goes to a free one nearby, and is returned. */
  claim(room: number, place: Place): number | undefined {
    const { x, y, floor, area } = place;
    const holder = this.#draft.roomAt(this.#draft.plane(area, floor), x, y);
    if (holder === room) return undefined;
    this.#put(room, area, place);
    if (holder === NONE) return undefined;
    this.#put(holder, area, this.#findNear(area, place));
    return holder;
  }

  /** Places rooms in an area. If it was empty and none wants a cell, they are laid out with `start` at the origin. */
  add(area: string | undefined, newcomers: readonly Newcomer[], ways: Connections, start?: number): void {
    const rooms = newcomers.map(({ room }) => room);
    if (this.#draft.sizeOf(area) === 0 && !newcomers.some(({ wanted }) => wanted)) {
      const places = solveAmong(rooms, ways.exits, start);
      for (const [index, room] of rooms.entries()) this.#put(room, area, places[index]);
      return;
    }
    for (const { room, wanted } of newcomers) if (wanted && this.#isFree(area, wanted)) this.#put(room, area, wanted);
    for (const { room, wanted } of newcomers) {
      if (wanted && !this.placeOf(room)) this.#put(room, area, this.#findNear(area, wanted));
    }
    const waiting = new Set(rooms.filter((room) => !this.placeOf(room)));
    const isHere = (room: number) => this.placeOf(room) !== undefined && this.placeOf(room)?.area === area;
    const neighbours = [...waiting].flatMap((room) => ways.bothWays(room).map(({ to }) => to));
    this.#spread(area, [...new Set(neighbours.filter(isHere))], waiting, ways);
    for (const room of waiting) {
      this.#put(room, area, { x: this.#draft.eastOf(area), y: 0, floor: 0 });
      waiting.delete(room);
      this.#spread(area, [room], waiting, ways);
    }
  }

  /** Puts each waiting room that can be reached from these beside the room that it is first reached from. */
  #spread(area: string | undefined, queue: number[], waiting: Set<number>, ways: Connections): void {
    for (const room of queue) {
      for (const { direction, to } of ways.bothWays(room)) {
        if (!waiting.delete(to)) continue;
        this.#put(to, area, this.#findBeyond(this.placeOf(room) as Place, direction));
        queue.push(to);
      }
    }
  }

  /** A free place for a room reached by this exit: on the right side if there is one near, and else just near. */
  #findBeyond(from: Place, direction: string): Place {
    const { area } = from;
    const step = COMPASS.get(direction) ?? { x: 0, y: 0 };
    const wanted = { x: from.x + step.x, y: from.y + step.y, floor: from.floor + rise(direction), area };
    const isRight = (place: Place) =>
      !isWrong(direction, from, place) && (cellsBetween(from, place) ?? []).every((cell) => this.#isFree(area, cell));
    return this.#findNear(area, wanted, isRight);
  }

  #findNear(area: string | undefined, wanted: Place, suits = (_: Place) => true): Place {
    let nearest: Place | undefined;
    for (const { x, y } of nearby()) {
      const place = { x: wanted.x + x, y: wanted.y + y, floor: wanted.floor, area };
      if (!this.#isFree(area, place)) continue;
      if (suits(place)) return place;
      nearest ??= place;
    }
    return nearest ?? { x: this.#draft.eastOf(area), y: 0, floor: wanted.floor };
  }

  #isFree(area: string | undefined, { x, y, floor }: Place): boolean {
    return this.#draft.roomAt(this.#draft.plane(area, floor), x, y) === NONE;
  }

  #put(room: number, area: string | undefined, { x, y, floor }: Place): void {
    this.#draft.include(room);
    this.#draft.move(room, this.#draft.plane(area, floor), x, y);
    this.#draft.trail.length = 0;
  }
}
