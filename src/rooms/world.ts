import { Batches } from '../core/batches.js';
import { checkObject, checkOneOf, duplicateId, refuse, unknownId } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import { DOOR_STATES, type DoorState } from '../core/fog.js';
import { INTERNALS } from '../core/internals.js';
import { checkLimit, MAX_ROOMS } from '../core/limits.js';
import { checkPlayer, Roster } from '../core/roster.js';
import { byId } from '../core/sightings.js';
import { drawAtlas, LAYOUTS, type RoomLayout } from './atlas.js';
import { typedDirection } from './directions.js';
import { Knowledge } from './knowledge.js';
import {
  checkExit,
  checkRoom,
  checkRoomEntity,
  checkRoomLevel,
  checkTargets,
  exitsOf,
  groupExits,
  type Room,
  type RoomDoor,
  type RoomEntity,
  type RoomExit,
  type RoomLevel,
  type RoomLevelInput,
} from './level.js';
import type { RoomMap } from './map/map.js';
import { type Atlas, Explorer, secretOf, surveyAll } from './observer.js';
import { type Passage, Truth } from './truth.js';
import { RoomView } from './view.js';

export interface RoomWorldOptions {
  /** Defaults to 'explored'. */
  readonly layout?: RoomLayout;
}

/** A door as it is now. */
export interface RoomWorldDoor extends RoomDoor {
  readonly state: DoorState;
}

/** What a save reads and writes. */
export interface WorldParts {
  readonly truth: Truth;
  readonly layout: RoomLayout;
  readonly roster: Roster<Explorer>;
  readonly batches: Batches;
  /** The room to which each entity was added. */
  readonly homes: Map<string, string>;
  /** Set when the layout is fixed. */
  atlas?: Atlas;
}

/** The truth about a world of rooms: its exits and doors, and where everyone and everything is. */
export class RoomWorld {
  readonly kind = 'rooms';
  readonly #parts: WorldParts;
  readonly #truth = new Truth();
  readonly #homes = new Map<string, string>();
  readonly #batches = new Batches(() => this.#observe());
  readonly #roster = new Roster(this.#batches, (player) => new Explorer(player, this.#truth));
  readonly #given: RoomLevel;
  readonly #exists = (id: string) => this.#truth.rooms.has(id);
  #level: { version: number; level: RoomLevel };
  #overview: { view: RoomView; knowledge: Knowledge; version?: number; edits?: number; atlas?: Atlas } | undefined;

