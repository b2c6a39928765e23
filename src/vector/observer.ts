import { sameJson } from '../core/json.js';
import type { Point } from '../core/point.js';
import { explore } from './explored.js';
import { Eye, viewerOf } from './eye.js';
import { between, meetsBox, onMap } from './geometry.js';
import { Knowledge } from './knowledge.js';
import type { Door } from './obstacles.js';
import { type Piece, pieceOutline, sameShape } from './pieces.js';
import { learnWalls, unlearnWall } from './stretches.js';
import { put, type Truth } from './truth.js';
import { VectorView } from './view.js';

/** The places at which a player looks for a remembered piece, for each segment of a line. */
const SAMPLES = 16;

/** The world's side of one player: it looks through the player's entities, and writes what they see to the knowledge. */
export class Observer {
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
    const { patches, walls, doors, pieces, sightings } = this.knowledge;
    for (const table of [patches, walls, doors, pieces]) table.clear();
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
    for (const id of sightings.known.keys()) this.#lose(id);
  }

  discover(id: string): void {
    const door = this.#truth.doors.get(id) as Door;
    if (!door.secret || this.discovered.has(id)) return;
    this.discovered.add(id);
    const { walls, doors, lattice } = this.knowledge;
    const gap = { a: lattice.round(door.a), b: lattice.round(door.b) };
    // It was seen shut, whatever it is now.
    if (unlearnWall(walls, gap, lattice.step)) doors.set(id, { ...door, state: 'closed', fog: 'remembered' });
    for (const [viewer, eye] of this.eyes) if (eye.doors.has(id)) this.#stale.add(viewer);
  }

  /** Opens the eyes of a loaded player, whose knowledge already holds what they see. */
  resume(): void {
    for (const id of this.#truth.bodies.keys()) {
      const eye = this.#look(id);
      if (eye) this.eyes.set(id, eye);
    }
  }

  /** Brings the knowledge up to date with the changes to the truth. */
  observe(): void {
    const { bodies, changed } = this.#truth;
    const { sightings } = this.knowledge;
    this.#findStale();
    const looked = this.#stale.size > 0;
    // Sorted, because the order in which areas are joined shows in the rounding.
    for (const id of [...this.#stale].sort()) this.#refresh(id);
    if (looked) this.#seeDoors();
    this.#stale.clear();
    if (looked || changed.pieces.size > 0) this.#seePieces();

    for (const id of looked ? new Set([...bodies.keys(), ...sightings.known.keys()]) : changed.bodies) {
      const entity = bodies.get(id)?.entity;
      if (entity && (entity.owner === this.player || this.#sees(entity))) sightings.see(entity);
      else this.#lose(id);
    }
  }

  #lose(id: string): void {
    const { sightings } = this.knowledge;
    // A player knows when an entity is no longer theirs, so it leaves no ghost.
    if (sightings.known.get(id)?.owner === this.player) sightings.forget(id);
    else sightings.lose(id, (at) => this.#sees(at));
  }

  #findStale(): void {
    const { bodies, pieces, changed, sightRadius } = this.#truth;
    for (const id of changed.bodies) {
      const entity = bodies.get(id)?.entity;
      const viewer = entity?.owner === this.player ? viewerOf(entity, sightRadius) : undefined;
      if (!sameJson(viewer, this.eyes.get(id)?.viewer)) this.#stale.add(id);
    }
    for (const door of changed.doors) {
      for (const [id, eye] of this.eyes) if (eye.doors.has(door)) this.#stale.add(id);
    }
    for (const pieceId of changed.pieces) {
      const piece = pieces.get(pieceId);
      const outline = piece ? pieceOutline(piece) : [];
      for (const [id, eye] of this.eyes) {
        if (eye.pieces.has(pieceId) || outline.some(({ a, b }) => meetsBox(eye.box, a, b))) this.#stale.add(id);
      }
    }
  }

  #look(id: string): Eye | undefined {
    const entity = this.#truth.bodies.get(id)?.entity;
    if (entity?.owner !== this.player) return undefined;
    return new Eye(this.#truth, this.knowledge.lattice, viewerOf(entity, this.#truth.sightRadius), this.discovered);
  }

  #refresh(id: string): void {
    const { cones, patches, walls, lattice } = this.knowledge;
    const old = this.eyes.get(id);
    const eye = this.#look(id);
    put(this.eyes, id, eye);
    cones.set(id, eye && { id, owner: this.player, polygon: eye.polygon });
    if (!eye) return;
    // Learning the same thing twice could round differently, and so betray the unseen change that led to a second look.
    if (!sameJson(old?.polygon, eye.polygon)) explore(patches, lattice, eye.polygon);
    if (!sameJson(old?.walls, eye.walls)) learnWalls(walls, eye.walls, lattice.step);
  }

  #sees(at: Point): boolean {
    for (const eye of this.eyes.values()) if (eye.sees(this.#truth, at)) return true;
    return false;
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
        (at) => onMap(this.#truth.level, at) && this.#sees(at),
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
