import type { Entity } from '../core/entity.js';
import type { Witness } from '../core/perception.js';
import type { Roster } from '../core/roster.js';
import { sortedIds } from '../core/sightings.js';
import { doorExtent, pieceExtent } from './extents.js';
import { ExtentIndex } from './geometry/extent-index.js';
import type { Extent } from './geometry/plane.js';
import { extentAround, meetsDisc, type Ring } from './geometry/rings.js';
import { Knowledge } from './knowledge.js';
import type { Door } from './mesh/obstacles.js';
import { type Piece, pieceOutline, sameShape } from './pieces.js';
import { Recollection } from './recollection.js';
import { type Place, sensesPlace } from './sight/detect.js';
import type { Eye } from './sight/eye.js';
import { put, type Truth } from './truth.js';
import { VectorView } from './view.js';

type Shares = Pick<Roster<unknown>, 'isSharing'>;

/** The world's side of one player: it looks through the eyes that it is given, and writes what they see to the knowledge. */
export class Observer implements Witness<Place> {
  readonly player: string;
  readonly knowledge: Knowledge;
  readonly view: VectorView;
  readonly memory: Recollection;
  /** By entity id. */
  readonly eyes = new Map<string, Eye>();
  readonly #truth: Truth;
  readonly #shares: Shares;
  readonly #eyeIndex: ExtentIndex<Eye>;
  readonly #ghosts: ExtentIndex<string>;
  /** The eyes, old and new, whose doors, pieces and entities have yet to be gone through. */
  #touched: Eye[] = [];

  constructor(player: string, truth: Truth, shares: Shares) {
    this.player = player;
    this.knowledge = new Knowledge(truth.level, false);
    this.knowledge.dark = truth.settings.dark;
    this.knowledge.commit();
    this.view = new VectorView(player, this.knowledge);
    this.memory = new Recollection(this.knowledge, truth);
    this.#truth = truth;
    this.#shares = shares;
    this.#eyeIndex = new ExtentIndex(truth.level);
    this.#ghosts = new ExtentIndex(truth.level);
    this.knowledge.sightings.watchers.push((old, entity) => {
      if (entity?.fog === 'remembered') this.#ghosts.set(entity.id, extentAround(entity, entity.radius));
      else if (old?.fog === 'remembered') this.#ghosts.set(old.id);
    });
  }

  sees(place: Place): boolean {
    return this.#eyesNear(place).some((eye) => eye.sees(place));
  }

  isTrustedBy(owner: string | undefined): boolean {
    return owner !== undefined && this.#shares.isSharing(owner, this.player);
  }

  senses(target: Place & Pick<Entity, 'tags'>): boolean {
    return this.#eyesNear(target).some(({ entity }) => sensesPlace(this.#truth, entity, target));
  }

  /** Takes in what an entity sees. Without an eye, it no longer sees for this player. */
  look(id: string, eye: Eye | undefined): void {
    const old = this.#hold(id, eye);
    for (const each of [old, eye]) if (each) this.#touched.push(each);
    this.memory.look(id, eye);
  }

  /** For a loaded player, whose knowledge already holds what the eye sees. */
  resume(id: string, eye: Eye): void {
    this.#hold(id, eye);
    this.memory.resume(id, eye);
  }

