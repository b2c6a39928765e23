import { sameJson } from '../core/json.js';
import type { Atlas } from './atlas.js';
import { Knowledge } from './knowledge.js';
import { Surveyor } from './memory/surveyor.js';
import type { Touched, Truth } from './truth/truth.js';
import { RoomView } from './view.js';

/** The view of everything. It only notes which rooms change, and catches up when it is read or has a listener. */
export class Overview {
  readonly knowledge = new Knowledge(true);
  readonly view = new RoomView(undefined, this.knowledge, () => this.#catchUp());
  readonly #truth: Truth;
  readonly #drawAtlas: () => Atlas;
  readonly #stale: Touched = { rooms: new Set(), edited: new Set() };
  #surveyor: Surveyor | undefined;

  constructor(truth: Truth, drawAtlas: () => Atlas) {
    this.#truth = truth;
    this.#drawAtlas = drawAtlas;
  }

  observe({ rooms, edited }: Touched): void {
    if (!this.#surveyor) return;
    for (const id of rooms) this.#stale.rooms.add(id);
    for (const id of edited) this.#stale.edited.add(id);
    if (this.knowledge.listeners.active) this.#catchUp();
  }

  #catchUp(): void {
    const { rooms, edited } = this.#stale;
    if (this.#surveyor && rooms.size === 0) return;
    // Read in the middle of a batch, it shows the world from before the batch, as every view does.
    this.#truth.journal.asBefore(() => {
      const surveyor = this.#surveyor;
      if (surveyor && [...edited].every((id) => this.#keepsShape(surveyor, id))) this.#see(surveyor, rooms);
      else this.#surveyAll();
    });
    rooms.clear();
    edited.clear();
    this.knowledge.post();
  }

  /** Whether the room is as it was, as far as the layout goes. */
  #keepsShape({ ids }: Surveyor, id: string): boolean {
    const truth = this.#truth;
    const index = ids.onMap(id);
    if (index === undefined || !truth.has(id)) return index === undefined && !truth.has(id);
    const { area, exits = [] } = this.knowledge.rooms[index];
    const known = exits.map(({ direction, to }) => [direction, ids.ids[to]]);
    const real = truth.passages(id).map(({ direction, to }) => [direction, to]);
    return area === truth.room(id).area && sameJson(known, real);
  }

  #see(surveyor: Surveyor, rooms: Iterable<string>): void {
    const truth = this.#truth;
    const inOrder = [...rooms].filter((id) => truth.has(id));
    inOrder.sort((a, b) => surveyor.indexOf(a) - surveyor.indexOf(b));
    for (const id of inOrder) surveyor.see(id, truth.passages(id));
    surveyor.settle();
  }

  /** The whole level is laid out anew, so that the overview does not depend on how the level came to be. */
  #surveyAll(): void {
    const [truth, atlas] = [this.#truth, this.#drawAtlas()];
    const fresh = new Surveyor(truth, this.#surveyor ? new Knowledge() : this.knowledge, atlas);
    for (const { id, area } of truth.rooms.values()) fresh.indexOf(id, area);
    this.#see(fresh, truth.rooms.keys());
    if (this.#surveyor) this.knowledge.copy(fresh.knowledge);
    this.#surveyor = new Surveyor(truth, this.knowledge, atlas, fresh.ids.ids, fresh.visits);
  }
}
