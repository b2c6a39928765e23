/** Thrown as soon as data turns out to be longer than the layer that it is for. */
export class TooLong extends Error {}

export type Method = 'zlib' | 'gzip' | 'zstd';

/** At most `size` bytes, and never more memory than that. Throws whatever the decoder does on broken data. */
export async function decompress(data: Uint8Array, method: Method, size: number): Promise<Uint8Array> {
  if (method === 'zstd') return unzstd(data, size);
  const bytes = new Uint8Array(size);
  return bytes.subarray(0, await inflate(data, method, size, (piece, at) => bytes.set(piece, at)));
}

/** Throws as `decompress` would on data that is too long, and keeps none of it. */
export async function checkLength(data: Uint8Array, method: Method, size: number): Promise<void> {
  await (method === 'zstd' ? unzstd(data, size) : inflate(data, method, size, () => {}));
}

/** Hands over the data piece by piece, and returns its length. */
async function inflate(
  data: Uint8Array,
  method: 'zlib' | 'gzip',
  size: number,
  use: (piece: Uint8Array, at: number) => void,
): Promise<number> {
  // The platform's own decoder, since it also checks the checksum.
  const stream = new DecompressionStream(method === 'zlib' ? 'deflate' : 'gzip');
  const [writer, reader] = [stream.writable.getWriter(), stream.readable.getReader()];
  // A fault reaches the reader too.
  const ignore = () => {};
  writer.write(data as BufferSource).catch(ignore);
  writer.close().catch(ignore);
  let length = 0;
  try {
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      if (length + piece.value.length > size) throw new TooLong();
      use(piece.value, length);
      length += piece.value.length;
    }
  } finally {
    reader.cancel().catch(ignore);
  }
  return length;
}

/** The reference decoder, because it stops at the end of its buffer. It is large, so it is loaded only when needed. */
async function unzstd(data: Uint8Array, size: number): Promise<Uint8Array> {
  if (claimedSize(data) > size) throw new TooLong();
  const decoder = new (await import('zstddec')).ZSTDDecoder();
  await decoder.init();
  const bytes = decoder.decode(data, size);
  // This is all that it says of any fault.
  if (bytes.length === 0 && size > 0) throw new Error('Not decoded.');
  return bytes;
}

/** The least that a frame holds, going by its header and its uncompressed blocks (RFC 8878, 3.1.1). */
function claimedSize(data: Uint8Array): number {
  const number = (at: number, length: number) =>
    data.subarray(at, at + length).reduceRight((sum, byte) => sum * 256 + byte, 0);
  if (number(0, 4) !== 0xfd2fb528) throw new Error('Not a frame.');
  const flags = data[4];
  const single = (flags >> 5) & 1;
  const sizeAt = 6 - single + [0, 1, 2, 4][flags & 3];
  const sizeLength = [single, 2, 4, 8][flags >> 6];
  if (sizeLength > 0) return number(sizeAt, sizeLength) + (sizeLength === 2 ? 256 : 0);

  let plain = 0;
  for (let at = sizeAt, last = 0; !last && at < data.length; ) {
    const header = number(at, 3);
    const [type, length] = [(header >> 1) & 3, header >> 3];
    last = header & 1;
    at += 3 + (type === 1 ? 1 : length);
    if (type !== 2) plain += length;
  }
  return plain;
}
