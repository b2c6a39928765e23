import { checkFunction, checkName, checkObject, refuse } from '../core/check.js';
import { FoglineError } from '../core/errors.js';
import { Listeners } from '../core/listeners.js';
import type { View } from '../sync/view.js';
import { ViewClient } from './client.js';
import { Line } from './line.js';
import { Outbox } from './outbox.js';
import { redial } from './redial.js';
import { type Ticket, type TicketStorage, TicketStore } from './ticket.js';
import { CONSENTED, type Matchmaker, type SessionRoom } from './wire.js';

/** The options of a `Session`. */
export interface SessionOptions {
  /** Where the seat and the pending requests outlast a reload: `sessionStorage`. Default nowhere. */
  readonly storage?: TicketStorage;
  /** Their key there. Default `fogline-session`. */
  readonly storageKey?: string;
  /** Called with the requests that the server never confirmed, when their seat is lost or left. Tell the player. */
  readonly onLost?: (requests: readonly unknown[]) => void;
  /** Milliseconds without an answer after which a connection, or an attempt at one, counts as dead. Default 6000. */
  readonly timeout?: number;
  /** The size of the largest request. Default 4000, which fits the default `maxPayload` of the server's transport. */
  readonly maxRequestBytes?: number;
}

const OPTIONS = ['storage', 'storageKey', 'onLost', 'timeout', 'maxRequestBytes'];

/** One player's stay in a room, through drops and reloads. It keeps the view in step, and delivers each request once. */
export class Session<V extends View = View, Room extends SessionRoom = SessionRoom> {
  readonly #client: Matchmaker<Room>;
  readonly #store: TicketStore | undefined;
  readonly #outbox: Outbox;
  readonly #timeout: number;
  readonly #views = new ViewClient<V>();
  readonly #changes = new Listeners<void>();
  readonly #losses = new Listeners<readonly unknown[]>();
  readonly #messages = new Map<string, Listeners<never>>();
  #state: Session['state'] = 'connecting';
  #closeCode: number | undefined;
  #seat: Omit<Ticket, 'pending'> | undefined;
  #line: Line<Room> | undefined;
  #stopRedial = () => {};
  /** Set while `follow` or `resume` waits for the first view. */
  #arrival: { resuming: boolean; resolve(isSeated: boolean): void; reject(error: unknown): void } | undefined;

  constructor(client: Matchmaker<Room>, options: SessionOptions = {}) {
    if (typeof client?.reconnect !== 'function') {
      refuse('The client of a Session', 'a Client of @colyseus/sdk or colyseus.js', client?.constructor?.name);
    }
    checkObject(options, 'The options of a Session', OPTIONS);
    const { storage, storageKey = 'fogline-session', onLost, timeout = 6000, maxRequestBytes = 4000 } = options;
    if (storage !== undefined) checkFunction(storage?.setItem, 'setItem of the storage');
    if (onLost !== undefined) this.#losses.subscribe(checkFunction(onLost, 'onLost'));
    this.#client = client;
    this.#store = storage && new TicketStore(storage, checkName(storageKey, 'storageKey'));
    this.#outbox = new Outbox(checkAmount(maxRequestBytes, 'maxRequestBytes'));
    this.#timeout = checkAmount(timeout, 'timeout');
  }

  /** `connecting` until there is a seat and its view, `reconnecting` while it is being got back, `closed` for good. */
  get state(): 'connecting' | 'online' | 'reconnecting' | 'closed' {
    return this.#state;
  }

  /** Once closed: the server's code, 4000 after `leave()`, or undefined if the seat was not got back. */
  get closeCode(): number | undefined {
    return this.#closeCode;
  }

  /** Undefined until the first snapshot, and then the same object for good. */
  get view(): V | undefined {
    return this.#views.view;
  }

  /** False while disconnected or waiting for a snapshot. */
  get inStep(): boolean {
    return this.#views.inStep;
  }

  /** The room of the latest connection. Each reconnection brings another object. */
  get room(): Room | undefined {
    return this.#line?.room;
  }

  /** The requests that the server has not confirmed yet, oldest first. */
  get pending(): readonly unknown[] {
    return this.#outbox.requests();
  }

  /** Calls the listener when `state` or `pending` has changed. Gives a function that ends this. */
  subscribe(listener: () => void): () => void {
    return this.#changes.subscribe(listener);
  }

