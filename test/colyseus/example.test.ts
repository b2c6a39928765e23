import { request as httpRequest } from 'node:http';
import { matchMaker } from '@colyseus/core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { seededRandom } from '../../bench/random.js';
import { describeBook, drop, plan, playTurn, startMatch, until } from '../../bench/server-play.js';
import { Connection } from '../../examples/colyseus/connection.js';
import { REFUSED } from '../../examples/colyseus/protocol.js';
import { startServer } from '../../examples/colyseus/server.js';
import { memoryStorage, prospecting } from './support.js';

let server = null;
beforeAll(async () => {
  server = await startServer({ port: 0 });
});
afterAll(() => server.close());

async function match(players = 2) {
  const clients = await startMatch(Array(players).fill(server.url));
  const host = matchMaker.getLocalRoomById(clients[0].room.roomId);
  onTestFinished(() => host.disconnect());
  return { clients, host };
}

/** Sends a request past the client's own check, and waits for the book that answers it. */
const ask = (client, request) =>
  new Promise((done) => {
    client.room.onMessage('orders', done);
    client.send(request);
  });

const expectInStep = ({ book }, host) => expect(describeBook(book)).toBe(describeBook(host.books.get(book.player)));
const seatStates = (client) => client.seats.map(({ state }) => state).join();

test('a turn ends when all have ended it, and only once', async () => {
  const { clients, host } = await match();
  const [red, blue] = clients;
  const order = prospecting(red);
  await ask(red, order);
  red.endTurn();
  await until(blue, () => seatStates(blue) === 'ready,planning');
  await ask(red, { type: 'cancel', unit: order.unit });
  expect(red.book.pending()).toHaveLength(1);
  blue.endTurn();
  blue.endTurn();
  for (const client of clients) await until(client, ({ book }) => book.turn === 1);
  await ask(blue, prospecting(blue));
  expect(seatStates(blue)).toBe('planning,planning');
  expect([red.book.view.discovered(order.at), blue.book.view.discovered(order.at)]).toEqual([true, false]);
  for (const client of clients) expectInStep(client, host);
});

test("an order is judged by the sender's own view and units, whatever the truth is", async () => {
  const { clients, host } = await match();
  const [red, blue] = clients;
  const builder = red.book.units().find(({ kind }) => kind === 'builder');
  const hills = [-1, 0, 1].map((step) => ({ x: builder.x + 3, y: builder.y + step }));
  const gold = hills.find((at) => host.world.tile(at) === 'gold');
  expect(red.book.view.tile(gold)).toBe('hills');
  for (const request of [
    { type: 'assign', unit: builder.id, action: 'build-mine', at: gold },
    { ...prospecting(blue), player: 'Blue' },
    { ...prospecting(red), at: prospecting(blue).at },
    { ...prospecting(red), at: { x: 1e9, y: -1 } },
    { ...prospecting(red), at: null },
    { ...prospecting(red), action: '__proto__' },
    { type: 'win' },
  ]) {
    expect((await ask(red, request)).orders).toEqual([]);
  }
  expect([...host.books.values()].flatMap((book) => book.pending())).toEqual([]);
});

test('a client hears nothing of what a rival plans, or does out of sight', async () => {
  const { clients } = await match();
  const [red, blue] = clients;
  await until(red, () => seatStates(red) === 'planning,planning');
  const frames = [];
  red.room.connection.transport.ws.addEventListener('message', ({ data }) => {
    // A receipt holds only the number of the client's own last request.
    if (!Buffer.from(data).includes('fog:receipt')) frames.push(Buffer.from(data));
  });
  const order = prospecting(blue);
  await ask(blue, order);
  await ask(red, { type: 'nothing' });
  expect(frames).toHaveLength(1);
  for (const client of clients) client.endTurn();
  await until(red, ({ book }) => book.turn === 1);
  expect(frames.filter((frame) => frame.includes('fog:') || frame.includes(order.unit))).toEqual([]);
  expect(red.room.serializerId).toBe('none');
});

