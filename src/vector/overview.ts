import { Knowledge } from './knowledge.js';
import { addStretch, keyOf, stretchOf } from './memory/stretches.js';
import type { Truth } from './truth.js';
import { VectorView } from './view.js';

/** The view that sees everything. */
export class Overview {
  /** Kept up from the start, but for its walls, so that an overview first asked for in a batch shows nothing of that batch. */
  readonly knowledge: Knowledge;
  readonly #truth: Truth;
  #view: VectorView | undefined;

  constructor(truth: Truth) {
    this.knowledge = new Knowledge(truth.level, true);
    this.#truth = truth;
    for (const door of truth.doors.values()) this.knowledge.doors.set(door.id, { ...door, fog: 'visible' });
    this.knowledge.commit();
  }

  get view(): VectorView {
    if (!this.#view) {
      const { walls } = this.knowledge;
      for (const wall of this.#truth.walls.list().map(stretchOf)) if (wall.mask) addStretch(walls, wall);
      walls.commit();
      this.#view = new VectorView(undefined, this.knowledge);
    }
    return this.#view;
  }

  /** Copies what has changed in the truth. */
  observe(): void {
    const { walls, doors, pieces, bodies, changed } = this.#truth;
    const all = this.knowledge;
    for (const wall of this.#view ? [...changed.walls].map(stretchOf) : []) {
      // Another wall just like it may still stand.
      const stands = wall.mask && walls.between(wall).some((each) => stretchOf(each).mask === wall.mask);
      if (stands) addStretch(all.walls, wall);
      else all.walls.set(keyOf(wall));
    }
    for (const id of changed.doors) {
      const door = doors.get(id);
      all.doors.set(id, door && { ...door, fog: 'visible' });
    }
    for (const id of changed.pieces) {
      const piece = pieces.get(id);
      all.pieces.set(id, piece && { ...piece, fog: 'visible' });
    }
    for (const id of changed.bodies) {
      const entity = bodies.get(id)?.entity;
      if (entity) all.sightings.see(entity);
      else all.sightings.forget(id);
    }
  }
}
