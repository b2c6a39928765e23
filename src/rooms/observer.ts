import type { Atlas } from './atlas.js';
import { Knowledge } from './knowledge.js';
import { Surveyor } from './memory/surveyor.js';
import { type Passage, secretOf, type Way } from './truth/passages.js';
import type { Truth } from './truth/truth.js';
import { RoomView } from './view.js';

/** A player: where they are and what they have discovered, which is truth, and the view that follows from it. */
export class Explorer {
  readonly player: string;
  readonly knowledge = new Knowledge();
  readonly view: RoomView;
  room: string | undefined;
  firstRoom: string | undefined;
  /** The hidden exits that they have found, by `secretOf`. */
  secrets = new Set<string>();
  surveyor: Surveyor;
  readonly #truth: Truth;
  readonly #atlas: Atlas | undefined;

  constructor(player: string, truth: Truth, atlas: Atlas | undefined) {
    this.player = player;
    this.#truth = truth;
    this.#atlas = atlas;
    this.surveyor = new Surveyor(truth, this.knowledge, atlas);
    this.view = new RoomView(player, this.knowledge);
  }

  /** Takes on this knowledge in place of their own. */
  resume(known: Knowledge, ids: readonly string[], visits: number): void {
    this.knowledge.copy(known);
    this.surveyor = new Surveyor(this.#truth, this.knowledge, this.#atlas, ids, visits);
  }

  realId(seenAs: string): string | undefined {
    const id = this.surveyor.ids.ids[this.knowledge.indexes.get(seenAs) ?? -1];
    return id && this.#truth.resolve(id);
  }

  /** The exits of a room that are not hidden from this player. */
  passages(room: string): Passage[] {
    return this.#truth.passages(room).filter((passage) => !passage.hidden || this.secrets.has(secretOf(passage)));
  }

  /** Learns of a hidden exit in a room that they know. */
  learnSecret(way: Way): void {
    const passage = this.#elsewhere(way);
    if (passage && this.surveyor.knowsByName(passage.from)) this.surveyor.hear(passage);
  }

  /** Learns of an exit that they took in a batch. */
  learnExit(way: Way): void {
    const passage = this.#elsewhere(way);
    if (passage) this.surveyor.pass(passage);
  }

  /** The exit as it is at the end of the batch, unless it is gone or the player is about to see it anyway. */
  #elsewhere(way: Way): Passage | undefined {
    const [from, to] = [way.from, way.to].map((id) => this.#truth.resolve(id));
    const isIt = (passage: Passage) => passage.direction === way.direction && passage.to === to;
    return from === this.room ? undefined : this.passages(from).find(isIt);
  }

  learnRooms(ids: readonly string[]): void {
    const truth = this.#truth;
    const rooms = new Set(ids.map((id) => truth.resolve(id)));
    // They are numbered first, so that each is placed in its own area and not in that of a neighbour.
    for (const id of rooms) if (truth.has(id)) this.surveyor.indexOf(id, truth.room(id).area);
    for (const id of rooms) {
      if (truth.has(id)) this.surveyor.read(id, this.passages(id));
      else this.surveyor.strikeOut(id);
    }
  }

  /** Learns the lessons, and sees their room. After a restart they first forget everything. */
  observe(lessons: readonly ((explorer: Explorer) => void)[], restarted: boolean): void {
    // Starting afresh on the side lets the view hear only of what differs in the end.
    if (restarted) this.surveyor = new Surveyor(this.#truth, new Knowledge(), this.#atlas);
    const { surveyor, room } = this;
    for (const teach of lessons) teach(this);
    if (room !== undefined) surveyor.knowledge.setHere(surveyor.see(room, this.passages(room)));
    surveyor.settle();
    if (restarted) this.resume(surveyor.knowledge, surveyor.ids.ids, surveyor.visits);
  }
}
