import { Knowledge } from './knowledge.js';
import { maskOf } from './masks.js';
import { Observer } from './observer.js';
import type { Door } from './obstacles.js';
import { keyOf, stretch } from './stretches.js';
import type { Truth } from './truth.js';
import { VectorView } from './view.js';

/** A change to what players know. It waits for the next observation, so that a batch can still take it back. */
export type Lesson = { readonly player: string; readonly door: string } | 'restart';

/** Every view of a world, and the step that brings them up to date. */
export class Players {
  readonly byName = new Map<string, Observer>();
  lessons: readonly Lesson[] = [];
  readonly #truth: Truth;
  /** Those that have observed, which includes a removed player until its view has lost its sight. */
  readonly #observing = new Set<Observer>();
  /** Kept up from the start, so that an overview first asked for in a batch shows nothing of that batch. */
  readonly #all: Knowledge;
  #overview: VectorView | undefined;

  constructor(truth: Truth) {
    this.#truth = truth;
    this.#all = new Knowledge(truth.level, true);
    for (const id of truth.doors.keys()) truth.changed.doors.add(id);
    this.observe();
  }

  get(player: string): Observer {
    const observer = this.byName.get(player) ?? new Observer(player, this.#truth);
    this.byName.set(player, observer);
    return observer;
  }

  /** Takes over a world that was filled from a save, whose players already know what they see. */
  resume(): void {
    for (const observer of this.byName.values()) observer.resume();
    this.#seeAll([...this.byName.values()].map(({ knowledge }) => knowledge));
    for (const ids of Object.values(this.#truth.changed)) ids.clear();
    this.observe();
  }

  overview(): VectorView {
    if (!this.#overview) {
      const { walls } = this.#all;
      for (const wall of this.#truth.level.walls) {
        const ordered = stretch(wall, maskOf(wall));
        if (maskOf(wall)) walls.set(keyOf(ordered), ordered);
      }
      walls.commit();
      this.#overview = new VectorView(undefined, this.#all);
    }
    return this.#overview;
  }

  observe(): void {
    const { bodies, changed } = this.#truth;
    for (const id of changed.bodies) {
      const owner = bodies.get(id)?.entity.owner;
      if (owner) this.get(owner);
    }
    for (const lesson of this.lessons) {
      if (lesson !== 'restart') this.get(lesson.player).discover(lesson.door);
      else for (const observer of this.byName.values()) observer.forget();
    }
    this.lessons = [];

    const told = [this.#all];
    for (const observer of new Set([...this.#observing, ...this.byName.values()])) {
      if (this.byName.get(observer.player) === observer) {
        observer.observe();
        this.#observing.add(observer);
      } else {
        observer.leave();
        this.#observing.delete(observer);
      }
      told.push(observer.knowledge);
    }
    this.#seeAll(told.slice(1));
    for (const ids of Object.values(changed)) ids.clear();
    for (const knowledge of told) knowledge.commit();
    for (const { listeners } of told) listeners.deliver();
  }

  #seeAll(players: readonly Knowledge[]): void {
    const { doors, pieces, bodies, changed } = this.#truth;
    const all = this.#all;
    for (const id of changed.doors) all.doors.set(id, { ...(doors.get(id) as Door), fog: 'visible' });
    for (const id of changed.pieces) {
      const piece = pieces.get(id);
      all.pieces.set(id, piece && { ...piece, fog: 'visible' });
    }
    for (const id of changed.bodies) {
      const entity = bodies.get(id)?.entity;
      if (entity) all.sightings.see(entity);
      else all.sightings.forget(id);
    }
    for (const id of players.flatMap(({ cones }) => [...cones.touched()])) {
      const owner = bodies.get(id)?.entity.owner;
      all.cones.set(id, owner ? this.get(owner).knowledge.cones.items.get(id) : undefined);
    }
  }
}
