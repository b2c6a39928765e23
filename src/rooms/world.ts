import { Batches } from '../core/batches.js';
import { checkList, checkName, checkObject, checkOneOf, duplicateId, refuse, unknownId } from '../core/check.js';
import { snapshot } from '../core/entity.js';
import { FoglineError, quote } from '../core/errors.js';
import { DOOR_STATES, type DoorState } from '../core/fog.js';
import { INTERNALS } from '../core/internals.js';
import { checkPlayer } from '../core/roster.js';
import { byId } from '../core/sightings.js';
import { Atlas, LAYOUTS, type RoomLayout } from './atlas.js';
import { typedDirection } from './directions.js';
import type { RoomDoor, RoomExit } from './exits.js';
import {
  checkRoomEntity,
  checkRoomLevel,
  type Room,
  type RoomEntity,
  type RoomLevel,
  type RoomLevelInput,
} from './level.js';
import type { RoomMap } from './map/map.js';
import { Observers } from './observers.js';
import { Overview } from './overview.js';
import { exitsMeant } from './path.js';
import { allDoors, doorById, doorOf, wayBack } from './truth/doors.js';
import type { RoomChanges } from './truth/edits.js';
import * as edits from './truth/edits.js';
import { type Passage, sideOf } from './truth/passages.js';
import { Truth } from './truth/truth.js';
import type { RoomView } from './view.js';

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
  readonly observers: Observers;
  readonly batches: Batches;
  /** Set when the layout is fixed. */
  atlas?: Atlas;
}

/** The truth about a world of rooms: its exits and doors, and where everyone and everything is. */
export class RoomWorld {
  readonly kind = 'rooms';
  readonly #parts: WorldParts;
  readonly #truth: Truth;
  readonly #observers: Observers;
  readonly #batches = new Batches(() => this.#observe());
  readonly #given: RoomLevel;
  readonly #exists = (id: string) => this.#truth.has(id);
  #level: { version: number; level: RoomLevel };
  #overview: Overview | undefined;

