// One player's end of a match. It needs no DOM, so the page, the tests and the load run all use it.

import { Client, ErrorCode } from 'colyseus.js';
import { ViewClient } from 'fogline/colyseus';
import { createBook } from '../frontier/rules.js';
import { CLOSED, ORDERS, RECONNECT_SECONDS, REQUEST, ROOM, SEATS } from './protocol.js';

/** Fires `change` whenever `state`, `seats` or `book` may have changed. */
export class Connection extends EventTarget {
  /** 'connecting' until the view and the book are here, then 'online', and 'closed' in the end. */
  state = 'connecting';
  seats = [];
  /** The same object through every reconnection. */
  book;
  room;
  /** Why the state is 'closed': one of `CLOSED`, or undefined if the seat could not be got back. */
  closeCode;
  #client;
  #views = new ViewClient();

  constructor(url) {
    super();
    this.#client = new Client(url);
  }

  /** Takes a seat in a match that has one free, or in a new one. With `match`, in the one of that id. */
  async join({ players = 2, match } = {}) {
    this.#enter(await (match ? this.#client.joinById(match) : this.#client.joinOrCreate(ROOM, { players })));
  }

  /** Starts a match of its own, and takes the first seat. */
  async create({ players = 2 } = {}) {
    this.#enter(await this.#client.create(ROOM, { players }));
  }

  /** Takes back the seat of `room.reconnectionToken`. Gives whether it could, within about so many seconds. */
  async resume(token, seconds = RECONNECT_SECONDS) {
    const deadline = Date.now() + seconds * 1000;
    for (let wait = 50; ; wait = Math.min(2 * wait, 2000)) {
      // The token is good only once the server has noticed that the old connection is dead.
      await new Promise((done) => setTimeout(done, wait));
      if (this.state === 'closed') return false;
      try {
        const room = await this.#client.reconnect(token);
        if (this.state === 'closed') room.leave();
        else this.#enter(room);
        return true;
      } catch (error) {
        if (error.code === ErrorCode.MATCHMAKE_INVALID_ROOM_ID || Date.now() > deadline) return false;
      }
    }
  }

  /** Sends an order or a cancellation. The server answers with the book as it then stands. */
  send(request) {
    if (this.state === 'online') this.room.sendBytes(REQUEST, new TextEncoder().encode(JSON.stringify(request)));
  }

  endTurn() {
    this.send({ type: 'end-turn', turn: this.book.turn });
  }

  /** Gives up the seat for good. */
  async leave() {
    const open = this.room?.connection.isOpen;
    this.#update({ state: 'closed', closeCode: CLOSED.ended });
    if (open) await this.room.leave();
  }

  #enter(room) {
    this.room = room;
    // A drop before the first snapshot is seen to by onLeave, like any other. Anything else would happen again.
    this.#views.follow(room).catch(() => room.connection.isOpen && this.leave());
    room.onMessage(SEATS, (seats) => this.#update({ seats }));
    room.onMessage(ORDERS, (saved) => {
      // The book comes again with the next snapshot.
      if (!this.#views.inStep) return;
      this.book ??= createBook(this.#views.view);
      this.book.restore(saved);
      this.#update({ state: 'online' });
    });
    room.onLeave(async (code) => {
      if (Object.values(CLOSED).includes(code)) return this.#update({ state: 'closed', closeCode: code });
      this.#update({ state: 'connecting' });
      if (!(await this.resume(room.reconnectionToken))) this.#update({ state: 'closed' });
    });
  }

  #update(changes) {
    if (this.state === 'closed') return;
    Object.assign(this, changes);
    this.dispatchEvent(new Event('change'));
  }
}
