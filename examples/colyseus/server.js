import { once } from 'node:events';
import { createServer } from 'node:http';
import { matchMaker, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { ROOM } from './protocol.js';
import { FrontierRoom } from './room.js';

const MAX_BODY_BYTES = 1024;

/**
 * Serves matches, and `files`, which maps a path to `{ type, body }`. Colyseus allows one server in a process.
 * With `redisUrl`, all processes that share that Redis share their matches, and clients must be able to reach each one
 * at its `publicAddress`.
 */
export async function startServer({ host = '127.0.0.1', port, redisUrl, publicAddress, files = new Map() }) {
  const http = createServer();
  const transport = new WebSocketTransport({ server: http });
  // Listening comes first, because with port 0 the public address is not known until then.
  await once(http.listen(port, host), 'listening');
  const address = `${host.includes(':') ? `[${host}]` : host}:${http.address().port}`;

  const cluster = redisUrl && { ...(await connectRedis(redisUrl)), publicAddress: publicAddress ?? address };
  const server = new Server({ transport, greet: false, gracefullyShutdown: false, ...cluster });
  server.define(ROOM, FrontierRoom).filterBy(['players']);
  // Either call opens the matchmaking on a server that listens already. The first is that of Colyseus 0.18.
  await (server.serverless?.() ?? matchMaker.accept());
  serveFiles(http, files);
  return { url: `http://${address}`, close: () => server.gracefullyShutdown(false) };
}

/** Answers every request but those for a seat, which go on to the listeners that Colyseus has added. */
function serveFiles(http, files) {
  const matchmakers = http.listeners('request');
  http.removeAllListeners('request').on('request', (request, response) => {
    const { url, headers, socket } = request;
    // Colyseus would keep a request to join in memory, whatever its size.
    if (headers['transfer-encoding'] || Number(headers['content-length']) > MAX_BODY_BYTES) return socket.destroy();
    if (url.startsWith('/matchmake/')) {
      for (const listener of matchmakers) listener.call(http, request, response);
      return;
    }
    const file = files.get(url.split('?')[0]);
    response.writeHead(file ? 200 : 404, { 'content-type': file?.type ?? 'text/plain' });
    response.end(file?.body ?? 'Not found');
  });
}

async function connectRedis(url) {
  if (!/^rediss?:\/\/[^/]/.test(url)) throw new Error('REDIS_URL must look like redis://HOST:PORT.');
  const { RedisPresence } = await import('@colyseus/redis-presence');
  const { RedisDriver } = await import('@colyseus/redis-driver');
  const presence = new RedisPresence(url);
  try {
    await Promise.all([once(presence.pub, 'ready'), once(presence.sub, 'ready')]);
  } catch (error) {
    throw new Error(`The Redis at REDIS_URL does not answer (${error.code ?? error.message}). Start it first.`);
  }
  return { presence, driver: new RedisDriver(url) };
}
