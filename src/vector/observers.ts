import type { Witness } from '../core/perception.js';
import type { Point } from '../core/point.js';
import type { Roster } from '../core/roster.js';
import { Knowledge } from './knowledge.js';
import { keyOf, stretch } from './memory/stretches.js';
import { maskOf } from './mesh/masks.js';
import type { Door } from './mesh/obstacles.js';
import type { Observer } from './observer.js';
import type { Truth } from './truth.js';
import { VectorView } from './view.js';

const ALL_SEEING: Witness<Point> = { player: undefined, sees: () => true };

/** Brings every view of a world up to date. */
export class Observers {
  readonly #truth: Truth;
  readonly #roster: Roster<Observer>;
  /** Kept up from the start, so that an overview first asked for in a batch shows nothing of that batch. */
  readonly #all: Knowledge;
  #overview: VectorView | undefined;

  constructor(truth: Truth, roster: Roster<Observer>) {
    this.#truth = truth;
    this.#roster = roster;
    this.#all = new Knowledge(truth.level, true);
    for (const id of truth.doors.keys()) truth.changed.doors.add(id);
    this.observe();
  }

  /** Takes over a world that was filled from a save, whose players already know what they see. */
  resume(): void {
    const players = this.#roster.members();
    for (const observer of players) observer.resume();
    this.#seeAll(players.map(({ knowledge }) => knowledge));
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

  /** Builds the mesh if `observe` will need it, because building it throws on a map that is past a limit. */
  prepare(): void {
    const truth = this.#truth;
    if (truth.hasObstacles) return;
    const players = this.#roster.members();
    const relearns = this.#roster.hasNews && players.some(({ eyes }) => eyes.size > 0);
    if (relearns || this.#changedOwners().length > 0 || players.some((observer) => observer.needsMesh())) {
      truth.buildObstacles();
    }
  }

  observe(): void {
    const roster = this.#roster;
    const { leavers = [], lessons = [], restarted = false } = roster.takeNews() ?? {};
    for (const owner of this.#changedOwners()) roster.get(owner);
    if (restarted) for (const observer of roster.members()) observer.forget();
    for (const { player, teach } of lessons) teach(roster.get(player));
    for (const observer of leavers) observer.leave();
    for (const observer of roster.members()) observer.observe();

    const players = [...leavers, ...roster.members()].map(({ knowledge }) => knowledge);
    this.#seeAll(players);
    for (const ids of Object.values(this.#truth.changed)) ids.clear();
    const told = [this.#all, ...players];
    for (const knowledge of told) knowledge.commit();
    for (const { listeners } of told) listeners.deliver();
  }

  #changedOwners(): string[] {
    const { bodies, changed } = this.#truth;
    return [...changed.bodies].flatMap((id) => bodies.get(id)?.entity.owner ?? []);
  }

  #seeAll(players: readonly Knowledge[]): void {
    const { doors, pieces, bodies, changed } = this.#truth;
    const all = this.#all;
    for (const id of changed.doors) all.doors.set(id, { ...(doors.get(id) as Door), fog: 'visible' });
    for (const id of changed.pieces) {
      const piece = pieces.get(id);
      all.pieces.set(id, piece && { ...piece, fog: 'visible' });
    }
    for (const id of changed.bodies) all.sightings.update(id, bodies.get(id)?.entity, ALL_SEEING);
    for (const id of players.flatMap(({ cones }) => [...cones.touched()])) {
      const owner = bodies.get(id)?.entity.owner;
      all.cones.set(id, owner ? this.#roster.get(owner).knowledge.cones.items.get(id) : undefined);
    }
  }
}
