// What an author may have written on a tile, an object or a layer to say what it is.
import type { Json } from '../../../core/json.js';
import type { Properties, Traits } from './sheet.js';
import { isTrue, textOf } from './words.js';

/** A property, or a member of a class-typed one. */
export interface Mark {
  readonly name: string;
  /** With the names of the properties that it is inside, as in `physics.solid`. */
  readonly path: string;
  readonly value: Json;
}

export function marksOf(properties: Properties, inside = ''): Mark[] {
  return Object.entries(properties).flatMap(([name, value]) =>
    typeof value === 'object' && value && !Array.isArray(value)
      ? marksOf(value as Properties, `${inside}${name}.`)
      : { name, path: inside + name, value },
  );
}

/** The names of the true properties that match a pattern. */
export const trueMarks = (properties: Properties, pattern: RegExp): string[] =>
  marksOf(properties).flatMap(({ name, path, value }) => (pattern.test(name) && isTrue(value) ? path : []));

/** Its class, and what stands in for one: tiles had no class before Tiled 1.0, so authors gave them a property. */
export function classesOf({ kind, properties }: Pick<Traits, 'kind' | 'properties'>): string[] {
  const standIns = marksOf(properties).filter(({ name }) => /^(tile_?)?(type|class|kind)$/i.test(name));
  return [kind, ...standIns.map(({ value }) => textOf(value))].filter(Boolean);
}
