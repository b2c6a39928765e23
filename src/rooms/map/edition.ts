// The map of one area, or of all. Each room's parts are kept, so that the next map remakes only what has changed.
import { sameJson } from '../../core/json.js';
import type { Point } from '../../core/point.js';
import type { Knowledge } from '../knowledge.js';
import { isWrong } from '../layout/graph.js';
import type { Areas } from './areas.js';
import type { MapLink, MapMisfit, MapRoom, MapStub, RoomMap } from './map.js';
import { mapLink, mapRoom, mapStub, NOTHING } from './parts.js';
import type { RoutedCorridor, Router } from './router.js';

/** A room, with the links, stubs and misfits that are listed under it. */
interface Entry {
  readonly index: number;
  readonly visit: number | undefined;
  room: MapRoom | undefined;
  links: readonly MapLink[];
  stubs: readonly MapStub[];
  misfits: readonly MapMisfit[];
  /** Where the room and its first link are in the map's lists. */
  roomAt: number;
  linksAt: number;
}

const ZERO: Point = { x: 0, y: 0 };

const letters = (index: number): string =>
  (index < 26 ? '' : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(97 + (index % 26));

export class Edition {
  /** The rooms whose parts may have changed since the last map. */
  readonly stale: Set<number>;
  readonly #known: Knowledge;
  readonly #router: Router;
  readonly #areas: Areas;
  readonly #area: string | undefined;
  readonly #entries = new Map<number, Entry>();
  #offsets: ReadonlyMap<string, Point> = new Map();
  /** The corridors that are drawn as lettered stubs, with their letters. */
  #labels = new Map<RoutedCorridor, string>();
  #byIndex: Entry[] = [];
  #byVisit: Entry[] = [];
  // The map's lists are frozen copies of these. Copying a frozen array is far slower.
  #rooms: MapRoom[] = [];
  #links: MapLink[] = [];
  /** Which of the map's lists must be copied again, and whether they must first be put together again. */
  readonly #outdated = { rooms: true, links: true, stubs: true, misfits: true, order: true };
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
    const shifted = this.#shift();
    for (const entry of shifted) this.#remake(entry, false);
    for (const index of this.stale) {
      const entry = this.#entries.get(index);
      if (entry) this.#remake(entry, true);
    }
    this.stale.clear();
    this.#map = this.#publish();
    return this.#map;
  }

  #shows(room: number): boolean {
    const area = this.#areas.of(room);
    return area !== undefined && (this.#area === undefined || area === this.#area);
  }

  /** Adds and drops entries. A room's first visit changes its position in the list, so it gets a new one. */
  #enrol(): void {
    const added: Entry[] = [];
    const dropped = new Set<Entry>();
    for (const index of this.stale) {
      const [old, visit] = [this.#entries.get(index), this.#known.rooms[index]?.visit];
      const shown = this.#shows(index);
      if (old ? shown && old.visit === visit : !shown) continue;
      if (old) dropped.add(old);
      this.#entries.delete(index);
      if (!shown) continue;
      const { room, links = NOTHING, stubs = NOTHING, misfits = NOTHING } = old ?? {};
      added.push({ index, visit, room, links, stubs, misfits, roomAt: 0, linksAt: 0 });
      this.#entries.set(index, added[added.length - 1]);
    }
    if (added.length + dropped.size === 0) return;
    const visited = added.filter(({ visit }) => visit !== undefined);
    this.#byIndex = revise(this.#byIndex, dropped, added, ({ index }) => index);
    this.#byVisit = revise(this.#byVisit, dropped, visited, ({ visit }) => visit as number);
    Object.assign(this.#outdated, { rooms: true, links: true, stubs: true, misfits: true, order: true });
  }

  /** Letters the stubs, if any has come or gone. */
  #letter(): void {
    const lettered: RoutedCorridor[] = [];
    for (const index of this.stale) {
      for (const corridor of this.#entries.has(index) ? this.#router.corridors(index) : NOTHING) {
        if (corridor.course.shape === 'stubs' && this.#entries.has(corridor.exit.to)) lettered.push(corridor);
      }
    }
    for (const corridor of this.#labels.keys()) if (!this.stale.has(corridor.from)) lettered.push(corridor);
    const old = this.#labels;
    if (lettered.length === old.size && lettered.every((corridor) => old.has(corridor))) return;
    this.#labels = new Map(lettered.sort((a, b) => a.rank - b.rank).map((each, index) => [each, letters(index)]));
    for (const [corridor, label] of this.#labels) if (old.get(corridor) !== label) this.stale.add(corridor.from);
  }

  /** Returns the entries of each area that has moved on this map, and takes them out of `stale`. */
  #shift(): Entry[] {
    const old = this.#offsets;
    this.#offsets = this.#areas.offsets(this.#area);
    if (old === this.#offsets) return [];
    const moved = new Set<string>();
    for (const [area, { x, y }] of this.#offsets) if (old.get(area)?.x !== x || old.get(area)?.y !== y) moved.add(area);
    if (moved.size === 0) return [];
    if (moved.size === this.#offsets.size) {
      this.stale.clear();
      return this.#byIndex;
    }
    const shifted = [...moved].flatMap((area) => [...this.#areas.rooms(area)]);
    for (const index of shifted) for (const { from } of this.#router.arriving(index)) this.stale.add(from);
    for (const index of shifted) this.stale.delete(index);
    return shifted.map((index) => this.#entries.get(index) as Entry);
  }

  #offsetOf(room: number): Point {
    return this.#offsets.get(this.#known.rooms[room].area ?? '') as Point;
  }

  /** With `compare`, the old parts are kept where they equal the new. */
  #remake(entry: Entry, compare: boolean): void {
    const [known, outdated, { index }] = [this.#known, this.#outdated, entry];
    const offset = this.#offsetOf(index);
    const room = mapRoom(known, index, offset);
    if (!compare || !sameJson(room, entry.room)) {
      entry.room = room;
      outdated.rooms = true;
      if (!outdated.order) this.#rooms[entry.roomAt] = room;
    }

    const links: MapLink[] = [];
    const stubs: MapStub[] = [];
    for (const corridor of this.#router.corridors(index)) {
      const { exit, course } = corridor;
      if (!this.#entries.has(exit.to)) stubs.push(mapStub(known, index, exit, course.points[0], offset));
      else if (course.shape !== 'stubs') links.push(mapLink(known, corridor, offset, offset));
      else links.push(mapLink(known, corridor, offset, this.#offsetOf(exit.to), this.#labels.get(corridor)));
    }
    for (const { from, back, course } of this.#area === undefined ? NOTHING : this.#arrivingFromAfar(index)) {
      if (back) stubs.push(mapStub(known, index, { ...back, to: from }, course.points[1], offset));
    }
    if (links.length !== entry.links.length) outdated.order = true;
    if (this.#replace(entry, 'links', links, compare) && !outdated.order) {
      for (const [position, link] of links.entries()) this.#links[entry.linksAt + position] = link;
    }
    this.#replace(entry, 'stubs', stubs, compare);
    this.#replace(entry, 'misfits', this.#misfitsOf(index), true);
  }

  #arrivingFromAfar(index: number): RoutedCorridor[] {
    const corridors: RoutedCorridor[] = [];
    for (const corridor of this.#router.arriving(index))
      if (!this.#entries.has(corridor.from)) corridors.push(corridor);
    return corridors.sort((a, b) => a.rank - b.rank);
  }

  #misfitsOf(index: number): MapMisfit[] {
    const known = this.#known;
    const misfits: MapMisfit[] = [];
    for (const { direction, to } of known.rooms[index].exits ?? NOTHING) {
      if (!this.#entries.has(to) || !isWrong(direction, known.rooms[index], known.rooms[to])) continue;
      misfits.push(Object.freeze({ from: known.idOf(index), direction, to: known.idOf(to) }));
    }
    return misfits;
  }

  /** Returns whether anything is new. */
  #replace<K extends 'links' | 'stubs' | 'misfits'>(
    entry: Entry,
    list: K,
    parts: Entry[K][number][],
    compare: boolean,
  ) {
    const old = entry[list];
    let same = parts.length === old.length;
    for (let position = 0; position < parts.length; position++) {
      const kept = compare ? old.find((part) => sameJson(part, parts[position]) && !parts.includes(part)) : undefined;
      if (kept) parts[position] = kept;
      same &&= parts[position] === old[position];
    }
    if (same) return false;
    entry[list] = parts as Entry[K];
    this.#outdated[list] = true;
    return true;
  }

  #publish(): RoomMap {
    const outdated = this.#outdated;
    if (outdated.order) this.#putInOrder();
    const old = this.#map;
    const list = <T>(isOutdated: boolean, was: readonly T[] | undefined, make: () => T[]): readonly T[] => {
      const now = isOutdated || !old ? make() : undefined;
      if (!now || (now.length === was?.length && now.every((part, index) => part === was[index])))
        return was ?? NOTHING;
      return Object.freeze(now);
    };
    const gather = <T>(parts: (entry: Entry) => readonly T[]) => {
      const all: T[] = [];
      for (const entry of this.#byIndex) for (const part of parts(entry)) all.push(part);
      return all;
    };
    const [first = ZERO] = this.#offsets.values();
    const stubs = list(outdated.stubs, old?.stubs, () => gather((entry) => entry.stubs));
    const map: RoomMap = {
      rooms: list(outdated.rooms, old?.rooms, () => this.#rooms.slice()),
      links: list(outdated.links, old?.links, () => this.#links.slice()),
      origin: old && sameJson(old.origin, first) ? old.origin : Object.freeze({ ...first }),
      misfits: list(outdated.misfits, old?.misfits, () => gather((entry) => entry.misfits)),
      ...(stubs.length > 0 && { stubs }),
      ...(this.#area !== undefined && { area: this.#area }),
    };
    Object.assign(outdated, { rooms: false, links: false, stubs: false, misfits: false, order: false });
    const keys = ['rooms', 'links', 'origin', 'misfits', 'stubs'] as const;
    return old && keys.every((key) => old[key] === map[key]) ? old : Object.freeze(map);
  }

  #putInOrder(): void {
    const [rooms, links]: [MapRoom[], MapLink[]] = [[], []];
    for (const entry of this.#byVisit) entry.roomAt = rooms.push(entry.room as MapRoom) - 1;
    for (const entry of this.#byIndex) {
      if (entry.visit === undefined) entry.roomAt = rooms.push(entry.room as MapRoom) - 1;
      entry.linksAt = links.length;
      for (const link of entry.links) links.push(link);
    }
    [this.#rooms, this.#links] = [rooms, links];
  }
}

/** A sorted list, without what was dropped and with what was added. `added` is used up. */
function revise<T>(list: readonly T[], dropped: ReadonlySet<T>, added: T[], keyOf: (item: T) => number): T[] {
  added.sort((a, b) => keyOf(b) - keyOf(a));
  const revised: T[] = [];
  for (const item of list) {
    while (added.length > 0 && keyOf(added[added.length - 1]) < keyOf(item)) revised.push(added.pop() as T);
    if (!dropped.has(item)) revised.push(item);
  }
  return revised.concat(added.reverse());
}
