import { COMPASS, opposite, rise } from '../directions.js';
import { align } from './align.js';
import { Draft, type FloorTie, NONE, type Plane } from './draft.js';
import { nearby } from './floorplan.js';
import { AXES, otherEnd, type Place, type Way } from './graph.js';
import { solveAmong } from './solve.js';
import { clearCorridors, corridorAt, takeUpSlack, unstack } from './stretch.js';

/** What has been learned of a room. Its ways replace those that it had. */
export interface Survey {
  readonly room: number;
  readonly area?: string;
  readonly ways: readonly Way[];
}

interface Known extends Place {
  readonly exits?: readonly Way[];
}

/** An area is laid out anew when at least this many of its rooms, and this share of them, are learned at once. */
const MANY_ROOMS = 3;
const LARGE_SHARE = 1 / 4;
/** When a tie goes, the wrong exits of this many rooms around it get another try. */
const NEIGHBOURHOOD = 64;

/** The layout of a map that is being explored. A discovery that fits costs the same on any map, and moves nothing. */
export class GrowingLayout {
  readonly #draft = new Draft();
  readonly #ways = this.#draft.ways;
  /** For each room, the rooms with a way to it. */
  readonly #sources: Set<number>[] = [];

  /** Carries on from these rooms. Undefined stands for a number that is not in use. */
  constructor(rooms: readonly (Known | undefined)[] = []) {
    const draft = this.#draft;
    this.#include(rooms.length - 1);
    rooms.forEach((known, room) => {
      if (known) draft.move(room, draft.plane(known.area, known.floor), known.x, known.y);
      if (known?.exits) this.#setWays(room, known.exits);
    });
    draft.trail.length = 0;
  }

  placeOf(room: number): Place {
    return this.#draft.placeOf(room) as Place;
  }

  /** Places the rooms that are new, and takes out those that are gone. Returns the rooms whose place is new. */
  learn(surveys: readonly Survey[], gone: readonly number[] = []): number[] {
    const draft = this.#draft;
    const firstSeen = new Map<string | undefined, number>();
    const [gained, lost]: FloorTie[][] = [[], []];
    const orphans = new Set<number>();
    for (const room of gone) {
      for (const { to } of this.#ways[room] ?? []) orphans.add(to);
      this.#remove(room, lost);
    }
    // A number that is used again at once counts as a new room, even in the same cell.
    draft.trail.length = 0;
    for (const { room, area, ways } of surveys) {
      this.#include(ways.reduce((most, { to }) => Math.max(most, to), room));
      if (!this.#ways[room]) firstSeen.set(area, (firstSeen.get(area) ?? 0) + 1);
      for (const { to } of this.#ways[room] ?? []) orphans.add(to);
      if (draft.planes[room] && draft.planes[room].area !== area) this.#lift(room, lost);
      this.#setWays(room, ways, gained, lost);
    }
    // A room that has only been heard of is drawn in the area of a room that leads to it.
    for (const room of orphans) {
      const isBeside = (source: number) =>
        draft.planes[source]?.area === draft.planes[room]?.area && draft.planes[source];
      if (!this.#ways[room] && ![...this.#sources[room]].some(isBeside)) this.#lift(room, lost);
    }

    for (const [area, count] of firstSeen) {
      if (count >= MANY_ROOMS && count >= LARGE_SHARE * draft.sizeOf(area)) this.#layOutAnew(area, surveys);
    }
    this.#placeAll(surveys, orphans, gained);
    for (const tie of gained) this.#mend(tie);
    for (const tie of lost) this.#mendAround(tie);
    return draft.takeMoved();
  }

  #include(room: number): void {
    this.#draft.include(room);
    while (this.#sources.length <= room) this.#sources.push(new Set());
  }

  #setWays(room: number, ways: readonly Way[] | undefined, gained: FloorTie[] = [], lost: FloorTie[] = []): void {
    const draft = this.#draft;
    const old = this.#ways[room] ?? [];
    const lacks = (list: readonly Way[], way: Way) =>
      !list.some(({ direction, to }) => to === way.to && direction === way.direction);
    for (const way of ways ?? []) {
      const tie = draft.weigh(room, way, 1);
      if (tie && lacks(old, way)) gained.push(tie);
    }
    for (const way of old) {
      const tie = draft.weigh(room, way, -1);
      if (tie && lacks(ways ?? [], way) && draft.holds(tie)) lost.push(tie);
      this.#sources[way.to].delete(room);
    }
    for (const { to } of ways ?? []) this.#sources[to].add(room);
    this.#ways[room] = ways;
  }

  #remove(room: number, lost: FloorTie[]): void {
    this.#include(room);
    lost.push(...this.#draft.ties[room].filter((tie) => this.#draft.holds(tie)));
    this.#draft.move(room, undefined);
    this.#setWays(room, undefined);
    for (const source of [...this.#sources[room]]) {
      this.#setWays(
        source,
        this.#ways[source]?.filter(({ to }) => to !== room),
      );
    }
  }

  /** Takes a room out of the area that it was thought to be in. Only one between others can have kept an exit from being right. */
  #lift(room: number, lost: FloorTie[]): void {
    const held = this.#draft.ties[room].filter((tie) => this.#draft.holds(tie));
    if (held.length > 1) lost.push(...held);
    this.#draft.move(room, undefined);
  }

  #layOutAnew(area: string | undefined, surveys: readonly Survey[]): void {
    const draft = this.#draft;
    const rooms = new Set(draft.roomsOf(area));
    const surveyed = new Set(surveys.map(({ room }) => room));
    for (const survey of surveys) {
      if (survey.area !== area) continue;
      rooms.add(survey.room);
      for (const { to } of survey.ways) if (!draft.planes[to] && !surveyed.has(to)) rooms.add(to);
    }
    const sorted = [...rooms].sort((a, b) => a - b);
    solveAmong(sorted, (room) => this.#ways[room] ?? []).forEach(({ x, y, floor }, index) => {
      draft.move(sorted[index], draft.plane(area, floor), x, y);
    });
  }

