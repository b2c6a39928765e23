import {
  type ClientRoom,
  fromBytes,
  isFinal,
  type Numbered,
  PING,
  RECEIPT,
  REQUEST,
  type SessionRoom,
  toBytes,
} from './wire.js';

/** A line is dead when this many beats pass without a receipt. All but the last send a ping. */
const BEATS = 3;
/** Milliseconds that a goodbye may take. */
const GOODBYE_WAIT = 1000;

export interface LineEvents {
  receipt(number: number): void;
  /** After each packet of the view has been applied. */
  packet(): void;
  /** A packet that no later one can mend. */
  failure(error: unknown): void;
  /** With a code if the server has ended the session, and without one after a drop. */
  end(code?: number): void;
}

/** One connection to a room. It notices when it has gone silent, and once it has ended it passes nothing on. */
export class Line<Room extends SessionRoom> {
  readonly room: Room;
  readonly #events: LineEvents;
  readonly #heart: ReturnType<typeof setInterval>;
  #stopFollowing = () => {};
  #ended = false;

  constructor(room: Room, timeout: number, events: LineEvents) {
    this.room = room;
    this.#events = events;
    // The session reconnects, in the same way on every release of Colyseus.
    if (room.reconnection) room.reconnection.enabled = false;
    room.onDrop?.(() => this.#end());
    room.onLeave((code) => this.#end(isFinal(code) ? code : undefined));

    // Beats are counted, not milliseconds, so that a page that was busy or asleep does not blame the network.
    let silentBeats = 0;
    this.#heart = setInterval(() => {
      if (++silentBeats < BEATS) return this.#send(PING);
      void room.leave(false);
      this.#end();
    }, timeout / BEATS);
    this.onMessage(RECEIPT, (bytes) => {
      silentBeats = 0;
      const number = fromBytes(bytes);
      if (typeof number === 'number') events.receipt(number);
    });
  }

  sendRequest(numbered: Numbered): void {
    if (this.#isOpen) this.room.sendBytes(REQUEST, toBytes(numbered));
  }

  onMessage(type: string, listener: (message: Uint8Array) => void): void {
    this.room.onMessage(type, (message) => this.#ended || listener(message));
  }

  /** The room as a `ViewClient` should follow it: left as soon as this line ends, whatever the socket believes. */
  forViews(): ClientRoom {
    return {
      send: (type) => this.#send(type),
      onLeave: (listener) => (this.#stopFollowing = listener),
      onMessage: (type, listener) =>
        this.onMessage(type, (bytes) => {
          try {
            listener(bytes);
          } catch (error) {
            return this.#events.failure(error);
          }
          this.#events.packet();
        }),
    };
  }

  /** Closes the connection without a goodbye, so that the server keeps the seat. */
  cut(): void {
    if (this.#stop()) void this.room.leave(false);
  }

  /** Gives up the seat. Receipts still count until the server has answered, or has had time to. */
  async sayGoodbye(): Promise<void> {
    if (!this.#isOpen) return this.cut();
    await new Promise<void>((done) => {
      const timer = setTimeout(done, GOODBYE_WAIT);
      void this.room.leave(true).then(() => {
        clearTimeout(timer);
        done();
      });
    });
    this.cut();
  }

  /** A socket takes a while to close before its room is told, and a browser logs an error for all that is sent then. */
  get #isOpen(): boolean {
    return this.room.connection?.isOpen ?? true;
  }

  #send(type: string): void {
    if (this.#isOpen) this.room.send(type);
  }

  #end(code?: number): void {
    if (this.#stop()) this.#events.end(code);
  }

  /** Gives whether the line was alive until now. */
  #stop(): boolean {
    if (this.#ended) return false;
    this.#ended = true;
    clearInterval(this.#heart);
    this.#stopFollowing();
    return true;
  }
}