  /** As `room.onMessage`, but for every connection to come. Gives a function that ends this. */
  onMessage<Message>(type: string, listener: (message: Message) => void): () => void {
    const listeners = this.#messages.get(checkName(type, 'The type of a message')) ?? new Listeners<never>();
    const unsubscribe = listeners.subscribe(listener);
    if (!this.#messages.has(type)) this.#line?.onMessage(type, (message) => listeners.tell(message as never));
    this.#messages.set(type, listeners);
    return unsubscribe;
  }

  /** Takes back the seat that is in the storage. Gives true once its view is in step, or false if there is no seat. */
  async resume(): Promise<boolean> {
    this.#checkUnused();
    const store = this.#store;
    const ticket = store?.read();
    if (!store || !ticket) return false;
    const arrival = this.#arrive(true);
    void store.isClaimed(ticket).then((isClaimed) => {
      if (this.#state === 'closed') return;
      if (isClaimed) return this.#lose();
      this.#seat = ticket;
      this.#outbox.waiting = ticket.pending;
      store.claim(ticket);
      this.#reconnect();
    });
    return arrival;
  }

  /** Stays in the room that was just joined. Gives the view once it is in step, and fails if the seat is lost first. */
  async follow(room: Room): Promise<V> {
    if (typeof room?.sendBytes !== 'function' || typeof room.reconnectionToken !== 'string') {
      refuse('What a Session follows', 'a Room of @colyseus/sdk or colyseus.js', room?.constructor?.name);
    }
    // The player left while the room was being joined.
    if (this.#state === 'closed') void room.leave(true);
    this.#checkUnused();
    const arrival = this.#arrive(false);
    this.#store?.claim(room);
    this.#enter(room, []);
    await arrival;
    return this.view as V;
  }

  /** Sends JSON to the room's `onRequest`, now or after the reconnection. It arrives once, or goes to `onLost`. */
  send(request: unknown): void {
    if (this.#state === 'closed') throw closedError();
    if (!this.view) throw new FoglineError('disconnected', 'Wait for follow or resume before sending a request.');
    const numbered = this.#outbox.add(request);
    this.#save();
    if (this.#state === 'online') this.#line?.sendRequest(numbered);
    this.#changes.tell();
  }

  /** Gives up the seat. With `false` it only disconnects, as a reload does, and another session may `resume`. */
  async leave(consented = true): Promise<void> {
    if (this.#state === 'closed') return;
    if (!consented) return this.#close(undefined, closedError());
    const line = this.#state === 'reconnecting' ? undefined : this.#line;
    this.#seat = undefined;
    this.#save();
    const goodbye = line?.sayGoodbye();
    this.#close(CONSENTED, closedError(), Boolean(goodbye));
    await goodbye;
    this.#reportLost();
  }

  #checkUnused(): void {
    if (this.#state === 'closed') throw closedError();
    if (this.#arrival || this.#seat) throw new FoglineError('bad-argument', 'A Session has one seat. Make a new one.');
  }

  #arrive(resuming: boolean): Promise<boolean> {
    return new Promise((resolve, reject) => {
      this.#arrival = { resuming, resolve, reject };
    });
  }

  #enter(room: Room, olderTokens: readonly string[]): void {
    this.#seat = { sessionId: room.sessionId, tokens: [room.reconnectionToken, ...olderTokens] };
    this.#save();
    const fail = (error: unknown) => {
      // The seat is kept: a reload may bring code that can read the view.
      if (!this.#arrival) (globalThis.reportError ?? console.error)(error);
      this.#close(undefined, error);
    };
    const line = new Line(room, this.#timeout, {
      receipt: (number) => {
        if (!this.#outbox.confirm(number) || this.#state === 'closed') return;
        this.#save();
        this.#changes.tell();
      },
      packet: () => this.inStep && this.#state !== 'online' && this.#state !== 'closed' && this.#comeOnline(room),
      failure: fail,
      end: (code) => this.#state !== 'closed' && (code === undefined ? this.#reconnect() : this.#lose(code)),
    });
    this.#line = line;
    // A line that ends before its view has come has told of that already.
    this.#views.follow(line.forViews()).catch((error) => error.code === 'disconnected' || fail(error));
    for (const [type, listeners] of this.#messages) line.onMessage(type, (message) => listeners.tell(message as never));
  }

  #comeOnline(room: Room): void {
    this.#seat = { sessionId: room.sessionId, tokens: [room.reconnectionToken] };
    this.#save();
    // The server's last receipt came ahead of the snapshot, so it has had none of these.
    for (const numbered of this.#outbox.waiting) this.#line?.sendRequest(numbered);
    this.#arrival?.resolve(true);
    this.#arrival = undefined;
    this.#setState('online');
  }

  #reconnect(): void {
    this.#stopRedial = redial(this.#client, this.#seat?.tokens ?? [], this.#timeout, {
      connected: (room, token) => this.#return(room, token),
      gone: () => this.#lose(),
    });
    this.#setState('reconnecting');
  }

  /** An attempt has succeeded, perhaps long after the session stopped waiting for it. */
  #return(room: Room, token: string): void {
    const isOurs = room.sessionId === this.#seat?.sessionId;
    if (isOurs && this.#state === 'reconnecting') {
      this.#stopRedial();
      this.#enter(room, [token]);
      return;
    }
    if (isOurs) {
      // After `leave(false)`. The stored token has just been spent, so the new one takes its place.
      this.#seat = { sessionId: room.sessionId, tokens: [room.reconnectionToken, token] };
      this.#save();
    }
    if (room.reconnection) room.reconnection.enabled = false;
    void room.leave(!isOurs);
  }

  /** The seat is no more. If it was only being resumed, the session is as new, and can follow another room. */
  #lose(code?: number): void {
    this.#seat = undefined;
    this.#save();
    this.#reportLost();
    if (!this.#arrival?.resuming) {
      this.#close(code, closedError());
      return;
    }
    this.#store?.release();
    this.#line = undefined;
    this.#arrival.resolve(false);
    this.#arrival = undefined;
    this.#setState('connecting');
  }

  #close(code: number | undefined, error: unknown, isSayingGoodbye = false): void {
    if (this.#state === 'closed') return;
    this.#closeCode = code;
    this.#stopRedial();
    if (!isSayingGoodbye) this.#line?.cut();
    this.#store?.release();
    this.#arrival?.reject(error);
    this.#arrival = undefined;
    this.#setState('closed');
  }

  #reportLost(): void {
    const lost = this.#outbox.clear();
    if (lost.length > 0) this.#losses.tell(lost);
  }

  #save(): void {
    this.#store?.write(this.#seat && { ...this.#seat, pending: this.#outbox.waiting });
  }

  #setState(state: Session['state']): void {
    if (state === this.#state) return;
    this.#state = state;
    this.#changes.tell();
  }
}

const closedError = () => new FoglineError('disconnected', 'This session has closed. Join a room with a new one.');

const checkAmount = (value: number, what: string) =>
  typeof value === 'number' && value > 0 && value < 2 ** 31 ? value : refuse(what, 'above 0 and below 2^31', value);
