import type { Batches } from '../core/batches.js';
import type { Entity } from '../core/entity.js';
import { detects, type Witness } from '../core/perception.js';
import type { Point } from '../core/point.js';
import { type News, Roster } from '../core/roster.js';
import type { Bodies, Body } from './bodies.js';
import { DeepSight } from './deep-sight.js';
import { GridKnowledge } from './knowledge.js';
import { inGroups, LARGE_BATCH, readAheadOfLooking, readAheadOfNoticing } from './large-batch.js';
import { Lighting } from './lighting.js';
import { Observer } from './observer.js';
import type { Settings } from './options.js';
import { touchesUnseen } from './path/frontier.js';
import { Senses } from './senses.js';
import { exchangePieces } from './sight/coverage.js';
import { type Eyes, seesAround } from './sight/eyes.js';
import { Field } from './sight/field.js';
import type { Sight } from './sight/sight.js';
import type { Terrain } from './terrain.js';
import type { TileKind } from './tiles.js';
import type { Bounds } from './topology/bounds.js';
import { coversAny, type Footprint } from './topology/footprint.js';
import { FEW_PLAYERS } from './visible-records.js';

const NOBODY: readonly Observer[] = [];

/** Keeps track of what has changed in a world, and from that brings every view up to date. */
export class Observers {
  readonly roster: Roster<Observer>;
  readonly terrain: Terrain;
  readonly bodies: Bodies;
  readonly senses: Senses;
  settings: Settings;
  readonly #sight: Sight;
  readonly #eyes: Eyes;
  /** Only in the dark. */
  #lighting: Lighting | undefined;
  /** Only with a `wallDepth` above 1. */
  #deepSight: DeepSight | undefined;
  #overview: Observer | undefined;
  #spareField = new Field();
  /** The indexes of removed bodies, which new ones take before `#nextIndex`. */
  readonly #freeIndexes: number[] = [];
  #nextIndex = 0;
  // What has changed since the views last observed.
  #observedSettings: Settings;
  #reconfigured = false;
  readonly #queue: Body[] = [];
  /** The cells that block sight differently. */
  #reshaped: Bounds[] = [];
  #concernsSenses = false;
  /** The bodies that have come to a cell where they may not see all that is next to them. */
  readonly #groping: Body[] = [];

