import { Batches } from '../core/batches.js';
import { checkDistance, checkObject, duplicateId, unknownId } from '../core/check.js';
import { changedEntity, checkEntity, type Entity, type EntityChanges, refuseField, snapshot } from '../core/entity.js';
import { INTERNALS } from '../core/internals.js';
import { checkPoint, type Point } from '../core/point.js';
import { Roster } from '../core/roster.js';
import { byId } from '../core/sightings.js';
import { areaRing, type VectorArea } from './area.js';
import { checkDoorState, type VectorDoor, type VectorDoorState } from './doors.js';
import { addDoor, editWalls, restoreLevel, setLight, type WallEdits } from './edits.js';
import {
  type CheckedWall,
  checkOnMap,
  createVectorLevel,
  type VectorLevel,
  type VectorLevelInput,
  type VectorLight,
} from './level.js';
import type { Door } from './mesh/obstacles.js';
import { Observer } from './observer.js';
import { Observers } from './observers.js';
import { changedSettings, DEFAULTS, type VectorWorldOptions } from './options.js';
import { travel } from './path/travel.js';
import { checkPiece, type Piece, type PieceChanges } from './pieces.js';
import { hasLineOfSight, shortestPath, sightPolygon } from './queries.js';
import type { Viewer } from './sight/expand.js';
import { type Body, Truth } from './truth.js';
import type { VectorView } from './view.js';