  constructor(level: RoomLevelInput, options: RoomWorldOptions = {}) {
    const { layout = 'explored' } = checkObject(options, 'The options', ['layout']);
    checkOneOf(layout, LAYOUTS, 'The layout');
    this.#given = checkRoomLevel(level);
    const truth = this.#truth;
    for (const room of this.#given.rooms) truth.setRoom(room.id, room);
    for (const door of this.#given.doors) truth.doors.set(door.id, door);
    for (const entity of this.#given.entities) {
      truth.setEntity(entity.id, entity);
      this.#homes.set(entity.id, entity.room);
    }
    this.#level = { version: truth.version, level: this.#given };
    this.#parts = { truth, layout, roster: this.#roster, batches: this.#batches, homes: this.#homes };
    if (layout !== 'explored') this.#parts.atlas = drawAtlas(truth, layout, this.#start);
  }

  /** @internal */
  get [INTERNALS](): WorldParts {
    return this.#parts;
  }

  /** The level, with the rooms and exits that have been added since. */
  get level(): RoomLevel {
    const { version, rooms, doors } = this.#truth;
    if (this.#level.version !== version) {
      const grown = { rooms: Object.freeze([...rooms.values()]), doors: Object.freeze([...doors.values()]) };
      this.#level = { version, level: snapshot({ ...this.#given, start: this.#start, ...grown }) };
    }
    return this.#level.level;
  }

  get #start(): string | undefined {
    return this.#given.start ?? this.#truth.rooms.keys().next().value;
  }

  /** What this player knows. It is the same object every time. */
  view(player: string): RoomView {
    return this.#roster.get(player).view;
  }

  /** A view of everything, hidden exits included. */
  overview(): RoomView {
    if (!this.#overview) {
      const knowledge = new Knowledge(true);
      this.#overview = { view: new RoomView(undefined, knowledge), knowledge };
      if (!this.#batches.open) this.#observe();
    }
    return this.#overview.view;
  }

  players(): readonly string[] {
    return this.#roster.names();
  }

  /** Forgets the player, and empties their view. */
  removePlayer(player: string): void {
    this.#roster.remove(player);
  }

  /** Puts the player in a room, whether or not an exit leads there. */
  enter(player: string, roomId = this.#start): void {
    const { id } = this.#truth.room(roomId ?? refuse('The world', 'given a room before anyone enters', []));
    const explorer = this.#roster.get(player);
    this.#batches.changed(explorer.enter(id));
  }

  /**
   * Takes the first exit that way which the player has found and no door shuts, and returns whether there was one.
   * `to` picks one of several, by the id that the player's view gives its room.
   */
  go(player: string, direction: string, to?: string): boolean {
    const way = typedDirection(direction);
    const explorer = this.#roster.find(checkPlayer(player));
    const isOpen = (passage: Passage) => (this.#truth.doorOf(passage)?.state ?? 'open') === 'open';
    const isWanted = (passage: Passage) => to === undefined || passage.to === explorer?.realId(to);
    const passage = explorer?.passages().find((each) => each.direction === way && isWanted(each) && isOpen(each));
    if (!explorer || !passage) return false;
    this.batch(() => {
      this.enter(player, passage.to);
      // Whoever comes through a hidden passage has found it.
      const back = this.#truth.wayBack(passage);
      if (back) this.#reveal(explorer, back);
    });
    return true;
  }

  /** The id of the room that the player is in. */
  roomOf(player: string): string | undefined {
    return this.#roster.find(player)?.room;
  }

  /** The player finds the hidden exits that way, or all, by default in their own room. Returns whether any was new. */
  discover(player: string, direction?: string, roomId = this.roomOf(player)): boolean {
    const way = direction === undefined ? undefined : typedDirection(direction);
    const { id } = this.#truth.room(roomId ?? refuse('The room', 'given for a player who is in none', roomId));
    const explorer = this.#roster.get(player);
    const passages = this.#truth.passages(id).filter((passage) => way === undefined || passage.direction === way);
    return this.batch(() => passages.filter((passage) => this.#reveal(explorer, passage)).length > 0);
  }

  room(id: string): RoomLevel['rooms'][number] | undefined {
    return this.#truth.rooms.get(id);
  }

  /** Its exits must lead to rooms that exist, or to itself. */
  addRoom(room: Room): void {
    if (this.#exists(room?.id)) duplicateId('room', room.id);
    checkLimit(this.#truth.rooms.size + 1, MAX_ROOMS, 'rooms');
    this.#putRoom(() => room);
  }

  /** Renames or describes a room. Players learn of it when they are there. */
  updateRoom(id: string, changes: Pick<Room, 'name' | 'description'>): void {
    this.#putRoom(() => ({ ...this.#truth.room(id), ...checkObject(changes, 'The changes', ['name', 'description']) }));
  }

  /** Adds an exit one way. If the room already has an exit that way to that room, this one takes its place. */
  addExit(from: string, direction: string, exit: string | RoomExit): void {
    this.#putRoom((doors) => {
      const room = this.#truth.room(from);
      const [exits, added] = [exitsOf(room), checkExit(from, direction, exit, doors)];
      const index = exits.findIndex((old) => old.direction === added.direction && old.to === added.to);
      exits[index < 0 ? exits.length : index] = added;
      return { ...room, exits: groupExits(exits) };
    });
  }

  /** Every door as it is now, by id. One without an id of its own is listed once, under its side in the earlier room. */
  doors(): readonly RoomWorldDoor[] {
    return Object.freeze(
      this.#truth
        .allDoors()
        .map(({ ids: [id], name, state }) => snapshot({ id, name, state }))
        .sort(byId),
    );
  }

  /** A door's state as it is now. */
  state(doorId: string): DoorState {
    return this.#truth.door(doorId).state;
  }

  /** A door without an id of its own answers to its room and direction, as in "hall:north". */
  setState(doorId: string, state: DoorState): void {
    const { ids } = this.#truth.door(doorId);
    checkOneOf(state, DOOR_STATES, 'The state of a door');
    this.#truth.edits++;
    this.#batches.changed(all(ids.map((id) => put(this.#truth.states, id, state))));
  }

  entity(id: string): RoomEntity | undefined {
    return this.#truth.entities.get(id);
  }

  /** Every item and character, by id. */
  entities(): readonly RoomEntity[] {
    return Object.freeze([...this.#truth.entities.values()].sort(byId));
  }

  /** Puts an item or a character in a room. */
  add(entity: RoomEntity): void {
    const checked = checkRoomEntity(entity, this.#exists);
    if (this.entity(checked.id)) duplicateId('entity', checked.id);
    this.#batches.changed(all([put(this.#homes, checked.id, checked.room), this.#putEntity(checked.id, checked)]));
  }

  move(id: string, roomId: string): void {
    this.update(id, { room: roomId });
  }

  /** Replaces these fields. `undefined` clears one. */
  update(id: string, changes: Partial<Omit<RoomEntity, 'id'>>): void {
    const old = this.entity(id) ?? unknownId('entity', id);
    checkObject(changes, 'The changes', ['room', 'name', 'kind', 'data']);
    this.#batches.changed(this.#putEntity(id, checkRoomEntity({ ...old, ...changes }, this.#exists)));
  }

  remove(id: string): void {
    if (!this.entity(id)) unknownId('entity', id);
    this.#batches.changed(all([put(this.#homes, id, undefined), this.#putEntity(id, undefined)]));
  }

  /** Views observe only the end result, and tell their listeners once. If `changes` throws, it is all taken back. */
  batch<T>(changes: () => T): T {
    return this.#batches.run(changes);
  }

  /** Puts doors, entities and players back where they began, and clears what players know. Added rooms stay. */
  restart(): void {
    const undo = [this.#truth.setStates(new Map())];
    for (const [id, room] of this.#homes) {
      undo.push(this.#putEntity(id, snapshot({ ...(this.entity(id) as RoomEntity), room })));
    }
    for (const explorer of this.#roster.members()) undo.push(explorer.restart());
    this.#batches.changed(all(undo));
  }

  #reveal(explorer: Explorer, passage: Passage): boolean {
    if (!passage.hidden || explorer.secrets.has(secretOf(passage))) return false;
    explorer.secrets.add(secretOf(passage));
    explorer.news.push(passage);
    this.#batches.changed(() => explorer.secrets.delete(secretOf(explorer.news.pop() as Passage)));
    return true;
  }

  #putEntity(id: string, entity: RoomEntity | undefined): () => void {
    const old = this.entity(id);
    this.#truth.setEntity(id, entity);
    return () => this.#truth.setEntity(id, old);
  }

  #putRoom(make: (doors: Map<string, RoomDoor>) => Room): void {
    const truth = this.#truth;
    const doors = new Map(truth.doors);
    const room = checkRoom(make(doors), doors);
    checkTargets(room, (id) => id === room.id || this.#exists(id));
    const old = truth.rooms.get(room.id);
    const undoDoors = truth.setDoors(doors);
    truth.setRoom(room.id, room);
    this.#batches.changed(all([undoDoors, () => truth.setRoom(room.id, old)]));
  }

  #observe(): void {
    const [parts, truth, overview] = [this.#parts, this.#truth, this.#overview];
    if (parts.atlas && parts.atlas.size < truth.rooms.size) {
      parts.atlas = drawAtlas(truth, parts.layout, this.#start, parts.atlas);
    }
    const known: Knowledge[] = [];
    for (const explorer of this.#roster.members()) {
      explorer.observe(parts.atlas);
      known.push(explorer.knowledge);
    }
    for (const { knowledge } of this.#roster.takeNews()?.leavers ?? []) {
      knowledge.copy(new Knowledge());
      known.push(knowledge);
    }
    if (overview) {
      if (!overview.atlas || overview.version !== truth.version) {
        overview.atlas = parts.atlas ?? drawAtlas(truth, parts.layout, this.#start);
      }
      if (overview.version !== truth.version || overview.edits !== truth.edits) {
        overview.knowledge.copy(surveyAll(truth, overview.atlas));
      }
      overview.version = truth.version;
      overview.edits = truth.edits;
      known.push(overview.knowledge);
    }
    for (const knowledge of known) knowledge.post();
    for (const knowledge of known) knowledge.listeners.deliver();
  }
}

/** The whole level without fog, in the shape of `view.map()`. */
export const layoutRooms = (level: RoomLevelInput, options?: RoomWorldOptions): RoomMap =>
  new RoomWorld(level, options).overview().map();

/** Makes a change, and returns the way to take it back. */
function put<T>(map: Map<string, T>, key: string, value: T | undefined): () => void {
  const old = map.get(key);
  if (value === undefined) map.delete(key);
  else map.set(key, value);
  return () => put(map, key, old);
}

const all = (undo: (() => void)[]) => () => {
  for (const each of undo.reverse()) each();
};