  constructor(terrain: Terrain, bodies: Bodies, sight: Sight, eyes: Eyes, settings: Settings, batches: Batches) {
    this.roster = new Roster(batches, (player) => this.#create(player));
    this.terrain = terrain;
    this.bodies = bodies;
    this.senses = new Senses(sight, terrain.topology);
    this.settings = this.#observedSettings = settings;
    this.#sight = sight;
    this.#eyes = eyes;
    this.configure(settings);
  }

  overview(): Observer {
    if (!this.#overview) {
      const observer = this.#create(undefined);
      const { knowledge, memory } = observer;
      knowledge.sight.fill(true);
      for (let cell = 0; cell < knowledge.tiles.length; cell++) memory.look(cell);
      observer.observe([...this.bodies.byId.values()]);
      knowledge.post();
      this.#overview = observer;
    }
    return this.#overview;
  }

  /** Whether one entity detects another, by the truth as it is now, even inside a batch. */
  sees(viewer: Entity, target: Entity): boolean {
    const field = this.#spareField;
    this.#eyes.look(viewer, this.settings, field, this.#lighting?.darkness);
    const { owner: player } = viewer;
    const witness: Witness<Footprint> = {
      player,
      sees: (place) => coversAny(place, this.terrain, (x, y) => field.sees(x, y)),
      isTrustedBy: (owner) => owner !== undefined && player !== undefined && this.roster.isSharing(owner, player),
      senses: (entity) => this.senses.finds(viewer, entity),
    };
    return viewer === target || detects(witness, target);
  }

  /** Returns the way to take it back. */
  configure(settings: Settings): () => void {
    const old = this.settings;
    this.settings = settings;
    this.#reconfigured = true;
    if (!settings.dark) this.#lighting = undefined;
    else this.#lighting ??= new Lighting(this.terrain, this.bodies.byId.values(), this.#sight);
    return () => this.configure(old);
  }

  /** Notes that a body is about to become `entity`. */
  bodyChanges(body: Body, entity: Entity | undefined): void {
    const old = body.entity;
    if (body.index < 0) body.index = this.#freeIndexes.pop() ?? this.#nextIndex++;
    body.edited = true;
    this.#touch(body, !seeAlike(old, entity));
    if (old?.light !== undefined || entity?.light !== undefined) this.#lighting?.lamps.carry(body.id, entity);
    if (old?.tags || old?.senses || entity?.tags || entity?.senses) this.#concernsSenses = true;
  }

  /** Notes that nothing but a body's place has changed, if even that. */
  bodyMoved(body: Body, isElsewhere: boolean): void {
    const entity = body.entity as Entity;
    this.#touch(body, isElsewhere);
    if (entity.light !== undefined) this.#lighting?.lamps.carry(body.id, entity);
    if (entity.tags || entity.senses) this.#concernsSenses = true;
  }

  tileChanged(at: Point, kind: TileKind): void {
    const reshaped = this.#sight.block(at.x, at.y, kind);
    if (reshaped) this.#reshaped.push(reshaped);
    this.#lighting?.lamps.setTile(at, kind, reshaped);
    if (this.#deepSight) for (const viewer of this.#deepSight.setTile(at, kind)) this.#touch(viewer, true);
  }

  observe(): void {
    const news = this.roster.takeNews();
    if (news?.regrouped || this.#reconfigured) this.#touchAll(news);
    if (this.#reshaped.length > 0 || this.#lighting || this.#concernsSenses) this.#touchAffected();
    if (news) this.#observeWith(news);
    else this.#lookAround(undefined);

    const everyone = this.#everyone(news);
    let isHeard = false;
    for (let index = 0; index < everyone.length; index++) {
      everyone[index].post(this.settings);
      isHeard ||= everyone[index].knowledge.listeners.active;
    }
    if (isHeard) for (const { knowledge } of everyone) knowledge.listeners.deliver();
  }

  /** Has the queued bodies look, and everyone take in the result and the news. */
  #lookAround(news: News<Observer> | undefined): void {
    const queue = this.#queue;
    const regrouped = news?.regrouped ?? false;
    if (queue.length >= LARGE_BATCH) this.#lookInGroups(news);
    else {
      for (let index = 0; index < queue.length; index++) if (queue[index].stale) this.#look(queue[index], regrouped);
      const everyone = this.#everyone(news);
      for (let index = 0; index < everyone.length; index++) everyone[index].observe(queue);
    }
    for (let body = queue.pop(); body; body = queue.pop()) {
      body.queued = body.stale = body.edited = false;
      if (!body.entity) this.#freeIndexes.push(body.index);
    }
    if (this.terrain.changed.length > 0) this.terrain.changed = [];
    if (news) this.#tell(news);
    if (this.#groping.length > 0) this.#markDeadEnds();
  }

  #lookInGroups(news: News<Observer> | undefined): void {
    const groups = inGroups(this.#queue, this.terrain.cells.length);
    for (const { memory } of this.#everyone(news)) memory.putOffLooking();
    for (const group of groups) {
      readAheadOfLooking(group);
      for (const body of group) if (body.stale) this.#look(body, news?.regrouped ?? false);
    }
    const everyone = this.#everyone(news);
    for (const observer of everyone) {
      observer.memory.catchUp();
      observer.observeGround();
    }
    for (const group of groups) {
      readAheadOfNoticing(group, everyone);
      for (const observer of everyone) observer.observeChanged(group);
    }
    for (const observer of everyone) observer.observeUnchanged();
  }

  #observeWith(news: News<Observer>): void {
    // A new run forgets and may then learn the same again, which is no change.
    const checkpoints = news.restarted ? this.#everyone(news).map(({ knowledge }) => knowledge.checkpoint()) : [];
    this.#lookAround(news);
    for (const dropUnchanged of checkpoints) dropUnchanged();
    if (news.restarted) for (const { memory } of this.roster.members()) memory.dropUnusedKinds();
  }

  /** The players, those who have just left, and the overview. */
  #everyone(news: News<Observer> | undefined): readonly Observer[] {
    const players = this.roster.members();
    return news || this.#overview ? players.concat(news?.leavers ?? [], this.#overview ?? []) : players;
  }

  #tell({ restarted, lessons, leavers }: News<Observer>): void {
    for (const observer of leavers) observer.leave();
    if (restarted) for (const observer of this.roster.members()) observer.restart();
    for (const { player, teach } of lessons) {
      const observer = this.roster.get(player);
      teach(observer);
      observer.memory.doors.settle();
    }
  }

  #create(player: string | undefined): Observer {
    const knowledge = new GridKnowledge(player, this.terrain.topology);
    const observer = new Observer(knowledge, this, this.roster.members().length < FEW_PLAYERS);
    observer.post(this.settings);
    return observer;
  }

  /** Queues a body for the views, and with `stale` has it look again. */
  #touch(body: Body, stale: boolean): void {
    if (!body.queued) this.#queue.push(body);
    body.queued = true;
    body.stale ||= stale;
  }

