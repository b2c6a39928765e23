import { unknownId } from '../../core/check.js';
import type { DoorState } from '../../core/fog.js';
import { isDoorState, type RoomDoor } from '../exits.js';
import { Groups } from '../groups.js';
import type { CheckedRoom, RoomEntity, RoomLevel } from '../level.js';
import { Journal } from './journal.js';
import { type Passage, type Passages, passagesOf } from './passages.js';

/** The rooms that may look different since the views last observed. */
export interface Touched {
  readonly rooms: Set<string>;
  /** Those that were added, removed or rewritten, and not only had a door worked or an entity moved. */
  readonly edited: Set<string>;
}

interface HeldRoom extends Passages {
  readonly room: CheckedRoom;
  /** Its place in the level's order. */
  readonly rank: number;
}

/**
 * The rooms, the doors and the entities, as they are now. Each `set` method writes one value through the journal and
 * keeps the indexes in step. What must change together is in edits.ts.
 */
export class Truth {
  readonly journal: Journal;
  readonly colours: ReadonlyMap<string, string>;
  readonly doors = new Map<string, RoomDoor>();
  /** The doors that have been set since the start: by id, and those without one by `sideOf`. */
  readonly states = new Map<string, DoorState>();
  readonly sideStates = new Map<string, DoorState>();
  readonly entities = new Map<string, RoomEntity>();
  /** The room to which each entity was added. */
  readonly homes = new Map<string, string>();
  /** For each id that was merged away, the room that took its place. Players may still know it by the old one. */
  readonly merges = new Map<string, string>();
  /** Counts changes to what `world.level` holds. */
  version = 0;
  #start: string | undefined;
  #rooms = new Map<string, CheckedRoom>();
  /** False once a removal has been taken back, which puts the room last in `#rooms`. */
  #inOrder = true;
  #ranks = 0;
  #touched: Touched = { rooms: new Set(), edited: new Set() };
  readonly #held = new Map<string, HeldRoom>();
  /** The room that last had each key. It may have it no more. */
  readonly #roomByKey = new Map<string, string>();
  readonly #roomsByTarget = new Groups<string, string>();
  readonly #passagesByDoor = new Groups<string, Passage>();
  readonly #entitiesByRoom = new Groups<string, string>();
  readonly #entitiesByHome = new Groups<string, string>();
  readonly #mergesByRoom = new Groups<string, string>();

  constructor(level: RoomLevel, ifTakenBack: (undo: () => void) => void) {
    this.journal = new Journal(ifTakenBack);
    this.colours = new Map(Object.entries(level.colours ?? {}));
    this.#start = level.start;
    for (const door of level.doors) this.doors.set(door.id, door);
    for (const room of level.rooms) this.#fileRoom(room.id, this.#hold(room));
    for (const entity of level.entities) {
      this.setEntity(entity.id, entity);
      this.setHome(entity.id, entity.room);
    }
    this.commit();
  }

  /** Ends a batch. What one that was taken back touched is listed too, which does no harm. */
  commit(): Touched {
    const touched = this.#touched;
    this.#touched = { rooms: new Set(), edited: new Set() };
    this.journal.clear();
    return touched;
  }

