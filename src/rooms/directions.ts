import { refuse } from '../core/check.js';
import type { Point } from '../core/point.js';

/** The step that each compass direction takes, clockwise from north. */
export const COMPASS: ReadonlyMap<string, Point> = /* @__PURE__ */ new Map([
  ['north', { x: 0, y: -1 }],
  ['northeast', { x: 1, y: -1 }],
  ['east', { x: 1, y: 0 }],
  ['southeast', { x: 1, y: 1 }],
  ['south', { x: 0, y: 1 }],
  ['southwest', { x: -1, y: 1 }],
  ['west', { x: -1, y: 0 }],
  ['northwest', { x: -1, y: -1 }],
]);

// In opposite pairs, and in the order in which exits are listed.
const DIRECTIONS = /* @__PURE__ */ 'north south east west northeast southwest southeast northwest up down in out'.split(
  ' ',
);
const SHORT = /* @__PURE__ */ 'n s e w ne sw se nw u d in out'.split(' ');

/** Whether it is one of the twelve directions, and not a named exit. */
export const isStandard = (direction: string): boolean => DIRECTIONS.includes(direction);

export const opposite = (direction: string): string | undefined => DIRECTIONS[DIRECTIONS.indexOf(direction) ^ 1];

/** How many floors an exit climbs. */
export const rise = (direction: string): number => (direction === 'up' ? 1 : direction === 'down' ? -1 : 0);

/** "NE", "North-East" and "north east" are all "northeast". A named exit is kept in lower case. */
export function normalDirection(text: string): string {
  if (isStandard(text)) return text;
  const words = text.trim().toLowerCase().replace(/\s+/g, ' ');
  const joined = words.replace(/[ _-]/g, '');
  return isStandard(joined) ? joined : (DIRECTIONS[SHORT.indexOf(joined)] ?? words);
}

/** A game may pass on whatever its player typed, so an empty line is no misuse, only a way that no exit leads. */
export const typedDirection = (text: string): string =>
  typeof text === 'string' ? normalDirection(text) : refuse('The direction', 'a string', text);

/** Compass directions first, then up, down, in and out, then named exits by name. */
export function byDirection(a: string, b: string): number {
  const rank = (direction: string) => (DIRECTIONS.indexOf(direction) + 13) % 13;
  return rank(a) - rank(b) || (a < b ? -1 : a > b ? 1 : 0);
}
