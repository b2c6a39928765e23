import { Decompress, decompress as unzstd } from 'fzstd';

/** Thrown as soon as data turns out to be longer than the layer that it is for. */
export class TooLong extends Error {}

export type Method = 'zlib' | 'gzip' | 'zstd';

/** At most `size` bytes, and never more memory than that. Throws whatever the decoder does on broken data. */
export async function decompress(data: Uint8Array, method: Method, size: number): Promise<Uint8Array> {
  if (method === 'zstd' && checkZstdFrame(data, size).sized) return unzstd(data);
  const bytes = new Uint8Array(size);
  return bytes.subarray(0, await decode(data, method, size, (piece, at) => bytes.set(piece, at)));
}

/** Throws as `decompress` would on data that is too long, and keeps none of it. */
export async function checkLength(data: Uint8Array, method: Method, size: number): Promise<void> {
  if (method !== 'zstd' || !checkZstdFrame(data, size).sized) await decode(data, method, size, () => {});
}

/** Hands over the data piece by piece, and returns its length. */
async function decode(
  data: Uint8Array,
  method: Method,
  size: number,
  use: (piece: Uint8Array, at: number) => void,
): Promise<number> {
  let length = 0;
  const take = (piece: Uint8Array) => {
    if (length + piece.length > size) throw new TooLong();
    use(piece, length);
    length += piece.length;
  };
  if (method === 'zstd') new Decompress(take).push(data, true);
  else {
    // The platform's own decoder, since it also checks the checksum.
    const stream = new DecompressionStream(method === 'zlib' ? 'deflate' : 'gzip');
    const [writer, reader] = [stream.writable.getWriter(), stream.readable.getReader()];
    // A fault reaches the reader too.
    const ignore = () => {};
    writer.write(data as BufferSource).catch(ignore);
    writer.close().catch(ignore);
    try {
      for (let piece = await reader.read(); !piece.done; piece = await reader.read()) take(piece.value);
    } finally {
      reader.cancel().catch(ignore);
    }
  }
  return length;
}

const MAX_WINDOW = 8 * 2 ** 20;

/** The decoder allocates whatever a frame's header claims, so the header is checked first (RFC 8878, 3.1.1). */
function checkZstdFrame(data: Uint8Array, size: number): { sized: boolean } {
  const number = (at: number, length: number) =>
    data.subarray(at, at + length).reduceRight((sum, byte) => sum * 256 + byte, 0);
  if (number(0, 4) !== 0xfd2fb528) throw new Error('Not a frame.');
  const flags = data[4];
  const single = (flags >> 5) & 1;
  const sizeAt = 6 - single + [0, 1, 2, 4][flags & 3];
  const sizeLength = [single, 2, 4, 8][flags >> 6];
  const claimed = number(sizeAt, sizeLength) + (sizeLength === 2 ? 256 : 0);
  if (claimed > size || (!sizeLength && 2 ** (10 + (data[5] >> 3)) > MAX_WINDOW)) throw new TooLong();

  let at = sizeAt + sizeLength;
  let plain = 0;
  let packed = 0;
  for (let last = 0; !last && at < data.length; ) {
    const header = number(at, 3);
    const [type, length] = [(header >> 1) & 3, header >> 3];
    last = header & 1;
    at += 3 + (type === 1 ? 1 : length);
    if (type === 2) packed++;
    else plain += length;
    if (plain > size || packed > size / 512 + 16) throw new TooLong();
  }
  if (at + (flags & 4) !== data.length || (sizeLength && (!claimed || plain + packed * 2 ** 17 < claimed))) {
    throw new Error('Not one whole frame.');
  }
  return { sized: sizeLength > 0 };
}
