import { spawnSync } from 'node:child_process';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { seededRandom } from '../../bench/random.js';
import { compare, drop, forkServer, loadRun, plan, playTurn, until } from '../../bench/server-play.js';
import { Connection } from '../../examples/colyseus/connection.js';
import { startRedis } from './redis.js';
import { memoryStorage } from './support.js';

let redis = null;
const servers = [];

beforeAll(async () => {
  redis = await startRedis();
  servers.push(await forkServer(redis.url));
  servers.push(await forkServer(redis.url));
});
afterAll(async () => {
  await Promise.all(servers.map((server) => server.stop()));
  await redis?.stop();
});

const leave = (clients) => Promise.all(clients.map((client) => client.leave()));

test('a match is played through both processes, and survives a drop and a reload', async () => {
  const storage = memoryStorage();
  const clients = [...servers, ...servers].map(
    ({ url }, seat) => new Connection(url, seat === 2 ? storage : undefined),
  );
  await clients[0].create({ players: 4 });
  for (const client of clients.slice(1)) await client.join({ match: clients[0].room.roomId });
  for (const client of clients) await until(client, ({ state }) => state === 'online');
  const random = seededRandom(1);
  for (let turn = 0; turn < 4; turn++) await playTurn(clients, random);

  // One of the two comes back through the process that does not hold the match.
  for (const client of clients.slice(0, 2)) {
    plan(client, random);
    const pending = client.book.pending();
    expect(pending).not.toEqual([]);
    await drop(client);
    expect(client.book.pending()).toEqual(pending);
  }

  // This one is away while the turn ends, so there are packets that it never gets.
  const away = clients[2];
  plan(away, random);
  away.endTurn();
  await until(away, ({ session }) => session.pending.length === 0);
  await away.session.leave(false);
  await playTurn(clients.toSpliced(2, 1), random);
  expect((await compare(servers, [clients])).outOfStep).toBe(1);
  clients[2] = new Connection(servers[1].url, storage);
  expect(await clients[2].session.resume()).toBe(true);
  await until(clients[2], ({ state }) => state === 'online');

  for (let turn = 0; turn < 4; turn++) await playTurn(clients, random);
  const { outOfStep, held } = await compare(servers, [clients]);
  expect([outOfStep, held.toSorted(), clients[2].book.turn]).toEqual([0, [0, 1], 9]);
  await leave(clients);
});

test('players who ask different processes for a match meet in one', async () => {
  const clients = servers.map(({ url }) => new Connection(url));
  for (const client of clients) await client.join();
  expect(clients[1].room.roomId).toBe(clients[0].room.roomId);
  await leave(clients);
});

const LOAD = { timeout: 300_000 };

test('50 matches of four clients spread over both processes, and no view ends out of step', LOAD, async () => {
  const result = await loadRun(servers, { turns: 10 });
  expect(result).toMatchObject({ clients: 200, turnsPlayed: 500, outOfStep: 0 });
  expect(result.held[0] + result.held[1]).toBe(50);
  expect(result.held).not.toContain(0);
});

test('one process without Redis holds them all', LOAD, async () => {
  const server = await forkServer();
  onTestFinished(server.stop);
  expect(await loadRun([server], { turns: 10 })).toMatchObject({ turnsPlayed: 500, outOfStep: 0, held: [50] });
});

test('the command says so when its Redis is down', async () => {
  const { url, stop } = await startRedis();
  await stop();
  const env = { ...process.env, HOST: '', PORT: '0', REDIS_URL: url };
  const result = spawnSync(process.execPath, ['examples/colyseus/main.js'], { env, encoding: 'utf8', timeout: 50_000 });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/Redis at REDIS_URL does not answer/) });
});

test('a missing redis-server is named', async () => {
  vi.stubEnv('PATH', '/nonexistent');
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(startRedis()).rejects.toThrow(/need redis-server on the PATH/);
});