  /** Gives a place to each room that has none, next to one that has where it can. */
  #placeAll(surveys: readonly Survey[], orphans: Set<number>, gained: FloorTie[]): void {
    const draft = this.#draft;
    const areas = new Map(surveys.map(({ room, area }) => [room, area]));
    const spread = (first: number) => {
      const queue = [first];
      for (const room of queue) {
        const { area } = draft.planes[room] as Plane;
        for (const { direction, to } of this.#ways[room] ?? []) {
          if (draft.planes[to] || (areas.has(to) && areas.get(to) !== area)) continue;
          this.#placeBeyond(room, direction, to);
          gained.push(...draft.ties[to]);
          if (areas.has(to)) queue.push(to);
        }
      }
    };
    for (const { room } of surveys) if (draft.planes[room]) spread(room);
    for (const { room, area } of surveys) {
      if (draft.planes[room]) continue;
      this.#placeInArea(room, area);
      gained.push(...draft.ties[room]);
      spread(room);
    }
    for (const room of orphans) {
      if (!draft.planes[room] && this.#sources[room].size > 0) spread(this.#sourcesOf(room)[0]);
    }
  }

  #sourcesOf(room: number): number[] {
    return [...this.#sources[room]].sort((a, b) => a - b);
  }

  /** Places a room that was not walked into from this area: beside any neighbour there, or else east of everything. */
  #placeInArea(room: number, area: string | undefined): void {
    const draft = this.#draft;
    const arrivals = [
      ...(this.#ways[room] ?? []).map(({ direction, to }) => ({ from: to, direction: opposite(direction) ?? 'in' })),
      ...this.#sourcesOf(room).flatMap((from) =>
        (this.#ways[from] ?? []).filter(({ to }) => to === room).map(({ direction }) => ({ from, direction })),
      ),
    ].filter(({ from }) => draft.planes[from] && draft.planes[from].area === area);
    const arrival = arrivals.find(({ direction }) => COMPASS.has(direction)) ?? arrivals[0];
    if (arrival) this.#placeBeyond(arrival.from, arrival.direction, room);
    else draft.move(room, draft.plane(area, 0), draft.eastOf(area), 0);
  }

  #placeBeyond(from: number, direction: string, room: number): void {
    const draft = this.#draft;
    const start = draft.trail.length;
    const { x, y, floor, area } = this.placeOf(from);
    const plane = draft.plane(area, floor + rise(direction));
    const step = COMPASS.get(direction) ?? (rise(direction) ? { x: 0, y: 0 } : undefined);
    if (step) {
      draft.move(room, plane, x + step.x, y + step.y);
      if (unstack(draft, room)) {
        clearCorridors(draft, room);
        return;
      }
      draft.undo(start);
    }
    // An exit such as "in" has no side, so any cell will do.
    const isFree = (dx: number, dy: number) =>
      draft.roomAt(plane, x + dx, y + dy) === NONE &&
      !AXES.some((axis) => corridorAt(draft, plane, x + dx, y + dy, axis));
    const free = nearby().find((offset) => isFree(offset.x, offset.y));
    draft.move(room, plane, free ? x + free.x : draft.eastOf(area), free ? y + free.y : 0);
  }

  #mend(tie: FloorTie): void {
    const draft = this.#draft;
    if (tie.weight <= 0 || !draft.binds(tie) || draft.holds(tie)) return;
    for (const dropped of align(draft, tie) ?? []) if (!dropped.rise) this.#mendAround(dropped);
  }

  /** A tie that has gone may have been what kept the exits around it wrong, or their corridors long. */
  #mendAround(gone: FloorTie): void {
    const draft = this.#draft;
    const rooms = new Set([gone.a, gone.b]);
    const wrong = new Set<FloorTie>();
    for (const room of rooms) {
      for (const tie of draft.ties[room]) {
        if (tie.rise || !draft.binds(tie)) continue;
        if (!draft.holds(tie)) wrong.add(tie);
        if (rooms.size < NEIGHBOURHOOD) rooms.add(otherEnd(tie, room));
      }
    }
    for (const tie of wrong) if (!draft.holds(tie)) align(draft, tie);
    takeUpSlack(draft, rooms);
  }
}
