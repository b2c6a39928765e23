import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'colyseus.js';
import { Seats } from 'fogline/colyseus';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { MatchRoom, newLobby, statesIn } from './match.js';
import { serveRooms, when } from './support.js';

const server = serveRooms({ match: MatchRoom });

/** Closes a window as a browser does, without a goodbye. */
async function close({ session, host, player }) {
  await session.leave(false);
  await when(() => host.changes.at(-1) === `${player} away`);
  // The room's size is set by a timer without a delay, which this one follows.
  await sleep(1);
}

test.for(['one after the other', 'at once'])(
  'after a window is closed, two that open %s meet',
  async (way, context) => {
    const open = newLobby(context);
    await close(await open(server.url));
    const opening = open(server.url);
    if (way !== 'at once') await opening;
    const [second, third] = await Promise.all([opening, open(server.url)]);
    expect(second.host).toBe(third.host);
    expect([statesIn(second.host), second.host.seats.started]).toEqual(['here,here', true]);
    expect((await open(server.url)).host).not.toBe(second.host);
  },
);

test('several closed windows make way one by one', async (context) => {
  const open = newLobby(context, { players: ['red', 'blue', 'green'] });
  const closed = [await open(server.url), await open(server.url)];
  for (const window of closed) await close(window);
  const next = [await open(server.url), await open(server.url), await open(server.url)];
  expect(next.map(({ player, host }) => host === closed[0].host && player)).toEqual(['green', 'red', 'blue']);
  expect(closed[0].host.seats.started).toBe(true);
});

test('a player who reloads while waiting keeps the seat, and a rival still finds the match', async (context) => {
  const open = newLobby(context);
  const red = await open(server.url);
  await close(red);
  expect(await open(server.url, { storage: red.storage })).toMatchObject({ resumed: true, player: 'red' });
  expect((await open(server.url)).host).toBe(red.host);
});

test('a rival who comes during that reload waits, and the match starts when both are here', async (context) => {
  const open = newLobby(context);
  const red = await open(server.url);
  await close(red);
  const blue = await open(server.url);
  expect([blue.host === red.host, statesIn(red.host), red.host.seats.started]).toEqual([true, 'away,here', false]);
  await open(server.url, { storage: red.storage });
  expect([statesIn(red.host), red.host.seats.started]).toEqual(['here,here', true]);
  expect((await open(server.url)).host).not.toBe(red.host);
});

test('once the match has started, nobody else gets a seat that is kept or given up', async (context) => {
  const open = newLobby(context, { players: ['red', 'blue', 'green'] });
  const [red, blue] = [await open(server.url), await open(server.url), await open(server.url)];
  await close(red);
  await blue.session.leave();
  expect(statesIn(red.host)).toBe('away,gone,here');
  expect((await open(server.url)).host).not.toBe(red.host);
  await expect(new Client(server.url).joinById(red.host.roomId)).rejects.toThrow(/locked/);
});

test('a client that is dismissed loses its seat, whether it is here or away', async (context) => {
  const open = newLobby(context);
  const [red, blue] = [await open(server.url), await open(server.url)];
  const { host } = red;
  const [redClient, blueClient] = host.clients;
  await close(red);
  host.seats.views.dismiss(redClient);
  await when(() => statesIn(host) === 'gone,here');
  expectRefusal(() => host.seats.views.dismiss(blueClient, 4010), 'bad-argument', /close code/);
  host.seats.views.dismiss(blueClient, 4321);
  await when(() => blue.session.state === 'closed' && statesIn(host) === 'gone,gone');
  expect(blue.session.closeCode).toBe(4321);
});

test('misuse is refused, and changes nothing', async (context) => {
  const { host } = await newLobby(context)(server.url);
  const make = (options) => () => new Seats(host, { players: ['a'], viewOf() {}, ...options });
  expectRefusal(make({ players: [] }), 'bad-argument', /one or more/);
  expectRefusal(make({ players: ['a', 'a'] }), 'duplicate-id');
  expectRefusal(make({ viewOf: undefined }), 'bad-argument', /viewOf/);
  expectRefusal(make({ keepSeconds: -1 }), 'bad-argument', /keepSeconds/);
  expectRefusal(make({ second: 1 }), 'bad-argument', /second/);
  expectRefusal(() => host.seats.join(host.clients[0]), 'duplicate-id');
  expectRefusal(() => host.seats.join({ sessionId: 'x' }), 'bad-argument', /sendBytes/);
  expect([statesIn(host), host.maxClients]).toEqual(['here,free', 2]);
});
