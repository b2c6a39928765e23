import type { Entity } from '../core/entity.js';
import { span } from './bits.js';
import type { Bodies, Body } from './bodies.js';
import { Field } from './field.js';
import { GridKnowledge } from './knowledge.js';
import type { GridLevel } from './level.js';
import { Observer } from './observer.js';
import type { Settings } from './options.js';
import type { Terrain } from './terrain.js';

/** Something that a player is to learn other than by sight. */
export interface Lesson {
  readonly player: string;
  readonly teach: (observer: Observer) => void;
}

const NOBODY: readonly Observer[] = [];
const NOWHERE = new Field();

/** Knows who sees for whom and what has changed, and from that brings every view up to date. */
export class Players {
  readonly byName = new Map<string, Observer>();
  settings: Settings;
  /** Who gives sight to whom. Replaced, never edited, so that a batch can put it back. */
  shares: readonly (readonly [from: string, to: string])[] = [];
  lessons: Lesson[] = [];
  /** Whether a new run has begun since the views last looked. */
  restarted = false;
  readonly #level: GridLevel;
  readonly #terrain: Terrain;
  readonly #bodies: Bodies;
  /** The players, the overview, and removed players who have yet to be told. Replaced, never edited. */
  #observers: readonly Observer[] = [];
  #overview: Observer | undefined;
  /** For each owner, those who see through its entities: the owner first. */
  readonly #audiences = new Map<string, readonly Observer[]>();
  #regrouped = false;
  readonly #queue: Body[] = [];
  #spareField = new Field();
  #nextMark = 1;

  constructor(level: GridLevel, settings: Settings, terrain: Terrain, bodies: Bodies) {
    this.#level = level;
    this.settings = settings;
    this.#terrain = terrain;
    this.#bodies = bodies;
  }

  get(player: string): Observer {
    if (!this.byName.has(player)) this.byName.set(player, this.#create(player));
    return this.byName.get(player) as Observer;
  }

  overview(): Observer {
    if (!this.#overview) {
      const observer = this.#create(undefined);
      const { knowledge } = observer;
      knowledge.sight.words.fill(-1);
      for (let cell = 0; cell < knowledge.tiles.length; cell++) observer.look(cell);
      observer.watch([...this.#bodies.byId.values()]);
      knowledge.post();
      this.#overview = observer;
    }
    return this.#overview;
  }

  /** Notes that a body changed, and whether its sight did. */
  touch(body: Body, stale: boolean): void {
    if (!body.queued) this.#queue.push(body);
    body.queued = true;
    body.stale ||= stale;
  }

  /** Notes that the settings, the shares or the players changed. */
  regroup(): void {
    this.#regrouped = true;
  }

  observe(): void {
    const terrain = this.#terrain;
    if (this.#regrouped) {
      this.#audiences.clear();
      for (const body of this.#bodies.byId.values()) this.touch(body, true);
    }
    if (terrain.reshaped.length > 0) this.#touchViewersOf(terrain.reshaped.splice(0));
    // A new run forgets and may then learn the same again, which is no change.
    const checkpoints = this.restarted && this.#observers.map(({ knowledge }) => knowledge.checkpoint());
    const queue = this.#queue;

    for (const body of queue) if (body.stale) this.#look(body);
    for (const observer of this.#observers) {
      observer.settle();
      if (terrain.changed.length > 0) observer.review(terrain.changed);
      observer.watch(queue);
      if (this.restarted && observer !== this.#overview) observer.forget();
    }
    for (let body = queue.pop(); body; body = queue.pop()) body.queued = body.stale = false;
    if (terrain.changed.length > 0) terrain.changed = [];
    if (this.lessons.length > 0) for (const { player, teach } of this.lessons.splice(0)) teach(this.get(player));

    if (checkpoints) for (const strike of checkpoints) strike();

    const observers = this.#observers;
    if (this.#regrouped) {
      this.#observers = [...this.byName.values()].concat(this.#overview ?? []);
    }
    this.#regrouped = this.restarted = false;
    for (const { knowledge } of observers) {
      knowledge.mapRadius = this.settings.mapRadius;
      knowledge.post();
    }
    for (const { knowledge } of observers) knowledge.listeners.deliver();
  }

  #create(player: string | undefined): Observer {
    const knowledge = new GridKnowledge(player, this.#level.width, this.#level.height, this.settings.mapRadius);
    const observer = new Observer(knowledge, this.#terrain, this.#bodies, this.#nextMark);
    this.#nextMark <<= 1;
    this.#observers = [...this.#observers, observer];
    return observer;
  }

  #touchViewersOf(cells: readonly number[]): void {
    const { width } = this.#level;
    for (const body of this.#bodies.byId.values()) {
      if (cells.some((cell) => body.field.overlaps((cell % width) + 1, ((cell / width) | 0) + 1)))
        this.touch(body, true);
    }
  }

  #look(body: Body): void {
    const { entity, field: oldField, audience: oldAudience } = body;
    const field = this.#spareField;
    let audience = NOBODY;
    if (entity?.owner === undefined) field.resize(0, 0, -1, -1);
    else {
      const isCurrent = !this.#regrouped && oldAudience[0]?.knowledge.player === entity.owner;
      audience = isCurrent ? oldAudience : (this.#audiences.get(entity.owner) ?? this.#gather(entity.owner));
      this.#terrain.sight.look(entity.x, entity.y, entity.sightRadius ?? this.settings.sightRadius, field);
      if (entity.angle !== undefined) narrowToCone(field, entity, entity.angle);
      if (this.settings.litRegions) lightRegions(field, entity, this.#level);
    }
    body.field = field;
    body.audience = audience;
    this.#spareField = oldField;

    if (audience === oldAudience && field.overlaps(oldField.left, oldField.top, oldField.right, oldField.bottom)) {
      for (const observer of audience) observer.exchange(oldField, field);
    } else {
      for (const observer of oldAudience) observer.exchange(oldField, NOWHERE);
      for (const observer of audience) observer.exchange(NOWHERE, field);
    }
  }

  #gather(owner: string): readonly Observer[] {
    const audience = [owner, ...this.shares.flatMap(([from, to]) => (from === owner ? to : []))].map(this.get, this);
    this.#audiences.set(owner, audience);
    return audience;
  }
}

/** Keeps the viewer's own cell, and those whose centres lie in the cone or on its edge. */
function narrowToCone(field: Field, viewer: Entity, angle: number): void {
  const { x, y, facing = 0 } = viewer;
  const aheadX = Math.cos(facing);
  const aheadY = Math.sin(facing);
  const least = Math.cos(Math.min(angle / 2, Math.PI)) - 1e-12;
  field.keep(
    (atX, atY) => (atX - x) * aheadX + (atY - y) * aheadY >= least * Math.sqrt((atX - x) ** 2 + (atY - y) ** 2),
  );
}

function lightRegions(field: Field, viewer: Entity, { regions }: GridLevel): void {
  for (const { x, y, width, height } of regions) {
    if (viewer.x < x || viewer.y < y || viewer.x >= x + width || viewer.y >= y + height) continue;
    field.add({ left: x + 1, top: y + 1, right: x + width, bottom: y + height }, (atX, atY) =>
      atY >= y && atY < y + height ? span(x - atX, x + width - 1 - atX) : 0,
    );
  }
}
