import { quote } from '../../../core/errors.js';

/** The words of a name in snake case, camel case or prose, in lower case and without a plural s. */
export const wordsOf = (name: string): string[] =>
  (name.slice(0, 200).match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})/gu) ?? []).map((word) =>
    word.toLowerCase().replace(/s$/, ''),
  );

/** A test for whether a name has one of these words. */
export function anyWord(list: string): (name: string) => boolean {
  const words = new Set(list.split(' '));
  return (name) => wordsOf(name).some((word) => words.has(word));
}

/** Old Tiled files store every property as a string. */
export const isTrue = (value: unknown): boolean =>
  value === true || value === 1 || /^(true|yes|1)$/i.test(textOf(value));
export const isFalse = (value: unknown): boolean =>
  value === false || value === 0 || /^(false|no|0)$/i.test(textOf(value));

export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

/** Names for a message, each once, and not too many. */
export function listed(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  return distinct.slice(0, 8).map(quote).join(', ') + (distinct.length > 8 ? ` and ${distinct.length - 8} more` : '');
}
