// The smallest game that uses `Seats` and `Session`, with nothing of its own to help it through a drop.
import { matchMaker, Room } from '@colyseus/core';
import { Client } from 'colyseus.js';
import { GridWorld, parseGrid } from 'fogline';
import { Seats, Session } from 'fogline/colyseus';
import { memoryStorage } from './support.js';

export class MatchRoom extends Room {
  /** Each request that has arrived, as `[player, request]`. */
  requests = [];
  changes = [];

  onCreate({ players = ['red', 'blue'], seconds }) {
    this.world = new GridWorld(parseGrid('.'.repeat(40)), { sightRadius: 2 });
    for (const [index, player] of players.entries()) this.world.add({ id: player, owner: player, x: 10 * index, y: 0 });
    this.seats = new Seats(this, {
      players,
      keepSeconds: seconds,
      viewOf: (player) => this.world.view(player),
      onChange: ({ player, state }) => this.changes.push(`${player} ${state}`),
      onRequest: (player, request, client) => {
        this.requests.push([player, request]);
        if (request?.x !== undefined) this.world.move(player, { x: request.x, y: 0 });
        if (request === 'echo') client.send('echo', player);
      },
    });
  }

  onJoin(client) {
    this.seats.join(client);
  }

  onLeave(client, how) {
    return this.seats.leave(client, how);
  }
}

let lobbies = 0;

/** Gives a function that opens a window. Windows of one lobby meet each other only, and close when the test ends. */
export function newLobby({ onTestFinished }, roomOptions = {}) {
  const lobby = ++lobbies;
  return async (url, { storage = memoryStorage(), ...options } = {}) => {
    const client = new Client(url);
    const lost = [];
    const session = new Session(client, { storage, onLost: (requests) => lost.push(...requests), ...options });
    onTestFinished(() => session.leave(false));
    const resumed = await session.resume();
    if (!resumed) await session.follow(await client.joinOrCreate('match', { lobby, ...roomOptions }));
    const host = matchMaker.getLocalRoomById(session.room.roomId);
    return { session, storage, lost, resumed, host, player: session.view.player };
  };
}

export const statesIn = (host) =>
  host.seats
    .list()
    .map(({ state }) => state)
    .join();