  /** In the level's order. */
  get rooms(): ReadonlyMap<string, CheckedRoom> {
    if (!this.#inOrder) {
      const held = [...this.#held.values()].sort((a, b) => a.rank - b.rank);
      this.#rooms = new Map(held.map(({ room }) => [room.id, room]));
      this.#inOrder = true;
    }
    return this.#rooms;
  }

  get start(): string | undefined {
    return this.#start ?? this.rooms.keys().next().value;
  }

  has(id: string): boolean {
    return this.#held.has(id);
  }

  room(id: string): CheckedRoom {
    return this.#held.get(id)?.room ?? unknownId('room', id);
  }

  /** The id that a room has now, if it was merged into another. */
  resolve(id: string): string {
    return this.merges.get(id) ?? id;
  }

  mergedInto(id: string): ReadonlySet<string> {
    return this.#mergesByRoom.get(id);
  }

  roomsLeadingTo(id: string): ReadonlySet<string> {
    return this.#roomsByTarget.get(id);
  }

  passages(room: string): readonly Passage[] {
    return this.#held.get(room)?.all ?? [];
  }

  between(from: string, to: string): readonly Passage[] {
    return this.#held.get(from)?.byTarget.get(to) ?? [];
  }

  passageByKey(key: string): Passage | undefined {
    return this.passages(this.#roomByKey.get(key) ?? '').find((passage) => passage.key === key);
  }

  contents(room: string): RoomEntity[] {
    return Array.from(this.#entitiesByRoom.get(room), (id) => this.entities.get(id) as RoomEntity);
  }

  entitiesFrom(home: string): string[] {
    return [...this.#entitiesByHome.get(home)];
  }

  setStart(id: string | undefined): void {
    this.journal.write(this.#putStart, '', this.#start, id);
  }

  setRoom(id: string, room: CheckedRoom | undefined): void {
    this.journal.write(this.#putRoom, id, this.#held.get(id), room && this.#hold(room));
  }

  setDoor(door: RoomDoor): void {
    this.journal.write(this.#putDoor, door.id, this.doors.get(door.id), door);
  }

  setState(id: string, state: DoorState | undefined): void {
    this.journal.write(this.#putState, id, this.states.get(id), state);
  }

  setSideState(side: string, state: DoorState | undefined): void {
    this.journal.write(this.#putSideState, side, this.sideStates.get(side), state);
  }

  setEntity(id: string, entity: RoomEntity | undefined): void {
    this.journal.write(this.#putEntity, id, this.entities.get(id), entity);
  }

  setHome(id: string, room: string | undefined): void {
    this.journal.write(this.#putHome, id, this.homes.get(id), room);
  }

  setMerge(id: string, into: string | undefined): void {
    this.journal.write(this.#putMerge, id, this.merges.get(id), into);
  }

  readonly #putStart = (_: string, id: string | undefined) => {
    this.#start = id;
    this.version++;
  };

  readonly #putRoom = (id: string, held: HeldRoom | undefined) => {
    // A neighbour's exit may share its door with one of this room's, so the neighbours are touched too.
    for (const { to } of [...this.passages(id), ...(held?.all ?? [])]) this.#touched.rooms.add(to);
    this.#touched.rooms.add(id);
    this.#touched.edited.add(id);
    this.version++;
    this.#fileRoom(id, held);
  };

  readonly #putDoor = (id: string, door: RoomDoor | undefined) => {
    put(this.doors, id, door);
    this.version++;
    this.#touchDoor(id);
  };

  readonly #putState = (id: string, state: DoorState | undefined) => {
    put(this.states, id, state);
    this.#touchDoor(id);
  };

  readonly #putSideState = (side: string, state: DoorState | undefined) => {
    put(this.sideStates, side, state);
    const [from, , to] = JSON.parse(side) as string[];
    this.#touched.rooms.add(from).add(to);
  };

  readonly #putEntity = (id: string, entity: RoomEntity | undefined) => {
    const old = this.entities.get(id);
    put(this.entities, id, entity);
    regroup(this.#entitiesByRoom, id, old?.room, entity?.room);
    for (const each of [old, entity]) if (each) this.#touched.rooms.add(each.room);
  };

  readonly #putHome = (id: string, room: string | undefined) => {
    regroup(this.#entitiesByHome, id, this.homes.get(id), room);
    put(this.homes, id, room);
  };

  readonly #putMerge = (id: string, into: string | undefined) => {
    // An id that is used again no longer stands for the kept room, which those who see the way there must learn at once.
    const kept = this.merges.get(id);
    if (kept !== undefined) for (const room of [kept, ...this.roomsLeadingTo(kept)]) this.#touched.rooms.add(room);
    regroup(this.#mergesByRoom, id, this.merges.get(id), into);
    put(this.merges, id, into);
  };

  #hold(room: CheckedRoom): HeldRoom {
    const { all, byTarget } = passagesOf(room, (key) => this.doors.has(key));
    return { room, all, byTarget, rank: this.#held.get(room.id)?.rank ?? ++this.#ranks };
  }

  #fileRoom(id: string, held: HeldRoom | undefined): void {
    const old = this.#held.get(id);
    if (held && !old && held.rank < this.#ranks) this.#inOrder = false;
    put(this.#held, id, held);
    put(this.#rooms, id, held?.room);
    for (const passage of old?.all ?? []) {
      if (!held?.byTarget.has(passage.to)) this.#roomsByTarget.delete(passage.to, id);
      if (passage.door) this.#passagesByDoor.delete(passage.door, passage);
    }
    for (const passage of held?.all ?? []) {
      this.#roomsByTarget.add(passage.to, id);
      this.#roomByKey.set(passage.key, id);
      if (passage.door && !isDoorState(passage.door)) this.#passagesByDoor.add(passage.door, passage);
    }
  }

  #touchDoor(id: string): void {
    for (const { from, to } of this.#passagesByDoor.get(id)) this.#touched.rooms.add(from).add(to);
  }
}

function put<T>(map: Map<string, T>, key: string, value: T | undefined): void {
  if (value === undefined) map.delete(key);
  else map.set(key, value);
}

function regroup(groups: Groups<string, string>, id: string, from: string | undefined, to: string | undefined): void {
  if (from === to) return;
  if (from !== undefined) groups.delete(from, id);
  if (to !== undefined) groups.add(to, id);
}
