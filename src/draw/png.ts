import { zlibSync } from 'fflate';
import { checksum } from '../core/checksum.js';

const SIGNATURE = '\x89PNG\r\n\x1a\n';
/** 8 bits to a channel, RGBA, and the only methods that there are. */
const FORMAT = '\x08\x06\0\0\0';
/** The filter that stores each byte as its difference from the one above, which makes gradients small. */
const UP = 2;

/** RGBA pixels as the address of a PNG, for an `<image>`. It needs no canvas. */
export function pngAddress(data: Uint8ClampedArray, width: number, height: number): string {
  const stride = 4 * width;
  const rows = new Uint8Array((stride + 1) * height);
  for (let row = 0, from = 0, to = 0; row < height; row++) {
    rows[to++] = UP;
    for (const end = from + stride; from < end; from++) rows[to++] = data[from] - (row > 0 ? data[from - stride] : 0);
  }
  const packed = Array.from(zlibSync(rows), (byte) => String.fromCharCode(byte)).join('');
  const chunks = [chunk('IHDR', word(width) + word(height) + FORMAT), chunk('IDAT', packed), chunk('IEND', '')];
  return `data:image/png;base64,${btoa(SIGNATURE + chunks.join(''))}`;
}

// Bytes are characters here, as `btoa` takes them.
const word = (value: number) => String.fromCharCode(...[24, 16, 8, 0].map((shift) => (value >>> shift) & 255));
const bytesOf = (text: string) => Uint8Array.from(text, (character) => character.charCodeAt(0));
const chunk = (name: string, body: string) => word(body.length) + name + body + word(checksum(bytesOf(name + body)));
