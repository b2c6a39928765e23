import { imageMeta } from 'image-meta';
import { checkLimit } from '../../core/limits.js';
import type { Size } from '../../vector/geometry/plane.js';
import { createVectorLevel, type VectorPicture } from '../../vector/level.js';
import { fromBase64, toBase64 } from '../base64.js';
import type { Reader } from '../reader.js';

/** 16,384 a side: the most that browsers draw on a canvas. */
const MAX_PIXELS = 268_435_456;

const SIGNATURES: readonly [VectorPicture['type'], RegExp][] = [
  ['image/png', /^\x89PNG/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/webp', /^RIFF.{4}WEBP/s],
];

function typeOf(bytes: Uint8Array = new Uint8Array()): VectorPicture['type'] | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 12));
  return SIGNATURES.find(([, signature]) => signature.test(head))?.[0];
}

/** The picture in a file's bytes, if they begin like a PNG, a JPEG or a WebP. */
export function pictureOf(bytes: Uint8Array): VectorPicture | undefined {
  const type = typeOf(bytes);
  return type && { type, url: `data:${type};base64,${toBase64(bytes)}` };
}

/** The picture in a base64 text, told by its first bytes. Anything else, a path included, is noted and never opened. */
export function readPicture(image: string, notes: string[]): VectorPicture | undefined {
  const base64 = image.replace(/^data:[^,]{0,64},|\s+/g, '');
  if (!base64) return undefined;
  const type = typeOf(fromBase64(base64.slice(0, 16)));
  if (type && !/[^A-Za-z0-9+/=]/.test(base64)) return { type, url: `data:${type};base64,${base64}` };
  notes.push('Left out the picture: it is not PNG, JPEG or WebP in base64. A path to a picture is never opened.');
  return undefined;
}

/** A picture's size as it is shown, or undefined if its header is broken. */
export function pixelsOf(bytes: Uint8Array): Size | undefined {
  try {
    const { width, height, orientation = 1 } = imageMeta(bytes);
    if (!(width > 0 && height > 0)) return undefined;
    // From 5 on, a camera's EXIF orientation turns the picture on its side.
    return orientation >= 5 ? { width: height, height: width } : { width, height };
  } catch {
    return undefined;
  }
}

export const pictureReader: Reader = {
  format: 'PNG, JPEG or WebP picture',
  isPicture: true,
  detect: (file) => typeOf(file.bytes) !== undefined,
  read(file) {
    const size = pixelsOf(file.bytes) ?? file.fail('This picture is damaged: its size cannot be read.');
    checkLimit(size.width * size.height, MAX_PIXELS, 'pixels in a picture');
    const notes = ['This is a picture, so the map has no walls. Its unit is the pixel.'];
    return createVectorLevel({ ...size, picture: pictureOf(file.bytes), notes });
  },
};
