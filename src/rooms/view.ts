import { checkName, checkObject, refuse } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import type { Fog } from '../core/fog.js';
import { INTERNALS } from '../core/internals.js';
import type { Listener } from '../core/listeners.js';
import { byId } from '../core/sightings.js';
import { typedDirection } from './directions.js';
import type { Knowledge, RoomChange } from './knowledge.js';
import type { RoomEntity } from './level.js';
import type { RoomMap, RoomMapOptions, SeenRoomDoor, SeenRoomEntity } from './map/map.js';
import { Mapmaker } from './map/mapmaker.js';
import { findDirections } from './path.js';

/** An exit as last seen. `to` is a `?` id until that room has been entered. */
export interface SeenExit {
  readonly direction: string;
  readonly to: string;
  readonly door?: SeenRoomDoor;
}

/** A visited room as last seen. */
export interface SeenRoom {
  readonly id: string;
  readonly name: string;
  readonly description?: string;
  readonly exits: readonly SeenExit[];
  readonly entities: readonly SeenRoomEntity[];
}

/** What one player knows of a world of rooms. */
export class RoomView {
  readonly kind = 'rooms';
  /** Undefined for the overview. */
  readonly player: string | undefined;
  readonly #knowledge: Knowledge;
  #mapmaker: Mapmaker | undefined;

  /** @internal */
  constructor(player: string | undefined, knowledge: Knowledge) {
    this.player = player;
    this.#knowledge = knowledge;
  }

  /** @internal */
  get [INTERNALS](): Knowledge {
    return this.#knowledge;
  }

  /** The room that the player is in. */
  current(): SeenRoom | undefined {
    const { here } = this.#knowledge;
    return here === undefined ? undefined : this.room(this.#knowledge.idOf(here));
  }

  /** The current room's exits that way. The direction may be in any case, or abbreviated. */
  exits(direction: string): readonly SeenExit[] {
    const way = typedDirection(direction);
    return Object.freeze(this.current()?.exits.filter((exit) => exit.direction === way) ?? []);
  }

  /** Undefined unless the player has been there. */
  room(id: string): SeenRoom | undefined {
    const knowledge = this.#knowledge;
    const { name = '', description, exits } = knowledge.rooms[knowledge.indexes.get(id) ?? -1] ?? {};
    if (!exits) return undefined;
    const seen = exits.map(({ direction, to, door }) =>
      snapshot({ direction, to: knowledge.idOf(to), door: door === undefined ? door : this.#door(door) }),
    );
    const entities = this.#list([...knowledge.entities.values()].filter(({ room }) => room === id));
    return snapshot({ id, name, description, exits: Object.freeze(seen), entities });
  }

  /** The ids of the visited rooms, in the order of their first visits. */
  visited(): readonly string[] {
    const ids: string[] = [];
    for (const { id, visit } of this.#knowledge.rooms) if (visit !== undefined) ids[visit] = id as string;
    return Object.freeze(ids);
  }

  /** The current room is visible, and a visited one remembered. */
  fog(roomId: string): Fog {
    const { rooms, indexes, here } = this.#knowledge;
    const index = indexes.get(roomId) ?? -1;
    if (!rooms[index]?.exits) return 'unseen';
    return index === here || this.player === undefined ? 'visible' : 'remembered';
  }

  /** Doors as last seen, by id. */
  doors(): readonly SeenRoomDoor[] {
    return Object.freeze([...this.#knowledge.doors.keys()].sort().map((id) => this.#door(id)));
  }

  /** Items and characters where they were last seen, by id. */
  entities(): readonly SeenRoomEntity[] {
    return this.#list([...this.#knowledge.entities.values()]);
  }

  /** One of `entities()`, or undefined. */
  entity(id: string): SeenRoomEntity | undefined {
    const known = this.#knowledge.entities.get(id);
    return known && this.#list([known])[0];
  }

  /** The map of one area, or of all. It is the same object until something on it changes, and so are its parts. */
  map(options: RoomMapOptions = {}): RoomMap {
    const { area } = checkObject(options, 'The options', ['area']);
    if (area !== undefined && typeof area !== 'string') refuse('The area', 'a string', area);
    this.#mapmaker ??= new Mapmaker(this.#knowledge);
    return this.#mapmaker.map(area);
  }

  /**
   * The directions to a room on the map, from the current room or from another, over known exits. Closed doors are
   * counted on to open, and locked ones are not. Undefined if no way is known.
   */
  findPath(to: string): readonly string[] | undefined;
  findPath(from: string, to: string): readonly string[] | undefined;
  findPath(first: string, second?: string): readonly string[] | undefined {
    const { indexes, here } = this.#knowledge;
    const indexOf = (id: string) => indexes.get(checkName(id, 'The id of a room'));
    const [from, to] = second === undefined ? [here, indexOf(first)] : [indexOf(first), indexOf(second)];
    return from === undefined || to === undefined
      ? undefined
      : Object.freeze(findDirections(this.#knowledge, from, to));
  }

  /** Calls the listener after each change to this view. Returns the way to stop. */
  subscribe(listener: Listener<RoomChange>): () => void {
    return this.#knowledge.listeners.subscribe(listener);
  }

  #list(entities: RoomEntity[]): readonly SeenRoomEntity[] {
    const seen = (entity: RoomEntity) => snapshot({ ...entity, fog: this.fog(entity.room) }) as SeenRoomEntity;
    return Object.freeze(entities.sort(byId).map(seen));
  }

  #door(id: string): SeenRoomDoor {
    const { rooms, doors, here } = this.#knowledge;
    const inSight = this.player === undefined || rooms[here ?? -1]?.exits?.some(({ door }) => door === id);
    return snapshot({ id, ...doors.get(id), fog: inSight ? 'visible' : 'remembered' }) as SeenRoomDoor;
  }
}
