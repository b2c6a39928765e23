import { Client } from 'colyseus.js';
import { Session } from 'fogline/colyseus';
import { expect, test, vi } from 'vitest';
import { seededRandom } from '../../bench/random.js';
import { expectRefusal } from '../support/errors.js';
import { MatchRoom, newLobby, statesIn } from './match.js';
import { memoryStorage, serveRooms, when } from './support.js';

const server = serveRooms({ match: MatchRoom });
const settled = (session) => when(() => session.state === 'online' && session.pending.length === 0);

test('requests arrive once and in order, wherever the connection breaks', async (context) => {
  const { session, host } = await newLobby(context, { players: ['red'] })(server.url);
  const random = seededRandom(1);
  const sent = Array.from({ length: 60 }, (_, index) => index);
  for (const request of sent) {
    session.send(request);
    if (random.below(3) === 0) await new Promise((done) => setTimeout(done, random.below(60)));
    if (random.below(8) === 0) host.clients[0]?.ref.terminate();
  }
  await settled(session);
  expect(host.requests.map(([, request]) => request)).toEqual(sent);
  expect(host.changes).toContain('red away');
});

test('the server takes a repeated request only once', async (context) => {
  const { session, host } = await newLobby(context)(server.url);
  session.send('first');
  session.room.sendBytes('fog:request', Buffer.from('[1,"first"]'));
  session.send('second');
  await settled(session);
  expect(host.requests.map(([, request]) => request)).toEqual(['first', 'second']);
});

test('listeners carry on through a reconnection, and a request is no longer pending at its answer', async (context) => {
  const { session, host } = await newLobby(context)(server.url);
  const log = [];
  session.subscribe(() => log.push(`${session.state} ${session.pending.length}`));
  session.onMessage('echo', (player) => log.push(player));
  host.clients[0].ref.terminate();
  await when(() => log.length > 0);
  session.send('echo');
  await when(() => log.includes('red'));
  expect(log).toEqual(['reconnecting 0', 'reconnecting 1', 'online 1', 'online 0', 'red']);
});

test('twin matches send a player the same, whatever a rival asks for out of sight', async (context) => {
  const epoch = vi.spyOn(Math, 'random').mockReturnValue(0.5);
  context.onTestFinished(() => epoch.mockRestore());
  const logs = [];
  for (const secrets of [[], [{ x: 20 }, { x: 30 }]]) {
    // With a timeout so long that no ping falls into the log.
    const open = newLobby(context);
    const [red, blue] = [await open(server.url, { timeout: 1e6 }), await open(server.url)];
    const frames = [];
    red.session.room.connection.transport.ws.addEventListener('message', ({ data }) => {
      frames.push(Buffer.from(data).toString('hex'));
    });
    for (const request of secrets) blue.session.send(request);
    await settled(blue.session);
    red.session.send({ x: 3 });
    await when(() => red.session.view.entity('red').x === 3);
    logs.push(frames);
  }
  expect(logs[0]).toHaveLength(2);
  expect(logs[1]).toEqual(logs[0]);
});

test('a duplicated tab becomes a new player', async (context) => {
  const open = newLobby(context);
  const red = await open(server.url);
  const storage = memoryStorage();
  for (const [key, value] of red.storage.items) storage.setItem(key, value);
  expect(await open(server.url, { storage })).toMatchObject({ resumed: false, player: 'blue' });
  expect(red.host.changes).toEqual(['red here', 'blue here']);
});

test('a page whose match has ended meanwhile is told what was pending, and can join another', async (context) => {
  const open = newLobby(context);
  const red = await open(server.url);
  red.session.send('order');
  await red.session.leave(false);
  await red.host.disconnect();
  const again = await open(server.url, { storage: red.storage });
  expect([again.resumed, again.lost, again.host.requests]).toEqual([false, ['order'], []]);
  again.session.send('new order');
  await settled(again.session);
  expect(again.host.requests).toEqual([['red', 'new order']]);
});

test('a goodbye frees the seat and the storage, after the last request has arrived', async (context) => {
  const { session, storage, host, lost } = await newLobby(context)(server.url);
  session.send('last');
  await session.leave();
  expect([session.state, session.closeCode, storage.items.size, lost]).toEqual(['closed', 4000, 0, []]);
  expect([host.requests, statesIn(host)]).toEqual([[['red', 'last']], 'free,free']);
  expectRefusal(() => session.send('late'), 'disconnected');
});

