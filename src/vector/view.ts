import { checkDistance, checkObject, checkOneOf } from '../core/check.js';
import type { Fog } from '../core/fog.js';
import { INTERNALS } from '../core/internals.js';
import { checkPoint, type Point } from '../core/point.js';
import type { SeenEntity } from '../core/sightings.js';
import { distanceToSegment, inRings, onMap, ringSegments, type Segment, snapOf } from './geometry/plane.js';
import type { Cone, Knowledge, SeenPiece, SeenVectorDoor, VectorChange } from './knowledge.js';
import type { Wall } from './level.js';
import { joinQuads, squareAround } from './memory/explored.js';
import { Obstacles } from './mesh/obstacles.js';
import { findPath } from './path/search.js';

export interface VectorPathOptions {
  /** The agent's radius. Defaults to 0. */
  readonly radius?: number;
  /** Whether the path may leave the explored area. Defaults to 'blocked'. */
  readonly unseen?: 'blocked' | 'open';
}

// In steps of the rounding.
/** How far the rim of the explored area may be from where it was seen. */
const RIM = 3;
/** Rounded ends this close together are one corner. */
const SNAP = 8;
/** The room that an end of a path gets if it is on the rim, as the tip of a cone is. */
const FOOTING = 256;

/** What one player knows of a wall map. It has no way into the world. */
export class VectorView {
  readonly kind = 'vector';
  /** Undefined for the overview. */
  readonly player: string | undefined;
  readonly #knowledge: Knowledge;

  /** @internal */
  constructor(player: string | undefined, knowledge: Knowledge) {
    this.player = player;
    this.#knowledge = knowledge;
  }

  /** @internal */
  get [INTERNALS](): Knowledge {
    return this.#knowledge;
  }

  get width(): number {
    return this.#knowledge.rounding.size.width;
  }

  get height(): number {
    return this.#knowledge.rounding.size.height;
  }

  fog(at: Point): Fog | 'outside' {
    const { rounding, seesAll } = this.#knowledge;
    if (!onMap(this, checkPoint(at, 'A position'))) return 'outside';
    if (seesAll || this.sight().some(({ polygon }) => inRings([polygon], at, rounding.step))) return 'visible';
    return inRings(this.explored(), at, RIM * rounding.step) ? 'remembered' : 'unseen';
  }

  /** The area in sight: one polygon for each of the player's entities. The overview has those of every player. */
  sight(): readonly Cone[] {
    return this.#knowledge.cones.list();
  }

  /** All that was ever in sight, as rings. Holes are wound the other way, so either fill rule draws it. */
  explored(): readonly (readonly Point[])[] {
    return this.#knowledge.explored();
  }

  /** The stretches of wall that were seen. */
  walls(): readonly Required<Wall>[] {
    return this.#knowledge.walls.list();
  }

  /** The doors, rotating doors and drop walls that were seen, each as it was then. */
  doors(): readonly SeenVectorDoor[] {
    return this.#knowledge.doors.list();
  }

  pieces(): readonly SeenPiece[] {
    return this.#knowledge.pieces.list();
  }

  entities(): readonly SeenEntity[] {
    return this.#knowledge.sightings.list();
  }

  entity(id: string): SeenEntity | undefined {
    return this.#knowledge.sightings.get(id);
  }

  /** The shortest path round what the player knows, with both its ends, or undefined. */
  findPath(from: Point, to: Point, options: VectorPathOptions = {}): readonly Point[] | undefined {
    const ends = [checkPoint(from, 'The start'), checkPoint(to, 'The goal')];
    const { radius = 0, unseen = 'blocked' } = checkObject(options, 'The options', ['radius', 'unseen']);
    checkDistance(radius, 'The radius');
    checkOneOf(unseen, ['blocked', 'open'], 'The option unseen');
    const { rounding, quads, seesAll } = this.#knowledge;
    if (seesAll || unseen === 'open') return findPath(this.#kept('open', []).mesh, from, to, radius);

    if (ends.some((end) => !onMap(this, end) || this.fog(end) === 'unseen')) return undefined;
    const rim = this.explored().flatMap(ringSegments);
    const tight = ends.filter((end) => rim.some(({ a, b }) => distanceToSegment(a, b, end) <= SNAP * rounding.step));
    if (tight.length === 0) return findPath(this.#kept('blocked', rim).mesh, from, to, radius);
    const footing = tight.map((end) => squareAround(rounding.toSteps(end), FOOTING));
    const wider = joinQuads([...quads.list(), footing], rounding).flatMap(ringSegments);
    return findPath(this.#obstacles(wider).mesh, from, to, radius);
  }

  /** Tells the listener of each change. Returns the unsubscriber. */
  subscribe(listener: (change: VectorChange) => void): () => void {
    return this.#knowledge.listeners.subscribe(listener);
  }

  #kept(key: string, frontier: readonly Segment[]): Obstacles {
    const { obstacles } = this.#knowledge;
    const kept = obstacles.get(key) ?? this.#obstacles(frontier);
    obstacles.set(key, kept);
    return kept;
  }

  #obstacles(frontier: readonly Segment[]): Obstacles {
    const { rounding, seesAll } = this.#knowledge;
    const walls = this.walls().filter(({ blocksMovement }) => blocksMovement);
    const pieces = this.pieces().filter(({ kind }) => kind === 'barrier');
    const snap = seesAll ? snapOf(this) : SNAP * rounding.step;
    return new Obstacles(rounding.size, { walls, doors: this.doors(), pieces, frontier }, snap);
  }
}
