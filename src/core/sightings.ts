import { checkOneOf } from './check.js';
import { checkEntity, type Entity, snapshot } from './entity.js';
import { SEEN_FOGS, type SeenFog } from './fog.js';
import { type Json, sameJson } from './json.js';
import { fogOf, perceives, type Witness } from './perception.js';
import type { Point } from './point.js';

/** An entity as a player last saw it. */
export interface SeenEntity extends Point {
  readonly id: string;
  readonly kind?: string;
  readonly owner?: string;
  readonly facing?: number;
  readonly data?: Json;
  readonly layer?: number;
  readonly size?: { readonly width: number; readonly height: number };
  readonly radius?: number;
  /** 'remembered' for a ghost. */
  readonly fog: SeenFog;
}

/** What changed among the entities of a view, as sorted ids. */
export interface EntityChange {
  readonly entities: readonly string[];
  /** Those that came into sight, or that a sense found. */
  readonly appeared: readonly string[];
  /** Those that left it, whether or not a ghost stays. */
  readonly vanished: readonly string[];
}

export const NO_IDS: readonly string[] = Object.freeze([]);

type Watcher = (old: SeenEntity | undefined, entity: SeenEntity | undefined) => void;

/** The entities that one player knows of. */
export class Sightings {
  readonly known = new Map<string, SeenEntity>();
  // Only the world's side needs these: the ids that had `ghost` when they were last seen, and those that had `lastSeen`.
  readonly leavesGhost = new Set<string>();
  readonly leavesLastSeen = new Set<string>();
  /** Each is told of every entity as it is replaced, to keep an index of them. */
  readonly watchers: Watcher[] = [];
  /** The same, for one who need not hear of an entity that moves in sight. */
  ghostWatcher: Watcher | undefined;
  /** The `lastSeen` ghosts whose places have been in sight ever since they were left there. */
  readonly #lingering = new Set<string>();
  /** The first `#changes` of these. The list is written over and not made anew, which every step would pay for. */
  #changed: string[] = [];
  #changes = 0;
  #lastIds = NO_IDS;
  /** An id for each time that it became visible, or ceased to be. */
  #flips: string[] = [];
  #list: readonly SeenEntity[] | undefined;

