import type { Entity } from '../core/entity.js';
import { detects, perceives, type Witness } from '../core/perception.js';
import type { Roster } from '../core/roster.js';
import type { SeenEntity } from '../core/sightings.js';
import type { Bodies, Body } from './bodies.js';
import type { GridKnowledge } from './knowledge.js';
import { GroundMemory } from './memory/ground.js';
import { WallLightMemory } from './memory/light.js';
import type { Settings } from './options.js';
import type { Senses } from './senses.js';
import { Coverage } from './sight/coverage.js';
import { DirectSight } from './sight/direct-sight.js';
import type { Terrain } from './terrain.js';
import { type Bounds, EVERYWHERE } from './topology/bounds.js';
import { boundsOf, CellIndex, coversAny, type Footprint } from './topology/footprint.js';
import { GridView } from './view.js';
import { VisibleRecords } from './visible-records.js';

/** What all the observers of a world read. */
export interface Truth {
  readonly terrain: Terrain;
  readonly bodies: Bodies;
  readonly senses: Senses;
  readonly roster: Pick<Roster<unknown>, 'isSharing'>;
}

/** The world's side of one player: it copies what they observe from the truth into their knowledge. */
export class Observer implements Witness<Footprint> {
  readonly player: string | undefined;
  readonly knowledge: GridKnowledge;
  readonly view: GridView;
  readonly coverage: Coverage;
  readonly memory: GroundMemory;
  readonly wallLights: WallLightMemory;
  readonly records: VisibleRecords;
  readonly #truth: Truth;
  readonly #ghosts: CellIndex<string>;
  /** Only where sight goes deep into walls. Entities are then perceived by this, and not by all that is in sight. */
  #direct: DirectSight | undefined;
  /** Those that the knowledge was last told of. */
  #settings: Settings | undefined;
  readonly #noticeUnlessQueued = (body: Body) => body.queued || this.#notice(body);

  constructor(knowledge: GridKnowledge, truth: Truth, isAmongFew: boolean) {
    this.player = knowledge.player;
    this.knowledge = knowledge;
    this.view = new GridView(knowledge);
    this.memory = new GroundMemory(knowledge, truth.terrain);
    this.coverage = new Coverage(knowledge, truth.bodies.occupied, this.memory);
    this.wallLights = new WallLightMemory(knowledge);
    this.records = new VisibleRecords(knowledge.entities, isAmongFew);
    this.#truth = truth;
    this.#ghosts = new CellIndex(knowledge);
    knowledge.entities.ghostWatcher = (old, entity) => this.#indexGhost(old, entity);
  }

  sees(place: Footprint): boolean {
    const { sight } = this.#direct ?? this.knowledge;
    return place.size ? coversAny(place, this.knowledge, (x, y) => sight.has(x, y)) : sight.has(place.x, place.y);
  }

  isTrustedBy(owner: string | undefined): boolean {
    return this.player === undefined || (owner !== undefined && this.#truth.roster.isSharing(owner, this.player));
  }

  senses(entity: Footprint & Pick<Entity, 'tags'>): boolean {
    return this.#truth.senses.findFor(this, entity);
  }

  keepDirectSight(): DirectSight {
    this.#direct ??= new DirectSight(this.knowledge, this.#truth.bodies.occupied);
    return this.#direct;
  }

  dropDirectSight(): void {
    this.#direct = undefined;
    // A ghost deep in a wall may now be looked at directly, though its cell stays in sight.
    for (const { x, y } of this.#allGhosts()) this.coverage.suspects.push(y * this.knowledge.width + x);
  }

  /** Takes in what the coverage now shows, and the tiles and bodies that changed. */
  observe(changedBodies: readonly Body[]): void {
    this.observeGround();
    this.observeChanged(changedBodies);
    this.observeUnchanged();
  }

  observeGround(): void {
    const { memory, knowledge } = this;
    const { terrain } = this.#truth;
    memory.prepare();
    if (terrain.changed.length > 0) memory.review(terrain.changed);
    memory.doors.settle();
    if (knowledge.light) this.wallLights.settle(knowledge.light);
  }

  observeChanged(bodies: readonly Body[]): void {
    for (let index = 0; index < bodies.length; index++) this.#notice(bodies[index]);
  }

  /** The bodies and ghosts that stayed as they were, but whose cells came into sight or left it. */
  observeUnchanged(): void {
    const { suspects } = this.coverage;
    for (let index = 0; index < suspects.length; index++) this.#search(suspects.cells[index]);
    suspects.clear();
    if (this.#direct) for (const cell of this.#direct.takeSuspects()) this.#search(cell);
  }

  /** Ends a change. */
  post(settings: Settings): void {
    const { knowledge } = this;
    if (settings !== this.#settings) {
      this.#settings = settings;
      knowledge.setMapRadius(settings.mapRadius);
      if (knowledge.setDark(settings.dark && this.player !== undefined)) this.wallLights.clear();
    }
    knowledge.post();
  }

  /** Forgets what is out of sight in a rectangle, and the ghosts there. */
  forget(area: Bounds): void {
    const { entities, topology } = this.knowledge;
    for (const part of topology.partsOnMap(area)) {
      this.memory.forget(part);
      for (const ghost of this.#allGhosts()) if (topology.overlap(boundsOf(ghost), part)) entities.forget(ghost.id);
    }
  }

  /** For a new run. */
  restart(): void {
    this.memory.forgetDiscoveries();
    this.forget(EVERYWHERE);
  }

  /** For a removed player, whose ghosts stay in their view but no longer concern the world. */
  leave(): void {
    for (const ghost of this.#allGhosts()) this.#truth.bodies.hold(ghost, -1);
  }

  #allGhosts(): SeenEntity[] {
    return [...this.knowledge.entities.known.values()].filter(({ fog }) => fog === 'remembered');
  }

  #indexGhost(old: SeenEntity | undefined, entity: SeenEntity | undefined): void {
    if (old?.fog === 'remembered') {
      this.#ghosts.remove(old.id, old);
      this.#truth.bodies.hold(old, -1);
    }
    if (entity?.fog === 'remembered') {
      this.#ghosts.add(entity.id, entity);
      this.#truth.bodies.hold(entity, 1);
    }
  }

  /** Goes through the bodies and ghosts in a cell whose fog has changed. */
  #search(cell: number): void {
    this.#truth.bodies.eachAt(cell, this.#noticeUnlessQueued);
    const ghosts = this.#ghosts.at(cell);
    if (ghosts) for (const id of ghosts) this.#update(id);
  }

  #notice(body: Body): void {
    const { entity, edited } = body;
    const record = this.records.get(body);
    // Not by name: a player who has left may have come back, with another observer.
    const isOwners = body.audience[0] === this;
    if (entity && (isOwners || (edited ? perceives(this, entity) : detects(this, entity)))) {
      if (record && !edited) this.knowledge.entities.move(record, entity);
      else this.records.set(body, this.knowledge.entities.see(entity));
    } else if (record) {
      this.records.set(body, undefined);
      if (entity) this.knowledge.entities.update(body.id, entity, this);
      else this.#update(body.id, body.final);
    }
  }

  /** Goes by the id, because one that was removed may have been added again, as another body. */
  #update(id: string, final?: Entity): void {
    this.knowledge.entities.update(id, this.#truth.bodies.byId.get(id)?.entity, this, final);
  }
}
