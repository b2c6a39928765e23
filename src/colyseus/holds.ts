import type { ServerClient, ServerRoom } from './wire.js';

/** What Colyseus keeps on a client. It has `_enqueuedMessages` until it has confirmed its new connection and token. */
interface ColyseusClient {
  reconnectionToken?: string;
  _enqueuedMessages?: unknown;
}

/** What Colyseus gives for a seat that it keeps. Rejecting it gives the seat up. */
type Reservation<Client> = PromiseLike<Client> & { reject?(reason: unknown): void };

/** The seats that Colyseus keeps for clients whose connection has dropped. */
export class Holds<Client extends ServerClient> {
  readonly #room: ServerRoom<Client>;
  readonly #reservations = new Map<string, Reservation<Client>>();
  /** The token with which each client came back. */
  readonly #usedTokens = new WeakMap<Client, string | undefined>();

  constructor(room: ServerRoom<Client>) {
    this.#room = room;
  }

  /** Gives the client that came back, or undefined. */
  async wait(client: Client, seconds: number): Promise<Client | undefined> {
    const inner = client as ColyseusClient;
    // A client that drops again in the middle of coming back may never have got its new token, and Colyseus would
    // keep no seat for it. It is put back as it was before, so that its old token works once more.
    if (inner._enqueuedMessages && this.#usedTokens.has(client)) {
      inner.reconnectionToken = this.#usedTokens.get(client);
      inner._enqueuedMessages = undefined;
    }
    const token = inner.reconnectionToken;
    try {
      const reservation = this.#room.allowReconnection(client, seconds) as Reservation<Client>;
      this.#reservations.set(client.sessionId, reservation);
      const returned = await reservation;
      this.#usedTokens.set(returned, token);
      return returned;
    } catch {
      // This is how Colyseus says that time ran out, or that the room is closing.
      return undefined;
    } finally {
      this.#reservations.delete(client.sessionId);
    }
  }

  /** Ends the wait for this client, if there is one. */
  end(client: Client): void {
    this.#reservations.get(client.sessionId)?.reject?.(false);
  }
}