/** The truth about a map of wall segments: its walls, doors, lights, pieces and entities. Players get a `view` of it. */
export class VectorWorld {
  readonly kind = 'vector';
  /** The level as it was given. Changes to the world do not show in it. */
  readonly level: VectorLevel;
  readonly #truth: Truth;
  readonly #observers: Observers;
  readonly #batches = new Batches(
    () => this.#observers.observe(),
    () => this.#observers.prepare(),
  );
  readonly #roster: Roster<Observer> = new Roster(
    this.#batches,
    (player) => new Observer(player, this.#truth, this.#roster),
  );

  constructor(level: VectorLevelInput, options: VectorWorldOptions = {}) {
    const settings = changedSettings(DEFAULTS, options);
    this.level = createVectorLevel(level);
    this.#truth = new Truth(this.level, settings);
    this.#observers = new Observers(this.#truth, this.#roster);
  }

  /** @internal */
  get [INTERNALS]() {
    return { truth: this.#truth, roster: this.#roster, observers: this.#observers, batches: this.#batches };
  }

  get options(): Required<VectorWorldOptions> {
    return this.#truth.settings;
  }

  /** Changes the options given, and keeps the others. */
  configure(options: VectorWorldOptions): void {
    this.#batches.changed(this.#truth.configure(changedSettings(this.options, options)));
  }

  /** The polygon in sight, clockwise, whatever the light. The map's edge is a wall. */
  sight(viewer: Viewer): readonly Point[] {
    return sightPolygon(this.#truth, viewer);
  }

  /** Whether b is in sight from a, whatever the light. Only one-sided walls make it differ the other way round. */
  canSee(a: Point, b: Point, range = Infinity): boolean {
    return hasLineOfSight(this.#truth, a, b, range);
  }

  /** Whether one entity sees or senses another, with its own radius, cone and senses, and the light as it is. */
  sees(viewerId: string, targetId: string): boolean {
    return this.#observers.sees(this.#body(viewerId).entity, this.#body(targetId).entity);
  }

  /** The shortest path for a round agent, with both its ends, or undefined. */
  findPath(from: Point, to: Point, options: { readonly radius?: number } = {}): readonly Point[] | undefined {
    return shortestPath(this.#truth, from, to, options);
  }

  /** The walls as they are now: the level's that are left, and then those that were added. */
  walls(): readonly CheckedWall[] {
    return this.#truth.walls.list();
  }

  /** Removes walls and then adds walls. Each player keeps the old ones until they see the place again. */
  editWalls(edits: WallEdits): void {
    this.batch(() => editWalls(this.#truth, this.#batches, edits));
  }

  /** Every door, rotating door and drop wall as it really is, by id. */
  doors(): readonly Required<VectorDoor>[] {
    return Object.freeze([...this.#truth.doors.values()].map(snapshot).sort(byId));
  }

  /** A wall that lies under the door stays, and still blocks. */
  addDoor(door: VectorDoor): void {
    this.#batches.changed(addDoor(this.#truth, door));
  }

  removeDoor(id: string): void {
    this.#batches.changed(this.#truth.setDoor(this.#door(id), false));
  }

  state(doorId: string): VectorDoorState {
    return this.#door(doorId).state;
  }

  setState(doorId: string, state: VectorDoorState): void {
    const door = this.#door(doorId);
    this.#batches.changed(this.#truth.setState(door.id, checkDoorState(door, state)));
  }

  /** From now on the player knows this secret door for a door. It is listed once it has been seen. */
  discover(player: string, doorId: string): void {
    const { id } = this.#door(doorId);
    this.#roster.teach(player, (observer) => observer.discover(id));
  }

  /** The lamps as they are now, by id. Lights that entities carry are not among them. */
  lights(): readonly VectorLight[] {
    return Object.freeze([...this.#truth.lights.values()].sort(byId));
  }

  /** Adds a lamp, or replaces the one with that id. */
  setLight(light: VectorLight): void {
    this.#batches.changed(setLight(this.#truth, light));
  }

  removeLight(id: string): void {
    if (!this.#truth.lights.has(id)) unknownId('light', id);
    this.#batches.changed(this.#truth.setLight(id, undefined));
  }

  /** Places smoke, a smoke wall or a barrier. */
  addPiece(piece: Piece): void {
    const checked = checkPiece(piece);
    if (this.#truth.pieces.has(checked.id)) duplicateId('piece', checked.id);
    this.#batches.changed(this.#truth.setPiece(checked.id, checked));
  }

  /** Moves a piece, fades it, or breaks its segments. */
  updatePiece(id: string, changes: PieceChanges): void {
    checkObject(changes, 'The changes', ['x', 'y', 'radius', 'points', 'state', 'broken', 'data']);
    this.#batches.changed(this.#truth.setPiece(id, checkPiece({ ...this.#piece(id), ...changes })));
  }

  removePiece(id: string): void {
    this.#batches.changed(this.#truth.setPiece(this.#piece(id).id, undefined));
  }

  piece(id: string): Piece | undefined {
    return this.#truth.pieces.get(id);
  }

  /** With an owner, the entity sees for that player. */
  add(entity: Entity): void {
    const checked = checkEntity(entity);
    if (this.#truth.bodies.has(checked.id)) duplicateId('entity', checked.id);
    this.#put(checked, { x: checked.x, y: checked.y });
  }

  /** Places an entity. The game decides what is a legal move. */
  move(id: string, to: Point): void {
    this.update(id, { x: checkPoint(to, 'A position').x, y: to.y });
  }

  /** Walks an entity along a path, seeing as it goes, until a wall stops it. Returns whether it got to the end. */
  travel(id: string, path: readonly Point[], options: { readonly radius?: number } = {}): boolean {
    const { radius = this.#body(id).entity.radius ?? 0 } = checkObject(options, 'The options', ['radius']);
    this.#body(id);
    return travel(
      {
        mesh: () => this.#truth.obstacles.mesh,
        now: () => this.entity(id),
        update: (changes) => this.update(id, changes),
      },
      path,
      checkDistance(radius, 'The radius'),
    );
  }

  update(id: string, changes: EntityChanges): void {
    const { entity, home } = this.#body(id);
    this.#put(changedEntity(entity, changes), home);
  }

  remove(id: string): void {
    this.#batches.changed(this.#truth.setBody(this.#body(id).entity.id, undefined));
  }

  entity(id: string): Entity | undefined {
    const entity = this.#truth.bodies.get(id)?.entity;
    return entity && snapshot(entity);
  }

  entities(): readonly Entity[] {
    return Object.freeze([...this.#truth.bodies.values()].map(({ entity }) => snapshot(entity)).sort(byId));
  }

  /** What a player knows. It is the same object every time. */
  view(player: string): VectorView {
    return this.#roster.get(player).view;
  }

  /** A view that sees everything, secret doors too. */
  overview(): VectorView {
    return this.#observers.overview.view;
  }

  players(): readonly string[] {
    return this.#roster.names();
  }

  /** Gives `to` the sight of `from`'s own entities, and fills what was never seen from `from`'s memory. */
  share(from: string, to: string): void {
    this.batch(() => {
      this.#roster.share(from, to);
      this.#roster.teach(to, ({ memory }) => {
        const giver = this.#roster.find(from);
        if (giver) memory.fillFrom(giver.memory);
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

  /** What was never seen in an area becomes remembered, with its walls, doors and pieces but no entities. */
  reveal(player: string, area: VectorArea): void {
    const ring = areaRing(area, this.#truth.rounding);
    this.#roster.teach(player, ({ memory }) => memory.reveal([ring]));
  }

  /** In an area or everywhere, what is remembered becomes never seen. Sight and discoveries stay. */
  forget(player: string, area?: VectorArea): void {
    const ring = area === undefined ? undefined : areaRing(area, this.#truth.rounding);
    this.#roster.teach(player, (observer) => observer.forget(ring));
  }

  /** Removes a player's entities, shares and knowledge. The old view loses its sight and is no longer updated. */
  removePlayer(player: string): void {
    this.batch(() => {
      this.#roster.remove(player);
      for (const { id, owner } of this.entities()) if (owner === player) this.remove(id);
    });
  }

  /** A new run: walls, doors and lights are the level's, entities go back, pieces go, and every player forgets. */
  restart(): void {
    this.batch(() => {
      restoreLevel(this.#truth, this.#batches);
      for (const id of this.#truth.pieces.keys()) this.removePiece(id);
      for (const [id, { home }] of this.#truth.bodies) this.move(id, home);
      this.#roster.restart();
    });
  }

  /** Runs changes of which views observe only the end result. If it throws, they are all taken back. */
  batch<T>(changes: () => T): T {
    return this.#batches.run(changes);
  }

  #door(id: string): Door {
    return this.#truth.doors.get(id) ?? unknownId('door', id);
  }

  #piece(id: string): Piece {
    return this.#truth.pieces.get(id) ?? unknownId('piece', id);
  }

  #body(id: string): Body {
    return this.#truth.bodies.get(id) ?? unknownId('entity', id);
  }

  #put(entity: Entity, home: Point): void {
    checkOnMap(this.level, entity, 'An entity');
    for (const field of ['size', 'eyeHeight'] as const) refuseField(entity, field, 'a wall map');
    this.#batches.changed(this.#truth.setBody(entity.id, { entity, home }));
  }
}
