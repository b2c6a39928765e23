import { type ErrorCode, FoglineError, quote } from './errors.js';

/** Throws "`what` must be `expected`, but got `value`." */
export function refuse(what: string, expected: string, value: unknown, code: ErrorCode = 'bad-argument'): never {
  throw new FoglineError(code, `${what} must be ${expected}, but got ${quote(value)}.`);
}

/** Players, ids and kinds are strings that are not empty. */
export function checkName(value: unknown, what: string, code?: ErrorCode): string {
  return typeof value === 'string' && value ? value : refuse(what, 'a string that is not empty', value, code);
}

/** A radius or a range: 0 or more, `Infinity` included. */
export function checkDistance(value: unknown, what: string, code?: ErrorCode): number {
  return typeof value === 'number' && value >= 0 ? value : refuse(what, 'a number, 0 or more', value, code);
}

export function checkFinite(value: unknown, what: string, code?: ErrorCode): number {
  return Number.isFinite(value) ? (value as number) : refuse(what, 'a finite number', value, code);
}

export function checkOneOf<T>(value: unknown, allowed: readonly T[], what: string, code?: ErrorCode): T {
  if (allowed.includes(value as T)) return value as T;
  return refuse(what, `one of ${allowed.slice(0, 20).map(quote).join(', ')}`, value, code);
}

export function checkList<T>(value: readonly T[], what: string, code?: ErrorCode): readonly T[] {
  return Array.isArray(value) ? value : refuse(what, 'a list', value, code);
}

/** With `keys`, any other key is refused, so that a misspelt option is not silently ignored. */
export function checkObject<T>(value: T, what: string, keys?: readonly string[], code?: ErrorCode): T {
  if (typeof value !== 'object' || !value || Array.isArray(value)) refuse(what, 'an object', value, code);
  if (keys) for (const key in value) if (!keys.includes(key)) refuseKey(key, keys, what, code);
  return value;
}

const inOneSpelling = (key: string) => key.toLowerCase().replace('color', 'colour').replace('center', 'centre');

function refuseKey(key: string, keys: readonly string[], what: string, code: ErrorCode = 'bad-argument'): never {
  const meant = keys.find((known) => inOneSpelling(known) === inOneSpelling(key));
  const hint = meant ? ` Did you mean "${meant}"?` : keys.includes('data') ? ' Put your own fields in "data".' : '';
  const expected = `one of ${keys.map(quote).join(', ')}`;
  throw new FoglineError(code, `${what}: each key must be ${expected}, but got ${quote(key)}.${hint}`);
}

export function checkFunction<T>(value: T, what: string): T {
  return typeof value === 'function' ? value : refuse(what, 'a function', value);
}

export function unknownId(what: string, id: unknown): never {
  throw new FoglineError('unknown-id', `There is no ${what} with the id ${quote(id)}.`);
}

export function duplicateId(what: string, id: string): never {
  throw new FoglineError('duplicate-id', `The ${what} id ${quote(id)} is already taken. Give each its own.`);
}
