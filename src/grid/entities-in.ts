// Finds the known entities in a part of a view, at a cost that does not grow with those elsewhere.
import { snapshot } from '../core/entity.js';
import { INTERNALS } from '../core/internals.js';
import { byId, type SeenEntity } from '../core/sightings.js';
import type { GridKnowledge } from './knowledge.js';
import type { GridRegion } from './level.js';
import { AreaIndex } from './topology/area-index.js';
import { boundsOf } from './topology/footprint.js';
import type { GridView } from './view.js';

/** Made for a view when it is first drawn, and kept up to date from then on. */
class EntityIndex {
  readonly byArea: AreaIndex<string>;
  readonly #knowledge: GridKnowledge;
  /** The least id among the player's own entities: null if there are none, and undefined if it must be searched for. */
  #firstOwn: string | null | undefined;

  constructor(knowledge: GridKnowledge) {
    this.byArea = new AreaIndex(knowledge.topology);
    this.#knowledge = knowledge;
    for (const entity of knowledge.entities.known.values()) this.#replace(undefined, entity);
    knowledge.entities.watchers.push((old, entity) => this.#replace(old, entity));
  }

  firstOwn(): string | null {
    if (this.#firstOwn === undefined) {
      this.#firstOwn = null;
      for (const entity of this.#knowledge.entities.known.values()) this.#considerAsFirst(entity);
    }
    return this.#firstOwn;
  }

  #replace(old: SeenEntity | undefined, entity: SeenEntity | undefined): void {
    if (entity) this.byArea.set(entity.id, boundsOf(entity));
    else if (old) this.byArea.delete(old.id);
    if (old && old.id === this.#firstOwn && old.owner !== entity?.owner) this.#firstOwn = undefined;
    if (entity && this.#firstOwn !== undefined) this.#considerAsFirst(entity);
  }

  #considerAsFirst({ id, owner }: SeenEntity): void {
    const isOwn = owner !== undefined && owner === this.#knowledge.player;
    if (isOwn && (!this.#firstOwn || id < this.#firstOwn)) this.#firstOwn = id;
  }
}

const indexes = new WeakMap<GridKnowledge, EntityIndex>();

function indexOf(knowledge: GridKnowledge): EntityIndex {
  if (!indexes.has(knowledge)) indexes.set(knowledge, new EntityIndex(knowledge));
  return indexes.get(knowledge) as EntityIndex;
}

/** Those of `view.entities()` that cover a cell of a rectangle, which may lie beyond a seam. */
export function entitiesIn(view: GridView, { x, y, width, height }: Omit<GridRegion, 'id'>): SeenEntity[] {
  const { knowledge } = view[INTERNALS];
  const { byArea } = indexOf(knowledge);
  const parts = knowledge.topology.partsOnMap({ left: x, top: y, right: x + width - 1, bottom: y + height - 1 });
  const ids = new Set(parts.flatMap((part) => byArea.search(part)));
  return Array.from(ids, (id) => snapshot(knowledge.entities.known.get(id) as SeenEntity)).sort(byId);
}

/** The first of `view.entities()` that is the player's own. */
export function firstOwnEntity(view: GridView): SeenEntity | undefined {
  const id = indexOf(view[INTERNALS].knowledge).firstOwn();
  return id === null ? undefined : view.entity(id);
}
