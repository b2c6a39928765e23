// Programs written against the released adapter. fixtures/released holds its example, which is never edited.
import { setTimeout as sleep } from 'node:timers/promises';
import { matchMaker } from '@colyseus/core';
import { Client } from 'colyseus.js';
import { ViewClient } from 'fogline/colyseus';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { IS_CURRENT, prospecting, when } from './support.js';

describe.skipIf(IS_CURRENT).concurrent('on Colyseus 0.16', () => {
  let server;
  beforeAll(async () => {
    const { startServer } = await import('./fixtures/released/colyseus/server.js');
    server = await startServer({ port: 0 });
    matchMaker.defineRoomType('cave', (await import('../release/fixtures/2cb1550/samples/colyseus-1.js')).Cave);
  });
  afterAll(() => server.close());

  test('the released example plays on after a drop, and its strict room hears nothing new', async () => {
    const { Connection } = await import('./fixtures/released/colyseus/connection.js');
    const [red, blue] = [new Connection(server.url), new Connection(server.url)];
    for (const client of [red, blue]) await client.join();
    await when(() => red.state === 'online' && blue.state === 'online');
    const order = prospecting(red);
    red.send(order);
    await when(() => red.book.pending().length === 1);
    const { room } = red;
    room.connection.close();
    await when(() => red.room !== room && red.state === 'online');
    // Long enough for any ping, for which this room would close the connection.
    await sleep(7000);
    for (const client of [red, blue]) client.endTurn();
    await when(() => red.book.turn === 1);
    expect([red.book.view.discovered(order.at), blue.state]).toEqual([true, 'online']);
  });

  test("the released manual's room keeps a player through a drop, and not after a goodbye", async () => {
    const [client, views] = [new Client(server.url), new ViewClient()];
    const room = await client.create('cave');
    const view = await views.follow(room);
    const { world, clients } = matchMaker.getLocalRoomById(room.roomId);
    await room.leave(false);
    await when(() => clients.length === 0);
    const back = await client.reconnect(room.reconnectionToken);
    expect(await views.follow(back)).toBe(view);
    expect(view.entities()).toHaveLength(1);
    await back.leave();
    expect(world.players()).toEqual([]);
  });
});
