import { snapshot } from '../core/entity.js';
import type { DoorState, SeenFog } from '../core/fog.js';
import { type Json, sameJson } from '../core/json.js';
import { Listeners } from '../core/listeners.js';
import { sortedIds } from '../core/sightings.js';
import type { ExitTraits } from './exits.js';
import { Groups } from './groups.js';
import type { Place, Way } from './layout/graph.js';
import type { RoomEntity } from './level.js';

/** What changed in a view, by id. A room that has just been entered is listed under its `?` id too. */
export interface RoomChange {
  /** Whether the player is in another room than before. */
  readonly moved: boolean;
  readonly rooms: readonly string[];
  readonly doors: readonly string[];
  readonly entities: readonly string[];
}

export interface KnownExit extends Way, ExitTraits {
  readonly door?: string;
}

/**
 * A room as a player knows it, which is one of four things:
 * - heard of: only a place, in the area from which it was heard of. If it was run through in a batch, also the exits taken.
 * - handed over: also `id`, `name`, `exits` and what else a map shows.
 * - visited: also `visit`, `description` and `data`.
 * - gone: off the map. It keeps its index, so that the other rooms keep theirs.
 */
export interface KnownRoom extends Place {
  readonly area?: string;
  readonly id?: string;
  readonly name?: string;
  readonly kind?: string;
  readonly colour?: string;
  readonly description?: string;
  readonly data?: Json;
  /** Rises with each room first visited. A room that is gone leaves a gap. */
  readonly visit?: number;
  readonly exits?: readonly KnownExit[];
  readonly stubs?: readonly string[];
  readonly gone?: true;
  /** Under a fixed layout: heard of, but its place is in another area, so it is not drawn. */
  readonly away?: true;
}

export const GONE: KnownRoom = /* @__PURE__ */ Object.freeze({ x: 0, y: 0, floor: 0, gone: true });

export interface KnownDoor {
  readonly name?: string;
  readonly state: DoorState;
}

/** What has changed since its reader last cleared it. A room is listed when the entities in it change, too. */
export interface Tracked {
  readonly rooms: Set<number>;
  readonly doors: Set<string>;
  readonly entities: Set<string>;
}

/** All that one player knows. Rooms are numbered in the order in which the player heard of them. */
export class Knowledge {
  readonly rooms: KnownRoom[] = [];
  readonly indexes = new Map<string, number>();
  readonly doors = new Map<string, KnownDoor>();
  readonly entities = new Map<string, RoomEntity>();
  readonly listeners = new Listeners<RoomChange>();
  /** True for the overview, which has every room and door in sight. */
  readonly seesAll: boolean;
  here: number | undefined;
  /** Counts changes, so that what is derived can be kept until the next. */
  version = 0;
  readonly #trackers = new Set<Tracked>();
  readonly #entitiesByRoom = new Groups<string, string>();
  readonly #roomsByDoor = new Groups<string, number>();
  readonly #roomsByTarget = new Groups<number, number>();
  readonly #roomsByArea = new Groups<string, number>();
  #changed = { moved: false, rooms: [] as string[], doors: [] as string[], entities: [] as string[] };
  #posted = 0;

  constructor(seesAll = false) {
    this.seesAll = seesAll;
  }

  idOf(index: number): string {
    return this.rooms[index].id ?? `?${index}`;
  }

