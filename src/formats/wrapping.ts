import { FoglineError } from '../core/errors.js';
import type { MapFile } from './map-file.js';
import { placeAt } from './place.js';

// Text that is copied from a page or kept by hand often has something around the map itself.
const WRAPPINGS: readonly (readonly [found: RegExp, problem: string])[] = [
  [/^(?=```)/m, 'The map is inside a Markdown code fence. Keep only what is between the lines of ```.'],
  [
    /^\s*(?=(\/\*[^{]{0,4000}|((\/\/|#)[^\n]*\n\s*){1,100})\{\s*")/,
    'This looks like JSON after a comment, and JSON has no comments. Remove all before the first {.',
  ],
  [
    /^\s*(?=\[\s*\{\s*")/,
    'This is a JSON list, and a map is a JSON object. If these are rooms, write { "rooms": [...] }.',
  ],
];

/** Called with a reader's refusal. Throws a better one if the cause is what stands around the map. */
export function refuseWrapping(file: MapFile, error: unknown): void {
  if (!(error instanceof FoglineError) || !['bad-file', 'bad-level'].includes(error.code)) return;
  if (/^\s*[{<]/.test(file.text)) return;
  for (const [found, problem] of WRAPPINGS) {
    const match = found.exec(file.text);
    if (match) file.fail(problem, placeAt(file.text, match.index + match[0].length));
  }
}
