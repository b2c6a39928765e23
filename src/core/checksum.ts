let table: Int32Array | undefined;

/** CRC-32, as in zip and PNG. `seed` is the checksum of what came before. */
export function checksum(bytes: Uint8Array, seed = 0): number {
  table ??= new Int32Array(256).map((_, byte) => {
    for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
    return byte;
  });
  let sum = ~seed;
  for (let index = 0; index < bytes.length; index++) sum = table[(sum ^ bytes[index]) & 255] ^ (sum >>> 8);
  return ~sum >>> 0;
}

/** Whether the last four bytes are the checksum of the others. */
export const isIntact = (bytes: Uint8Array, seed = 0): boolean =>
  bytes.length > 4 &&
  new DataView(bytes.buffer, bytes.byteOffset).getUint32(bytes.length - 4) === checksum(bytes.subarray(0, -4), seed);
