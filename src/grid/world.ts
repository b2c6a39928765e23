import { Batches } from '../core/batches.js';
import { checkDistance, checkOneOf, duplicateId, refuse, unknownId } from '../core/check.js';
import {
  changedEntity,
  checkEntity,
  type Entity,
  type EntityChanges,
  movedEntity,
  refuseField,
  snapshot,
} from '../core/entity.js';
import { DOOR_STATES, type DoorState } from '../core/fog.js';
import { INTERNALS } from '../core/internals.js';
import { frozenJson, type Json } from '../core/json.js';
import type { Point } from '../core/point.js';
import type { Roster } from '../core/roster.js';
import { byId } from '../core/sightings.js';
import { Bodies, Body } from './bodies.js';
import { checkGridLevel, type GridDoor, type GridLevel, type GridRegion } from './level.js';
import type { Observer } from './observer.js';
import { Observers } from './observers.js';
import { changedSettings, DEFAULTS, type GridWorldOptions } from './options.js';
import { Costs, checkPathOptions, type GridPathOptions, isLegalStep } from './path/costs.js';
import { Eyes } from './sight/eyes.js';
import { GridSight } from './sight/grid-sight.js';
import type { Sight } from './sight/sight.js';
import { type GridStepOptions, neighboursOf, stepsBetween } from './steps.js';
import { type Door, Terrain } from './terrain.js';
import type { TileKind, TileOptions } from './tiles.js';
import { checkArea, EVERYWHERE } from './topology/bounds.js';
import { cellOf, ontoMap, pointOf } from './topology/cells.js';
import { type Footprint, fitsOn } from './topology/footprint.js';
import type { Topology } from './topology/topology.js';
import type { GridView } from './view.js';

