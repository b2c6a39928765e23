// The one rule, for every space, of which entities a player sees and which they remember.
import type { SeenFog } from './fog.js';

/** A player, as far as the rule needs to know. `Place` is where an entity is: a point, or a room. */
export interface Witness<Place> {
  /** Undefined for the overview. */
  readonly player: string | undefined;
  readonly sees: (place: Place) => boolean;
}

interface Owned {
  readonly owner?: string;
}

/**
 * How an entity is listed for a player, or undefined if it is not. `entity` is the truth, or undefined once it is gone,
 * and `ghost` is what the player last saw of it, if it leaves one.
 *
 * - The player's own entities and those in sight are visible.
 * - A ghost stays until its place is in sight.
 * - A player knows when an entity is no longer theirs, so that leaves no ghost.
 */
export function fogOf<Place>(
  witness: Witness<Place>,
  entity: (Place & Owned) | undefined,
  ghost: (Place & Owned) | undefined,
): SeenFog | undefined {
  if (entity && perceives(witness, entity)) return 'visible';
  return ghost && !isOwn(witness, ghost) && !witness.sees(ghost) ? 'remembered' : undefined;
}

export const perceives = <Place>(witness: Witness<Place>, entity: Place & Owned): boolean =>
  witness.sees(entity) || isOwn(witness, entity);

const isOwn = ({ player }: Pick<Witness<unknown>, 'player'>, { owner }: Owned) =>
  owner !== undefined && owner === player;
