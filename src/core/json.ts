import { refuse } from './check.js';
import { checkLimit, MAX_NESTING } from './limits.js';

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json | undefined };

/** A deep, frozen copy, so that neither the giver nor a reader can change what a world or a view holds. */
export function frozenJson<T = Json>(value: unknown, what: string, depth = 0): T {
  checkLimit(depth, MAX_NESTING, `levels of nesting (${what})`);
  // JSON has no -0, and a loaded game must equal the saved one.
  if (value === 0) return 0 as T;
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) {
    return value as T;
  }
  const copy = (item: unknown) => frozenJson(item, what, depth + 1);
  if (Array.isArray(value)) return Object.freeze(Array.from(value, copy)) as T;
  if (Object.prototype.toString.call(value) !== '[object Object]') refuse(what, 'plain JSON', String(value));
  const entries = Object.entries(value as object).filter(([, item]) => item !== undefined);
  return Object.freeze(Object.fromEntries(entries.map(([key, item]) => [key, copy(item)]))) as T;
}

/** A radius or an angle as a save holds it, because JSON has no Infinity. */
export type Reach = number | 'Infinity';

const writeReach = <T>(value: T): T | Reach => (value === Infinity ? 'Infinity' : value);

/** A copy of a record with each endless number written as a string. */
export const writeReaches = <T extends object>(record: T): T =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, writeReach(value)])) as T;

/** The other way round. Only under these keys is the string a number. */
export function readReaches<T extends object>(record: T, keys: readonly string[]): T {
  const endless = keys.filter((key) => record[key as keyof T] === 'Infinity');
  return { ...record, ...Object.fromEntries(endless.map((key) => [key, Infinity])) };
}

/** Deep equality of plain data. The order of keys does not count. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || Array.isArray(a) !== Array.isArray(b)) return false;
  const [left, right] = [a, b] as Record<string, unknown>[];
  for (const key in left) if (!sameJson(left[key], right[key])) return false;
  for (const key in right) if (right[key] !== undefined && !Object.hasOwn(left, key)) return false;
  return true;
}
