// Words of 32 bits. Wherever bits are shifted, the count is taken modulo 32 by the language.

export const hasBit = (words: Int32Array, line: number, bit: number): boolean =>
  (words[line + (bit >> 5)] & (1 << bit)) !== 0;

/** 32 bits from any bit on. A read may begin one bit before the first, and that bit is then of no use. */
export const readBits = (words: Int32Array, bit: number): number =>
  (words[(bit >> 5) + (bit >>> 31)] >>> bit) | ((words[(bit >> 5) + 1] << 1) << ~bit);

export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & (0 - bits));

/** Adds up the bits in pairs, then in fours, and then in bytes. */
export function countBits(bits: number): number {
  const pairs = (bits - ((bits >>> 1) & 0x55555555)) | 0;
  const fours = ((pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)) | 0;
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The bits from `first` to `last`, which may lie beyond either end of the word. */
export const span = (first: number, last: number): number => bitsFrom(first) & ~bitsFrom(last + 1);

// Without branches, which the processor could not predict here.
const bitsFrom = (first: number) => (-1 << (first & ~(first >> 31))) & ((first - 32) >> 31);
