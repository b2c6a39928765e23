import type { Entity } from '../core/entity.js';
import { sameJson } from '../core/json.js';
import { detects } from '../core/perception.js';
import type { Roster } from '../core/roster.js';
import { sortedIds } from '../core/sightings.js';
import { ExtentIndex } from './geometry/extent-index.js';
import type { Observer } from './observer.js';
import { Overview } from './overview.js';
import { type Place, seesPlace, sensesPlace } from './sight/detect.js';
import { Eye } from './sight/eye.js';
import { put, type Truth } from './truth.js';

/** Brings every view of a world up to date. Each owned entity has one eye, which all who see through it share. */
export class Observers {
  readonly overview: Overview;
  readonly #truth: Truth;
  readonly #roster: Roster<Observer>;
  /** By entity id. */
  readonly #eyes = new Map<string, Eye>();
  readonly #eyeIndex: ExtentIndex<string>;

  constructor(truth: Truth, roster: Roster<Observer>) {
    this.#truth = truth;
    this.#roster = roster;
    this.#eyeIndex = new ExtentIndex(truth.level);
    this.overview = new Overview(truth);
    truth.endChange();
  }

  /** Takes over a world that was filled from a save, whose players already know what they see. */
  resume(): void {
    const roster = this.#roster;
    for (const id of this.#truth.bodies.keys()) {
      const eye = this.#look(id);
      if (eye) for (const observer of roster.audienceOf(eye.sight.owner)) observer.resume(id, eye);
    }
    for (const observer of roster.members()) {
      const { sightings } = observer.knowledge;
      for (const ghost of sightings.known.values()) {
        if (ghost.fog === 'remembered') sightings.addGhost(ghost, observer.sees(ghost));
      }
    }
    roster.takeNews();
    this.#finish(roster.members());
  }

  /** Builds the mesh if `observe` will need it, because building it throws on a map that is past a limit. */
  prepare(): void {
    if (this.#eyes.size > 0 || this.#changedOwners().length > 0) this.#truth.buildObstacles();
  }

  observe(): void {
    const roster = this.#roster;
    const { bodies, changed, settings } = this.#truth;
    const { leavers = [], lessons = [], restarted = false, regrouped = false } = roster.takeNews() ?? {};
    for (const owner of this.#changedOwners()) roster.get(owner);
    if (regrouped) for (const [, to] of roster.shares) roster.get(to);
    for (const observer of leavers) observer.leave();
    if (restarted) for (const observer of roster.members()) observer.restart();

    const stale = this.#staleEyes();
    for (const id of stale) this.#look(id);
    // Sorted, because the order in which areas are joined shows in the rounding.
    const ids = regrouped ? sortedIds([...stale, ...this.#eyes.keys()]) : stale;
    for (const observer of roster.members()) {
      observer.knowledge.dark = settings.dark;
      for (const id of changed.doors) if (!this.#truth.doors.has(id)) observer.memory.discovered.delete(id);
      for (const id of ids) {
        const eye = this.#eyes.get(id);
        const given = eye && roster.audienceOf(eye.sight.owner).includes(observer) ? eye : undefined;
        if (given !== observer.eyes.get(id)) observer.look(id, given);
      }
      // Who shares with whom decides which hidden entities show.
      observer.notice(regrouped ? [...changed.bodies, ...bodies.keys()] : changed.bodies);
    }
    for (const { player, teach } of lessons) teach(roster.get(player));
    if (leavers.length > 0) this.#truth.gone.doubtAll();
    this.#finish([...leavers, ...roster.members()]);
  }

  /** Whether one entity detects another, by the truth as it is now, even inside a batch. */
  sees(viewer: Entity, target: Entity): boolean {
    const truth = this.#truth;
    const { owner: player } = viewer;
    const witness = {
      player,
      sees: (place: Place) => seesPlace(truth, viewer, place, () => new Eye(truth, viewer).rings()),
      isTrustedBy: (owner?: string) =>
        owner !== undefined && player !== undefined && this.#roster.isSharing(owner, player),
      senses: (entity: Place) => sensesPlace(truth, viewer, entity),
    };
    return viewer === target || detects(witness, target);
  }

  #finish(observers: readonly Observer[]): void {
    const truth = this.#truth;
    truth.gone.prune((lost) => this.#roster.members().some(({ memory }) => memory.believesIn(lost)));
    this.overview.observe();
    truth.endChange();
    const told = [this.overview, ...observers].map(({ knowledge }) => knowledge);
    for (const knowledge of told) knowledge.commit();
    for (const { listeners } of told) listeners.deliver();
  }

  #changedOwners(): string[] {
    const { bodies, changed } = this.#truth;
    return [...changed.bodies].flatMap((id) => bodies.get(id)?.entity.owner ?? []);
  }

  #look(id: string): Eye | undefined {
    const entity = this.#truth.bodies.get(id)?.entity;
    const eye = entity?.owner === undefined ? undefined : new Eye(this.#truth, entity);
    put(this.#eyes, id, eye);
    this.#eyeIndex.set(id, eye?.reach);
    this.overview.knowledge.sights.set(id, eye?.sight);
    return eye;
  }

  /** The entities whose sight the changes to the truth could alter, sorted. */
  #staleEyes(): readonly string[] {
    const { bodies, changed, lamps } = this.#truth;
    const stale = new Set(changed.settings ? this.#eyes.keys() : []);
    for (const id of changed.bodies) {
      if (!sameJson(waysToSee(bodies.get(id)?.entity), waysToSee(this.#eyes.get(id)?.entity))) stale.add(id);
    }
    for (const { extent, door } of changed.places) {
      for (const id of this.#eyeIndex.search(extent)) {
        const { doors, entity } = this.#eyes.get(id) as Eye;
        if (door === undefined || doors.has(door) || entity.senses) stale.add(id);
      }
    }
    for (const extent of lamps?.changed ?? []) for (const id of this.#eyeIndex.search(extent)) stale.add(id);
    return sortedIds(stale);
  }
}

function waysToSee(entity: Entity | undefined) {
  if (entity?.owner === undefined) return undefined;
  const { x, y, owner, sightRadius, facing, angle, darkvision, senses } = entity;
  return { x, y, owner, sightRadius, angle, facing: angle === undefined ? 0 : facing, darkvision, senses };
}