  /** After `look`: brings doors, pieces and entities up to date, and those with these ids wherever they are. */
  notice(entityIds: Iterable<string>): void {
    const { bodies, bodyIndex, changed } = this.#truth;
    const touched = this.#touched;
    let ids = entityIds;
    if (touched.length > 0) {
      this.#touched = [];
      this.#seeDoors(touched);
      this.#seePieces(touched);
      ids = new Set([
        ...ids,
        ...touched.flatMap(({ reach }) => bodyIndex.search(reach).concat(this.#ghosts.search(reach))),
      ]);
    }
    for (const id of ids) this.knowledge.sightings.update(id, bodies.get(id)?.entity, this, changed.finals.get(id));
  }

  discover(id: string): void {
    const door = this.#truth.doors.get(id);
    if (!door || !this.memory.discover(door)) return;
    for (const [viewer, eye] of this.eyes) if (eye.doors.has(id)) this.look(viewer, eye);
    this.notice([]);
  }

  /** Forgets what is out of sight in an area, given in steps, or everywhere. */
  forget(area: Ring | undefined): void {
    const { sightings, rounding } = this.knowledge;
    for (const ghost of sightings.known.values()) {
      const isThere = !area || meetsDisc(area, rounding.scale(ghost), 1 + (ghost.radius ?? 0) / rounding.step);
      if (ghost.fog === 'remembered' && isThere) sightings.forget(ghost.id);
    }
    this.memory.forget(area && [area]);
    for (const id of sortedIds(this.eyes.keys())) this.look(id, this.eyes.get(id));
    this.notice([]);
  }

  /** For a new run, before the eyes look. */
  restart(): void {
    const { sightings } = this.knowledge;
    sightings.forgetGhosts();
    sightings.leavesGhost.clear();
    sightings.leavesLastSeen.clear();
    this.memory.discovered.clear();
    this.memory.forget(undefined);
    for (const id of this.eyes.keys()) this.#hold(id, undefined);
  }

  /** Shuts the eyes of a removed player for good. */
  leave(): void {
    for (const id of this.eyes.keys()) this.look(id, undefined);
    this.notice([]);
    const { sightings } = this.knowledge;
    for (const id of sightings.known.keys()) sightings.update(id, undefined, this);
  }

  /** Returns the eye that it replaces. */
  #hold(id: string, eye: Eye | undefined): Eye | undefined {
    const old = this.eyes.get(id);
    if (old) this.#eyeIndex.set(old);
    if (eye) this.#eyeIndex.set(eye, eye.reach);
    put(this.eyes, id, eye);
    return old;
  }

  #eyesNear(place: Place): Eye[] {
    return this.#eyesIn(extentAround(place, place.radius));
  }

  #eyesIn(extent: Extent): Eye[] {
    return this.#eyeIndex.search(extent);
  }

  #seeDoors(touched: readonly Eye[]): void {
    const { doors } = this.knowledge;
    for (const id of sortedIds(touched.flatMap((eye) => [...eye.doors.keys()]))) {
      const door = this.#truth.doors.get(id);
      const old = doors.items.get(id);
      if (door && this.#makesOut(door)) {
        // A secret door that is made out, and was not known, stands open.
        this.memory.discover(door);
        doors.set(id, { ...door, fog: 'visible' });
      } else if (old?.fog === 'visible') doors.set(id, { ...old, fog: 'remembered' });
    }
  }

  #makesOut(door: Door): boolean {
    return !this.memory.isDisguised(door) && this.#eyesIn(doorExtent(door)).some((eye) => eye.doors.get(door.id));
  }

  #seePieces(touched: readonly Eye[]): void {
    const { pieces } = this.knowledge;
    if (pieces.items.size + this.#truth.pieces.size === 0) return;
    for (const id of new Set(touched.flatMap((eye) => [...eye.pieces.keys(), ...pieces.idsNear(eye.extent)]))) {
      const [piece, old] = [this.#truth.pieces.get(id), pieces.items.get(id)];
      const seen = new Set(piece && this.#eyesIn(pieceExtent(piece)).flatMap((eye) => [...(eye.pieces.get(id) ?? [])]));
      if (piece && seen.size > 0) pieces.set(id, { ...asSeen(piece, seen, old), fog: 'visible' });
      else if (old) pieces.set(id, this.#seesPlaceOf(old) ? undefined : { ...old, fog: 'remembered' });
    }
  }

  #seesPlaceOf(piece: Piece): boolean {
    const outline = pieceOutline(piece);
    return this.#eyesIn(pieceExtent(piece)).some((eye) =>
      outline.some((segment) => eye.partsInSight(segment).length > 0),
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
