import { snapshot } from '../core/entity.js';
import { sameJson } from '../core/json.js';
import { fogOf } from '../core/perception.js';
import { Knowledge, type KnownExit } from './knowledge.js';
import { entry, type Place } from './layout/graph.js';
import { GrowingLayout } from './layout/grow.js';
import type { RoomEntity } from './level.js';
import type { Passage, Truth } from './truth.js';
import { RoomView } from './view.js';

/** Every room's place, where the map is laid out for the whole world. */
export type Atlas = ReadonlyMap<string, Place>;

/** Unlike a passage's key, this stays the same when exits are added beside it. */
export const secretOf = ({ from, direction, to }: Passage): string => JSON.stringify([from, direction, to]);

/** Pushes what one player observes into their knowledge. It keeps what they must not learn: each `?` room's real id. */
export class Surveyor {
  readonly knowledge: Knowledge;
  /** The real id of each known room. */
  readonly ids: string[] = [];
  layout = new GrowingLayout();
  readonly #indexes = new Map<string, number>();
  readonly #seenIn = new Map<string, Set<string>>();
  readonly #truth: Truth;
  #visits = 0;

  constructor(truth: Truth, knowledge: Knowledge) {
    this.#truth = truth;
    this.knowledge = knowledge;
  }

  /** Carries on from a save. */
  resume(ids: readonly string[]): void {
    const { rooms, entities } = this.knowledge;
    for (const id of ids) this.indexOf(id);
    for (const { id, room } of entities.values()) entry(this.#seenIn, room, () => new Set()).add(id);
    this.#visits = rooms.filter((room) => room.exits).length;
    this.layout = new GrowingLayout(rooms);
  }

  indexOf(id: string): number {
    return entry(this.#indexes, id, () => this.ids.push(id) - 1);
  }

  /** Sees a room, these of its exits, their doors and all that is in it. */
  see(id: string, passages: readonly Passage[], atlas?: Atlas): void {
    const { knowledge } = this;
    const index = this.indexOf(id);
    const { name, description } = this.#truth.room(id);
    const visit = knowledge.rooms[index]?.visit ?? this.#visits++;
    const exits = passages.map((passage) => this.#exit(passage, true));
    this.#chart(index, exits, atlas);
    const { x, y, floor } = knowledge.rooms[index];
    knowledge.setRoom(index, snapshot({ x, y, floor, id, name, description, visit, exits }));

    this.#seeEntities(id);
  }

  /** Every entity of a room leaves a ghost. */
  #seeEntities(room: string): void {
    const { knowledge } = this;
    const witness = { player: undefined, sees: (entity: RoomEntity) => entity.room === room };
    const present = this.#truth.contents(room).map(({ id }) => id);
    for (const id of [...(this.#seenIn.get(room) ?? []), ...present]) {
      const entity = this.#truth.entities.get(id);
      const fog = fogOf(witness, entity, knowledge.entities.get(id));
      if (fog !== 'remembered') knowledge.setEntity(id, fog && entity);
    }
    if (present.length > 0) this.#seenIn.set(room, new Set(present));
    else this.#seenIn.delete(room);
  }

  /** Hears of a hidden exit from afar, and of nothing else that may have changed in its room. */
  hear(secret: Passage, atlas?: Atlas): void {
    const index = this.#indexes.get(secret.from) ?? -1;
    const known = this.knowledge.rooms[index]?.exits;
    if (!known) return;
    const exits = this.#truth.passages(secret.from).flatMap((passage) => {
      const old = known.find(({ direction, to }) => direction === passage.direction && this.ids[to] === passage.to);
      return old ?? (secretOf(passage) === secretOf(secret) ? this.#exit(passage, false) : []);
    });
    this.#chart(index, exits, atlas);
    this.knowledge.setRoom(index, { ...this.knowledge.rooms[index], exits });
  }

  #exit(passage: Passage, inSight: boolean): KnownExit {
    const exit = { direction: passage.direction, to: this.indexOf(passage.to) };
    const door = this.#truth.doorOf(passage);
    if (!door) return exit;
    // Named after the side first seen, so that the id gives away no room.
    const id = door.ids.find((each) => this.knowledge.doors.has(each)) ?? door.ids[0];
    if (inSight || !this.knowledge.doors.has(id)) {
      this.knowledge.setDoor(id, snapshot({ name: door.name, state: door.state }));
    }
    return { ...exit, door: id };
  }

  /** Gives a place to each room that is new, and updates any that had to move. */
  #chart(index: number, exits: readonly KnownExit[], atlas?: Atlas): void {
    const { rooms } = this.knowledge;
    if (atlas) {
      for (let room = rooms.length; room < this.ids.length; room++) {
        this.knowledge.moveRoom(room, atlas.get(this.ids[room]) as Place);
      }
    } else if (!sameJson(rooms[index]?.exits, exits)) {
      const moved = this.layout.learn([{ room: index, ways: exits }]);
      for (const room of moved) this.knowledge.moveRoom(room, this.layout.placeOf(room));
    }
  }
}

/** A player: where they are and what they have discovered, which is truth, and the view that follows from it. */
export class Explorer {
  readonly knowledge: Knowledge;
  readonly view: RoomView;
  room: string | undefined;
  firstRoom: string | undefined;
  secrets = new Set<string>();
  /** Hidden exits that have been discovered since the last observation. */
  news: Passage[] = [];
  /** Whether the next observation starts from nothing. */
  forgetful = false;
  surveyor: Surveyor;
  readonly #truth: Truth;

