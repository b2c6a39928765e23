// A scene is the map of one area, filed so that a picture can ask for just the part that it shows. It follows a map
// from step to step by what changed. All that it returns is sorted, so a picture depends on the map alone, and not on
// the maps that came before.
import type { Point } from '../../core/point.js';
import { byDirection } from '../../rooms/directions.js';
import { entry } from '../../rooms/layout/graph.js';
import type { MapLink, MapRoom, MapStub, RoomMap } from '../../rooms/map/map.js';
import { Chunks, EVERYWHERE, type Extent, extentOf } from './chunks.js';
import { type End, endOf, isLink, isUnexplored, type Way } from './ends.js';

/** A floor, or a part of one. */
export interface Storey {
  readonly floor: number;
  /** Row by row. */
  readonly rooms: readonly MapRoom[];
  /** The links that are drawn as a line. */
  readonly lines: readonly MapLink[];
}

interface Floor {
  rooms: number;
  readonly parts: Chunks<MapRoom | Way>;
}

const NO_MAP: RoomMap = { rooms: [], links: [], misfits: [], origin: { x: 0, y: 0 } };

const isRoom = (part: MapRoom | Way): part is MapRoom => 'id' in part;
const byText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
/** For twins that nothing quicker tells apart. */
const byContent = (a: Way, b: Way) => byText(JSON.stringify(a), JSON.stringify(b));
const byPlace = (a: MapRoom, b: MapRoom) => a.y - b.y || a.x - b.x || byText(a.id, b.id);

export class Scene {
  map = NO_MAP;
  current: MapRoom | undefined;
  readonly #rooms = new Map<string, MapRoom>();
  /** By a room's id, the links and stubs that touch it. */
  readonly #ways = new Map<string, Set<Way>>();
  /** Every part of the map, with the floor that it is filed under, if it takes up any of one. */
  readonly #parts = new Map<MapRoom | Way, Floor | undefined>();
  readonly #floors = new Map<number, Floor>();
  /** How many rooms there are of each kind, by the level's colour for it. */
  readonly #kinds = new Map<string, Map<string | undefined, number>>();
  readonly #ends = new Map<MapRoom, End[]>();

  /** Makes it the scene of this map, which may be any map at all. */
  update(map: RoomMap): this {
    const old = this.map;
    if (map === old) return this;
    this.map = map;
    this.#ends.clear();
    this.#follow(old.rooms, map.rooms, this.#addRoom, this.#removeRoom);
    this.#follow<Way>(old.links, map.links, this.#addWay, this.#removeWay);
    this.#follow<Way>(old.stubs ?? [], map.stubs ?? [], this.#addWay, this.#removeWay);
    return this;
  }

