import type { DoorState } from '../core/fog.js';
import { sameJson } from '../core/json.js';
import { Listeners } from '../core/listeners.js';
import { sortedIds } from '../core/sightings.js';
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

export interface KnownExit extends Way {
  readonly door?: string;
}

/** Until it is entered, a room is only its place. */
export interface KnownRoom extends Place {
  readonly id?: string;
  readonly name?: string;
  readonly description?: string;
  /** How many rooms had been visited before it. */
  readonly visit?: number;
  readonly exits?: readonly KnownExit[];
}

export interface KnownDoor {
  readonly name?: string;
  readonly state: DoorState;
}

/** All that one player knows. Rooms are numbered in the order in which the player heard of them. */
export class Knowledge {
  readonly rooms: KnownRoom[] = [];
  readonly indexes = new Map<string, number>();
  readonly doors = new Map<string, KnownDoor>();
  readonly entities = new Map<string, RoomEntity>();
  readonly listeners = new Listeners<RoomChange>();
  here: number | undefined;
  /** Counts changes, so that what is derived can be kept until the next. */
  version = 0;
  #changed = { moved: false, rooms: [] as string[], doors: [] as string[], entities: [] as string[] };
  #posted = 0;

  idOf(index: number): string {
    return this.rooms[index].id ?? `?${index}`;
  }

  setRoom(index: number, room: KnownRoom): void {
    if (sameJson(this.rooms[index], room)) return;
    if (this.rooms[index]) this.#unlist(index);
    this.rooms[index] = room;
    this.indexes.set(this.idOf(index), index);
    this.#touch('rooms', this.idOf(index));
  }

  /** Forgets all but the first `count` rooms. */
  keepRooms(count: number): void {
    for (; this.rooms.length > count; this.rooms.pop()) this.#unlist(this.rooms.length - 1);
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
    if (replace(this.entities, id, entity)) this.#touch('entities', id);
  }

  /** Becomes like `other`, noting only what differs. */
  copy(other: Knowledge): void {
    const wasIn = this.here === undefined ? undefined : this.idOf(this.here);
    this.keepRooms(other.rooms.length);
    for (const [index, room] of other.rooms.entries()) this.setRoom(index, room);
    for (const id of [...this.doors.keys(), ...other.doors.keys()]) this.setDoor(id, other.doors.get(id));
    for (const id of [...this.entities.keys(), ...other.entities.keys()]) this.setEntity(id, other.entities.get(id));
    this.setHere(other.here);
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

  #unlist(index: number): void {
    const id = this.idOf(index);
    if (this.indexes.get(id) === index) this.indexes.delete(id);
    this.#touch('rooms', id);
  }

  #touch(list: 'rooms' | 'doors' | 'entities', id: string): void {
    this.#changed[list].push(id);
    this.version++;
  }
}

function replace<T>(map: Map<string, T>, id: string, value: T | undefined): boolean {
  if (sameJson(map.get(id), value)) return false;
  if (value) map.set(id, value);
  else map.delete(id);
  return true;
}
