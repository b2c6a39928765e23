import type { SeenEntity } from '../core/sightings.js';

/** An entity's `data.name` if it has one, or else its id. */
export function nameOf({ id, data }: Pick<SeenEntity, 'id' | 'data'>): string {
  const { name } = Object(data);
  return typeof name === 'string' && name ? name : id;
}
