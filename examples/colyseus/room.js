// One match. The world never leaves this file: a client gets its own view, its own book and the list of seats.
// The room has no Colyseus state, because that goes to everybody.

import { randomInt } from 'node:crypto';
import { matchMaker } from '@colyseus/core';
import { Seats } from 'fogline/colyseus';
import { createBook, createWorld, endTurn, PLAYERS } from '../frontier/rules.js';
import { GuardedRoom } from './guard.js';
import { ORDERS, REFUSED, SEATS } from './protocol.js';

const MATCHES_PER_PROCESS = 500;

export class FrontierRoom extends GuardedRoom {
  // With no state to patch, an idle match need hardly wake up. At 0, Colyseus 0.18 would run its clock at 60 Hz.
  patchRate = 60_000;
  /** The players who have ended this turn. */
  ready = new Set();

  onCreate({ players: count = 2 }) {
    if (![2, 3, 4].includes(count)) throw new Error('A match has 2, 3 or 4 players.');
    if (matchMaker.stats.local.roomCount >= MATCHES_PER_PROCESS) throw new Error('The server is full.');
    const players = PLAYERS.slice(0, count);
    // Not a seed, which a client could search for from the coast that it sees, and so learn where the gold is.
    this.world = createWorld(() => randomInt(2 ** 32) / 2 ** 32, count);
    this.books = new Map(players.map((player) => [player, createBook(this.world.view(player))]));
    this.seats = new Seats(this, {
      players,
      viewOf: (player) => this.world.view(player),
      onSnapshot: (_, client) => this.sendOrders(client),
      onRequest: (player, request, client) => this.takeRequest(player, request, client),
      onChange: ({ player, state }) => {
        if (state === 'free' || state === 'gone') this.forgetPlans(player);
        this.seatsChanged();
      },
    });
  }

  onJoin(client) {
    this.seats.join(client);
  }

  onLeave(client, how) {
    return this.seats.leave(client, how);
  }

  dismiss(client, code) {
    this.seats.views.dismiss(client, code);
  }

  /** The connection, not the message, says whose book it is, and a book knows only its player's view and units. */
  takeRequest(player, request, client) {
    const book = this.books.get(player);
    if (typeof request?.type !== 'string') this.refuse(client, REFUSED.malformed);
    else if (request.type !== 'end-turn') {
      if (!this.ready.has(player)) book.request(request);
      // Taken or not, the client learns what stands.
      this.sendOrders(client);
    } else if (request.turn === book.turn && !this.ready.has(player)) {
      this.ready.add(player);
      this.seatsChanged();
    }
  }

  forgetPlans(player) {
    const book = this.books.get(player);
    for (const { unit } of book.pending()) book.cancel(unit);
    this.ready.delete(player);
  }

  sendOrders(client) {
    // A book speaks of what its view shows, so the view goes first.
    this.seats.views.flush();
    const book = this.books.get(this.seats.playerOf(client));
    if (book) client.send(ORDERS, book.save());
  }

  /** Ends the turn if nobody is left to wait for, and tells everyone how the seats stand. */
  seatsChanged() {
    const { started } = this.seats;
    const playing = this.seats.list().filter(({ state }) => state !== 'gone');
    if (started && playing.length > 0 && playing.every(({ player }) => this.ready.has(player))) {
      endTurn(this.world, [...this.books.values()]);
      this.ready.clear();
      for (const client of this.clients) this.sendOrders(client);
    }
    const seats = this.seats.list().map(({ player, state }) => {
      if (state !== 'here') return { player, state };
      return { player, state: this.ready.has(player) ? 'ready' : 'planning' };
    });
    this.broadcast(SEATS, { seats, started });
  }
}