  constructor(player: string, truth: Truth) {
    this.#truth = truth;
    this.knowledge = new Knowledge();
    this.surveyor = new Surveyor(truth, this.knowledge);
    this.view = new RoomView(player, this.knowledge);
  }

  /** Returns the way to take it back. */
  enter(id: string): () => void {
    const { room, firstRoom } = this;
    this.room = id;
    this.firstRoom ??= id;
    return () => {
      this.room = room;
      this.firstRoom = firstRoom;
    };
  }

  /** Goes back to the first room, to know nothing. Returns the way to take it back. */
  restart(): () => void {
    const { room, secrets, news, forgetful } = this;
    [this.room, this.secrets, this.news, this.forgetful] = [this.firstRoom, new Set(), [], true];
    return () => {
      [this.room, this.secrets, this.news, this.forgetful] = [room, secrets, news, forgetful];
    };
  }

  realId(seenAs: string): string | undefined {
    return this.surveyor.ids[this.knowledge.indexes.get(seenAs) ?? -1];
  }

  /** The exits of the current room that are not hidden from this player. */
  passages(): Passage[] {
    if (this.room === undefined) return [];
    return this.#truth.passages(this.room).filter((passage) => !passage.hidden || this.secrets.has(secretOf(passage)));
  }

  observe(atlas?: Atlas): void {
    // Starting afresh on the side lets the view hear only of what differs in the end.
    const surveyor = this.forgetful ? new Surveyor(this.#truth, new Knowledge()) : this.surveyor;
    for (const secret of this.news.splice(0)) if (secret.from !== this.room) surveyor.hear(secret, atlas);
    if (this.room !== undefined) {
      surveyor.see(this.room, this.passages(), atlas);
      surveyor.knowledge.setHere(surveyor.indexOf(this.room));
    }
    if (!this.forgetful) return;
    this.forgetful = false;
    this.knowledge.copy(surveyor.knowledge);
    this.surveyor = new Surveyor(this.#truth, this.knowledge);
    this.surveyor.resume(surveyor.ids);
  }
}

/** All that there is to know. */
export function surveyAll(truth: Truth, atlas: Atlas): Knowledge {
  const surveyor = new Surveyor(truth, new Knowledge());
  for (const id of truth.rooms.keys()) surveyor.indexOf(id);
  for (const id of truth.rooms.keys()) surveyor.see(id, truth.passages(id), atlas);
  return surveyor.knowledge;
}
