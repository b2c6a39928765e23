import { sameJson } from '../core/json.js';
import type { Witness } from '../core/perception.js';
import type { Point } from '../core/point.js';
import { between, meetsExtent, onMap } from './geometry/plane.js';
import { Knowledge } from './knowledge.js';
import { explore } from './memory/explored.js';
import { learnWalls, unlearnWall } from './memory/stretches.js';
import type { Door } from './mesh/obstacles.js';
import { type Piece, pieceOutline, sameShape } from './pieces.js';
import { Eye, viewerOf } from './sight/eye.js';
import { put, type Truth } from './truth.js';
import { VectorView } from './view.js';

/** The places at which a player looks for a remembered piece, for each segment of a line. */
const SAMPLES = 16;

/** The world's side of one player: it looks through the player's entities, and writes what they see to the knowledge. */
export class Observer implements Witness<Point> {
  readonly player: string;
  readonly knowledge: Knowledge;
  readonly view: VectorView;
  /** The secret doors that the player knows to be doors. */
  readonly discovered = new Set<string>();
  /** By entity id. */
  readonly eyes = new Map<string, Eye>();
  readonly #truth: Truth;
  /** The entities that must look again. */
  readonly #stale = new Set<string>();

  constructor(player: string, truth: Truth) {
    this.player = player;
    this.knowledge = new Knowledge(truth.level, false);
    this.view = new VectorView(player, this.knowledge);
    this.#truth = truth;
  }

  forget(): void {
    const { quads, walls, doors, pieces, sightings } = this.knowledge;
    for (const table of [quads, walls, doors, pieces]) table.clear();
    sightings.forgetGhosts();
    sightings.leavesGhost.clear();
    this.discovered.clear();
    for (const id of this.eyes.keys()) this.#stale.add(id);
    this.eyes.clear();
  }

  /** Shuts the eyes of a removed player for good. */
  leave(): void {
    const { cones, sightings } = this.knowledge;
    this.eyes.clear();
    cones.clear();
    this.#seeDoors();
    this.#seePieces();
    for (const id of sightings.known.keys()) sightings.update(id, undefined, this);
  }

  discover(id: string): void {
    const door = this.#truth.doors.get(id) as Door;
    if (!door.secret || this.discovered.has(id)) return;
    this.discovered.add(id);
    const { walls, doors, rounding } = this.knowledge;
    const gap = { a: rounding.round(door.a), b: rounding.round(door.b) };
    // It was seen shut, whatever it is now.
    if (unlearnWall(walls, gap, rounding.step)) doors.set(id, { ...door, state: 'closed', fog: 'remembered' });
    for (const [viewer, eye] of this.eyes) if (eye.doors.has(id)) this.#stale.add(viewer);
  }

  /** Opens the eyes of a loaded player, whose knowledge already holds what they see. */
  resume(): void {
    for (const id of this.#truth.bodies.keys()) {
      const eye = this.#look(id);
      if (eye) this.eyes.set(id, eye);
    }
  }

