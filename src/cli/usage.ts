import { quote } from '../core/errors.js';
import type { Point } from '../core/point.js';

/** The command was called wrongly: it exits with 2. For bad input throw a FoglineError, which exits with 1. */
export class UsageError extends Error {}

export function misused(flag: string, expected: string, value: unknown): never {
  throw new UsageError(`${flag} must be ${expected}, but got ${quote(value)}.`);
}

const toNumber = (text: string) => (text.trim() ? Number(text) : Number.NaN);

/** `numberFlag(flags.radius, '--radius', { least: 0 })`; undefined if the flag was not given. */
export function numberFlag(
  value: unknown,
  flag: string,
  { least = -Infinity, most = Infinity, whole = false } = {},
): number | undefined {
  if (value === undefined) return undefined;
  const number = toNumber(String(value));
  if (number >= least && number <= most && (!whole || Number.isInteger(number))) return number;
  const range = most < Infinity ? ` from ${least} to ${most}` : least > -Infinity ? `, ${least} or more` : '';
  return misused(flag, `a ${whole ? 'whole ' : ''}number${range}`, value);
}

/** `pointFlag(flags.at, '--at')` reads `x,y`; undefined if the flag was not given. */
export function pointFlag(value: unknown, flag: string, { whole = false } = {}): Point | undefined {
  if (value === undefined) return undefined;
  const parts = String(value).split(',').map(toNumber);
  if (parts.length === 2 && parts.every(whole ? Number.isInteger : Number.isFinite)) {
    return { x: parts[0], y: parts[1] };
  }
  return misused(flag, `two ${whole ? 'whole ' : ''}numbers, as in 3,4`, value);
}
