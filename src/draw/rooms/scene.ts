// What the text and the SVG picture both work out from a map before they draw it.
import { checkOneOf, refuse } from '../../core/check.js';
import type { Point } from '../../core/point.js';
import { entry } from '../../rooms/layout/graph.js';
import type { MapLink, MapRoom, RoomMap } from '../../rooms/map/map.js';
import type { RoomView } from '../../rooms/view.js';
import type { RoomWords } from './words.js';

/** A view, or a map from `view.map()` or `layoutRooms`. */
export type RoomSource = RoomView | RoomMap;

export interface RoomPictureOptions {
  /** Defaults to the player's floor, or to 'all' where there is no player. */
  readonly floor?: number | 'all';
  /** Replaces any of the picture's words. */
  readonly labels?: Partial<RoomWords>;
}

/** One end of a link. */
export interface End {
  readonly link: MapLink;
  readonly room: MapRoom;
  readonly other: MapRoom;
  /** The exit that leaves by it, if there is one. */
  readonly direction?: string;
  /** The side of the room that it is on, as a step. Stairs have none. */
  readonly side?: Point;
}

export interface Storey {
  readonly floor: number;
  readonly rooms: MapRoom[];
  /** The links that are drawn as a line on this floor. */
  readonly lines: MapLink[];
}

export class Scene {
  readonly map: RoomMap;
  readonly current: MapRoom | undefined;
  /** From the top floor down. */
  readonly storeys: readonly Storey[];
  readonly #rooms: Map<string, MapRoom>;
  readonly #ends = new Map<MapRoom, End[]>();

  constructor(source: RoomSource) {
    this.map = (source as RoomView)?.kind === 'rooms' && 'map' in source ? source.map() : (source as RoomMap);
    if (!Array.isArray(this.map?.rooms) || !Array.isArray(this.map.links)) {
      refuse('What to draw', 'a view of rooms, or a map from layoutRooms', (source as RoomView)?.kind ?? source);
    }
    this.current = this.map.rooms.find(({ state }) => state === 'current');
    this.#rooms = new Map(this.map.rooms.map((room) => [room.id, room]));
    const storeys = new Map<number, Storey>();
    const storeyOf = ({ floor }: MapRoom) => entry(storeys, floor, () => ({ floor, rooms: [], lines: [] }));
    for (const room of this.map.rooms) storeyOf(room).rooms.push(room);
    for (const link of this.map.links) {
      const [from, to] = [this.room(link.from), this.room(link.to)];
      const [near, far] = link.stubs ?? [link.route[1], link.route.at(-2)];
      this.#addEnd({ link, room: from, other: to, direction: link.direction }, near);
      if (from !== to) this.#addEnd({ link, room: to, other: from, direction: link.back }, far);
      if (link.shape === 'straight' || link.shape === 'bent') storeyOf(from).lines.push(link);
    }
    this.storeys = [...storeys.values()].sort((a, b) => b.floor - a.floor);
  }

  room(id: string): MapRoom {
    return this.#rooms.get(id) as MapRoom;
  }

  ends(room: MapRoom): readonly End[] {
    return this.#ends.get(room) ?? [];
  }

  /** Whether it leads to a room that has not been entered. */
  isUnexplored(link: MapLink): boolean {
    return this.room(link.to).state === 'known';
  }

  choose(floor: number | 'all' = this.current?.floor ?? 'all'): readonly Storey[] {
    if (floor === 'all' || this.storeys.length === 0) return this.storeys;
    const chosen = this.storeys.filter((storey) => storey.floor === floor);
    const floors = this.storeys.map((storey) => storey.floor).reverse();
    return chosen.length ? chosen : checkOneOf<never>(floor, [...floors, 'all'] as never, 'The floor');
  }

  /** A room, its exits and what is in it, in words. */
  describe(room: MapRoom, words: RoomWords): string {
    const nameOf = ({ state, name }: MapRoom) => (state === 'known' ? words.unexplored : name);
    const exits = this.ends(room).flatMap(({ direction, other, link: { door } }) => {
      if (direction === undefined) return [];
      return words.exit(words.direction(direction), nameOf(other)) + (door ? ` (${words.door(door.state)})` : '');
    });
    const ways =
      room.state === 'known'
        ? this.ends(room).map(({ link, other }) => `${other.name}, ${words.direction(link.direction)}`)
        : exits;
    const things = room.entities.map(({ id, name = id }) => name);
    return [nameOf(room), ways.join('; '), things.join(', ')].filter(Boolean).join('. ');
  }

  #addEnd(end: End, toward: Point | undefined): void {
    const side = toward && { x: Math.sign(toward.x - end.room.x), y: Math.sign(toward.y - end.room.y) };
    entry(this.#ends, end.room, () => []).push({ ...end, side });
  }
}

/** The first and last column and row that a floor's rooms and lines reach. */
export function extentOf({ rooms, lines }: Storey) {
  const extent = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of [...rooms, ...lines.flatMap(({ route }) => route)]) {
    extent.left = Math.min(extent.left, x);
    extent.top = Math.min(extent.top, y);
    extent.right = Math.max(extent.right, x);
    extent.bottom = Math.max(extent.bottom, y);
  }
  return extent;
}
