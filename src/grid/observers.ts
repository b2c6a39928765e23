import type { Batches } from '../core/batches.js';
import { type News, Roster } from '../core/roster.js';
import type { Bodies, Body } from './bodies.js';
import { GridKnowledge } from './knowledge.js';
import { Observer } from './observer.js';
import type { Settings } from './options.js';
import type { Eyes } from './sight/eyes.js';
import { Field } from './sight/field.js';
import type { Terrain } from './terrain.js';

const NOBODY: readonly Observer[] = [];
const NOWHERE = new Field();

/** Keeps track of what has changed in a world, and from that brings every view up to date. */
export class Observers {
  readonly roster: Roster<Observer>;
  settings: Settings;
  readonly #terrain: Terrain;
  readonly #bodies: Bodies;
  readonly #eyes: Eyes;
  #overview: Observer | undefined;
  #reconfigured = false;
  /** The bodies that have changed since the views last observed. */
  readonly #queue: Body[] = [];
  #spareField = new Field();
  #nextMark = 1;

  constructor(terrain: Terrain, bodies: Bodies, eyes: Eyes, settings: Settings, batches: Batches) {
    this.roster = new Roster(batches, (player) => this.#create(player));
    this.settings = settings;
    this.#terrain = terrain;
    this.#bodies = bodies;
    this.#eyes = eyes;
  }

  overview(): Observer {
    if (!this.#overview) {
      const observer = this.#create(undefined);
      const { knowledge, memory } = observer;
      knowledge.sight.fill(true);
      for (let cell = 0; cell < knowledge.tiles.length; cell++) memory.look(cell);
      observer.observe([...this.#bodies.byId.values()]);
      knowledge.post();
      this.#overview = observer;
    }
    return this.#overview;
  }

  /** Returns the way to take it back. */
  configure(settings: Settings): () => void {
    const old = this.settings;
    this.settings = settings;
    this.#reconfigured = true;
    return () => this.configure(old);
  }

  /** Notes that a body changed, and whether its sight did. */
  touch(body: Body, stale: boolean): void {
    if (!body.queued) this.#queue.push(body);
    body.queued = true;
    body.stale ||= stale;
  }

  observe(): void {
    const terrain = this.#terrain;
    const queue = this.#queue;
    const news = this.roster.takeNews();
    const regrouped = news?.regrouped ?? false;
    if (regrouped || this.#reconfigured) for (const body of this.#bodies.byId.values()) this.touch(body, true);
    this.#reconfigured = false;
    if (terrain.reshaped.length > 0) this.#touchViewersOf(terrain.reshaped.splice(0));
    // A new run forgets and may then learn the same again, which is no change.
    const checkpoints = news?.restarted && this.#everyone(news).map(({ knowledge }) => knowledge.checkpoint());

    for (const body of queue) if (body.stale) this.#look(body, regrouped);
    for (const observer of this.#everyone(news)) observer.observe(queue);
    for (let body = queue.pop(); body; body = queue.pop()) body.queued = body.stale = false;
    if (terrain.changed.length > 0) terrain.changed = [];
    if (news) this.#tell(news);

    if (checkpoints) {
      for (const dropUnchanged of checkpoints) dropUnchanged();
      for (const { memory } of this.roster.members()) memory.dropUnusedKinds();
    }
    const everyone = this.#everyone(news);
    for (const { knowledge } of everyone) {
      knowledge.mapRadius = this.settings.mapRadius;
      knowledge.post();
    }
    for (const { knowledge } of everyone) knowledge.listeners.deliver();
  }

  /** The players, those who have just left, and the overview. */
  #everyone(news: News<Observer> | undefined): readonly Observer[] {
    const players = this.roster.members();
    return news || this.#overview ? players.concat(news?.leavers ?? [], this.#overview ?? []) : players;
  }

  #tell({ restarted, lessons }: News<Observer>): void {
    if (restarted) for (const observer of this.roster.members()) observer.forgetAll();
    for (const { player, teach } of lessons) {
      const observer = this.roster.get(player);
      teach(observer);
      observer.memory.doors.settle();
    }
  }

  #create(player: string | undefined): Observer {
    const knowledge = new GridKnowledge(player, this.#terrain);
    knowledge.mapRadius = this.settings.mapRadius;
    knowledge.post();
    const observer = new Observer(knowledge, this.#terrain, this.#bodies, this.#nextMark);
    this.#nextMark <<= 1;
    return observer;
  }

  #touchViewersOf(cells: readonly number[]): void {
    const { width } = this.#terrain;
    for (const body of this.#bodies.byId.values()) {
      if (cells.some((cell) => body.field.dependsOn(cell % width, (cell / width) | 0))) this.touch(body, true);
    }
  }

  /** Works out what a body sees now, and counts that in place of what it saw. */
  #look(body: Body, regrouped: boolean): void {
    const { entity, field: oldField, audience: oldAudience } = body;
    const field = this.#spareField;
    if (entity?.owner === undefined) {
      field.clear();
      body.audience = NOBODY;
    } else {
      this.#eyes.look(entity, this.settings, field);
      if (regrouped || body.seesFor !== entity.owner) body.audience = this.roster.audienceOf(entity.owner);
    }
    body.field = field;
    body.seesFor = entity?.owner;
    this.#spareField = oldField;

    const { audience } = body;
    if (audience === oldAudience && field.overlaps(oldField)) {
      for (const { coverage } of audience) coverage.exchange(oldField, field);
    } else {
      for (const { coverage } of oldAudience) coverage.exchange(oldField, NOWHERE);
      for (const { coverage } of audience) coverage.exchange(NOWHERE, field);
    }
  }
}
