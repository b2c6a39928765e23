import { fromBytes, isNumbered, PING, RECEIPT, REQUEST, type ServerClient, type ServerRoom, toBytes } from './wire.js';

/**
 * The server's end of requests. A client sends a request again after each drop until it has a receipt, so the inbox
 * remembers the last number of each session, and hands on only what is newer.
 */
export class Inbox<Client extends ServerClient> {
  readonly #lastNumbers = new Map<string, number>();

  constructor(
    room: ServerRoom<Client>,
    onRequest: ((client: Client, request: unknown) => void) | undefined,
    onMalformed: (client: Client) => void,
  ) {
    room.onMessage(PING, (client) => this.#sendReceipt(client));
    if (!onRequest) return;
    (room.onMessageBytes ?? room.onMessage).call(room, REQUEST, (client, bytes?: Uint8Array) => {
      const message = bytes && fromBytes(bytes);
      if (!isNumbered(message)) return onMalformed(client as Client);
      const [number, request] = message;
      const isNew = number > (this.#lastNumbers.get(client.sessionId) ?? 0);
      if (isNew) this.#lastNumbers.set(client.sessionId, number);
      // The receipt goes first, so that a request is no longer pending when the game's answer to it arrives.
      this.#sendReceipt(client);
      if (isNew) onRequest(client as Client, request);
    });
  }

  /** Tells a client that has ever sent a request how far it got. */
  remind(client: Client): void {
    if (this.#lastNumbers.has(client.sessionId)) this.#sendReceipt(client);
  }

  forget(client: Client): void {
    this.#lastNumbers.delete(client.sessionId);
  }

  #sendReceipt(client: ServerClient): void {
    client.sendBytes(RECEIPT, toBytes(this.#lastNumbers.get(client.sessionId) ?? 0));
  }
}
