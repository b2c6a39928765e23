import * as v from 'valibot';
import { quote } from '../../../core/errors.js';
import { checkLimit, MAX_CELLS } from '../../../core/limits.js';
import { fromBase64 } from '../../base64.js';
import { childElements } from '../../xml.js';
import { count, text, whole } from '../editor/schemas.js';
import type { Chunk } from '../editor/sheet.js';
import { checkLength, decompress, type Method, TooLong } from './decompress.js';
import type { Part } from './part.js';
import { GID_MASK } from './tilesets.js';

const Encoding = v.object({ encoding: text, compression: text });
const Box = v.object({ x: v.optional(whole, 0), y: v.optional(whole, 0), width: count, height: count });

/** A chunk whose size is known and whose tiles have not been read yet. */
export interface PackedChunk extends Omit<Chunk, 'ids'> {
  /** Refuses compressed data that is longer than the chunk, without taking the memory for its tiles. */
  checkLength(): Promise<void>;
  /** `mask` is the bits of a gid to keep. By default its flips are dropped. */
  unpack(mask?: number): Promise<Chunk>;
}

/** The chunks of a tile layer. That of a finite map has one. */
export function packedChunks(layer: Part): PackedChunk[] {
  const data = layer.element ? (layer.child('data') ?? layer.fail('This layer has no <data>.')) : layer;
  const { encoding, compression } = data.read(Encoding);
  const pack = (sized: Part, holder: Part): PackedChunk => {
    const box = sized.read(Box);
    checkLimit(box.width * box.height, MAX_CELLS, 'cells');
    return {
      ...box,
      async checkLength() {
        const data = dataOf(holder);
        const bytes = encoding === 'base64' && typeof data === 'string' && isMethod(compression) && fromBase64(data);
        const size = box.width * box.height;
        if (bytes) await checkLength(bytes, compression, size * 4).catch(refuseData(holder, compression, size));
      },
      async unpack(mask = GID_MASK) {
        const ids = await readIds(holder, encoding, compression, box.width * box.height);
        for (let index = 0; index < ids.length; index++) ids[index] &= mask;
        return { ...box, ids };
      },
    };
  };
  const chunks = data.list('chunks', 'chunk');
  return chunks.length || data.fields.chunks ? chunks.map((chunk) => pack(chunk, chunk)) : [pack(layer, data)];
}

/** Whether a layer has nothing in it, which is how an infinite map stores an empty one. */
export function isBlank(layer: Part): boolean {
  const data = layer.element && layer.child('data')?.element;
  return data ? !childElements(data).length && !data.text.trim() : !layer.fields.data && !layer.fields.chunks;
}

/** Checks the chunks beyond the first full layer's worth, so that a bomb is found before much memory is taken. */
export async function checkLateChunks(chunks: readonly PackedChunk[]): Promise<void> {
  let cells = chunks.reduce((sum, { width, height }) => sum + width * height, 0);
  for (let index = chunks.length - 1; cells > MAX_CELLS; index--) {
    await chunks[index].checkLength();
    cells -= chunks[index].width * chunks[index].height;
  }
}

const dataOf = ({ element, fields }: Part) => (element ? element.text : fields.data);
const isMethod = (name: string): name is Method => name === 'zlib' || name === 'gzip' || name === 'zstd';

const refuseData = (holder: Part, method: Method, size: number) => (error: unknown) =>
  error instanceof TooLong
    ? holder.fail(`The data decompresses to more than the limit for ${size} tiles, ${size * 4} bytes.`, 'limit')
    : holder.fail(
        `The layer's ${method} data is damaged${method === 'zstd' ? `, or past the limit of ${size * 4} bytes` : ''}.`,
      );

async function readIds(holder: Part, encoding: string, compression: string, size: number): Promise<Uint32Array> {
  const { element } = holder;
  const wrongCount = (got: number | string) =>
    holder.fail(`The layer's size gives ${size} tiles, but its data holds ${got}.`);
  const fromList = (items: ArrayLike<unknown>) => {
    if (items.length !== size) wrongCount(items.length);
    const ids = new Uint32Array(size);
    for (let index = 0; index < size; index++) {
      const id = items[index];
      // A script that sets the top flag with `|` writes a negative number.
      if (typeof id !== 'number' || (id >>> 0 !== id && (id | 0) !== id)) {
        holder.fail(`Tile ${index + 1} of the data must be a tile's number, but is ${quote(id)}.`);
      }
      ids[index] = id;
    }
    return ids;
  };

  const data = dataOf(holder);
  if (Array.isArray(data)) return fromList(data);
  if (element && !encoding) return fromList(childElements(element, 'tile').map((tile) => +(tile.attributes.gid ?? 0)));
  if (typeof data !== 'string') return holder.fail('This layer has no "data".');
  if (encoding === 'csv') return fromCsv(holder, data, size, wrongCount);
  if (encoding !== 'base64') holder.fail(`The encoding ${quote(encoding)} is not one of Tiled's.`, 'unsupported');

  let bytes = fromBase64(data) ?? holder.fail("The layer's data is not valid base64.");
  if (isMethod(compression)) {
    bytes = await decompress(bytes, compression, size * 4).catch(refuseData(holder, compression, size));
  } else if (compression) holder.fail(`The compression ${quote(compression)} is not one of Tiled's.`, 'unsupported');
  if (bytes.length !== size * 4) wrongCount(bytes.length / 4);
  // Little-endian, like every machine that runs JavaScript games.
  return new Uint32Array(bytes.buffer, bytes.byteOffset, size);
}

function fromCsv(holder: Part, csv: string, size: number, wrongCount: (got: number) => never): Uint32Array {
  const ids = new Uint32Array(Math.min(size, csv.length));
  let length = 0;
  let id = -1;
  let commaAllowed = false;
  for (let at = 0; at <= csv.length; at++) {
    const code = at < csv.length ? csv.charCodeAt(at) : 32;
    const isDigit = code >= 48 && code <= 57;
    if (isDigit) id = Math.max(id, 0) * 10 + code - 48;
    else if (id >= 0) {
      ids[length++] = id;
      id = -1;
      commaAllowed = true;
    }
    if (code === 44 && commaAllowed) commaAllowed = false;
    else if (isDigit ? id > 0xffffffff : code > 32) {
      holder.fail(`Tile ${length + 1} of the data must be a tile's number, but has ${quote(csv[at])} in it.`);
    }
  }
  return length === size ? ids : wrongCount(length);
}
