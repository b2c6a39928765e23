import type { Knowledge } from '../knowledge.js';
import type { Truth } from '../truth/truth.js';

/** Which real room each known room stands for. The player must not learn it of a `?` room, so no view holds it. */
export class KnownIds {
  /** By index. The room may have been removed or merged since. */
  readonly ids: string[];
  readonly #indexes: Map<string, number>;
  readonly #truth: Truth;
  readonly #known: Knowledge;

  constructor(truth: Truth, known: Knowledge, ids: readonly string[]) {
    this.#truth = truth;
    this.#known = known;
    this.ids = [...ids];
    this.#indexes = new Map(ids.map((id, index) => [id, index]));
  }

  /** Whether the player has ever heard of a room with this id. */
  has(id: string): boolean {
    return this.#indexes.has(id);
  }

  /** The index under this very id, if that room is on the player's map. */
  onMap(id: string): number | undefined {
    const index = this.#indexes.get(id);
    return index === undefined || this.#known.rooms[index].gone ? undefined : index;
  }

  /** The known rooms that are this real one: more than one if the player has yet to learn of a merge. */
  allOf(id: string): number[] {
    const merged = Array.from(this.#truth.mergedInto(id), (each) => this.onMap(each) ?? []).flat();
    const own = this.onMap(id);
    return [...(own === undefined ? [] : [own]), ...merged.sort((a, b) => a - b)];
  }

  /** The one of them that exits lead to: one known by name, or else the first heard of, whichever id was kept. */
  find(id: string): number | undefined {
    if (this.#truth.mergedInto(id).size === 0) return this.onMap(id);
    const all = this.allOf(id);
    return all.find((index) => this.#known.rooms[index].id !== undefined) ?? all.sort((a, b) => a - b)[0];
  }

  /** The index for a room that is not on the map: its old one if it had one, so that rooms that come and go add none. */
  claim(id: string): number {
    const index = this.#indexes.get(id) ?? this.ids.push(id) - 1;
    this.#indexes.set(id, index);
    return index;
  }

  /** Lets a room that was known by an id that is merged away stand for the room that took its place. */
  rename(index: number, id: string): void {
    const [old, other] = [this.ids[index], this.#indexes.get(id)];
    if (old === id) return;
    if (other === undefined) this.#indexes.delete(old);
    else this.#set(other, old);
    this.#set(index, id);
  }

  /** The known room that now stands for this one: itself, another after a merge, or none if it was removed. */
  successor(index: number): number | undefined {
    const id = this.#truth.resolve(this.ids[index]);
    return this.#truth.has(id) ? this.find(id) : undefined;
  }

  #set(index: number, id: string): void {
    this.ids[index] = id;
    this.#indexes.set(id, index);
  }
}
