import { createServer } from 'node:http';
import { Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { afterAll, beforeAll, expect, vi } from 'vitest';

/** Whether `npm run test:colyseus-current` has put the current release in the place of 0.16. */
export const IS_CURRENT = process.env.COLYSEUS === 'current';

export const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 10 });

/** Waits until the function gives something true. Unlike `eventually`, it suits tests that run at the same time. */
export const when = (holds) => vi.waitUntil(holds, { timeout: 45_000, interval: 10 });

/** Serves these rooms, by name, while the test file runs. Colyseus allows one server in a process. */
export function serveRooms(rooms) {
  const served = { url: '' };
  let server;
  beforeAll(async () => {
    const http = createServer();
    const transport = new WebSocketTransport({ server: http });
    server = new Server({ transport, greet: false, gracefullyShutdown: false });
    for (const [name, room] of Object.entries(rooms)) server.define(name, room).filterBy(['lobby']);
    await server.listen(0, '127.0.0.1');
    served.url = `http://127.0.0.1:${http.address().port}`;
  });
  afterAll(() => server.gracefullyShutdown(false));
  return served;
}

/** What `sessionStorage` is to a page. */
export function memoryStorage() {
  const items = new Map();
  return {
    items,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}

/** An order that is legal at the start of Frontier: every camp looks out on hills two cells east of its explorers. */
export function prospecting({ book }) {
  const { id, x, y } = book.units().find(({ kind }) => kind === 'explorer');
  return { type: 'assign', unit: id, action: 'prospect', at: { x: x + 2, y } };
}