  /** Whether `observe` would ask the mesh anything. */
  needsMesh(): boolean {
    return (this.eyes.size > 0 && this.#truth.changed.bodies.size > 0) || this.#staleEyes().length > 0;
  }

  /** Brings the knowledge up to date with the changes to the truth. */
  observe(): void {
    const { bodies, changed } = this.#truth;
    const { sightings } = this.knowledge;
    for (const id of this.#staleEyes()) this.#stale.add(id);
    const looked = this.#stale.size > 0;
    if (looked) {
      // Sorted, because the order in which areas are joined shows in the rounding.
      for (const id of [...this.#stale].sort()) this.#refresh(id);
      this.#seeDoors();
      this.#stale.clear();
      this.#seePieces();
    }
    for (const id of looked ? new Set([...bodies.keys(), ...sightings.known.keys()]) : changed.bodies) {
      sightings.update(id, bodies.get(id)?.entity, this);
    }
  }

  sees(at: Point): boolean {
    for (const eye of this.eyes.values()) if (eye.sees(this.#truth, at)) return true;
    return false;
  }

  /** The entities whose sight the changes to the truth could alter. */
  #staleEyes(): string[] {
    const stale: string[] = [];
    const { bodies, pieces, changed, sightRadius } = this.#truth;
    for (const id of changed.bodies) {
      const entity = bodies.get(id)?.entity;
      const viewer = entity?.owner === this.player ? viewerOf(entity, sightRadius) : undefined;
      if (!sameJson(viewer, this.eyes.get(id)?.viewer)) stale.push(id);
    }
    for (const door of changed.doors) {
      for (const [id, eye] of this.eyes) if (eye.doors.has(door)) stale.push(id);
    }
    for (const pieceId of changed.pieces) {
      const piece = pieces.get(pieceId);
      const outline = piece ? pieceOutline(piece) : [];
      for (const [id, eye] of this.eyes) {
        if (eye.pieces.has(pieceId) || outline.some(({ a, b }) => meetsExtent(eye.extent, a, b))) stale.push(id);
      }
    }
    return stale;
  }

  #look(id: string): Eye | undefined {
    const entity = this.#truth.bodies.get(id)?.entity;
    if (entity?.owner !== this.player) return undefined;
    return new Eye(this.#truth, this.knowledge.rounding, viewerOf(entity, this.#truth.sightRadius), this.discovered);
  }

  #refresh(id: string): void {
    const { cones, quads, walls, rounding } = this.knowledge;
    const old = this.eyes.get(id);
    const eye = this.#look(id);
    put(this.eyes, id, eye);
    cones.set(id, eye && { id, owner: this.player, polygon: eye.polygon });
    if (!eye) return;
    // Learning the same thing twice could round differently, and so betray the unseen change that led to a second look.
    if (!sameJson(old?.polygon, eye.polygon)) explore(quads, rounding, eye.polygon);
    if (!sameJson(old?.walls, eye.walls)) learnWalls(walls, eye.walls, rounding.step);
  }

  #seeDoors(): void {
    const { doors } = this.knowledge;
    const seen = new Set<string>();
    for (const eye of this.eyes.values()) for (const [id, isPlain] of eye.doors) if (isPlain) seen.add(id);
    for (const id of [...seen].sort()) {
      // A secret door that is made out, and was not known, stands open.
      this.discover(id);
      doors.set(id, { ...(this.#truth.doors.get(id) as Door), fog: 'visible' });
    }
    for (const [id, door] of doors.items) {
      if (door.fog === 'visible' && !seen.has(id)) doors.set(id, { ...door, fog: 'remembered' });
    }
  }

  #seePieces(): void {
    const { pieces } = this.knowledge;
    const eyes = [...this.eyes.values()];
    for (const id of new Set([...pieces.items.keys(), ...eyes.flatMap((eye) => [...eye.pieces.keys()])])) {
      const seen = new Set(eyes.flatMap((eye) => [...(eye.pieces.get(id) ?? [])]));
      const old = pieces.items.get(id);
      if (seen.size > 0) pieces.set(id, { ...asSeen(this.#truth.pieces.get(id) as Piece, seen, old), fog: 'visible' });
      else if (old) pieces.set(id, this.#seesPlaceOf(old) ? undefined : { ...old, fog: 'remembered' });
    }
  }

  #seesPlaceOf(piece: Piece): boolean {
    const count = piece.kind === 'smoke' ? 1 : SAMPLES;
    return pieceOutline(piece).some(({ a, b }) =>
      Array.from({ length: count }, (_, index) => between(a, b, (index + 0.5) / count)).some(
        (at) => onMap(this.#truth.level, at) && this.sees(at),
      ),
    );
  }
}

/** The segments of a barrier that are out of sight stay as they were last seen, or whole. */
function asSeen(piece: Piece, seen: ReadonlySet<number>, old: Piece | undefined): Piece {
  if (piece.kind !== 'barrier') return piece;
  const before = old?.kind === 'barrier' && sameShape(old, piece) ? old.broken : [];
  const broken = piece.points.flatMap((_, index) =>
    (seen.has(index) ? piece.broken : before)?.includes(index) ? index : [],
  );
  return { ...piece, broken: Object.freeze(broken) };
}
