import { type ErrorCode, type ErrorDetails, FoglineError } from '../core/errors.js';

/** Where a fault is: a line and column, counted from 1, or the keys that lead to it in JSON. */
export type Place = { readonly line: number; readonly column?: number } | readonly (string | number)[];

export function placeAt(text: string, offset: number): { line: number; column: number } {
  let line = 1;
  let start = 0;
  for (let end = text.indexOf('\n'); end >= 0 && end < offset; end = text.indexOf('\n', start)) {
    line++;
    start = end + 1;
  }
  return { line, column: offset - start + 1 };
}

/** A file's name or a library's message may hold escape codes, and a message may reach a terminal. */
const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

function describe(place: Place): string {
  if ('line' in place) return `Line ${place.line}${place.column ? `, column ${place.column}` : ''}: `;
  const steps = place.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key.slice(0, 80)}`));
  return steps.length ? `At ${printable(steps.join('').replace(/^\./, ''))}: ` : '';
}

export function fileError(
  code: ErrorCode,
  file: string,
  problem: string,
  place: Place = [],
  details?: ErrorDetails,
): FoglineError {
  const message = `${printable(file)}: ${describe(place)}${problem.split('\n').map(printable).join('\n')}`;
  return new FoglineError(code, message, { ...details, file, ...('line' in place && place) });
}

/** The same error, naming the file if it does not name one yet. */
export function inFile(error: unknown, file: string): unknown {
  if (!(error instanceof FoglineError) || error.file !== undefined) return error;
  const { code, name: _, ...details } = error;
  return fileError(code, file, error.message, [], details);
}