test('nothing is sent on a socket that is closing, and what was meant for it is reported', async (context) => {
  const beats = vi.spyOn(globalThis, 'setInterval');
  context.onTestFinished(() => beats.mockRestore());
  const { session, lost } = await newLobby(context)(server.url, { timeout: 33_000 });
  const [beat] = beats.mock.calls.find(([, pause]) => pause === 11_000);
  const sent = vi.spyOn(session.room.connection, 'send');
  beat();
  expect(sent).toHaveBeenCalledTimes(1);
  session.room.connection.close();
  beat();
  session.send('late');
  await session.leave();
  expect([sent.mock.calls.length, lost]).toEqual([1, ['late']]);
});

test('a view that cannot be read closes the session, and keeps the seat for a reload', async (context) => {
  const { session, host, storage } = await newLobby(context)(server.url);
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  context.onTestFinished(() => logged.mockRestore());
  host.seats.views.attach(host.clients[0], host.world.view('blue'));
  await when(() => statesIn(host) === 'away,free');
  expect([session.state, storage.items.size]).toEqual(['closed', 1]);
  expect(String(logged.mock.calls[0])).toMatch(/view that this receiver follows/);
});

const TICKET = { version: 1, sessionId: 'a', tokens: ['room:token'], pending: [[1, 'order']] };
const holding = (text) => ({ ...memoryStorage(), getItem: () => text });

test.each([
  '',
  '{',
  'null',
  ...[{ version: 2 }, { tokens: [] }, { tokens: ['x'] }, { pending: [1] }].map((fault) =>
    JSON.stringify({ ...TICKET, ...fault }),
  ),
])('%j in the storage is no seat', async (text) => {
  const reconnect = vi.fn();
  expect(await new Session({ reconnect }, { storage: holding(text) }).resume()).toBe(false);
  expect(reconnect).not.toHaveBeenCalled();
});

test('a full storage does not stop the match', async (context) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  context.onTestFinished(() => warn.mockRestore());
  const storage = { ...memoryStorage(), setItem: () => new Array(-1) };
  const { session, host } = await newLobby(context)(server.url, { storage });
  session.send('order');
  await settled(session);
  expect([host.requests.length, warn.mock.calls[0][0]]).toEqual([1, 'Fogline could not store the seat.']);
});

test.for([
  ['does not answer', () => new Promise(() => {}), 'reconnecting'],
  ['cannot be reached', () => Promise.reject(new Error('fetch failed')), 'reconnecting'],
  ['is behind a gateway that times out', () => Promise.reject({ code: 522, message: 'Timed out' }), 'reconnecting'],
  ['refuses the token', () => Promise.reject({ code: 524, message: 'token invalid or expired.' }), 'connecting'],
])("only the server's word ends the attempts: a server that %s", async ([, reconnect, stateInTheEnd], context) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  const session = new Session({ reconnect }, { storage: holding(JSON.stringify(TICKET)) });
  context.onTestFinished(() => session.leave().then(() => void vi.useRealTimers()));
  session.resume().catch(() => {});
  await vi.advanceTimersByTimeAsync(14_000);
  expect([session.state, session.pending]).toEqual(['reconnecting', ['order']]);
  await vi.advanceTimersByTimeAsync(600_000);
  expect(session.state).toBe(stateInTheEnd);
});

test('misuse is refused, and changes nothing', async (context) => {
  const client = new Client(server.url);
  expectRefusal(() => new Session(server.url), 'bad-argument', /a Client of/);
  expectRefusal(() => new Session(client, { timeout: 0 }), 'bad-argument', /timeout/);
  expectRefusal(() => new Session(client, { storage: 'session' }), 'bad-argument', /storage/);
  expectRefusal(() => new Session(client, { store: {} }), 'bad-argument', /store/);
  expectRefusal(() => new Session(client).send('early'), 'disconnected', /follow or resume/);
  await expect(new Session(client).follow(client)).rejects.toThrow(/a Room of/);

  const { session, host } = await newLobby(context)(server.url);
  await expect(session.follow(session.room)).rejects.toThrow(/one seat/);
  expectRefusal(() => session.send(undefined), 'bad-argument', /JSON/);
  expectRefusal(() => session.send(1n), 'bad-argument', /JSON/);
  expectRefusal(() => session.send('é'.repeat(2000)), 'limit', /4006 bytes.*4000/);
  session.send('é'.repeat(1997));
  for (let count = 1; count < 1000; count++) session.send(count);
  expectRefusal(() => session.send('one more'), 'limit', /1000 requests/);
  await settled(session);
  expect([host.requests.length, host.changes]).toEqual([1000, ['red here']]);
});
