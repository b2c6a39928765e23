import { snapshot } from '../../core/entity.js';
import type { DoorState, SeenFog } from '../../core/fog.js';
import type { Point } from '../../core/point.js';
import type { Knowledge } from '../knowledge.js';
import { entry, isWrong } from '../layout/graph.js';
import type { RoomEntity } from '../level.js';
import { findCorridors } from './links.js';
import { type Routing, routeAll } from './route.js';

/** A door as last seen. It is visible while the player is in a room that it opens on. */
export interface SeenRoomDoor {
  readonly id: string;
  readonly name?: string;
  readonly state: DoorState;
  readonly fog: SeenFog;
}

/** An item or a character where it was last seen. */
export interface SeenRoomEntity extends RoomEntity {
  readonly fog: SeenFog;
}

/** A room on a map. One that is only `known` has the name "?" and an id such as "?3". */
export interface MapRoom extends Point {
  readonly id: string;
  readonly name: string;
  /** Up is positive. */
  readonly floor: number;
  readonly state: 'current' | 'visited' | 'known';
  readonly entities: readonly SeenRoomEntity[];
}

/** A corridor on a map. */
export interface MapLink extends Routing {
  readonly from: string;
  readonly to: string;
  /** The exit that leaves `from`. */
  readonly direction: string;
  /** The exit that leaves `to`, if one is known. */
  readonly back?: string;
  /** Whether the player has been in `to` and seen no way back along it. */
  readonly oneWay: boolean;
  /** Where each side has its own, the one that is more shut. */
  readonly door?: SeenRoomDoor;
}

/** A compass exit that does not point at the room it leads to. */
export interface MapMisfit {
  readonly from: string;
  readonly direction: string;
  readonly to: string;
}

/** Rooms on a grid of cells, and the links between them. */
export interface RoomMap {
  /** The visited rooms in the order of their first visits, then the known ones. */
  readonly rooms: readonly MapRoom[];
  readonly links: readonly MapLink[];
  /** What was added to every x and y to make them start from 0. */
  readonly origin: Point;
  readonly misfits: readonly MapMisfit[];
}

const SHUT = ['open', 'closed', 'locked'];

export function buildMap(
  known: Knowledge,
  doors: readonly SeenRoomDoor[],
  entities: readonly SeenRoomEntity[],
): RoomMap {
  const shift = (axis: 'x' | 'y') =>
    0 - known.rooms.reduce((least, room) => Math.min(least, room[axis]), known.rooms[0]?.[axis] ?? 0);
  const origin = Object.freeze({ x: shift('x'), y: shift('y') });
  const contents = new Map<string, SeenRoomEntity[]>();
  for (const entity of entities) entry(contents, entity.room, () => []).push(entity);

  const rooms = known.rooms.map(({ name = '?', x, y, floor, exits }, index): MapRoom => {
    const id = known.idOf(index);
    const state = index === known.here ? 'current' : exits ? 'visited' : 'known';
    const inside = Object.freeze(contents.get(id) ?? []);
    return Object.freeze({ id, name, x: x + origin.x, y: y + origin.y, floor, state, entities: inside });
  });

  const doorById = new Map<string | undefined, SeenRoomDoor>(doors.map((door) => [door.id, door]));
  const corridors = findCorridors(known.rooms);
  const routes = routeAll(rooms, corridors);
  const links = corridors.map(({ from, exit, back }, index): MapLink => {
    const [near, far] = [doorById.get(exit.door), doorById.get(back?.door)];
    return snapshot({
      from: rooms[from].id,
      to: rooms[exit.to].id,
      direction: exit.direction,
      back: back?.direction,
      oneWay: !back && from !== exit.to && rooms[exit.to].state !== 'known',
      door: far && (!near || SHUT.indexOf(far.state) > SHUT.indexOf(near.state)) ? far : near,
      ...routes[index],
    });
  });

  const misfits = known.rooms.flatMap(({ exits = [] }, from) =>
    exits
      .filter(({ direction, to }) => isWrong(direction, rooms[from], rooms[to]))
      .map(({ direction, to }) => Object.freeze({ from: rooms[from].id, direction, to: rooms[to].id })),
  );
  const listed: MapRoom[] = [];
  known.rooms.forEach(({ visit }, index) => {
    if (visit !== undefined) listed[visit] = rooms[index];
  });
  for (const room of rooms) if (room.state === 'known') listed.push(room);
  return Object.freeze({
    rooms: Object.freeze(listed),
    links: Object.freeze(links),
    origin,
    misfits: Object.freeze(misfits),
  });
}
