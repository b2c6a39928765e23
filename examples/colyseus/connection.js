// One player's end of a match: a Session, and the order book that goes with its view. It needs no DOM, so the page,
// the tests and the load run all use it.

import { Client } from 'colyseus.js';
import { Session } from 'fogline/colyseus';
import { createBook } from '../frontier/rules.js';
import { ORDERS, ROOM, SEATS } from './protocol.js';

/** Fires `change` whenever one of its fields may have changed. */
export class Connection extends EventTarget {
  session;
  /** `{ player, state }` for each seat, and whether the match has started. */
  seats = [];
  started = false;
  /** The same object through every reconnection. */
  book;
  /** The requests that were given and never confirmed, because the seat was lost. */
  lost = [];
  #client;
  /** The book as the server last sent it, and the connection on which it came. */
  #confirmed;
  #confirmedOn;

  /** With `sessionStorage` as the storage, the seat outlasts a reload. */
  constructor(url, storage) {
    super();
    this.#client = new Client(url);
    this.session = new Session(this.#client, { storage, onLost: (requests) => this.#lose(requests) });
    this.session.subscribe(() => this.#changed());
    this.session.onMessage(SEATS, ({ seats, started }) => this.#changed({ seats, started }));
    this.session.onMessage(ORDERS, (saved) => {
      // The book comes again with the next snapshot.
      if (!this.session.inStep) return;
      this.book ??= createBook(this.session.view);
      [this.#confirmed, this.#confirmedOn] = [saved, this.room];
      this.#rebuildBook();
      this.#changed();
    });
  }

  /** That of the session, but 'online' only once the book is here too. */
  get state() {
    const { state } = this.session;
    if (state !== 'online' || this.#confirmedOn === this.room) return state;
    return this.book ? 'reconnecting' : 'connecting';
  }

  get room() {
    return this.session.room;
  }

  get closeCode() {
    return this.session.closeCode;
  }

  /** Whether this player has ended the turn, even if the server has yet to hear of it. */
  get isReady() {
    const isMine = ({ player, state }) => player === this.book?.player && state === 'ready';
    return this.seats.some(isMine) || this.session.pending.some(({ type }) => type === 'end-turn');
  }

  /** Takes a seat in a match that has one free, or in a new one. With `match`, in the one of that id. */
  async join({ players = 2, match } = {}) {
    const room = await (match ? this.#client.joinById(match) : this.#client.joinOrCreate(ROOM, { players }));
    await this.session.follow(room);
  }

  /** Starts a match of its own, and takes the first seat. */
  async create({ players = 2 } = {}) {
    await this.session.follow(await this.#client.create(ROOM, { players }));
  }

  /** Sends an order or a cancellation. The server answers with the book as it then stands. */
  send(request) {
    if (this.state === 'closed') this.#lose([request]);
    else this.session.send(request);
  }

  endTurn() {
    this.send({ type: 'end-turn', turn: this.book.turn });
  }

  /** Gives up the seat for good. */
  leave() {
    return this.session.leave();
  }

  /** The book is what the server has confirmed, and on top of it what is still on its way there. */
  #rebuildBook() {
    this.book.restore(this.#confirmed);
    for (const request of this.session.pending) this.book.request(request);
  }

  #lose(requests) {
    if (this.book) this.#rebuildBook();
    this.#changed({ lost: [...this.lost, ...requests] });
  }

  #changed(fields) {
    Object.assign(this, fields);
    this.dispatchEvent(new Event('change'));
  }
}
