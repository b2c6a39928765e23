import { checkDistance, checkFinite, checkFunction, checkName, checkObject, refuse } from '../core/check.js';
import { INTERNALS } from '../core/internals.js';
import { ViewSender } from '../sync/sender.js';
import type { View } from '../sync/view.js';
import { Holds } from './holds.js';
import { Inbox } from './inbox.js';
import { CONSENTED, DELTA, isFinal, MALFORMED, type ServerClient, type ServerRoom, SNAPSHOT } from './wire.js';

/** How many snapshots a session gets without waiting. A join and a reload or two never wait. */
const BURST = 3;

/** The options of a `ViewServer`. */
export interface ViewServerOptions<Client> {
  /** Called right after each snapshot is sent, to send what goes with the view, such as pending orders. */
  readonly onSnapshot?: (client: Client) => void;
  /** Called once for each `session.send`, in order. The request is any JSON that the client chose: check it. */
  readonly onRequest?: (client: Client, request: unknown) => void;
  /** Milliseconds between one session's snapshots, once it has had three in a row. Default 1000. */
  readonly snapshotInterval?: number;
}

interface Link<Client> {
  readonly client: Client;
  readonly view: View;
  readonly sender: ViewSender;
  readonly unsubscribe: () => void;
  /** When the snapshots so far would have been due, one to an interval. It outlasts a reconnection. */
  paidUntil: number;
  /** Set while a snapshot waits for its turn. */
  timer?: ReturnType<typeof setTimeout>;
}

/** Keeps the clients of a Colyseus room up to date, each with its own view and nothing else. */
export class ViewServer<Client extends ServerClient = ServerClient> {
  readonly #room: ServerRoom<Client>;
  // Typed as a method, so that a field declared as a plain `ViewServer` takes the server of any room.
  readonly #hooks: { onSnapshot(client: Client): void };
  readonly #interval: number;
  readonly #links = new Map<string, Link<Client>>();
  readonly #changed = new Set<Link<Client>>();
  readonly #dismissed = new WeakSet<Client>();
  readonly #holds: Holds<Client>;
  readonly #inbox: Inbox<Client>;

  constructor(room: ServerRoom<Client>, options: ViewServerOptions<Client> = {}) {
    if (typeof room?.allowReconnection !== 'function') {
      refuse('The room of a ViewServer', 'a Room of @colyseus/core', room?.constructor?.name);
    }
    checkObject(options, 'The options of a ViewServer', ['onSnapshot', 'onRequest', 'snapshotInterval']);
    const { onSnapshot = () => {}, onRequest, snapshotInterval = 1000 } = options;
    if (onRequest !== undefined) checkFunction(onRequest, 'onRequest');
    this.#hooks = { onSnapshot: checkFunction(onSnapshot, 'onSnapshot') };
    this.#interval = checkDistance(checkFinite(snapshotInterval, 'snapshotInterval'), 'snapshotInterval');
    this.#room = room;
    this.#holds = new Holds(room);
    // A dismissed client can go on sending until its socket has closed.
    const hear = (client: Client, request: unknown) => this.#dismissed.has(client) || onRequest?.(client, request);
    this.#inbox = new Inbox(room, onRequest && hear, (client) => this.dismiss(client, MALFORMED));
    room.onMessage(SNAPSHOT, ({ sessionId }) => {
      const link = this.#links.get(sessionId);
      if (link && link.timer === undefined) this.#sendSnapshot(link);
    });
  }

  /** Sends the view to the client now, and its changes from now on, in place of any view that it had. */
  attach(client: Client, view: View): void {
    this.#attach(client, view, 0);
  }

  /** Stops sending to the client, and disposes of its sender. `leave` and `allowReconnection` do this too. */
  detach(client: Client): void {
    const link = this.#links.get(client?.sessionId);
    if (!link) return;
    this.#links.delete(client.sessionId);
    this.#changed.delete(link);
    clearTimeout(link.timer);
    link.unsubscribe();
    link.sender.dispose();
  }

