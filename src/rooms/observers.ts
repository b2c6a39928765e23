import type { Batches } from '../core/batches.js';
import { Roster } from '../core/roster.js';
import type { Atlas } from './atlas.js';
import { Groups } from './groups.js';
import { Knowledge } from './knowledge.js';
import { entry } from './layout/graph.js';
import { Explorer } from './observer.js';
import { type Passage, secretOf, type Way } from './truth/passages.js';
import type { Truth } from './truth/truth.js';

/** Where the players are, so that only those whom a change may concern observe it. Each change can be taken back. */
export class Observers {
  readonly roster: Roster<Explorer>;
  readonly #batches: Batches;
  readonly #truth: Truth;
  readonly #byRoom = new Groups<string, Explorer>();
  /** Those who have moved or found something since the last observation. */
  readonly #stirred = new Set<Explorer>();

  constructor(truth: Truth, batches: Batches, atlas: () => Atlas | undefined) {
    this.#truth = truth;
    this.#batches = batches;
    this.roster = new Roster(batches, (player) => new Explorer(player, truth, atlas()));
  }

  in(room: string): Explorer[] {
    // One who was removed in this batch is still filed, in case it is taken back.
    return [...this.#byRoom.get(room)].filter((explorer) => this.#isPlaying(explorer));
  }

  put(explorer: Explorer, room: string | undefined, firstRoom = explorer.firstRoom ?? room): void {
    const old = [explorer.room, explorer.firstRoom] as const;
    this.#file(explorer, room, firstRoom);
    this.#batches.ifTakenBack(() => this.#file(explorer, ...old));
  }

  /** Puts a loaded player where they were. They have observed it already. */
  resume(explorer: Explorer, room: string | undefined, firstRoom: string | undefined): void {
    this.#file(explorer, room, firstRoom);
    this.#stirred.delete(explorer);
  }

  /** Returns whether the exit was hidden from the player until now. */
  discover(explorer: Explorer, passage: Passage): boolean {
    if (!passage.hidden || !this.#addSecret(explorer, passage)) return false;
    this.roster.teach(explorer.player, (member) => member.learnSecret(passage));
    return true;
  }

  /** Call it before the merge, while the truth still has the exits of both rooms. */
  followMerge(keep: string, drop: string): void {
    const truth = this.#truth;
    const rename = (id: string) => (id === drop ? keep : id);
    const inward = [...truth.roomsLeadingTo(drop)].flatMap((from) => truth.between(from, drop));
    const changed = [...truth.passages(drop), ...inward];
    const renamed = ({ from, direction, to }: Way) => ({ from: rename(from), direction, to: rename(to) });
    for (const explorer of this.roster.members()) {
      for (const passage of changed) {
        if (passage.hidden && explorer.secrets.has(secretOf(passage))) this.#addSecret(explorer, renamed(passage));
      }
      const { room, firstRoom } = explorer;
      if (room === drop || firstRoom === drop) this.put(explorer, room && rename(room), firstRoom && rename(firstRoom));
    }
  }

  /** Those who began in a room that was removed begin at the start from now on. */
  followRemoval(id: string): void {
    for (const explorer of this.roster.members()) {
      if (explorer.firstRoom === id) this.put(explorer, explorer.room, this.#truth.start);
    }
  }

  restart(): void {
    this.roster.restart();
    for (const explorer of this.roster.members()) {
      const { secrets } = explorer;
      explorer.secrets = new Set();
      this.#batches.ifTakenBack(() => {
        explorer.secrets = secrets;
      });
      this.put(explorer, explorer.firstRoom);
    }
  }

  /** Brings up to date each view that these rooms, or its own player, may have changed. Returns their knowledge. */
  observe(rooms: Iterable<string>): Knowledge[] {
    const news = this.roster.takeNews();
    const due = this.#stirred;
    for (const room of rooms) for (const explorer of this.#byRoom.get(room)) due.add(explorer);
    const lessons = new Map<Explorer, ((explorer: Explorer) => void)[]>();
    for (const { player, teach } of news?.lessons ?? []) {
      const explorer = this.roster.get(player);
      entry(lessons, explorer, () => []).push(teach);
      due.add(explorer);
    }
    const known: Knowledge[] = [];
    for (const explorer of due) {
      if (!this.#isPlaying(explorer)) continue;
      explorer.observe(lessons.get(explorer) ?? [], news?.restarted ?? false);
      known.push(explorer.knowledge);
    }
    for (const explorer of news?.leavers ?? []) {
      this.#file(explorer, undefined, undefined);
      explorer.knowledge.copy(new Knowledge());
      known.push(explorer.knowledge);
    }
    due.clear();
    return known;
  }

  #isPlaying(explorer: Explorer): boolean {
    return this.roster.find(explorer.player) === explorer;
  }

  #file(explorer: Explorer, room: string | undefined, firstRoom: string | undefined): void {
    if (explorer.room !== undefined) this.#byRoom.delete(explorer.room, explorer);
    if (room !== undefined) this.#byRoom.add(room, explorer);
    explorer.room = room;
    explorer.firstRoom = firstRoom;
    this.#stirred.add(explorer);
  }

  #addSecret({ secrets }: Explorer, way: Way): boolean {
    const secret = secretOf(way);
    if (secrets.has(secret)) return false;
    secrets.add(secret);
    this.#batches.ifTakenBack(() => secrets.delete(secret));
    return true;
  }
}
