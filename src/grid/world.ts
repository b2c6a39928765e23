import { Batches } from '../core/batches.js';
import { checkDistance, checkOneOf, duplicateId, refuse, unknownId } from '../core/check.js';
import { changedEntity, checkEntity, type Entity, type EntityChanges, snapshot } from '../core/entity.js';
import { DOOR_STATES, type DoorState } from '../core/fog.js';
import { INTERNALS } from '../core/internals.js';
import type { Point } from '../core/point.js';
import type { Roster } from '../core/roster.js';
import { byId } from '../core/sightings.js';
import { Bodies, Body } from './bodies.js';
import { checkGridLevel, type GridDoor, type GridLevel } from './level.js';
import type { Observer } from './observer.js';
import { Observers } from './observers.js';
import { changedSettings, DEFAULTS, type GridWorldOptions } from './options.js';
import { Eyes } from './sight/eyes.js';
import type { Sight } from './sight/sight.js';
import { SquareSight } from './sight/square-sight.js';
import { type Door, Terrain } from './terrain.js';
import type { TileKind } from './tiles.js';
import { cellOf, pointOf } from './topology/cells.js';
import type { GridView } from './view.js';

/** A door as it really is. */
export interface GridWorldDoor extends GridDoor {
  readonly state: DoorState;
}

/** The truth about a grid: its tiles, doors and entities. Players get a `view` of it. */
export class GridWorld {
  readonly kind = 'grid';
  /** The level as it was given. Changes to the world do not show in it. */
  readonly level: GridLevel;
  readonly #terrain: Terrain;
  readonly #bodies: Bodies;
  readonly #sight: Sight;
  readonly #observers: Observers;
  readonly #roster: Roster<Observer>;
  readonly #batches = new Batches(() => this.#observers.observe());

