// The one rule, for every space, of which entities a player sees and which they remember.
import type { Entity, Sense } from './entity.js';
import type { SeenFog } from './fog.js';

/** What the rule reads of an entity, besides its place. */
type Traits = Pick<Entity, 'owner' | 'hidden' | 'tags'>;

/** A player, or one viewer, as far as the rule needs to know. `Place` is where an entity is: a point, or a room. */
export interface Witness<Place> {
  /** Undefined for the overview. */
  readonly player: string | undefined;
  /** Whether any part of the place is in sight. */
  sees(place: Place): boolean;
  /** Whether this owner's hidden entities are shown, because the owner shares with the player. */
  isTrustedBy?(owner: string | undefined): boolean;
  /** Whether a sense finds this entity, which has tags. */
  senses?(entity: Place & Traits): boolean;
}

/**
 * How an entity is listed for a player, or undefined if it is not. `entity` is the truth, or undefined once it is gone,
 * and `ghost` is what the player last saw of it, if it leaves one.
 *
 * - The player's own entities, and those that they detect, are visible.
 * - A ghost stays until its place is in sight. One that `lingers`, a last-known position, stays even then.
 * - A player knows when an entity is no longer theirs, so that leaves no ghost.
 */
export function fogOf<Place>(
  witness: Witness<Place>,
  entity: (Place & Traits) | undefined,
  ghost: (Place & Traits) | undefined,
  lingers = false,
): SeenFog | undefined {
  if (entity && perceives(witness, entity)) return 'visible';
  if (!ghost || isOwn(witness, ghost)) return undefined;
  return lingers || !witness.sees(ghost) ? 'remembered' : undefined;
}

export const perceives = <Place>(witness: Witness<Place>, entity: Place & Traits): boolean =>
  detects(witness, entity) || isOwn(witness, entity);

/** By sight or by a sense. */
export function detects<Place>(witness: Witness<Place>, entity: Place & Traits): boolean {
  const shows = !entity.hidden || isOwn(witness, entity) || witness.isTrustedBy?.(entity.owner);
  if (shows && witness.sees(entity)) return true;
  return entity.tags !== undefined && witness.senses?.(entity) === true;
}

/** Whether one of a viewer's senses finds a target. `reaches` is the space's own test of range and walls. */
export const isSensedBy = (viewer: Entity, target: Traits, reaches: (sense: Sense) => boolean): boolean =>
  viewer.senses?.some((sense) => target.tags?.includes(sense.tag) && reaches(sense)) ?? false;

const isOwn = ({ player }: Pick<Witness<unknown>, 'player'>, { owner }: Traits) =>
  owner !== undefined && owner === player;
