// Plays the Colyseus example with scripted clients, for the load run and the tests.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { Connection } from '../examples/colyseus/connection.js';
import { seededRandom } from './random.js';

/** Starts a server process on a free loopback port. `inspect(ids)` gives what it holds of these matches. */
export async function forkServer(redisUrl) {
  const file = new URL('server-process.js', import.meta.url);
  // Colyseus logs every reconnection that comes a moment early, unless it runs in production.
  const env = { ...process.env, NODE_ENV: 'production' };
  const child = fork(file, redisUrl ? [redisUrl] : [], { env, execArgv: ['--expose-gc'], serialization: 'advanced' });
  const exited = once(child, 'exit');
  const answer = () =>
    new Promise((resolve, reject) => {
      // Colyseus sends its own metrics down the same channel.
      const hear = (message) => message.answer && child.off('message', hear) && resolve(message.answer);
      child.on('message', hear);
      exited.then(() => reject(new Error('The server process has ended.')));
    });
  return {
    url: await answer(),
    inspect(matches) {
      child.send(matches);
      return answer();
    },
    stop: () => child.kill() && exited,
  };
}

/** All that a player can learn from a book and its view, as one string. */
export function describeBook(book) {
  const { view } = book;
  const cells = Array.from({ length: view.width * view.height }, (_, cell) => {
    const at = { x: cell % view.width, y: Math.floor(cell / view.width) };
    return [view.fog(at), view.tile(at), view.discovered(at)].join();
  });
  const sorted = (_, value) => (value?.constructor === Object ? Object.entries(value).sort() : value);
  return JSON.stringify([view.player, cells, view.entities(), view.doors(), book.save()], sorted);
}

/** Waits for a condition on a connection, and fails if it closes first or takes a minute. */
export async function until(connection, holds) {
  const signal = AbortSignal.timeout(60_000);
  while (!holds(connection)) {
    if (connection.state === 'closed') throw new Error(`The connection closed with ${connection.closeCode}.`);
    await once(connection, 'change', { signal });
  }
}

const isOnline = ({ state }) => state === 'online';

/** A new match with a client for each address, in the order of their seats. */
export async function startMatch(urls) {
  const clients = urls.map((url) => new Connection(url));
  await clients[0].create({ players: clients.length });
  for (const client of clients.slice(1)) await client.join({ match: clients[0].room.roomId });
  for (const client of clients) await until(client, isOnline);
  return clients;
}

/** Cuts a connection without a goodbye, and waits until the client has come back. */
export async function drop(client) {
  const { room } = client;
  room.connection.close();
  await until(client, () => client.room !== room && isOnline(client));
}

/** Gives each idle unit an order that its own book accepts, as the page would. */
export function plan(client, random) {
  const { book } = client;
  for (const unit of book.units().filter(({ id }) => !book.order(id))) {
    const near = () => ({ x: unit.x + random.below(7) - 3, y: unit.y + random.below(7) - 3 });
    const places = Array.from({ length: 12 }, near);
    const choices = ['build-mine', 'prospect', 'move'].flatMap((action) => places.map((at) => ({ action, at })));
    const choice = choices.find(({ action, at }) => book.assign(unit.id, action, at));
    if (choice) client.send({ type: 'assign', unit: unit.id, ...choice });
  }
}

export async function playTurn(clients, random) {
  const { turn } = clients[0].book;
  const play = async (client) => {
    // Again if the connection drops meanwhile, as it may on a starved machine.
    while (client.book.turn === turn) {
      const { room } = client;
      plan(client, random);
      client.endTurn();
      await until(client, () => client.book.turn > turn || (client.room !== room && isOnline(client)));
    }
  };
  await Promise.all(clients.map(play));
}

/** Compares every client of these matches with the process that holds it. */
export async function compare(servers, matches) {
  const ids = matches.map(([first]) => first.room.roomId);
  const reports = await Promise.all(servers.map((server) => server.inspect(ids)));
  const truth = new Map(reports.flatMap(({ books }) => books));
  const outOfStep = matches.flatMap((clients, match) =>
    clients.filter(({ book }, seat) => describeBook(book) !== truth.get(ids[match])?.[seat]),
  );
  return { outOfStep: outOfStep.length, held: reports.map(({ books }) => books.length), reports };
}

/** Plays all matches at once, each as fast as it goes. In every match one client drops and comes back. */
export async function loadRun(servers, { matchCount = 50, players = 4, turns = 20 } = {}) {
  const before = await compare(servers, []);
  const matches = [];
  for (let match = 0; match < matchCount; match++) {
    const urls = Array.from({ length: players }, (_, seat) => servers[(match + seat) % servers.length].url);
    matches.push(await startMatch(urls));
  }
  const start = performance.now();
  await Promise.all(
    matches.map(async (clients, match) => {
      const random = seededRandom(match);
      for (let turn = 0; turn < turns; turn++) {
        if (turn === match % turns) await drop(random.pick(clients));
        await playTurn(clients, random);
      }
    }),
  );
  const seconds = (performance.now() - start) / 1000;
  const { outOfStep, held, reports } = await compare(servers, matches);
  const growth = (key) => reports.reduce((sum, report, index) => sum + report[key] - before.reports[index][key], 0);
  const clients = matches.flat();
  const turnsPlayed = matches.reduce((sum, [{ book }]) => sum + book.turn, 0);
  await Promise.all(clients.map((client) => client.leave()));
  const [bytes, cpuMs] = [growth('bytes'), growth('cpuMs')];
  return { clients: clients.length, turnsPlayed, outOfStep, held, seconds, bytes, cpuMs };
}
