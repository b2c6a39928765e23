// Taking rooms and doors off a player's map.
import { snapshot } from '../../core/entity.js';
import { GONE, type Knowledge, type KnownExit } from '../knowledge.js';

/** Rewrites the exits of a player's rooms, and afterward clears away what that left with no way to it. */
export class Forgetting {
  /** The rooms whose exits or area have changed, and those that are gone. The layout takes and clears them. */
  readonly reshaped = new Set<number>();
  readonly gone = new Set<number>();
  /** What may have lost the last exit that led to it, or through it. */
  readonly #looseRooms = new Set<number>();
  readonly #looseDoors = new Set<string>();
  readonly #known: Knowledge;

  constructor(known: Knowledge) {
    this.#known = known;
  }

  /** Call it before a room's exits are replaced by these. */
  release(index: number, exits: readonly KnownExit[]): void {
    const targets = new Set(exits.map(({ to }) => to));
    for (const { to, door } of this.#known.rooms[index].exits ?? []) {
      if (!targets.has(to)) this.#looseRooms.add(to);
      if (door !== undefined) this.releaseDoor(door);
    }
  }

  releaseDoor(id: string): void {
    this.#looseDoors.add(id);
  }

  setExits(index: number, exits: readonly KnownExit[]): void {
    this.release(index, exits);
    this.#known.setRoom(index, { ...this.#known.rooms[index], exits });
    this.reshaped.add(index);
  }

  /** Takes a room off the map. The exits to it, and what was seen in it, go to the room `into`, or else go too. */
  forget(index: number, into?: number): void {
    const known = this.#known;
    // In order, because the layout follows it, and a loaded game has filed these rooms in another.
    for (const from of [...known.roomsLeadingTo(index)].sort((a, b) => a - b)) {
      const old = known.rooms[from].exits ?? [];
      const hasTwin = ({ direction }: KnownExit) =>
        old.some((exit) => exit.direction === direction && exit.to === into);
      const redirect = (exit: KnownExit) => (into === undefined || hasTwin(exit) ? [] : { ...exit, to: into });
      this.setExits(
        from,
        old.flatMap((exit) => (exit.to === index ? redirect(exit) : exit)),
      );
    }
    this.moveEntities(known.idOf(index), into === undefined ? undefined : known.rooms[into].id);
    this.release(index, []);
    known.setRoom(index, GONE);
    this.reshaped.delete(index);
    this.gone.add(index);
  }

  moveEntities(from: string, to: string | undefined): void {
    for (const entity of this.#known.entitiesIn(from)) {
      this.#known.setEntity(entity.id, to === undefined ? undefined : snapshot({ ...entity, room: to }));
    }
  }

  /**
   * A `?` room goes when no known way leads to it any more. So does a room that the world has dropped: the player has
   * then seen every way into it end. `successor` gives a room itself, unless it was dropped.
   */
  sweep(successor: (index: number) => number | undefined): void {
    const known = this.#known;
    const isUnnamed = (index: number) => known.rooms[index].id === undefined;
    const mayGo = (index: number) => isUnnamed(index) || successor(index) !== index;
    // Forgetting a room loosens those that it led to, which this loop then reaches too.
    for (const index of this.#looseRooms) {
      this.#looseRooms.delete(index);
      if (known.rooms[index].gone || !mayGo(index)) continue;
      for (const room of this.#cutOff(index, isUnnamed(index) ? isUnnamed : mayGo)) {
        this.forget(room, isUnnamed(room) ? undefined : successor(room));
      }
    }
    for (const id of this.#looseDoors) if (known.roomsWithDoor(id).size === 0) known.setDoor(id, undefined);
    this.#looseDoors.clear();
  }

  /** This room and all that lead to it, if every one of them may go. Otherwise none. */
  #cutOff(index: number, mayGo: (index: number) => boolean): Iterable<number> {
    const rooms = new Set([index]);
    for (const room of rooms) {
      for (const from of this.#known.roomsLeadingTo(room)) {
        if (!mayGo(from)) return [];
        rooms.add(from);
      }
    }
    return [...rooms].sort((a, b) => a - b);
  }
}
