// The map of one area, or of all. Each room's parts are kept, so that the next map remakes only what has changed.
import { sameJson } from '../../core/json.js';
import type { Point } from '../../core/point.js';
import type { Knowledge } from '../knowledge.js';
import { isWrong } from '../layout/graph.js';
import type { Areas } from './areas.js';
import type { MapLink, MapMisfit, MapRoom, MapStub, RoomMap } from './map.js';
import { NOTHING, PartList } from './part-list.js';
import { mapLink, mapRoom, mapStub, movedLink, movedRoom, movedStub } from './parts.js';
import type { RoutedCorridor, Router } from './router.js';

const ZERO: Point = { x: 0, y: 0 };
/** Rooms are listed by their visit, and then those without one by this plus their number. */
const UNVISITED = 2 ** 29;

const letters = (index: number): string =>
  (index < 26 ? '' : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(97 + (index % 26));

export class Edition {
  /** The rooms whose parts may have changed since the last map. */
  readonly stale: Set<number>;
  readonly #known: Knowledge;
  readonly #router: Router;
  readonly #areas: Areas;
  readonly #area: string | undefined;
  /** Each room on this map, with its key in the list of rooms. In the other lists its key is its number. */
  readonly #shown = new Map<number, number>();
  readonly #rooms = new PartList<MapRoom>();
  readonly #links = new PartList<MapLink>();
  readonly #stubs = new PartList<MapStub>();
  readonly #misfits = new PartList<MapMisfit>();
  #offsets: ReadonlyMap<string, Point> = new Map();
  /** The corridors that are drawn as lettered stubs, with their letters; and the same under their rooms. */
  readonly #labels = new Map<RoutedCorridor, string>();
  readonly #lettered = new PartList<RoutedCorridor>();
  #map: RoomMap | undefined;

  constructor(known: Knowledge, router: Router, areas: Areas, area: string | undefined) {
    this.#known = known;
    this.#router = router;
    this.#areas = areas;
    this.#area = area;
    this.stale = new Set(areas.rooms(area));
  }

  map(): RoomMap {
    if (this.#map && this.stale.size === 0) return this.#map;
    this.#enrol();
    this.#letter();
    this.#shift();
    for (const index of this.stale) if (this.#shown.has(index)) this.#remake(index);
    this.stale.clear();

    const [old, [origin = ZERO], stubs] = [this.#map, this.#offsets.values(), this.#stubs.frozen()];
    const map: RoomMap = {
      rooms: this.#rooms.frozen(),
      links: this.#links.frozen(),
      origin: old && sameJson(old.origin, origin) ? old.origin : Object.freeze({ ...origin }),
      misfits: this.#misfits.frozen(),
      ...(stubs.length > 0 && { stubs }),
      ...(this.#area !== undefined && { area: this.#area }),
    };
    const fields = ['rooms', 'links', 'origin', 'misfits', 'stubs'] as const;
    this.#map = old && fields.every((field) => old[field] === map[field]) ? old : Object.freeze(map);
    return this.#map;
  }

  /** Notes which rooms are on this map, and drops the parts of those that have left it. */
  #enrol(): void {
    for (const index of this.stale) {
      const area = this.#areas.of(index);
      const shown = area !== undefined && (this.#area === undefined || area === this.#area);
      const [old, key] = [this.#shown.get(index), this.#known.rooms[index]?.visit ?? UNVISITED + index];
      if (old !== undefined && (!shown || key !== old)) this.#rooms.set(old, NOTHING);
      if (shown) this.#shown.set(index, key);
      else if (this.#shown.delete(index)) {
        for (const list of [this.#links, this.#stubs, this.#misfits]) list.set(index, NOTHING);
      }
    }
  }

  /** Letters the stubs again, if any has come or gone. */
  #letter(): void {
    let changed = false;
    for (const index of this.stale) {
      const old = this.#lettered.get(index);
      const now = (this.#shown.has(index) ? this.#router.corridors(index) : []).filter(
        ({ course, exit }) => course.shape === 'stubs' && this.#shown.has(exit.to),
      );
      if (now.length === old.length && now.every((corridor, position) => corridor === old[position])) continue;
      for (const corridor of old) this.#labels.delete(corridor);
      this.#lettered.set(index, now);
      changed = true;
    }
    if (!changed) return;
    for (const [position, corridor] of this.#lettered.frozen().entries()) {
      if (this.#labels.get(corridor) === letters(position)) continue;
      this.#labels.set(corridor, letters(position));
      this.stale.add(corridor.from);
    }
  }

  /** Moves the parts of each area that has moved on this map, which is quicker than remaking them. */
  #shift(): void {
    const old = this.#offsets;
    this.#offsets = this.#areas.offsets(this.#area);
    const moves = new Map<string | undefined, Point>();
    for (const [area, { x, y }] of old === this.#offsets ? [] : this.#offsets) {
      const was = old.get(area);
      if (was && (was.x !== x || was.y !== y)) moves.set(area, { x: x - was.x, y: y - was.y });
    }
    if (moves.size === 0) return;
    // The two ends of lettered stubs may be in areas that move differently.
    for (const { from, exit } of this.#labels.keys()) {
      if (moves.get(this.#areas.of(from)) !== moves.get(this.#areas.of(exit.to))) this.stale.add(from);
    }
    const moveOf = (index: number) => moves.get(this.#areas.of(index));
    this.#rooms.change((room) => movedRoom(room, moves.get(room.area ?? '')));
    this.#links.change((link, index) => movedLink(link, moveOf(index)));
    this.#stubs.change((stub, index) => movedStub(stub, moveOf(index)));
  }

  #offsetOf(room: number): Point {
    return this.#offsets.get(this.#known.rooms[room].area ?? '') as Point;
  }

  #remake(index: number): void {
    const known = this.#known;
    const offset = this.#offsetOf(index);
    const links: MapLink[] = [];
    const stubs: MapStub[] = [];
    for (const corridor of this.#router.corridors(index)) {
      const { exit, course } = corridor;
      if (course.shape !== 'stubs') links.push(mapLink(known, corridor, offset, offset));
      else if (!this.#shown.has(exit.to)) stubs.push(mapStub(known, index, exit, course.points[0], offset));
      else links.push(mapLink(known, corridor, offset, this.#offsetOf(exit.to), this.#labels.get(corridor)));
    }
    for (const { back, course } of this.#area === undefined ? NOTHING : this.#arrivingFromAfar(index)) {
      if (back) stubs.push(mapStub(known, index, back, course.points[1], offset));
    }
    this.#rooms.update(this.#shown.get(index) as number, [mapRoom(known, index, offset)]);
    this.#links.update(index, links);
    this.#stubs.update(index, stubs);
    this.#misfits.update(index, this.#misfitsOf(index));
  }

  #arrivingFromAfar(index: number): RoutedCorridor[] {
    const corridors: RoutedCorridor[] = [];
    for (const corridor of this.#router.arriving(index)) if (!this.#shown.has(corridor.from)) corridors.push(corridor);
    return corridors.sort((a, b) => a.rank - b.rank);
  }

  #misfitsOf(index: number): MapMisfit[] {
    const known = this.#known;
    const misfits: MapMisfit[] = [];
    for (const { direction, to } of known.rooms[index].exits ?? NOTHING) {
      if (!isWrong(direction, known.rooms[index], known.rooms[to]) || !this.#shown.has(to)) continue;
      misfits.push(Object.freeze({ from: known.idOf(index), direction, to: known.idOf(to) }));
    }
    return misfits;
  }
}
