// Sessions behind a network that fails without a word, with the timeouts that users get.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { MatchRoom, newLobby, statesIn } from './match.js';
import { startProxy } from './proxy.js';
import { serveRooms, when } from './support.js';

const server = serveRooms({ match: MatchRoom });

/** A match that has started. Red plays through the proxy, and blue does not. */
async function match(context, roomOptions) {
  const proxy = await startProxy(server.url);
  context.onTestFinished(() => proxy.close());
  const open = newLobby(context, roomOptions);
  const [red, blue] = [await open(proxy.url), await open(server.url)];
  const reload = async () => {
    await red.session.leave(false);
    return open(proxy.url, { storage: red.storage });
  };
  return { proxy, red, blue, reload, host: red.host };
}

const settled = ({ session }) => when(() => session.state === 'online' && session.pending.length === 0);
const requestsIn = (host) => host.requests.map(([, request]) => request);

test.concurrent('a reload one second after a silent drop gets the same seat, and its requests arrive', async (context) => {
  const { proxy, red, reload, host } = await match(context);
  red.session.send({ x: 1 });
  await settled(red);
  proxy.swallow();
  red.session.send({ x: 2 });
  await sleep(1000);
  proxy.restore();
  const again = await reload();
  expect([again.resumed, again.host === host, again.player]).toEqual([true, true, 'red']);
  again.session.send({ x: 3 });
  await when(() => again.session.view.entity('red').x === 3);
  expect([requestsIn(host), again.lost, statesIn(host)]).toEqual([[{ x: 1 }, { x: 2 }, { x: 3 }], [], 'here,here']);
});

test.concurrent('a reload while the network is still down waits for it', async (context) => {
  const { proxy, reload, host } = await match(context);
  proxy.swallow();
  const reloading = reload();
  await sleep(8000);
  proxy.restore();
  const again = await reloading;
  expect([again.resumed, again.host === host, again.player]).toEqual([true, true, 'red']);
});

test.concurrent('a silent drop is noticed within 10 seconds, and the same view catches up', async (context) => {
  const { proxy, red, host } = await match(context);
  const { session } = red;
  const { view } = session;
  proxy.swallow();
  await sleep(10_000);
  expect([session.state, session.inStep]).toEqual(['reconnecting', false]);
  host.world.move('red', { x: 4, y: 0 });
  proxy.restore();
  await settled(red);
  expect([session.view === view, session.inStep, view.entity('red').x]).toEqual([true, true, 4]);
});

test.concurrent('a quiet connection is not taken for a dead one', async (context) => {
  const { red, host } = await match(context);
  const { room } = red.session;
  await sleep(14_000);
  expect([red.session.room === room, host.changes]).toEqual([true, ['red here', 'blue here']]);
});

test.concurrent('requests from before and after a drop is noticed arrive once, in order', async (context) => {
  const { proxy, red, host } = await match(context);
  proxy.swallow();
  red.session.send('order');
  await when(() => red.session.state === 'reconnecting');
  red.session.send('end turn');
  expect(red.session.pending).toEqual(['order', 'end turn']);
  proxy.restore();
  await settled(red);
  expect([requestsIn(host), red.lost]).toEqual([['order', 'end turn'], []]);
});

test.concurrent.for(['reconnection', 'reload'])(
  'a request whose receipt is lost is not repeated by a %s',
  async (way, context) => {
    const { proxy, red, reload, host } = await match(context);
    proxy.swallowAnswers();
    red.session.send('end turn');
    await when(() => host.requests.length === 1);
    expect(red.session.pending).toEqual(['end turn']);
    const back = way === 'reload' ? await reload() : red;
    await settled(back);
    back.session.send('next');
    await settled(back);
    expect(requestsIn(host)).toEqual(['end turn', 'next']);
  },
);

test.concurrent('a second drop in the middle of coming back does not cost the seat', async (context) => {
  const { proxy, red, host } = await match(context);
  proxy.swallowNextAnswers();
  proxy.reset();
  red.session.send('order');
  await when(() => red.session.state === 'closed' || host.requests.length > 0);
  expect(requestsIn(host)).toEqual(['order']);
  expect(host.changes.slice(2)).toEqual(['red away', 'red here', 'red away', 'red here']);
});

test.concurrent('a player who stays away too long is told what did not arrive', async (context) => {
  const { proxy, red, host } = await match(context, { seconds: 0.1 });
  proxy.swallow();
  red.session.send('order');
  await when(() => statesIn(host) === 'gone,here');
  proxy.restore();
  await when(() => red.session.state === 'closed');
  expect([red.lost, red.session.closeCode, host.requests]).toEqual([['order'], undefined, []]);
  expect(red.storage.items.size).toBe(0);
});

test.concurrent('leaving does not wait for a network that is down', async (context) => {
  const { proxy, red } = await match(context);
  proxy.swallow();
  red.session.send('order');
  await red.session.leave();
  expect([red.session.state, red.lost, red.storage.items.size]).toEqual(['closed', ['order'], 0]);
});

test.concurrent('after a window has gone silent and closed, the next two meet in one match', async (context) => {
  const proxy = await startProxy(server.url);
  context.onTestFinished(() => proxy.close());
  const open = newLobby(context);
  const first = await open(proxy.url);
  proxy.swallow();
  await first.session.leave(false);
  await when(() => statesIn(first.host) === 'away,free');
  const [second, third] = [await open(server.url), await open(server.url)];
  expect([second.host === third.host, statesIn(second.host)]).toEqual([true, 'here,here']);
});
