// One match. The world never leaves this file: a client gets its own view, its own book and the list of seats.
// The room has no Colyseus state, because that goes to everybody.

import { randomInt } from 'node:crypto';
import { matchMaker } from '@colyseus/core';
import { ViewServer } from 'fogline/colyseus';
import { createBook, createWorld, endTurn, PLAYERS } from '../frontier/rules.js';
import { GuardedRoom } from './guard.js';
import { ORDERS, RECONNECT_SECONDS, SEATS } from './protocol.js';

const MATCHES_PER_PROCESS = 500;

export class FrontierRoom extends GuardedRoom {
  started = false;
  // With no state to patch, an idle match need not wake up.
  patchRate = 0;

  onCreate({ players = 2 }) {
    if (![2, 3, 4].includes(players)) throw new Error('A match has 2, 3 or 4 players.');
    if (matchMaker.stats.local.roomCount >= MATCHES_PER_PROCESS) throw new Error('The server is full.');
    this.maxClients = players;
    // Not a seed, which a client could search for from the coast that it sees, and so learn where the gold is.
    this.world = createWorld(() => randomInt(2 ** 32) / 2 ** 32, players);
    this.seats = PLAYERS.slice(0, players).map((player) => ({
      book: createBook(this.world.view(player)),
      sessionId: undefined,
      away: false,
      ready: false,
    }));
    this.views = new ViewServer(this, { onSnapshot: (client) => this.sendOrders(client) });

    this.onRequest((client, request) => {
      const seat = this.seatOf(client);
      if (request.type !== 'end-turn') {
        // The connection, not the message, says whose book it is, and a book knows only its player's view and units.
        if (!seat.ready) seat.book.request(request);
        // Taken or not, the client learns what stands.
        this.sendOrders(client);
      } else if (request.turn === seat.book.turn && !seat.ready) {
        seat.ready = true;
        this.seatsChanged();
      }
    });
  }

  onJoin(client) {
    const seat = this.seats.find(({ sessionId }) => sessionId === undefined);
    seat.sessionId = client.sessionId;
    if (this.seats.every(({ sessionId }) => sessionId !== undefined)) {
      this.started = true;
      // For good: whoever took over a seat would get all that its player knew.
      this.lock();
    }
    this.views.attach(client, seat.book.view);
    this.seatsChanged();
  }

  async onLeave(client, consented) {
    const seat = this.seatOf(client);
    if (!seat) return;
    if (consented || this.wasRefused(client)) this.views.detach(client);
    else {
      seat.away = true;
      this.seatsChanged();
      const returned = await this.views.allowReconnection(client, RECONNECT_SECONDS);
      seat.away = false;
      if (returned) return this.seatsChanged();
    }
    Object.assign(seat, { sessionId: undefined, ready: false });
    for (const { unit } of seat.book.pending()) seat.book.cancel(unit);
    this.seatsChanged();
  }

  seatOf(client) {
    return this.seats.find(({ sessionId }) => sessionId === client.sessionId);
  }

  sendOrders(client) {
    // A book speaks of what its view shows, so the view goes first.
    this.views.flush();
    client.send(ORDERS, this.seatOf(client).book.save());
  }

  /** Ends the turn if nobody is left to wait for, and tells everyone how the seats stand. */
  seatsChanged() {
    const taken = this.seats.filter(({ sessionId }) => sessionId !== undefined);
    if (this.started && taken.length > 0 && taken.every(({ ready }) => ready)) {
      const books = this.seats.map(({ book }) => book);
      endTurn(this.world, books);
      for (const seat of taken) seat.ready = false;
      for (const client of this.clients) this.sendOrders(client);
    }
    const seats = this.seats.map((seat) => ({ player: seat.book.player, state: this.stateOf(seat) }));
    this.broadcast(SEATS, seats);
  }

  stateOf({ sessionId, away, ready }) {
    if (sessionId === undefined) return this.started ? 'gone' : 'free';
    return away ? 'away' : ready ? 'ready' : 'planning';
  }
}
