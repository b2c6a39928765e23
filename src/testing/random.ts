import type { Json } from '../core/json.js';

/** Choices that are the same for the same seed. */
export class Random {
  /** Which of the twins of one seed these choices are for, from 0. */
  readonly run: number;
  #state = 0;

  constructor(...seeds: [seed: number, run?: number]) {
    this.run = seeds[1] ?? 0;
    for (const digit of seeds.join()) this.#state = Math.imul(this.#state + digit.charCodeAt(0), 0x9e3779b1);
  }

  /** From 0 up to 1: a counter, put through the last step of MurmurHash3. */
  next(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  chance(share: number): boolean {
    return this.next() < share;
  }

  below(count: number): number {
    return Math.floor(this.next() * count);
  }

  pick<T>(list: readonly [T, ...T[]]): T;
  pick<T>(list: readonly T[]): T | undefined;
  pick<T>(list: readonly T[]): T | undefined {
    return list[this.below(list.length)];
  }

  shuffled<T>(list: readonly T[]): T[] {
    const copy = [...list];
    for (let last = copy.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [copy[last], copy[other]] = [copy[other], copy[last]];
    }
    return copy;
  }

  /** Other data, of the same shape where there is any, so that the game's code can still read it. */
  otherData(data: Json | undefined): Json {
    if (typeof data === 'number') return this.pick([data + 1 + this.below(9), data === 0 ? 100 : 0]);
    if (typeof data === 'boolean') return !data;
    if (typeof data === 'string') return `other ${data}`;
    if (!data) return { secret: this.below(100) };
    const entries = Object.entries(data).map(([key, item]) => [key, this.otherData(item)] as const);
    if (Array.isArray(data)) return entries.length > 0 ? entries.map(([, item]) => item) : ['secret'];
    return entries.length > 0 ? Object.fromEntries(entries) : { secret: this.below(100) };
  }
}
