// What the two ends agree on, and the little that they use of Colyseus. The types are structural, so that neither a
// bundle nor a compiler needs Colyseus on Fogline's account.

/** From the server, a whole view. From a client, with no content, the wish for one. */
export const SNAPSHOT = 'fog:snapshot';
export const DELTA = 'fog:delta';

/** A `Client` of @colyseus/core. */
export interface ServerClient {
  readonly sessionId: string;
  sendBytes(type: string, bytes: Uint8Array): void;
}

/** A `Room` of @colyseus/core. */
export interface ServerRoom<Client> {
  readonly clients: readonly Client[];
  onMessage(type: string, listener: (client: ServerClient) => void): unknown;
  allowReconnection(client: NoInfer<Client>, seconds: number): unknown;
}

/** A `Room` of colyseus.js. */
export interface ClientRoom {
  send(type: string): void;
  onMessage(type: string, listener: (bytes: Uint8Array) => void): unknown;
  onLeave(listener: () => void): unknown;
}