  constructor(level: RoomLevelInput, options: RoomWorldOptions = {}) {
    const { layout = 'explored' } = checkObject(options, 'The options', ['layout']);
    checkOneOf(layout, LAYOUTS, 'The layout');
    this.#given = checkRoomLevel(level);
    const truth = new Truth(this.#given, (undo) => this.#batches.ifTakenBack(undo));
    this.#truth = truth;
    this.#level = { version: truth.version, level: this.#given };
    this.#observers = new Observers(truth, this.#batches, () => this.#parts.atlas);
    const atlas = layout === 'explored' ? undefined : new Atlas(truth, layout);
    this.#parts = { truth, layout, observers: this.#observers, batches: this.#batches, atlas };
  }

  /** @internal */
  get [INTERNALS](): WorldParts {
    return this.#parts;
  }

  /** The level, with the rooms and exits as they are now. */
  get level(): RoomLevel {
    const { version, rooms, doors, start } = this.#truth;
    if (this.#level.version !== version) {
      const now = { start, rooms: Object.freeze([...rooms.values()]), doors: Object.freeze([...doors.values()]) };
      const entities = this.#given.entities.flatMap((entity) => {
        const room = this.#truth.resolve(entity.room);
        return rooms.has(room) ? snapshot({ ...entity, room }) : [];
      });
      this.#level = { version, level: snapshot({ ...this.#given, ...now, entities: Object.freeze(entities) }) };
    }
    return this.#level.level;
  }

  /** What this player knows. It is the same object every time. */
  view(player: string): RoomView {
    return this.#observers.roster.get(player).view;
  }

  /** A view of everything, hidden exits included. It costs nothing until it is read or subscribed to. */
  overview(): RoomView {
    const parts = this.#parts;
    this.#overview ??= new Overview(this.#truth, () => parts.atlas ?? new Atlas(this.#truth, parts.layout));
    return this.#overview.view;
  }

  players(): readonly string[] {
    return this.#observers.roster.names();
  }

  /** Forgets the player, and empties their view. */
  removePlayer(player: string): void {
    this.#observers.roster.remove(player);
  }

  /** Puts the player in a room, whether or not an exit leads there. */
  enter(player: string, roomId = this.#truth.start): void {
    const { id } = this.#truth.room(roomId ?? refuse('The world', 'given a room before anyone enters', []));
    this.batch(() => this.#observers.put(this.#observers.roster.get(player), id));
  }

  /**
   * Takes the first exit that way which the player has found and no door shuts, and returns whether there was one.
   * Of several, "north 2" picks the second, and `to` picks one by the id that the player's view gives its room.
   */
  go(player: string, direction: string, to?: string): boolean {
    const way = typedDirection(direction);
    const explorer = this.#observers.roster.find(checkPlayer(player));
    if (explorer?.room === undefined) return false;
    const isOpen = (passage: Passage) => (doorOf(this.#truth, passage)?.state ?? 'open') === 'open';
    const isWanted = (passage: Passage) => to === undefined || passage.to === explorer.realId(to);
    const passage = exitsMeant(explorer.passages(explorer.room), way).find((each) => isWanted(each) && isOpen(each));
    if (!passage) return false;
    // Inside a batch the player may not have observed the exit that they take.
    if (this.#batches.open) this.#observers.roster.teach(player, (member) => member.learnExit(passage));
    this.batch(() => {
      this.#observers.put(explorer, passage.to);
      // Whoever comes through a hidden passage has found it.
      const back = wayBack(this.#truth, passage);
      if (back) this.#observers.discover(explorer, back);
    });
    return true;
  }

  /** The id of the room that the player is in. */
  roomOf(player: string): string | undefined {
    return this.#observers.roster.find(player)?.room;
  }

  /** The player finds the hidden exits that way, or all, by default in their own room. Returns whether any was new. */
  discover(player: string, direction?: string, roomId = this.roomOf(player)): boolean {
    const way = direction === undefined ? undefined : typedDirection(direction);
    const { id } = this.#truth.room(roomId ?? refuse('The room', 'given for a player who is in none', roomId));
    const explorer = this.#observers.roster.get(player);
    const passages = this.#truth.passages(id).filter((passage) => way === undefined || passage.direction === way);
    return this.batch(() => passages.filter((passage) => this.#observers.discover(explorer, passage)).length > 0);
  }

  /**
   * Hands the player a map of these rooms: names and exits, but no entities and no visit. Name a room that was removed
   * or merged away to take it off their map.
   */
  reveal(player: string, roomIds: readonly string[]): void {
    const { roster } = this.#observers;
    const ids = Array.from(checkList(roomIds, 'The rooms to reveal'), (id) => checkName(id, 'The id of a room'));
    const known = roster.find(checkPlayer(player))?.surveyor.ids;
    for (const id of ids) if (!this.#truth.has(this.#truth.resolve(id)) && !known?.has(id)) unknownId('room', id);
    roster.teach(player, (explorer) => explorer.learnRooms(ids));
  }

  room(id: string): RoomLevel['rooms'][number] | undefined {
    return this.#truth.has(id) ? this.#truth.room(id) : undefined;
  }

  /** Its exits must lead to rooms that exist, or to itself. */
  addRoom(room: Room): void {
    this.batch(() => edits.addRoom(this.#truth, room));
  }

  /** Replaces these fields; `exits` replaces them all. Players learn of it when they are there. */
  updateRoom(id: string, changes: RoomChanges): void {
    this.batch(() => edits.updateRoom(this.#truth, id, changes));
  }

  /** Removes a room, the exits into it and the entities in it. No player may be in it. */
  removeRoom(id: string): void {
    const [inside] = this.#observers.in(this.#truth.room(id).id);
    if (inside) {
      const cause = `The room ${quote(id)} cannot be removed while ${quote(inside.player)} is in it.`;
      throw new FoglineError('bad-argument', `${cause} Move the player out first.`);
    }
    this.batch(() => {
      edits.removeRoom(this.#truth, id);
      this.#observers.followRemoval(id);
    });
  }

  /** Makes one room of two. The exits from and to the dropped room, its entities and its players go to the kept one. */
  mergeRooms(keepId: string, dropId: string): void {
    this.batch(() => {
      this.#observers.followMerge(this.#truth.room(keepId).id, this.#truth.room(dropId).id);
      edits.mergeRooms(this.#truth, keepId, dropId);
    });
  }

  /** Adds an exit one way. If the room already has an exit that way to that room, this one takes its place. */
  addExit(from: string, direction: string, exit: string | RoomExit): void {
    this.batch(() => edits.addExit(this.#truth, from, direction, exit));
  }

  /** Removes the exits and the stub that way, or only the exit to `to`, and returns whether there was any. */
  removeExit(from: string, direction: string, to?: string): boolean {
    return this.batch(() => edits.removeExit(this.#truth, from, direction, to));
  }

  /** Every door as it is now, by id. One without an id of its own is listed once, under its side in the earlier room. */
  doors(): readonly RoomWorldDoor[] {
    return Object.freeze(
      allDoors(this.#truth)
        .map(({ ids: [id], name, state }) => snapshot({ id, name, state }))
        .sort(byId),
    );
  }

  /** A door's state as it is now. */
  state(doorId: string): DoorState {
    return doorById(this.#truth, doorId).state;
  }

  /** A door without an id of its own answers to its room and direction, as in "hall:north". */
  setState(doorId: string, state: DoorState): void {
    const { sides } = doorById(this.#truth, doorId);
    checkOneOf(state, DOOR_STATES, 'The state of a door');
    this.batch(() => {
      if (!sides) this.#truth.setState(doorId, state);
      for (const side of sides ?? []) this.#truth.setSideState(sideOf(side), state);
    });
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
    this.batch(() => {
      this.#truth.setEntity(checked.id, checked);
      this.#truth.setHome(checked.id, checked.room);
    });
  }

  move(id: string, roomId: string): void {
    this.update(id, { room: roomId });
  }

  /** Replaces these fields. `undefined` clears one. */
  update(id: string, changes: Partial<Omit<RoomEntity, 'id'>>): void {
    const old = this.entity(id) ?? unknownId('entity', id);
    checkObject(changes, 'The changes', ['room', 'name', 'kind', 'data']);
    this.batch(() => this.#truth.setEntity(id, checkRoomEntity({ ...old, ...changes }, this.#exists)));
  }

  remove(id: string): void {
    if (!this.entity(id)) unknownId('entity', id);
    this.batch(() => edits.removeEntity(this.#truth, id));
  }

  /** Views observe only the end result, and tell their listeners once. If `changes` throws, it is all taken back. */
  batch<T>(changes: () => T): T {
    return this.#batches.run(changes);
  }

  /** Puts doors, entities and players back where they began, and clears what players know. Rooms and exits stay as they are. */
  restart(): void {
    this.batch(() => {
      edits.restart(this.#truth);
      this.#observers.restart();
    });
  }

  #observe(): void {
    const touched = this.#truth.commit();
    this.#parts.atlas?.update(touched.edited);
    const known = this.#observers.observe(touched.rooms);
    for (const knowledge of known) knowledge.post();
    this.#overview?.observe(touched);
    for (const knowledge of known) knowledge.listeners.deliver();
    this.#overview?.knowledge.listeners.deliver();
  }
}

/** The whole level without fog, in the shape of `view.map()`. */
export const layoutRooms = (level: RoomLevelInput, options?: RoomWorldOptions): RoomMap =>
  new RoomWorld(level, options).overview().map();
