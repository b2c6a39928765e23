import { FoglineError } from '../core/errors.js';
import { INTERNALS } from '../core/internals.js';

/**
 * A text that two results share only if they are the same, the order of keys included. What it cannot look into is
 * refused, because a test that compared two such things would always pass.
 */
export function fingerprint(value: unknown, outer: readonly unknown[] = []): string {
  if (typeof value === 'function') refuseResult('a function');
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value !== 'object' || !value) return String(value);
  if (outer.includes(value)) return `back to ${outer.indexOf(value)}`;
  if (INTERNALS in value) refuseResult('a world or a view');

  const inner = (item: unknown) => fingerprint(item, [...outer, value]);
  // By tag, since a test runner may give the test other globals than the library has.
  const tag = Object.prototype.toString.call(value).slice(8, -1);
  if (ArrayBuffer.isView(value)) return `${tag}(${new Uint8Array(value.buffer, value.byteOffset, value.byteLength)})`;
  if (tag.endsWith('ArrayBuffer')) return `${tag}(${new Uint8Array(value as ArrayBuffer)})`;
  if (['Array', 'Map', 'Set'].includes(tag)) return `${tag}(${Array.from(value as Iterable<unknown>, inner)})`;
  if ('toJSON' in value && typeof value.toJSON === 'function') return inner(value.toJSON());

  const entries = Object.entries(value);
  const prototype = Object.getPrototypeOf(value);
  const isPlain = !prototype || !Object.getPrototypeOf(prototype);
  if (tag !== 'Object' || (!isPlain && entries.length === 0))
    refuseResult(`an object of the class ${value.constructor?.name || tag}`);
  return `{${entries.map(([key, item]) => `${JSON.stringify(key)}:${inner(item)}`)}}`;
}

function refuseResult(what: string): never {
  const hint = 'Return JSON, text or bytes, or a promise of one of them.';
  throw new FoglineError('bad-argument', `The function's result holds ${what}, which cannot be compared. ${hint}`);
}
