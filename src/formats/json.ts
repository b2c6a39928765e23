import { visit } from 'jsonc-parser';
import { FoglineError, quote } from '../core/errors.js';
import { MAX_NESTING } from '../core/limits.js';
import { fileError, placeAt } from './place.js';

export function tooDeep(file: string, text: string, offset: number): FoglineError {
  return fileError('limit', file, `Nested too deeply: the limit is ${MAX_NESTING} levels.`, placeAt(text, offset));
}

/** `JSON.parse`, with a limit on nesting, and with a line and column that do not depend on the engine's wording. */
export function parseJson(text: string, file: string): unknown {
  try {
    checkNesting(text, file);
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof FoglineError) throw error;
    const offset = findFault(text);
    const found = offset < text.length ? `unexpected ${quote(text.slice(offset, offset + 12))}` : 'it ends too early';
    throw fileError('bad-file', file, `This is not valid JSON: ${found}.`, placeAt(text, offset));
  }
}

function checkNesting(text: string, file: string): void {
  const marks = /["[\]{}]/g;
  let depth = 0;
  while (marks.test(text)) {
    const at = marks.lastIndex - 1;
    if (text[at] === '"') marks.lastIndex = endOfString(text, at);
    else if (text[at] === ']' || text[at] === '}') depth--;
    else if (++depth > MAX_NESTING) throw tooDeep(file, text, at);
  }
}

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let slashes = 0;
    while (text[end - slashes - 1] === '\\') slashes++;
    if (slashes % 2 === 0) return end + 1;
  }
  return text.length;
}

/** The offset of the word or the mark at which the text stops being JSON. */
function findFault(text: string): number {
  let first = text.length;
  const onError = (_: unknown, offset: number) => {
    first = Math.min(first, offset);
  };
  visit(text, { onError }, { disallowComments: true });
  return first;
}