  #touchAll(news: News<Observer> | undefined): void {
    const { dark, sightRadius } = this.#observedSettings;
    if (dark !== this.settings.dark || sightRadius !== this.settings.sightRadius) {
      for (const { knowledge } of this.roster.members()) knowledge.deadEnds.clear();
    }
    if (this.settings.wallDepth > 1) this.#deepSight ??= new DeepSight(this.terrain);
    else {
      this.#deepSight?.end(this.#everyone(news));
      this.#deepSight = undefined;
    }
    for (const body of this.bodies.byId.values()) this.#touch(body, true);
    this.#observedSettings = this.settings;
    this.#reconfigured = false;
  }

  /** Queues the bodies that have not changed themselves, but may see or be sensed differently. */
  #touchAffected(): void {
    const reshaped = this.#reshaped;
    if (this.#concernsSenses || (reshaped.length > 0 && this.senses.areInUse)) {
      for (const body of this.senses.update(this.#queue, reshaped)) this.#touch(body, false);
    }
    if (this.#lighting) this.#lighting.eachAffected(reshaped, (viewer) => this.#touch(viewer, true));
    else if (reshaped.length > 0) {
      for (const body of this.bodies.byId.values()) {
        const { viewer, field } = body;
        if (viewer?.owner !== undefined && this.#eyes.isAffected(viewer, this.settings, field, reshaped))
          this.#touch(body, true);
      }
    }
    if (reshaped.length > 0) this.#reshaped = [];
    this.#concernsSenses = false;
  }

  /** Works out what a body sees now, and counts that in place of what it saw. */
  #look(body: Body, regrouped: boolean): void {
    const { entity, viewer: before, field: oldField, audience: oldAudience } = body;
    const field = this.#spareField;
    if (regrouped || (before !== entity && before?.owner !== entity?.owner)) this.#regroup(body);
    if (entity?.owner === undefined) field.clear();
    else {
      this.#eyes.look(entity, this.settings, field, this.#lighting?.darkness);
      const seesAll = seesAround(entity, this.settings);
      if (!seesAll || !body.seesAround || this.#sight.hasHeights) this.#watchForDeadEnds(body, entity, seesAll);
    }
    body.field = field;
    body.lookedFrom = body.cell;
    body.viewer = entity;
    this.#spareField = oldField;

    const { audience } = body;
    if (audience === oldAudience && field.overlaps(oldField) && !field.next && !oldField.next) {
      for (let index = 0; index < audience.length; index++) audience[index].coverage.exchange(oldField, field);
    } else exchangePieces(oldAudience, oldField, audience, field);
    this.#lighting?.shade(body, oldAudience, this.settings);
    this.#deepSight?.follow(body, oldField, this.settings, this.#lighting?.darkness);
  }

  /** Finds those for whom a body sees. Its last owner has no more use for its dead ends. */
  #regroup(body: Body): void {
    const [oldOwner, owner] = [body.viewer?.owner, body.entity?.owner];
    if (oldOwner !== undefined && oldOwner !== owner) this.roster.find(oldOwner)?.knowledge.deadEnds.clear(body.id);
    body.audience = owner === undefined ? NOBODY : this.roster.audienceOf(owner);
  }

  /** Only what a player's own entity did counts, so that an unseen change that makes it look again leaves no trace. */
  #watchForDeadEnds(body: Body, entity: Entity, seesAll: boolean): void {
    // A cone that is put down facing one way has not yet tried the others.
    const hasMoved = body.viewer ? body.lookedFrom !== body.cell : entity.angle === undefined;
    // High ground on two sides can hide the cell between them.
    if (hasMoved && (!seesAll || this.#sight.hasHeights)) this.#groping.push(body);
    // It has found a torch, so the places that were too dark are worth another visit.
    if (seesAll && !body.seesAround) this.roster.get(entity.owner as string).knowledge.deadEnds.clear(body.id);
    body.seesAround = seesAll;
  }

  #markDeadEnds(): void {
    for (const { id, entity, cell } of this.#groping.splice(0)) {
      const { knowledge } = this.roster.get(entity?.owner as string);
      if (touchesUnseen(knowledge, cell)) knowledge.deadEnds.set([cell, id], true);
    }
  }
}

const seeAlike = (a: Entity | undefined, b: Entity | undefined) =>
  a?.x === b?.x &&
  a?.y === b?.y &&
  a?.owner === b?.owner &&
  a?.sightRadius === b?.sightRadius &&
  a?.facing === b?.facing &&
  a?.angle === b?.angle &&
  a?.eyeHeight === b?.eyeHeight &&
  a?.darkvision === b?.darkvision &&
  a?.light === b?.light;
