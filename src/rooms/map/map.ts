import type { DoorState, SeenFog } from '../../core/fog.js';
import type { Json } from '../../core/json.js';
import type { Point } from '../../core/point.js';
import type { RoomEntity } from '../level.js';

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

/** A room on a map. One that is only `known` has the name "?" and an id such as "?3", unless it is `revealed`. */
export interface MapRoom extends Point {
  readonly id: string;
  readonly name: string;
  /** Up is positive. */
  readonly floor: number;
  readonly state: 'current' | 'visited' | 'known';
  readonly entities: readonly SeenRoomEntity[];
  /** The area on whose map it is drawn. Until a "?" is entered, that is the area of a room that leads to it. */
  readonly area?: string;
  readonly kind?: string;
  /** The level's colour for its kind. */
  readonly colour?: string;
  readonly data?: Json;
  /** It was on a map that the player was handed, and has not been entered. */
  readonly revealed?: true;
}

/** How a link is drawn. */
export interface Routing {
  /** 'stairs' join two floors. 'stubs' stand for a corridor that is too long or too tangled to draw. */
  readonly shape: 'straight' | 'bent' | 'loop' | 'stairs' | 'stubs';
  /**
   * Its corners, in cells, from the centre of `from` to the centre of `to`. A loop goes half a cell out and back.
   * Empty for stairs and stubs.
   */
  readonly route: readonly Point[];
  /** For stubs: where each of the two ends, half a cell from its room. */
  readonly stubs?: readonly [Point, Point];
  /** For stubs: the letter that both bear. */
  readonly label?: string;
}

/** A corridor on a map. Both its rooms are on that map. */
export interface MapLink extends Routing {
  readonly from: string;
  readonly to: string;
  /** The exit that leaves `from`. */
  readonly direction: string;
  /** The exit that leaves `to`, if one is known. */
  readonly back?: string;
  /** Whether the player knows the exits of `to`, and none leads back along it. */
  readonly oneWay: boolean;
  /** Where each side has its own, the one that is more shut. */
  readonly door?: SeenRoomDoor;
  /** The door of the exit that leaves `from`, and of the one that leaves `to`. A shared door is on both sides. */
  readonly doors?: { readonly from?: SeenRoomDoor; readonly to?: SeenRoomDoor };
  /** Routes avoid every exit along it. */
  readonly avoid?: true;
  /** An exit along it can be taken only at times. */
  readonly conditional?: true;
}

/** An exit that leaves the map: for another area, or for somewhere unknown. */
export interface MapStub {
  readonly from: string;
  readonly direction: string;
  /** Where it ends, half a cell from its room. Absent for up and down. */
  readonly end?: Point;
  /** The room that it leads to. Absent if it leads somewhere unknown. */
  readonly to?: string;
  /** The area of that room, once the player knows it; '' for the rooms that have none. */
  readonly area?: string;
  readonly door?: SeenRoomDoor;
  readonly avoid?: true;
  readonly conditional?: true;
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
  /** What was added to every x and y to make them start from 0. With several areas, to those of the first. */
  readonly origin: Point;
  readonly misfits: readonly MapMisfit[];
  /** Absent if no exit leaves the map. */
  readonly stubs?: readonly MapStub[];
  /** The area that was asked for. */
  readonly area?: string;
}

export interface RoomMapOptions {
  /** One of `areas()`. Without it the map has every area, set side by side. */
  readonly area?: string;
}