test('pending orders come back after a drop, and in a client that starts from nothing', async () => {
  const storage = memoryStorage();
  const red = new Connection(server.url, storage);
  await red.create();
  await until(red, ({ book }) => book);
  const host = matchMaker.getLocalRoomById(red.room.roomId);
  onTestFinished(() => host.disconnect());
  const order = prospecting(red);
  await ask(red, order);
  red.book.cancel(order.unit);
  await drop(red);
  expect(red.book.pending()).toMatchObject([{ unit: order.unit, at: order.at }]);

  await red.session.leave(false);
  const reloaded = new Connection(server.url, storage);
  expect(await reloaded.session.resume()).toBe(true);
  await until(reloaded, ({ state }) => state === 'online');
  expect(reloaded.book.pending()).toHaveLength(1);
  expectInStep(reloaded, host);
});

const raw = (bytes) => (room) => room.connection.send(Uint8Array.from(bytes));
const flood = (send) => (room) => Array.from({ length: 2000 }, () => send(room));
const text = (json) => (room) => room.sendBytes('fog:request', Buffer.from(json));
const HUGE_LISTS = [13, 0xac, ...Buffer.from('fog:snapshot'), ...Array(20).fill([0xdd, 0, 16, 0, 0]).flat()];

test.each([
  ['broken JSON', text('{"type":'), REFUSED.malformed],
  ['null', text('[1,null]'), REFUSED.malformed],
  ['a request without its number', text('{"type":"cancel"}'), REFUSED.malformed],
  ['a request in another encoding', (room) => room.send('fog:request', { type: 'cancel' }), REFUSED.malformed],
  ['an unknown type with a long name', (room) => room.send('x'.repeat(500)), REFUSED.malformed],
  ['an empty frame', raw([]), REFUSED.malformed],
  ['a cut frame', raw([17, 0xdb, 255]), REFUSED.malformed],
  ['lists that claim to be huge', raw(HUGE_LISTS), REFUSED.malformed],
  ['a flood of orders', flood(text('[1,{"type":"cancel","unit":"Otter"}]')), REFUSED.flooding],
  ['a flood of wishes for a snapshot', flood((room) => room.send('fog:snapshot')), REFUSED.flooding],
])('a client that sends %s is refused, and the match goes on', async (_, misbehave, code) => {
  const { clients, host } = await match(3);
  const [rude, ...others] = clients;
  const random = seededRandom(1);
  plan(others[0], random);
  misbehave(rude.room);
  await until(rude, ({ state }) => state === 'closed');
  expect(rude.closeCode).toBe(code);
  await playTurn(others, random);
  expect(others[0].book.outcomes()).not.toEqual([]);
  await until(others[0], () => seatStates(others[0]) === 'gone,planning,planning');
  for (const client of others) expectInStep(client, host);
  await expect(new Connection(server.url).join({ match: host.roomId })).rejects.toThrow(/locked/);
});

test('an oversized message costs its sender the connection, and nobody else anything', async () => {
  const { clients } = await match();
  const { room } = clients[0];
  room.sendBytes('fog:request', new Uint8Array(5000));
  await until(clients[0], (client) => client.room !== room && client.state === 'online');
  await playTurn(clients, seededRandom(1));
  expect(clients[1].book.turn).toBe(1);
});

test('a seat that is left before the match starts is free again, without its orders', async () => {
  const [red, blue, next] = Array.from({ length: 3 }, () => new Connection(server.url));
  await red.join({ players: 3 });
  await blue.join({ players: 3 });
  await until(blue, ({ book }) => book);
  await ask(blue, prospecting(blue));
  await blue.leave();
  await next.join({ players: 3 });
  await until(next, ({ book }) => book);
  expect([next.room.roomId, next.book.player, next.book.pending()]).toEqual([red.room.roomId, 'Blue', []]);
  await Promise.all([red.leave(), next.leave()]);
});

test('a request to join is refused if it is senseless or huge', async () => {
  await expect(new Connection(server.url).join({ players: 1e6 })).rejects.toThrow(/2, 3 or 4 players/);
  const error = await new Promise((done) => {
    const body = JSON.stringify({ padding: 'x'.repeat(5000) });
    httpRequest(`${server.url}/matchmake/create/frontier`, { method: 'POST' }, done).on('error', done).end(body);
  });
  expect(error.code).toBe('ECONNRESET');
});
