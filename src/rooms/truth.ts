import { unknownId } from '../core/check.js';
import type { DoorState } from '../core/fog.js';
import { opposite } from './directions.js';
import { entry } from './layout/graph.js';
import { type CheckedRoom, exitsOf, type FlatExit, isDoorState, type RoomDoor, type RoomEntity } from './level.js';

/** An exit as the world knows it. */
export interface Passage extends FlatExit {
  readonly from: string;
  /** "hall:north", which is also the id of its door, if that has no other. */
  readonly key: string;
}

export interface Door {
  /** A door without an id of its own answers to the key of either side, this side first. */
  readonly ids: readonly string[];
  readonly name?: string;
  readonly state: DoorState;
}

/** The rooms, the doors and the entities, as they are now. */
export class Truth {
  readonly rooms = new Map<string, CheckedRoom>();
  doors = new Map<string, RoomDoor>();
  /** The doors that have been set since the start. */
  states = new Map<string, DoorState>();
  readonly entities = new Map<string, RoomEntity>();
  /** Counts changes to the rooms and their exits. */
  version = 0;
  /** Counts changes to doors and entities. */
  edits = 0;
  readonly #contents = new Map<string, Set<string>>();
  readonly #passages = new Map<string, { all: Passage[]; byTarget: Map<string, Passage[]> }>();
  readonly #byKey = new Map<string, Passage>();

  room(id: string): CheckedRoom {
    return this.rooms.get(id) ?? unknownId('room', id);
  }

  setRoom(id: string, room: CheckedRoom | undefined): void {
    for (const { key } of this.#passages.get(id)?.all ?? []) this.#byKey.delete(key);
    this.version++;
    if (!room) {
      this.rooms.delete(id);
      this.#passages.delete(id);
      return;
    }
    const exits = exitsOf(room);
    const all: Passage[] = new Array(exits.length);
    const counts = new Map<string, number>();
    // Hidden exits are numbered last, so that a key never hints at one.
    for (const hidden of [false, true]) {
      exits.forEach((exit, index) => {
        if (Boolean(exit.hidden) !== hidden) return;
        const count = (counts.get(exit.direction) ?? 0) + 1;
        counts.set(exit.direction, count);
        all[index] = { ...exit, from: id, key: `${id}:${exit.direction}${count > 1 ? `:${count}` : ''}` };
      });
    }
    const byTarget = new Map<string, Passage[]>();
    for (const passage of all) {
      entry(byTarget, passage.to, () => []).push(passage);
      this.#byKey.set(passage.key, passage);
    }
    this.rooms.set(id, room);
    this.#passages.set(id, { all, byTarget });
  }

  passages(room: string): readonly Passage[] {
    return this.#passages.get(room)?.all ?? [];
  }

  /** The other end of the same corridor: the exit back in the opposite direction, or the only one each way. */
  wayBack({ from, to, direction }: Passage): Passage | undefined {
    if (from === to) return undefined;
    const between = (a: string, b: string) => this.#passages.get(a)?.byTarget.get(b) ?? [];
    const back = between(to, from);
    const facing = back.find((other) => other.direction === opposite(direction));
    return facing ?? (back.length === 1 && between(from, to).length === 1 ? back[0] : undefined);
  }

  doorOf(passage: Passage): Door | undefined {
    if (passage.door === false) return undefined;
    const back = this.wayBack(passage);
    const sides = back && back.door !== false ? [passage, back] : [passage];
    const given = sides.map(({ door }) => door);
    const id = given.find((door) => door && !isDoorState(door));
    if (id) return this.door(id);
    if (!given.some(Boolean)) return undefined;
    const ids = sides.map(({ key }) => key);
    const initial = given.includes('locked') ? 'locked' : given.includes('closed') ? 'closed' : 'open';
    return { ids, state: ids.map((key) => this.states.get(key)).find(Boolean) ?? initial };
  }

  door(id: string): Door {
    const door = this.doors.get(id);
    if (door) return { ids: [id], name: door.name, state: this.states.get(id) ?? door.state ?? 'closed' };
    const passage = this.#byKey.get(id);
    return (passage && this.doorOf(passage)) ?? unknownId('door', id);
  }

  /** Each door once, whether it is declared or only stands on an exit. */
  allDoors(): Door[] {
    const doors = [...this.doors.keys()].map((id) => this.door(id));
    const listed = new Set(this.doors.keys());
    for (const passage of [...this.rooms.keys()].flatMap((room) => this.passages(room))) {
      const door = this.doorOf(passage);
      if (!door || door.ids.some((id) => listed.has(id))) continue;
      doors.push(door);
      listed.add(door.ids[0]);
    }
    return doors;
  }

  /** Replaces the declared doors, and returns the way to take it back. */
  setDoors(doors: Map<string, RoomDoor>): () => void {
    const old = this.doors;
    this.doors = doors;
    return () => this.setDoors(old);
  }

  /** Replaces the states of the doors, and returns the way to take it back. */
  setStates(states: Map<string, DoorState>): () => void {
    const old = this.states;
    this.states = states;
    this.edits++;
    return () => this.setStates(old);
  }

  setEntity(id: string, entity: RoomEntity | undefined): void {
    const old = this.entities.get(id);
    this.edits++;
    if (old) this.#contents.get(old.room)?.delete(id);
    if (entity) {
      this.entities.set(id, entity);
      entry(this.#contents, entity.room, () => new Set()).add(id);
    } else this.entities.delete(id);
  }

  contents(room: string): RoomEntity[] {
    return [...(this.#contents.get(room) ?? [])].map((id) => this.entities.get(id) as RoomEntity);
  }
}
