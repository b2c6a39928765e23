import { isNumbered, type Numbered } from './wire.js';

/** Milliseconds in which another tab must say that it holds the seat. */
const CLAIM_WAIT = 500;

/** All that a page needs to carry on where another left off. */
export interface Ticket {
  readonly sessionId: string;
  /** The newest first. The one before it is kept until the server shows that it knows the newest to have arrived. */
  readonly tokens: readonly string[];
  /** The requests that have no receipt yet, with their numbers. */
  readonly pending: readonly Numbered[];
}

/** `sessionStorage`, or anything like it. */
export interface TicketStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/** Keeps a ticket through a reload or a crash of its page. */
export class TicketStore {
  readonly #storage: TicketStorage;
  readonly #key: string;
  #channel: BroadcastChannel | undefined;

  constructor(storage: TicketStorage, key: string) {
    this.#storage = storage;
    this.#key = key;
  }

  /** Undefined if none is stored, or if what is stored is no ticket. */
  read(): Ticket | undefined {
    try {
      const { version, sessionId, tokens, pending } = JSON.parse(this.#storage.getItem(this.#key) ?? '');
      const hasTokens = tokens.length > 0 && tokens.every((token: string) => /^[^:]+:[^:]+$/.test(token));
      const isTicket = version === 1 && typeof sessionId === 'string' && hasTokens && pending.every(isNumbered);
      return isTicket ? { sessionId, tokens, pending } : undefined;
    } catch {
      return undefined;
    }
  }

  /** Without a ticket, removes the stored one. */
  write(ticket: Ticket | undefined): void {
    try {
      if (ticket) this.#storage.setItem(this.#key, JSON.stringify({ version: 1, ...ticket }));
      else this.#storage.removeItem(this.#key);
    } catch (error) {
      // The match goes on without storage, but would not outlast a reload.
      console.warn('Fogline could not store the seat.', error);
    }
  }

  // A duplicated tab gets a copy of `sessionStorage`, and must become a new player and not take the seat of the first.
  // So a tab that holds a seat answers on a channel of that seat's name, and one that finds a ticket asks there first.

  claim({ sessionId }: Pick<Ticket, 'sessionId'>): void {
    this.release();
    const channel = channelOf(sessionId);
    channel.onmessage = ({ data }) => data === 'anybody?' && channel.postMessage('mine');
    this.#channel = channel;
  }

  release(): void {
    this.#channel?.close();
    this.#channel = undefined;
  }

  async isClaimed({ sessionId }: Ticket): Promise<boolean> {
    const channel = channelOf(sessionId);
    const claimed = await new Promise<boolean>((resolve) => {
      channel.onmessage = ({ data }) => data === 'mine' && resolve(true);
      channel.postMessage('anybody?');
      setTimeout(resolve, CLAIM_WAIT, false);
    });
    channel.close();
    return claimed;
  }
}

const channelOf = (sessionId: string) => new BroadcastChannel(`fogline-seat-${sessionId}`);