  constructor(level: GridLevel, options: GridWorldOptions = {}) {
    const settings = changedSettings(DEFAULTS, options);
    this.level = checkGridLevel(level);
    const { width, height, cells, tiles } = this.level;
    this.#sight = new SquareSight(width, height, cells, tiles);
    this.#terrain = new Terrain(this.level, this.#sight);
    this.#bodies = new Bodies(width, height);
    const eyes = new Eyes(this.#sight, this.level.regions);
    this.#observers = new Observers(this.#terrain, this.#bodies, eyes, settings, this.#batches);
    this.#roster = this.#observers.roster;
  }

  /** @internal */
  get [INTERNALS]() {
    return { terrain: this.#terrain, bodies: this.#bodies, roster: this.#roster, batches: this.#batches };
  }

  get options(): Required<GridWorldOptions> {
    return this.#observers.settings;
  }

  /** Changes the options given, and keeps the others. */
  configure(options: GridWorldOptions): void {
    this.#batches.changed(this.#observers.configure(changedSettings(this.options, options)));
  }

  /** What a player knows. It is the same object every time. */
  view(player: string): GridView {
    return this.#roster.get(player).view;
  }

  /** A view that sees everything, through every disguise. */
  overview(): GridView {
    return this.#observers.overview().view;
  }

  players(): readonly string[] {
    return this.#roster.names();
  }

  /** Removes a player's entities, shares and knowledge. The old view loses its sight and is no longer updated. */
  removePlayer(player: string): void {
    this.batch(() => {
      this.#roster.remove(player);
      for (const body of [...this.#bodies.byId.values()]) if (body.entity?.owner === player) this.#put(body, undefined);
    });
  }

  /** Runs changes of which views observe only the end result. If it throws, they are all taken back. */
  batch<T>(changes: () => T): T {
    return this.#batches.run(changes);
  }

  /** A new run: tiles, doors and entities go back to their places, and every player forgets. */
  restart(): void {
    this.batch(() => {
      this.#batches.changed(this.#terrain.restart());
      for (const body of this.#bodies.byId.values()) this.move(body.id, body.home);
      this.#roster.restart();
    });
  }

  /** The kind of tile in a cell, or undefined beyond the edge. */
  tile(at: Point): string | undefined {
    return this.#terrain.kinds[this.#terrain.cells[cellOf(at, this.level)]]?.name;
  }

  tileKind(name: string): TileKind | undefined {
    return this.#terrain.kinds[this.#terrain.tileOf.get(name) ?? -1];
  }

  /** A door tile changes the whole door in that cell, or makes a new one named `door-x-y`. */
  setTile(at: Point, kind: string): void {
    const tile = this.#terrain.tileNamed(kind);
    this.#batches.changed(this.#terrain.setTile(this.#cell(at), tile));
  }

  doors(): readonly GridWorldDoor[] {
    return Object.freeze([...this.#terrain.doors.values()].sort(byId).map(this.#showDoor, this));
  }

  doorAt(at: Point): GridWorldDoor | undefined {
    const door = this.#terrain.doorAt.get(cellOf(at, this.level));
    return door && this.#showDoor(door);
  }

  /** A door's state as it is now. A door with no id of its own answers to `door-x-y` for any of its cells. */
  state(doorId: string): DoorState {
    return this.#door(doorId).state;
  }

  setState(doorId: string, state: DoorState): void {
    const door = this.#door(doorId);
    this.#batches.changed(this.#terrain.setState(door, checkOneOf(state, DOOR_STATES, 'The state of a door')));
  }

  /** The same both ways round. Nothing beyond the edge is seen. */
  canSee(a: Point, b: Point, radius: number = this.options.sightRadius): boolean {
    checkDistance(radius, 'The radius');
    return Math.min(cellOf(a, this.level), cellOf(b, this.level)) >= 0 && this.#sight.canSee(a, b, radius);
  }

  /** Whether `to` is next to `from` and passable, with no corner cut: the rule that paths keep. Entities do not block. */
  canStep(from: Point, to: Point): boolean {
    cellOf(from, this.level);
    const isOpen = (at: Point) => this.tileKind(this.tile(at) ?? '')?.blocksMovement === false;
    if (!isOpen(to) || Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) !== 1) return false;
    return from.x === to.x || from.y === to.y || (isOpen({ x: from.x, y: to.y }) && isOpen({ x: to.x, y: from.y }));
  }

  /** With an owner, the entity sees for that player. */
  add(entity: Entity): void {
    const checked = checkEntity(entity);
    this.#cell({ x: checked.x, y: checked.y });
    if (this.#bodies.byId.has(checked.id)) duplicateId('entity', checked.id);
    this.#put(new Body(checked), checked);
  }

  /** Places an entity. The game decides what is a legal move. */
  move(id: string, to: Point): void {
    const body = this.#body(id);
    this.#cell(to);
    const { owner, kind, sightRadius, facing, angle, ghost, data } = body.entity as Entity;
    this.#put(body, { id, x: to.x | 0, y: to.y | 0, owner, kind, sightRadius, facing, angle, ghost, data });
  }

  update(id: string, changes: EntityChanges): void {
    const body = this.#body(id);
    const entity = changedEntity(body.entity as Entity, changes);
    this.#cell({ x: entity.x, y: entity.y });
    this.#put(body, entity);
  }

  remove(id: string): void {
    this.#put(this.#body(id), undefined);
  }

  entity(id: string): Entity | undefined {
    const entity = this.#bodies.byId.get(id)?.entity;
    return entity && snapshot(entity);
  }

  entities(): readonly Entity[] {
    return Object.freeze([...this.#bodies.byId.values()].sort(byId).map(({ entity }) => snapshot(entity as Entity)));
  }

  /** A map scroll: never-seen cells in the radius become remembered, and nothing else changes. */
  reveal(player: string, centre: Point, radius: number = this.options.scoutRadius): void {
    const at = pointOf(this.#cell(centre), this.level.width);
    checkDistance(radius, 'The radius');
    this.#roster.teach(player, ({ memory }) => radius > 0 && memory.reveal(at, radius));
  }

  /** From now on the player sees through any disguise in this cell. Its fog does not change. */
  discover(player: string, at: Point): void {
    const cell = this.#cell(at);
    this.#roster.teach(player, ({ memory }) => memory.discover(cell));
  }

  /** Gives `to` the sight of `from`'s own entities, and fills never-seen cells from `from`'s memory. */
  share(from: string, to: string): void {
    this.batch(() => {
      this.#roster.share(from, to);
      this.#roster.teach(to, (observer) => {
        const giver = this.#roster.find(from);
        if (giver) observer.memory.fillFrom(giver.memory);
      });
    });
  }

  /** The shared sight ends at once, and the memory stays. */
  unshare(from: string, to: string): void {
    this.#roster.unshare(from, to);
  }

  isSharing(from: string, to: string): boolean {
    return this.#roster.isSharing(from, to);
  }

  #cell(at: Point): number {
    const { level } = this;
    const cell = cellOf(at, level);
    return cell >= 0 ? cell : refuse('A cell', `inside the ${level.width} × ${level.height} grid`, at, 'outside');
  }

  #door(id: string): Door {
    return this.#terrain.doorNamed(id) ?? unknownId('door', id);
  }

  #body(id: string): Body {
    return this.#bodies.byId.get(id) ?? unknownId('entity', id);
  }

  #put(body: Body, entity: Entity | undefined): void {
    const old = body.entity;
    this.#place(body, entity);
    this.#batches.changed(() => this.#place(body, old));
  }

  #place(body: Body, entity: Entity | undefined): void {
    this.#observers.touch(body, !seeAlike(body.entity, entity));
    this.#bodies.put(body, entity);
  }

  #showDoor({ id, state, cells }: Door): GridWorldDoor {
    return Object.freeze({ id, state, cells: Object.freeze(cells.map((cell) => pointOf(cell, this.level.width))) });
  }
}

const seeAlike = (a: Entity | undefined, b: Entity | undefined) =>
  a?.x === b?.x &&
  a?.y === b?.y &&
  a?.owner === b?.owner &&
  a?.sightRadius === b?.sightRadius &&
  a?.facing === b?.facing &&
  a?.angle === b?.angle;
