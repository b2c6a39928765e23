// The example's server as a child process. Its parent may ask what it holds, over a channel that no client can reach.
import { matchMaker } from '@colyseus/core';
import { startServer } from '../examples/colyseus/server.js';
import { describeBook } from './server-play.js';

const { url } = await startServer({ port: 0, redisUrl: process.argv[2] });

process.on('message', (matches) => {
  globalThis.gc();
  const held = matches.flatMap((id) => matchMaker.getLocalRoomById(id) ?? []);
  const books = held.map((room) => [room.roomId, [...room.books.values()].map(describeBook)]);
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  const { user, system } = process.cpuUsage();
  process.send({ answer: { books, bytes: heapUsed + arrayBuffers, cpuMs: (user + system) / 1000 } });
});
process.on('disconnect', () => process.exit());
process.send({ answer: url });