  /**
   * Lists an entity as the rule of perception says. `entity` is undefined once it is gone, and `final` is then how it was
   * when it went.
   */
  update(id: string, entity: Entity | undefined, witness: Witness<Point>, final?: Entity): void {
    const old = this.known.get(id);
    const wasVisible = old?.fog === 'visible';
    // One who is seen to die has no last-known position. One who slips away and dies unseen does.
    const marksPlace = this.leavesLastSeen.has(id) && !(wasVisible && !entity && final && perceives(witness, final));
    const lingers = marksPlace && (wasVisible || this.#lingering.has(id));
    const fog = fogOf(witness, entity, marksPlace || this.leavesGhost.has(id) ? old : undefined, lingers);
    if (fog === 'visible') this.see(entity as Entity);
    else if (!fog || !old) this.forget(id);
    else this.addGhost(old, lingers && witness.sees(old));
  }

  /** For an entity that the player `perceives`. Returns its record. */
  see(entity: Entity): SeenEntity {
    const { id } = entity;
    keepIf(this.leavesGhost, id, entity.ghost);
    if (entity.lastSeen || this.leavesLastSeen.size > 0) {
      keepIf(this.leavesLastSeen, id, entity.lastSeen);
      this.#lingering.delete(id);
    }
    const old = this.known.get(id);
    const seen = asSeen(entity, 'visible');
    if (old?.x === seen.x && old.y === seen.y && sameJson(old, seen)) return old;
    this.set(seen, old);
    return seen;
  }

  /** A quicker `see`, for an entity that has only moved since that returned this record. The record is written over. */
  move(record: SeenEntity & { x: number; y: number }, { x, y }: Point): void {
    if (record.x === x && record.y === y) return;
    const old = this.watchers.length > 0 ? { ...record } : undefined;
    record.x = x;
    record.y = y;
    this.#changed[this.#changes++] = record.id;
    this.#list = undefined;
    if (old) for (const watch of this.watchers) watch(old, record);
  }

  /** `lingers` is for a `lastSeen` ghost whose place is in sight. */
  addGhost(entity: SeenEntity, lingers: boolean): void {
    keepIf(this.#lingering, entity.id, lingers);
    if (this.known.get(entity.id)?.fog !== 'remembered') this.set({ ...entity, fog: 'remembered' });
  }

  set(entity: SeenEntity, old = this.known.get(entity.id)): void {
    this.#touch(entity.id, old, entity);
    this.known.set(entity.id, entity);
  }

  forget(id: string): void {
    keepIf(this.leavesGhost, id, false);
    keepIf(this.leavesLastSeen, id, false);
    keepIf(this.#lingering, id, false);
    const old = this.known.get(id);
    if (this.known.delete(id)) this.#touch(id, old, undefined);
  }

  forgetGhosts(): void {
    for (const { id, fog } of this.known.values()) if (fog === 'remembered') this.forget(id);
  }

  get(id: string): SeenEntity | undefined {
    const entity = this.known.get(id);
    return entity && snapshot(entity);
  }

  /** Sorted by id, because the order in which entities were added is not the player's to know. */
  list(): readonly SeenEntity[] {
    this.#list ??= Object.freeze([...this.known.values()].sort(byId).map(snapshot));
    return this.#list;
  }

  get hasChanged(): boolean {
    return this.#changes > 0;
  }

  describeChange(): EntityChange {
    const entities = this.#changedIds();
    if (this.#flips.length === 0) return { entities, appeared: NO_IDS, vanished: NO_IDS };
    // One that came and went again is as it was.
    const flipped = new Set<string>();
    for (const id of this.#flips) if (!flipped.delete(id)) flipped.add(id);
    const nowVisible = (isVisible: boolean) =>
      sortedIds([...flipped].filter((id) => (this.known.get(id)?.fog === 'visible') === isVisible));
    return { entities, appeared: nowVisible(true), vanished: nowVisible(false) };
  }

  #changedIds(): readonly string[] {
    // The same hero's step, again and again, needs no new list.
    const isAsBefore = this.#changes === 1 && this.#lastIds.length === 1 && this.#lastIds[0] === this.#changed[0];
    if (!isAsBefore) this.#lastIds = sortedIds(this.#changed.slice(0, this.#changes));
    return this.#lastIds;
  }

  endChange(): void {
    if (!this.hasChanged) return;
    if (this.#changes > 1 << 17) this.#changed = [];
    this.#changes = 0;
    if (this.#flips.length > 0) this.#flips = [];
  }

  /** Makes the pending change what sets these apart from other sightings. */
  changeFrom(old: Sightings): void {
    this.endChange();
    for (const id of new Set([...old.known.keys(), ...this.known.keys()])) {
      if (!sameJson(old.known.get(id), this.known.get(id))) this.#touch(id, old.known.get(id), this.known.get(id));
    }
  }

  #touch(id: string, old: SeenEntity | undefined, entity: SeenEntity | undefined): void {
    this.#changed[this.#changes++] = id;
    this.#list = undefined;
    if ((old?.fog === 'visible') !== (entity?.fog === 'visible')) this.#flips.push(id);
    this.ghostWatcher?.(old, entity);
    for (let index = 0; index < this.watchers.length; index++) this.watchers[index](old, entity);
  }
}

function keepIf(ids: Set<string>, id: string, isKept: boolean | undefined): void {
  if (isKept) ids.add(id);
  else if (ids.size > 0) ids.delete(id);
}

/** The fields of an entity that a player gets. */
function asSeen({ id, kind, owner, x, y, facing, data, layer, size, radius }: Entity, fog: SeenFog): SeenEntity {
  const seen = { id, kind, owner, x, y, facing, data, fog };
  return layer === undefined && size === undefined && radius === undefined ? seen : { ...seen, layer, size, radius };
}

/** For what a save or a packet says that a player has seen. */
export const checkSeenEntity = ({ fog, ...entity }: SeenEntity): SeenEntity =>
  asSeen(checkEntity(entity), checkOneOf(fog, SEEN_FOGS, 'The fog of an entity', 'bad-file'));

export const byId = (a: { id: string }, b: { id: string }): number => (a.id < b.id ? -1 : 1);

/** Ids as a listener gets them: sorted, each once. */
export const sortedIds = (ids: Iterable<string>): readonly string[] => Object.freeze([...new Set(ids)].sort());
