// What the two ends agree on, and the little that they use of Colyseus. The types are structural, so that neither a
// bundle nor a compiler needs Colyseus on Fogline's account, and so that they fit 0.16 and 0.18 alike.

/** From the server, a whole view. From a client, with no content, the wish for one. */
export const SNAPSHOT = 'fog:snapshot';
export const DELTA = 'fog:delta';

// Only a `Session` sends or is sent the next three. Rooms that refuse unknown messages go on working with a `ViewClient`.

/** From a client, the JSON of `[number, request]`. Its requests are numbered from 1. */
export const REQUEST = 'fog:request';
/** From a client, with no content. The answer is a receipt. */
export const PING = 'fog:ping';
/** From the server, the JSON of the number of the last request that it has had from this client. */
export const RECEIPT = 'fog:receipt';

/** Colyseus's close code for a goodbye, from either end. */
export const CONSENTED = 4000;
/** Fogline's close code for a client whose request cannot be read. */
export const MALFORMED = 4400;

/** Close codes from 4000 up are decisions of the server, but for Colyseus's "failed to reconnect" and "try again". */
export const isFinal = (code: number) => code === 1000 || (code >= 4000 && code !== 4003 && code !== 4010);

/** A request as it travels and is stored, with its number. */
export type Numbered = readonly [number, unknown];

export const isNumbered = (message: unknown): message is Numbered =>
  Array.isArray(message) && message.length === 2 && Number.isSafeInteger(message[0]) && message[0] > 0;

export const toBytes = (json: unknown): Uint8Array => new TextEncoder().encode(JSON.stringify(json));

/** Undefined for anything but the bytes of JSON. */
export function fromBytes(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

/** A `Client` of @colyseus/core. */
export interface ServerClient {
  readonly sessionId: string;
  sendBytes(type: string, bytes: Uint8Array): void;
  leave?(code: number): void;
}

/** A `Room` of @colyseus/core. */
export interface ServerRoom<Client> {
  readonly clients: readonly Client[];
  onMessage(type: string, listener: (client: ServerClient) => void): unknown;
  /** Only 0.18 has it. On 0.16, `onMessage` takes bytes too. */
  onMessageBytes?(type: string, listener: (client: ServerClient) => void): unknown;
  allowReconnection(client: NoInfer<Client>, seconds: number): unknown;
}

/** A `Room` of @colyseus/sdk or colyseus.js. */
export interface ClientRoom {
  send(type: string): void;
  onMessage(type: string, listener: (bytes: Uint8Array) => void): unknown;
  onLeave(listener: () => void): unknown;
  /** Only @colyseus/sdk has these two. Its rooms reconnect by themselves, and are not left meanwhile. */
  onDrop?(listener: () => void): unknown;
  onReconnect?(listener: () => void): unknown;
}

/** What a `Session` uses of such a room. */
export interface SessionRoom extends ClientRoom {
  readonly roomId: string;
  readonly sessionId: string;
  readonly reconnectionToken: string;
  readonly reconnection?: { enabled: boolean };
  readonly connection?: { readonly isOpen: boolean };
  sendBytes(type: string, bytes: Uint8Array): void;
  onLeave(listener: (code: number) => void): unknown;
  leave(consented: boolean): Promise<unknown>;
}

/** A `Client` of @colyseus/sdk or colyseus.js. */
export interface Matchmaker<Room> {
  reconnect(token: string): Promise<Room>;
}