  /** Detaches the client and keeps its seat. Gives the client that came back, attached afresh, or else undefined. */
  async allowReconnection(client: Client, seconds: number): Promise<Client | undefined> {
    checkDistance(seconds, 'The seconds to wait for a reconnection');
    const link = this.#links.get(client?.sessionId);
    this.detach(client);
    const returned = await this.#holds.wait(client, seconds);
    if (!returned) this.#inbox.forget(client);
    else if (link) this.#attach(returned, link.view, link.paidUntil);
    return returned;
  }

  /**
   * Call it in `onLeave` with both of its arguments, on any release of Colyseus. It keeps the seat after a drop, and
   * not after a goodbye. Gives the client that came back, or undefined once the player has gone for good.
   */
  async leave(client: Client, how: boolean | number | undefined, seconds = 60): Promise<Client | undefined> {
    checkName(client?.sessionId, 'The sessionId of a client');
    checkDistance(seconds, 'The seconds to wait for a reconnection');
    if (this.#keepsSeat(client, how)) return this.allowReconnection(client, seconds);
    this.detach(client);
    this.#inbox.forget(client);
    return undefined;
  }

  /** @internal */
  get [INTERNALS]() {
    return { keepsSeat: (client: Client, how: boolean | number | undefined) => this.#keepsSeat(client, how) };
  }

  /** `how` is whether the client said goodbye on Colyseus 0.16, and a close code on later releases. */
  #keepsSeat(client: Client, how: boolean | number | undefined): boolean {
    return how !== true && how !== CONSENTED && !this.#dismissed.has(client);
  }

  /** Sends a client away for good, whether it is here or its seat is being kept. The code becomes its `closeCode`. */
  dismiss(client: Client, code = 4000): void {
    checkName(client?.sessionId, 'The sessionId of a client');
    if (!Number.isInteger(code) || code < 4000 || code > 4999 || !isFinal(code)) {
      refuse('A close code', 'a whole number from 4000 to 4999, other than 4003 and 4010', code);
    }
    // After a reconnection the room holds another object for the same client.
    const present = this.#room.clients.find(({ sessionId }) => sessionId === client.sessionId);
    this.#dismissed.add(present ?? client);
    this.detach(client);
    this.#holds.end(client);
    present?.leave?.(code);
  }

  /** Changes go out by themselves when the running code ends. This sends them now, ahead of a message of your own. */
  flush(): void {
    for (const link of this.#changed) {
      this.#changed.delete(link);
      // A room that forgot to detach must not go on paying for a client that has left.
      if (!this.#room.clients.includes(link.client)) this.detach(link.client);
      else if (link.timer === undefined) {
        const delta = link.sender.delta();
        if (delta) link.client.sendBytes(DELTA, delta);
      }
    }
  }

  #attach(client: Client, view: View, paidUntil: number): void {
    checkFunction(client?.sendBytes, 'sendBytes of a client');
    checkName(client.sessionId, 'The sessionId of a client');
    // A new round on the same map begins with the same snapshot, which must not pass for a repeat.
    const sender = new ViewSender(view, { epoch: Math.random() });
    this.detach(client);
    const unsubscribe = view.subscribe(() => {
      if (this.#changed.size === 0) queueMicrotask(() => this.flush());
      this.#changed.add(link);
    });
    const link: Link<Client> = { client, view, sender, unsubscribe, paidUntil };
    this.#links.set(client.sessionId, link);
    this.#sendSnapshot(link);
  }

  /** A wish that comes too soon is put off and not dropped, so an honest client need not ask twice. */
  #sendSnapshot(link: Link<Client>): void {
    const now = performance.now();
    const wait = link.paidUntil - (BURST - 1) * this.#interval - now;
    link.paidUntil = Math.max(link.paidUntil, now) + this.#interval;
    const send = () => {
      link.timer = undefined;
      this.#inbox.remind(link.client);
      link.client.sendBytes(SNAPSHOT, link.sender.snapshot());
      this.#hooks.onSnapshot(link.client);
    };
    if (wait > 0) link.timer = setTimeout(send, wait);
    else send();
  }
}
