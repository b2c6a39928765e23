import { refuse } from '../core/check.js';
import { FoglineError } from '../core/errors.js';
import { type Numbered, toBytes } from './wire.js';

const MAX_PENDING = 1000;

/** The client's end of requests: it numbers them, and keeps each until the server's receipt comes. */
export class Outbox {
  /** The requests that have no receipt yet, oldest first. */
  waiting: readonly Numbered[] = [];
  readonly #maxBytes: number;
  #lastReceipt = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  requests(): readonly unknown[] {
    return Object.freeze(this.waiting.map(([, request]) => request));
  }

  /** Keeps a copy of the request, and gives it with its number. */
  add(request: unknown): Numbered {
    const number = Math.max(this.#lastReceipt, this.waiting.at(-1)?.[0] ?? 0) + 1;
    const numbered = [number, copyOf(request)] as const;
    // The server drops a connection that sends too much at once, and would do so again at each repeat.
    const { length } = toBytes(numbered);
    if (length > this.#maxBytes) {
      throw new FoglineError('limit', `This request has ${length} bytes, and maxRequestBytes is ${this.#maxBytes}.`);
    }
    if (this.waiting.length >= MAX_PENDING) {
      throw new FoglineError('limit', `${MAX_PENDING} requests are waiting for the server, which is the limit.`);
    }
    this.waiting = [...this.waiting, numbered];
    return numbered;
  }

  /** Drops the requests up to this number. Gives whether there were any. */
  confirm(receipt: number): boolean {
    const before = this.waiting.length;
    this.#lastReceipt = receipt;
    this.waiting = this.waiting.filter(([number]) => number > receipt);
    return this.waiting.length < before;
  }

  /** Empties the outbox, and gives the requests that were waiting. */
  clear(): readonly unknown[] {
    const requests = this.requests();
    this.waiting = [];
    this.#lastReceipt = 0;
    return requests;
  }
}

function copyOf(request: unknown): unknown {
  try {
    return JSON.parse(JSON.stringify(request), (_, value) => Object.freeze(value));
  } catch {
    return refuse('A request', 'JSON', request);
  }
}
