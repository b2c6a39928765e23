// The binary form of saves and packets: bits from the highest of each byte down. docs/save-format.md describes it.
import { deflateSync, inflateSync } from 'fflate';
import { refuse } from './check.js';
import { checksum } from './checksum.js';
import { FoglineError } from './errors.js';
import { checkLimit, MAX_FILE_BYTES } from './limits.js';

export class BitWriter {
  #bytes = new Uint8Array(64);
  #position = 0;

  /** Up to 32 bits. */
  bits(value: number, count: number): this {
    this.#reserve(5);
    for (let bit = count - 1; bit >= 0; bit--, this.#position++) {
      this.#bytes[this.#position >>> 3] |= ((value >>> bit) & 1) << (~this.#position & 7);
    }
    return this;
  }

  /** A whole number from 0 up, in the exponential Golomb code of this order: the smaller, the shorter. */
  number(value: number, order = 0): this {
    const shifted = value + (1 << order);
    const length = 32 - Math.clz32(shifted);
    return this.bits(0, length - 1 - order).bits(shifted, length);
  }

  signed(value: number): this {
    return this.number(value > 0 ? 2 * value - 1 : -2 * value);
  }

  /** Their count, and then the bytes themselves from the next whole byte on, where deflate finds their patterns. */
  bytes(bytes: Uint8Array): this {
    this.number(bytes.length);
    if (bytes.length === 0) return this;
    this.#reserve(bytes.length + 1);
    const start = Math.ceil(this.#position / 8);
    this.#bytes.set(bytes, start);
    this.#position = (start + bytes.length) * 8;
    return this;
  }

  /** `undefined` takes one bit. */
  json(value: unknown): this {
    return this.bytes(new TextEncoder().encode(JSON.stringify(value) ?? ''));
  }

  /** Bytes, deflated if that makes them shorter. */
  packed(bytes: Uint8Array): this {
    checkLimit(bytes.length, MAX_FILE_BYTES, 'bytes');
    const deflated = bytes.length > 100 ? deflateSync(bytes, { level: 4 }) : bytes;
    return deflated.length < bytes.length - 4 ? this.number(bytes.length).bytes(deflated) : this.number(0).bytes(bytes);
  }

  finish(): Uint8Array<ArrayBuffer> {
    return this.#bytes.slice(0, Math.ceil(this.#position / 8));
  }

  /** Ends with a checksum. */
  seal(seed = 0): Uint8Array<ArrayBuffer> {
    this.bits(0, -this.#position & 7);
    return this.bits(checksum(this.finish(), seed), 32).finish();
  }

  #reserve(count: number): void {
    const old = this.#bytes;
    const needed = (this.#position >>> 3) + count;
    if (needed <= old.length) return;
    this.#bytes = new Uint8Array(needed * 2);
    this.#bytes.set(old);
  }
}

export class BitReader {
  readonly #bytes: Uint8Array;
  #position = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  bits(count: number): number {
    expectSound(this.#position + count <= this.#bytes.length * 8);
    let value = 0;
    for (; count > 0; count--, this.#position++) {
      value = value * 2 + ((this.#bytes[this.#position >>> 3] >> (~this.#position & 7)) & 1);
    }
    return value;
  }

  number(order = 0): number {
    let length = order;
    while (this.bits(1) === 0) expectSound(++length < 32);
    return 2 ** length + this.bits(length) - (1 << order);
  }

  signed(): number {
    const value = this.number();
    return value % 2 ? (value + 1) / 2 : 0 - value / 2;
  }

  bytes(): Uint8Array {
    const count = this.number();
    const start = Math.ceil(this.#position / 8);
    expectSound(start + count <= this.#bytes.length);
    if (count > 0) this.#position = (start + count) * 8;
    return this.#bytes.subarray(start, start + count);
  }

  json<T>(): T {
    const bytes = this.bytes();
    return bytes.length > 0 ? JSON.parse(new TextDecoder().decode(bytes)) : (undefined as T);
  }

  packed(): Uint8Array {
    const size = this.number();
    checkLimit(size, MAX_FILE_BYTES, 'bytes');
    if (size === 0) return this.bytes();
    const bytes = inflateSync(this.bytes(), { out: new Uint8Array(size) });
    expectSound(bytes.length === size);
    return bytes;
  }
}

export function expectSound(condition: unknown): asserts condition {
  if (!condition) throw new FoglineError('bad-file', 'Its content does not hold together.');
}

/** What transports and files give: a buffer, or any view of one at any offset. */
export type Bytes = ArrayBufferLike | ArrayBufferView;

export function toBytes(bytes: Bytes, what: string): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (typeof bytes?.byteLength === 'number') return new Uint8Array(bytes);
  return refuse(what, 'bytes, such as a Uint8Array', bytes);
}