  /** From the top floor down. */
  get floors(): number[] {
    return [...this.#floors.keys()].sort((a, b) => b - a);
  }

  /** The kinds of its rooms by name, each with the level's colour for it. */
  get kinds(): [kind: string, colour: string | undefined][] {
    const kinds = [...this.#kinds].sort(([a], [b]) => byText(a, b));
    return kinds.map(([kind, colours]) => [kind, [...colours.keys()].sort()[0]]);
  }

  room(id: string): MapRoom | undefined {
    return this.#rooms.get(id);
  }

  roomAt(floor: number, cell: Point): MapRoom | undefined {
    return this.#floor(floor)
      .parts.within(extentOf([cell]))
      .find(isRoom);
  }

  roomCount(floor: number): number {
    return this.#floor(floor).rooms;
  }

  /** All that a floor's rooms, lines and signs to other areas cover. */
  extent(floor: number): Extent {
    return this.#floor(floor).parts.extent();
  }

  storey(floor: number, part = EVERYWHERE): Storey {
    const [rooms, lines]: [MapRoom[], MapLink[]] = [[], []];
    for (const found of this.#floor(floor).parts.within(part)) {
      if (isRoom(found)) rooms.push(found);
      else if (isLink(found)) lines.push(found);
    }
    lines.sort((a, b) => byText(a.from, b.from) || byText(a.direction, b.direction) || byContent(a, b));
    return { floor, rooms: rooms.sort(byPlace), lines };
  }

  /** A room's ends of links and stubs: its exits in the order of directions, then the ways that only lead in. */
  ends(room: MapRoom): readonly End[] {
    return entry(this.#ends, room, () => {
      const ways = [...(this.#ways.get(room.id) ?? [])];
      return ways
        .map((way) => endOf(way, room, (id) => this.#rooms.get(id) as MapRoom))
        .sort(
          (a, b) =>
            +(a.direction === undefined) - +(b.direction === undefined) ||
            byDirection(a.direction ?? a.way.direction, b.direction ?? b.way.direction) ||
            byText(a.other?.id ?? a.way.to ?? '', b.other?.id ?? b.way.to ?? '') ||
            byContent(a.way, b.way),
        );
    });
  }

  /** Whether it leads to a "?", or to no room at all. */
  leadsToUnexplored(way: Way): boolean {
    return isLink(way) ? isUnexplored(this.#rooms.get(way.to) as MapRoom) : way.area === undefined;
  }

  #floor(floor: number): Floor {
    return this.#floors.get(floor) as Floor;
  }

  /** A map keeps the parts that did not change, in their order, so only where two lists differ is there work to do. */
  #follow<Part extends MapRoom | Way>(
    old: readonly Part[],
    now: readonly Part[],
    add: (part: Part) => void,
    remove: (part: Part) => void,
  ): void {
    if (old === now) return;
    for (let [was, is] = [0, 0]; was < old.length || is < now.length; ) {
      if (old[was] === now[is]) {
        was++;
        is++;
      } else if (is < now.length && (was === old.length || !this.#parts.has(now[is]))) add.call(this, now[is++]);
      else remove.call(this, old[was++]);
    }
  }

  #addRoom(room: MapRoom): void {
    const floor = entry(this.#floors, room.floor, () => ({ rooms: 0, parts: new Chunks<MapRoom | Way>() }));
    floor.rooms++;
    floor.parts.add(room, extentOf([room]));
    this.#parts.set(room, floor);
    this.#rooms.set(room.id, room);
    this.#countKind(room, 1);
    if (room.state === 'current') this.current = room;
    // A link says nothing of its floor, so it may stay the same object while its rooms go to another.
    for (const way of this.#ways.get(room.id) ?? []) if (way.from === room.id) this.#file(way);
  }

  #removeRoom(room: MapRoom): void {
    const floor = this.#floor(room.floor);
    floor.parts.remove(room);
    if (--floor.rooms === 0) this.#floors.delete(room.floor);
    this.#parts.delete(room);
    this.#countKind(room, -1);
    if (this.#rooms.get(room.id) === room) this.#rooms.delete(room.id);
    if (this.current === room) this.current = undefined;
  }

  #countKind({ kind, colour }: MapRoom, change: number): void {
    if (kind === undefined) return;
    const colours = entry(this.#kinds, kind, () => new Map());
    const count = (colours.get(colour) ?? 0) + change;
    if (count > 0) colours.set(colour, count);
    else colours.delete(colour);
    if (colours.size === 0) this.#kinds.delete(kind);
  }

  #addWay(way: Way): void {
    for (const id of roomsOf(way)) entry(this.#ways, id, () => new Set()).add(way);
    this.#file(way);
  }

  #removeWay(way: Way): void {
    for (const id of roomsOf(way)) {
      const ways = this.#ways.get(id);
      if (ways?.delete(way) && ways.size === 0) this.#ways.delete(id);
    }
    this.#parts.get(way)?.parts.remove(way);
    this.#parts.delete(way);
  }

  #file(way: Way): void {
    const room = this.#rooms.get(way.from) as MapRoom;
    const covered = cellsCovered(way, room);
    const floor = covered && this.#floor(room.floor);
    this.#parts.get(way)?.parts.remove(way);
    this.#parts.set(way, floor);
    if (covered) floor?.parts.add(way, extentOf(covered));
  }
}

const roomsOf = (way: Way) => (isLink(way) ? [way.from, way.to] : [way.from]);

function cellsCovered(way: MapLink | MapStub, { x, y }: MapRoom): readonly Point[] | undefined {
  if (isLink(way)) return way.shape === 'straight' || way.shape === 'bent' ? way.route : undefined;
  // The name of another area is written in the next cell. That of stairs is to the east.
  return way.area === undefined ? undefined : [{ x: x + (way.end ? Math.sign(way.end.x - x) : 1), y }];
}
