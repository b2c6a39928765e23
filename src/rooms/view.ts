import { checkList, checkName, checkObject, refuse } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import type { Fog } from '../core/fog.js';
import { INTERNALS } from '../core/internals.js';
import type { Json } from '../core/json.js';
import type { Listener } from '../core/listeners.js';
import { byId } from '../core/sightings.js';
import { typedDirection } from './directions.js';
import type { ExitTraits } from './exits.js';
import type { Knowledge, KnownExit, RoomChange } from './knowledge.js';
import type { RoomEntity } from './level.js';
import type { RoomMap, RoomMapOptions, SeenRoomDoor, SeenRoomEntity } from './map/map.js';
import { Mapmaker } from './map/mapmaker.js';
import { exitsMeant, findSteps, type Step } from './path.js';

/** An exit as last seen. `to` is a `?` id until that room has been entered. */
export interface SeenExit extends ExitTraits {
  readonly direction: string;
  readonly to: string;
  readonly door?: SeenRoomDoor;
}

/** A room as last seen. One that was only handed over has no description, data or entities. */
export interface SeenRoom {
  readonly id: string;
  readonly name: string;
  readonly description?: string;
  readonly exits: readonly SeenExit[];
  readonly entities: readonly SeenRoomEntity[];
  /** Directions that lead to no known room yet. */
  readonly stubs?: readonly string[];
  readonly area?: string;
  readonly kind?: string;
  /** The level's colour for its kind, as '#rrggbb'. */
  readonly colour?: string;
  readonly data?: Json;
}

export interface RoomPathOptions {
  /** The ids of rooms that the path must not enter. */
  readonly avoid?: readonly string[];
}

/** What one player knows of a world of rooms. */
export class RoomView {
  readonly kind = 'rooms';
  /** Undefined for the overview. */
  readonly player: string | undefined;
  readonly #stored: Knowledge;
  readonly #catchUp: (() => void) | undefined;
  #mapmaker: Mapmaker | undefined;

  /** @internal Only the overview has `catchUp`: it is brought up to date when it is read. */
  constructor(player: string | undefined, knowledge: Knowledge, catchUp?: () => void) {
    this.player = player;
    this.#stored = knowledge;
    this.#catchUp = catchUp;
  }

  get #knowledge(): Knowledge {
    this.#catchUp?.();
    return this.#stored;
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

  /** The current room's exits that way. The direction may be in any case, or abbreviated, or numbered as "north 2". */
  exits(direction: string): readonly SeenExit[] {
    return Object.freeze(exitsMeant(this.current()?.exits ?? [], typedDirection(direction)));
  }

  /** Undefined unless the player has been there, or was handed a map of it. */
  room(id: string): SeenRoom | undefined {
    const knowledge = this.#knowledge;
    const known = knowledge.rooms[knowledge.indexes.get(id) ?? -1];
    if (known?.id === undefined) return undefined;
    const { name = '', description, stubs, area, kind, colour, data } = known;
    const exits = Object.freeze((known.exits ?? []).map((exit) => this.#exit(exit)));
    const entities = this.#list(knowledge.entitiesIn(id));
    return snapshot({ id, name, description, exits, entities, stubs, area, kind, colour, data });
  }

  /** The ids of the visited rooms, in the order of their first visits. */
  visited(): readonly string[] {
    const rooms = this.#knowledge.rooms.filter(({ visit }) => visit !== undefined);
    return Object.freeze(rooms.sort((a, b) => Number(a.visit) - Number(b.visit)).map(({ id }) => id as string));
  }

  /** The areas in which the player knows a room by name, sorted. '' stands for the rooms that have no area. */
  areas(): readonly string[] {
    return Object.freeze(this.#knowledge.areas());
  }

  /** The current room is visible, and one that was visited or handed over is remembered. */
  fog(roomId: string): Fog {
    const { rooms, indexes, here, seesAll } = this.#knowledge;
    const index = indexes.get(roomId) ?? -1;
    if (rooms[index]?.id === undefined) return 'unseen';
    return index === here || seesAll ? 'visible' : 'remembered';
  }

  /** Doors as last seen, by id. */
  doors(): readonly SeenRoomDoor[] {
    const knowledge = this.#knowledge;
    return Object.freeze([...knowledge.doors.keys()].sort().map((id) => knowledge.seenDoor(id)));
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
    const knowledge = this.#knowledge;
    this.#mapmaker ??= new Mapmaker(knowledge);
    return this.#mapmaker.map(area);
  }

  /**
   * The directions of the cheapest way to a room on the map, from the current room or from another, over known exits.
   * Each can be given to `go`: where "north" would take another exit, it is "north 2". Closed doors are counted on to
   * open, and locked ones are not. Undefined if no way is known.
   */
  findPath(to: string, options?: RoomPathOptions): readonly string[] | undefined;
  findPath(from: string, to: string, options?: RoomPathOptions): readonly string[] | undefined;
  findPath(first: string, second?: string | RoomPathOptions, third?: RoomPathOptions): readonly string[] | undefined {
    return Object.freeze(this.#steps(first, second, third)?.map(({ words }) => words));
  }

  /** The way that `findPath` gives, as the exits to take: each with its room, its door and its `command`. */
  findExits(to: string, options?: RoomPathOptions): readonly SeenExit[] | undefined;
  findExits(from: string, to: string, options?: RoomPathOptions): readonly SeenExit[] | undefined;
  findExits(
    first: string,
    second?: string | RoomPathOptions,
    third?: RoomPathOptions,
  ): readonly SeenExit[] | undefined {
    return Object.freeze(this.#steps(first, second, third)?.map(({ exit }) => this.#exit(exit)));
  }

  /** Calls the listener after each change to this view. Returns the way to stop. */
  subscribe(listener: Listener<RoomChange>): () => void {
    return this.#knowledge.listeners.subscribe(listener);
  }

  #list(entities: RoomEntity[]): readonly SeenRoomEntity[] {
    const seen = (entity: RoomEntity) => snapshot({ ...entity, fog: this.fog(entity.room) }) as SeenRoomEntity;
    return Object.freeze(entities.sort(byId).map(seen));
  }

  #exit({ direction, to, door, ...traits }: KnownExit): SeenExit {
    const knowledge = this.#stored;
    return snapshot({
      direction,
      to: knowledge.idOf(to),
      door: door === undefined ? door : knowledge.seenDoor(door),
      ...traits,
    });
  }

  #steps(first: string, second?: string | RoomPathOptions, third?: RoomPathOptions): Step[] | undefined {
    const knowledge = this.#knowledge;
    const indexOf = (id: unknown) => knowledge.indexes.get(checkName(id, 'The id of a room'));
    const fromHere = second === undefined || typeof second === 'object';
    const [from, to] = fromHere ? [knowledge.here, indexOf(first)] : [indexOf(first), indexOf(second)];
    const options = fromHere ? second : third;
    const { avoid = [] } = options === undefined ? {} : checkObject(options, 'The options', ['avoid']);
    const avoided = new Set(checkList(avoid, 'The rooms to avoid').flatMap((id) => indexOf(id) ?? []));
    return from === undefined || to === undefined ? undefined : findSteps(knowledge, from, to, avoided);
  }
}
