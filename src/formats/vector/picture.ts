import type { VectorPicture } from '../../vector/level.js';
import { fromBase64 } from '../base64.js';

const SIGNATURES: readonly [VectorPicture['type'], RegExp][] = [
  ['image/png', /^\x89PNG/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/webp', /^RIFF.{4}WEBP/s],
];

/** The picture in a base64 text, told by its first bytes. Anything else, a path included, is noted and never opened. */
export function readPicture(image: string, notes: string[]): VectorPicture | undefined {
  const base64 = image.replace(/^data:[^,]{0,64},|\s+/g, '');
  if (!base64) return undefined;
  const head = String.fromCharCode(...(fromBase64(base64.slice(0, 16)) ?? []));
  const type = SIGNATURES.find(([, signature]) => signature.test(head))?.[0];
  if (type && !/[^A-Za-z0-9+/=]/.test(base64)) return { type, url: `data:${type};base64,${base64}` };
  notes.push('Left out the picture: it is not PNG, JPEG or WebP in base64. A path to a picture is never opened.');
  return undefined;
}