const NO_UNDO = () => {};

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
  readonly #topology: Topology;
  readonly #bodies: Bodies;
  readonly #sight: Sight;
  readonly #observers: Observers;
  readonly #roster: Roster<Observer>;
  readonly #batches = new Batches(() => this.#observers.observe());

  constructor(level: GridLevel, options: GridWorldOptions = {}) {
    const settings = changedSettings(DEFAULTS, options);
    this.level = checkGridLevel(level);
    this.#terrain = new Terrain(this.level, (at, kind) => this.#observers.tileChanged(at, kind));
    this.#topology = this.#terrain.topology;
    this.#sight = new GridSight(this.#terrain);
    this.#bodies = new Bodies(this.#topology);
    const eyes = new Eyes(this.#sight, this.#topology, this.level.regions);
    this.#observers = new Observers(this.#terrain, this.#bodies, this.#sight, eyes, settings, this.#batches);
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

  /** A new run: tiles, doors and entities go back to their places, cells lose their data, and every player forgets. */
  restart(): void {
    this.batch(() => {
      this.#batches.changed(this.#terrain.restart());
      for (const cell of [...this.#terrain.data.keys()]) this.#batches.changed(this.#terrain.setData(cell, undefined));
      const { width, height, wrapsX, wrapsY } = this.#topology;
      for (const { id, home, entity } of this.#bodies.byId.values()) {
        // It may have grown since, and no longer fit there.
        const { size = { width: 1, height: 1 } } = entity as Entity;
        const x = wrapsX ? home.x : Math.min(home.x, width - size.width);
        this.move(id, { x, y: wrapsY ? home.y : Math.min(home.y, height - size.height) });
      }
      this.#roster.restart();
    });
  }

  /** The kind of tile in a cell, or undefined beyond the edge. */
  tile(at: Point): string | undefined {
    return this.#terrain.kinds[this.#terrain.cells[cellOf(at, this.#topology)]]?.name;
  }

  tileKind(name: string): TileKind | undefined {
    return this.#terrain.kinds[this.#terrain.tileOf.get(name) ?? -1];
  }

  /** Adds a kind of tile, which stays in later runs. */
  defineTile(name: string, options: TileOptions = {}): void {
    this.#batches.changed(this.#terrain.define(name, options));
  }

  /** The game's own facts about a cell, as they are now. */
  data(at: Point): Json | undefined {
    return this.#terrain.data.get(cellOf(at, this.#topology));
  }

  /** Whoever sees the cell gets all of it. `undefined` clears it. */
  setData(at: Point, data: Json | undefined): void {
    const checked = data === undefined ? data : frozenJson(data, 'The data of a cell');
    this.#batches.changed(this.#terrain.setData(this.#cell(at), checked));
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
    const door = this.#terrain.doorAt.get(cellOf(at, this.#topology));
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

  /** On level ground it is the same both ways round. Nothing beyond the edge is seen. */
  canSee(a: Point & Pick<Entity, 'eyeHeight'>, b: Point, radius: number = this.options.sightRadius): boolean {
    checkDistance(radius, 'The radius');
    if (Math.min(cellOf(a, this.#topology), cellOf(b, this.#topology)) < 0) return false;
    const { x, y } = ontoMap(a, this.#topology);
    const eyeHeight = checkDistance(a.eyeHeight ?? 0, 'The eyeHeight');
    return this.#sight.canSee({ x, y, eyeHeight }, ontoMap(b, this.#topology), radius);
  }

  /** The cells that touch this one, in reading order: up to six on hexes, and on squares eight, or four. */
  neighbours(at: Point, options: GridStepOptions = {}): readonly Point[] {
    return neighboursOf(this.#topology, at, options);
  }

  /** The fewest steps from one cell to another, whatever lies between. */
  distance(a: Point, b: Point, options: GridStepOptions = {}): number {
    return stepsBetween(this.#topology, a, b, options);
  }

  /** Whether one entity sees or senses another, with its own radius, cone and senses, and the light as it is. */
  sees(viewerId: string, targetId: string): boolean {
    return this.#observers.sees(this.#body(viewerId).entity as Entity, this.#body(targetId).entity as Entity);
  }

  /** Whether one step from `from` to `to` is legal, by the rule and with the options that paths have. */
  canStep(from: Point, to: Point, options: GridPathOptions = {}): boolean {
    const ends = [cellOf(from, this.#topology), cellOf(to, this.#topology)];
    const { topology, cells: tiles, kinds } = this.#terrain;
    const isOccupied = (cell: number) => {
      const atEnds = ends.flatMap((end) => this.#bodies.at(end));
      return this.#bodies.at(cell).some((body) => body.entity?.owner !== undefined && !atEnds.includes(body));
    };
    return isLegalStep(new Costs({ topology, tiles, kinds }, checkPathOptions(options), isOccupied), from, to);
  }

  /** With an owner, the entity sees for that player. */
  add(entity: Entity): void {
    const checked = checkEntity(entity);
    refuseField(checked, 'radius', 'a grid');
    const placed = this.#placed(checked);
    if (this.#bodies.byId.has(checked.id)) duplicateId('entity', checked.id);
    this.#put(new Body(placed), placed);
  }

  /** Places an entity. The game decides what is a legal move. */
  move(id: string, to: Point): void {
    const body = this.#body(id);
    const from = body.cell;
    this.#shift(body, this.#cellFor(body.entity as Entity, to));
    this.#batches.changed(this.#batches.open ? this.#undoOfMove(body, from) : NO_UNDO);
  }

  update(id: string, changes: EntityChanges): void {
    const body = this.#body(id);
    const entity = changedEntity(body.entity as Entity, changes);
    refuseField(entity, 'radius', 'a grid');
    this.#put(body, this.#placed(entity));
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

  /** Those of `entities()` that cover a cell. */
  entitiesAt(at: Point): readonly Entity[] {
    const bodies = this.#bodies.at(cellOf(at, this.#topology));
    return Object.freeze(bodies.sort(byId).map(({ entity }) => snapshot(entity as Entity)));
  }

  /** A map scroll: never-seen cells in the radius become remembered, and nothing else changes. */
  reveal(player: string, centre: Point, radius: number = this.options.scoutRadius): void {
    const at = pointOf(this.#cell(centre), this.level.width);
    checkDistance(radius, 'The radius');
    this.#roster.teach(player, ({ memory }) => radius > 0 && memory.reveal(at, radius));
  }

  /** Amnesia: in a rectangle or everywhere, what is remembered becomes never seen. Sight and discoveries stay. */
  forget(player: string, area?: Omit<GridRegion, 'id'>): void {
    const bounds = area === undefined ? EVERYWHERE : checkArea(area);
    this.#roster.teach(player, (observer) => {
      observer.forget(bounds);
      if (!area) observer.memory.dropUnusedKinds();
    });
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
    const cell = cellOf(at, this.#topology);
    return cell >= 0 ? cell : this.#refuseOutside('A cell', at);
  }

  #refuseOutside(what: string, at: Point): never {
    return refuse(what, `inside the ${this.level.width} × ${this.level.height} grid`, { x: at.x, y: at.y }, 'outside');
  }

  /** The first cell of an entity in this place, where all of it must fit. */
  #cellFor({ size }: Entity, at: Point): number {
    const cell = this.#cell(at);
    if (size) this.#checkFit({ ...pointOf(cell, this.level.width), size });
    return cell;
  }

  #checkFit(place: Required<Footprint>): void {
    const { x, y, size } = place;
    if (fitsOn(place, this.#topology)) return;
    this.#refuseOutside('Each cell of an entity', { x: x + size.width - 1, y: y + size.height - 1 });
  }

  /** A copy of an entity, brought onto the map. */
  #placed(entity: Entity): Entity {
    const cell = this.#cellFor(entity, entity);
    const y = (cell / this.#topology.width) | 0;
    return movedEntity(entity, cell - y * this.#topology.width, y);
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
    this.#observers.bodyChanges(body, entity);
    this.#bodies.put(body, entity);
  }

  #shift(body: Body, cell: number): void {
    const isElsewhere = cell !== body.cell;
    const y = (cell / this.#topology.width) | 0;
    this.#bodies.move(body, cell - y * this.#topology.width, y);
    this.#observers.bodyMoved(body, isElsewhere);
  }

  /** Apart from `move`, so that a move outside a batch makes no closure. */
  #undoOfMove(body: Body, from: number): () => void {
    return () => this.#shift(body, from);
  }

  #showDoor({ id, state, cells }: Door): GridWorldDoor {
    return Object.freeze({ id, state, cells: Object.freeze(cells.map((cell) => pointOf(cell, this.level.width))) });
  }
}
