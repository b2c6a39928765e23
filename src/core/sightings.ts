import { checkOneOf } from './check.js';
import { checkEntity, type Entity, snapshot } from './entity.js';
import { SEEN_FOGS, type SeenFog } from './fog.js';
import { type Json, sameJson } from './json.js';
import { fogOf, type Witness } from './perception.js';
import type { Point } from './point.js';

/** An entity as a player last saw it. */
export interface SeenEntity extends Point {
  readonly id: string;
  readonly kind?: string;
  readonly owner?: string;
  readonly facing?: number;
  readonly data?: Json;
  /** 'remembered' for a ghost. */
  readonly fog: SeenFog;
}

/** The entities that one player knows of. */
export class Sightings {
  readonly known = new Map<string, SeenEntity>();
  /** The ids that leave a ghost, as they were last seen. Only the world's side needs them. */
  readonly leavesGhost = new Set<string>();
  /** The ids that changed since the owner of this list last emptied it. */
  changed: string[] = [];
  #list: readonly SeenEntity[] | undefined;

  /** Lists an entity as the rule of perception says, and returns how. `entity` is undefined once it is gone. */
  update(id: string, entity: Entity | undefined, witness: Witness<Point>): SeenFog | undefined {
    const old = this.known.get(id);
    const fog = fogOf(witness, entity, this.leavesGhost.size > 0 && this.leavesGhost.has(id) ? old : undefined);
    if (fog === 'visible') this.see(entity as Entity);
    else if (!fog) this.forget(id);
    else if (old?.fog === 'visible') this.set({ ...old, fog });
    return fog;
  }

  /** For an entity that the player `perceives`. */
  see({ id, kind, owner, x, y, facing, data, ghost }: Entity): void {
    const old = this.known.get(id);
    if (ghost) this.leavesGhost.add(id);
    else if (this.leavesGhost.size > 0) this.leavesGhost.delete(id);
    const inPlace = old?.x === x && old.y === y && old.fog === 'visible';
    if (inPlace && old.kind === kind && old.owner === owner && old.facing === facing && sameJson(old.data, data))
      return;
    this.set({ id, kind, owner, x, y, facing, data, fog: 'visible' });
  }

  set(entity: SeenEntity): void {
    this.known.set(entity.id, entity);
    this.#touch(entity.id);
  }

  forget(id: string): void {
    this.leavesGhost.delete(id);
    if (this.known.delete(id)) this.#touch(id);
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

  #touch(id: string): void {
    this.changed.push(id);
    this.#list = undefined;
  }
}

/** For what a save or a packet says that a player has seen. */
export function checkSeenEntity({ fog, ...entity }: SeenEntity): SeenEntity {
  const { id, kind, owner, x, y, facing, data } = checkEntity(entity);
  return { id, kind, owner, x, y, facing, data, fog: checkOneOf(fog, SEEN_FOGS, 'The fog of an entity', 'bad-file') };
}

export const byId = (a: { id: string }, b: { id: string }): number => (a.id < b.id ? -1 : 1);

/** Ids as a listener gets them: sorted, each once. */
export const sortedIds = (ids: Iterable<string>): readonly string[] => Object.freeze([...new Set(ids)].sort());