  entitiesIn(roomId: string): RoomEntity[] {
    return Array.from(this.#entitiesByRoom.get(roomId), (id) => this.entities.get(id) as RoomEntity);
  }

  /** The rooms that have an exit through this door. */
  roomsWithDoor(id: string): ReadonlySet<number> {
    return this.#roomsByDoor.get(id);
  }

  /** The rooms that have an exit to this one. */
  roomsLeadingTo(index: number): ReadonlySet<number> {
    return this.#roomsByTarget.get(index);
  }

  /** The areas in which a room has been visited or handed over, sorted. '' stands for no area. */
  areas(): string[] {
    return this.#roomsByArea.keys().sort();
  }

  /** A door is in sight from the rooms that it opens on. */
  seenDoor(id: string): KnownDoor & { readonly id: string; readonly fog: SeenFog } {
    const inSight = this.seesAll || this.roomsWithDoor(id).has(this.here ?? -1);
    return snapshot({ id, ...(this.doors.get(id) as KnownDoor), fog: inSight ? 'visible' : 'remembered' });
  }

  /** Starts to note what changes, for something that is derived from this knowledge. */
  track(): Tracked {
    const tracked: Tracked = { rooms: new Set(), doors: new Set(), entities: new Set() };
    this.#trackers.add(tracked);
    return tracked;
  }

  untrack(tracked: Tracked): void {
    this.#trackers.delete(tracked);
  }

  setRoom(index: number, room: KnownRoom): void {
    if (!sameJson(this.rooms[index], room)) this.#replaceRoom(index, room);
  }

  /** Quicker than `setRoom`, for when a layout moves many rooms. The room may be new. */
  moveRoom(index: number, { x, y, floor, area }: Place & { readonly area?: string }): void {
    const old = this.rooms[index];
    if (!old || old.gone || old.area !== area) {
      this.#replaceRoom(index, snapshot({ ...old, x, y, floor, area, gone: undefined }));
    } else if (old.x !== x || old.y !== y || old.floor !== floor) {
      this.rooms[index] = { ...old, x, y, floor };
      this.#touchRoom(index);
    }
  }

  /** Forgets all but the first `count` rooms. */
  keepRooms(count: number): void {
    while (this.rooms.length > count) this.#replaceRoom(this.rooms.length - 1, undefined);
  }

  setHere(index: number | undefined): void {
    if (index === this.here) return;
    this.here = index;
    this.#changed.moved = true;
    this.version++;
  }

  setDoor(id: string, door: KnownDoor | undefined): void {
    if (replace(this.doors, id, door)) this.#touch('doors', id);
  }

  setEntity(id: string, entity: RoomEntity | undefined): void {
    const old = this.entities.get(id);
    if (!replace(this.entities, id, entity)) return;
    if (old) this.#entitiesByRoom.delete(old.room, id);
    if (entity) this.#entitiesByRoom.add(entity.room, id);
    this.#touch('entities', id);
    for (const each of [old, entity]) {
      const index = each && this.indexes.get(each.room);
      if (index !== undefined) for (const { rooms } of this.#trackers) rooms.add(index);
    }
  }

  /** Becomes like `other`, noting only what differs. */
  copy(other: Knowledge): void {
    this.rewrite(() => {
      this.keepRooms(other.rooms.length);
      for (const [index, room] of other.rooms.entries()) this.setRoom(index, room);
      for (const id of [...this.doors.keys(), ...other.doors.keys()]) this.setDoor(id, other.doors.get(id));
      for (const id of [...this.entities.keys(), ...other.entities.keys()]) this.setEntity(id, other.entities.get(id));
      this.setHere(other.here);
    });
  }

  /** For changes after which the same index may stand for another room, so that `here` alone does not tell of a move. */
  rewrite(changes: () => void): void {
    const wasIn = this.here === undefined ? undefined : this.idOf(this.here);
    changes();
    this.#changed.moved ||= this.here !== undefined && this.idOf(this.here) !== wasIn;
  }

  /** Posts what has changed since the last call, if anything has. */
  post(): void {
    if (this.#posted === this.version) return;
    const { moved, rooms, doors, entities } = this.#changed;
    this.#posted = this.version;
    this.#changed = { moved: false, rooms: [], doors: [], entities: [] };
    if (!this.listeners.active) return;
    const change = { moved, rooms: sortedIds(rooms), doors: sortedIds(doors), entities: sortedIds(entities) };
    this.listeners.post(Object.freeze(change));
  }

  /** Only the last room can be replaced by none. */
  #replaceRoom(index: number, room: KnownRoom | undefined): void {
    const old = this.rooms[index];
    if (old) {
      this.#touchRoom(index);
      this.#fileExits('delete', index, old);
      if (old.id !== undefined && (room?.id === undefined || room.area !== old.area))
        this.#roomsByArea.delete(old.area ?? '', index);
      const id = this.idOf(index);
      const keepsId = room && !room.gone && room.id === old.id;
      if (!keepsId && this.indexes.get(id) === index) this.indexes.delete(id);
    }
    if (!room) {
      this.rooms.pop();
      return;
    }
    this.rooms[index] = room;
    this.#fileExits('add', index, room);
    if (room.id !== undefined) this.#roomsByArea.add(room.area ?? '', index);
    if (!room.gone) this.indexes.set(this.idOf(index), index);
    this.#touchRoom(index);
  }

  #fileExits(action: 'add' | 'delete', index: number, { exits = [] }: KnownRoom): void {
    for (const { to, door } of exits) {
      this.#roomsByTarget[action](to, index);
      if (door === undefined) continue;
      this.#roomsByDoor[action](door, index);
      // Whether a door is in sight follows from the rooms that it is in.
      for (const { doors } of this.#trackers) doors.add(door);
    }
  }

  #touchRoom(index: number): void {
    if (!this.rooms[index].gone) this.#changed.rooms.push(this.idOf(index));
    for (const { rooms } of this.#trackers) rooms.add(index);
    this.version++;
  }

  #touch(list: 'doors' | 'entities', id: string): void {
    this.#changed[list].push(id);
    for (const tracked of this.#trackers) tracked[list].add(id);
    this.version++;
  }
}

function replace<T>(map: Map<string, T>, id: string, value: T | undefined): boolean {
  if (sameJson(map.get(id), value)) return false;
  if (value) map.set(id, value);
  else map.delete(id);
  return true;
}
