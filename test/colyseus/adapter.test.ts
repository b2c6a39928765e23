import { matchMaker, Room } from '@colyseus/core';
import { Client } from 'colyseus.js';
import { createGrid, GridWorld, parseGrid, RoomWorld, VectorWorld, ViewSender } from 'fogline';
import { ViewClient, ViewServer } from 'fogline/colyseus';
import { expect, onTestFinished, test, vi } from 'vitest';
import { seededRandom } from '../../bench/random.js';
import { expectRefusal } from '../support/errors.js';
import { eventually, IS_CURRENT, serveRooms } from './support.js';

/** What the next room is made of. */
let setup = null;

class TestRoom extends Room {
  setup = setup;
  snapshots = 0;
  requests = 0;

  onCreate() {
    const onSnapshot = (client) => client.send('extra', ++this.snapshots);
    this.views = new ViewServer(this, { onSnapshot, ...this.setup.options });
    this.onMessage('ping', (client) => client.send('pong'));
  }

  onJoin(client, { player }) {
    client.ref.on('message', (frame) => {
      if (frame.includes('fog:snapshot')) this.requests++;
    });
    this.views.attach(client, this.setup.world.view(player));
  }

  async onLeave(client, how) {
    if (this.setup.forgetful) return;
    this.waiting = this.views.leave(client, how, this.setup.seconds ?? 30);
    await this.waiting;
  }
}

const server = serveRooms({ test: TestRoom });

function cave(secret = '.') {
  const world = new GridWorld(parseGrid(`............#...\n............#.${secret}.`), { sightRadius: 2 });
  world.add({ id: 'scout', owner: 'red', x: 0, y: 0 });
  world.add({ id: 'spy', owner: 'blue', x: 13, y: 0 });
  return world;
}

const cellsOf = (view) => view.minimap({ x: 0, y: 0 }, Math.max(view.width, view.height));
const contents = (view) => [cellsOf(view), view.entities()];

/** Records what a connection gets. `settled` waits until all that the server has sent so far is here. */
function tap(room) {
  const heard = [];
  // Or the current client would come back by itself, on a slow machine.
  if (room.reconnection) room.reconnection.enabled = false;
  for (const type of ['fog:snapshot', 'fog:delta', 'extra']) room.onMessage(type, (data) => heard.push({ type, data }));
  const settled = () =>
    new Promise((done) => {
      room.onMessage('pong', done);
      room.send('ping');
    });
  return { room, heard, settled, types: () => heard.map(({ type }) => type) };
}

async function play(world, rest = {}) {
  setup = { world, ...rest };
  const link = tap(await new Client(server.url).create('test', { player: 'red' }));
  const views = new ViewClient();
  const host = matchMaker.getLocalRoomById(link.room.roomId);
  onTestFinished(() => host.disconnect());
  const view = await views.follow(link.room);
  await link.settled();
  return { ...link, views, view, host };
}

async function dropAndReturn(room, host, meanwhile = () => {}) {
  await room.leave(false);
  await eventually(() => host.clients.length).toBe(0);
  meanwhile();
  return tap(await new Client(server.url).reconnect(room.reconnectionToken));
}

/** Makes the next packet vanish on its way to the room's first client. */
const losePacket = (host) => vi.spyOn(host.clients[0], 'sendBytes').mockImplementationOnce(() => {});

/** How many listeners a view has gained since this call. */
function countListeners(view) {
  const subscribe = view.subscribe.bind(view);
  const live = new Set();
  vi.spyOn(view, 'subscribe').mockImplementation((listener) => {
    const unsubscribe = subscribe(listener);
    live.add(unsubscribe);
    return () => live.delete(unsubscribe) && unsubscribe();
  });
  return () => live.size;
}

test('each client gets its own view, and changes made together go in one packet', async () => {
  const world = cave();
  const red = await play(world);
  const blue = tap(await new Client(server.url).joinById(red.room.roomId, { player: 'blue' }));
  const blueView = await new ViewClient().follow(blue.room);
  world.move('scout', { x: 3, y: 0 });
  world.move('scout', { x: 6, y: 0 });
  await Promise.all([red.settled(), blue.settled()]);
  expect(red.types()).toEqual(['fog:snapshot', 'extra', 'fog:delta']);
  expect(blue.types()).toEqual(['fog:snapshot', 'extra']);
  expect(contents(red.view)).toEqual(contents(world.view('red')));
  expect(contents(blueView)).toEqual(contents(world.view('blue')));
});

test('nothing is sent when nothing changed, or when it changed back', async () => {
  const world = cave();
  const { host, settled, types } = await play(world);
  host.views.flush();
  world.add({ id: 'bat', x: 1, y: 0 });
  world.remove('bat');
  await settled();
  expect(types()).toEqual(['fog:snapshot', 'extra']);
});

test('twin worlds send the same packets', async () => {
  const epoch = vi.spyOn(Math, 'random').mockReturnValue(0.5);
  onTestFinished(() => epoch.mockRestore());
  const logs = [];
  for (const secret of ['.', '#']) {
    const world = cave(secret);
    const { heard, settled } = await play(world);
    for (const x of [2, 4, 4, 9]) {
      world.move('scout', { x, y: 1 });
      if (secret === '#') world.move('spy', { x: 13 + (x % 3), y: 0 });
      await settled();
    }
    logs.push(heard.map(({ type, data }) => [type, data.length ? [...data] : data]));
  }
  expect(logs[0]).toHaveLength(5);
  expect(logs[1]).toEqual(logs[0]);
});

test('flush puts the changes ahead of a message of the game', async () => {
  const world = cave();
  const { host, settled, types } = await play(world);
  world.move('scout', { x: 3, y: 0 });
  host.views.flush();
  host.clients[0].send('extra');
  await settled();
  expect(types().slice(2)).toEqual(['fog:delta', 'extra']);
});

test('views of rooms and of wall maps travel too', async () => {
  const rooms = [
    { id: 'hall', name: 'Hall', exits: { north: 'attic' } },
    { id: 'attic', name: 'Attic', exits: {} },
  ];
  const house = new RoomWorld({ start: 'hall', rooms });
  house.enter('red');
  const field = new VectorWorld({ width: 9, height: 9, walls: [], doors: [] });
  const [guest, walker] = [await play(house), await play(field)];
  house.go('red', 'north');
  field.add({ id: 'scout', owner: 'red', x: 2, y: 2 });
  await Promise.all([guest.settled(), walker.settled()]);
  expect(guest.view.map()).toEqual(house.view('red').map());
  expect(walker.view.entities()).toMatchObject([{ id: 'scout' }]);
});

test('a snapshot far larger than the buffers of Colyseus arrives whole', async () => {
  const random = seededRandom(1);
  const tile = () => random.pick(['floor', 'wall']);
  const world = new GridWorld(createGrid({ width: 400, height: 400, tile }));
  world.reveal('red', { x: 0, y: 0 }, Infinity);
  const { view, heard } = await play(world);
  expect(heard[0].data.length).toBeGreaterThan(16_384);
  expect(view.minimap({ x: 390, y: 390 })).toEqual(world.view('red').minimap({ x: 390, y: 390 }));
});

test('a client that reconnects gets what it missed, in the same view', async () => {
  const world = cave();
  const { room, host, views, view } = await play(world);
  const back = await dropAndReturn(room, host, () => {
    expect(views.inStep).toBe(false);
    world.move('scout', { x: 8, y: 1 });
  });
  expect(await views.follow(back.room)).toBe(view);
  expect(views.inStep).toBe(true);
  expect(view.entity('scout').x).toBe(8);
  expect(await host.waiting).toBe(host.clients[0]);
  world.move('scout', { x: 11, y: 1 });
  await back.settled();
  expect(back.types()).toEqual(['fog:snapshot', 'extra', 'fog:delta']);
  expect(contents(view)).toEqual(contents(world.view('red')));
});

test.runIf(IS_CURRENT)('a room that reconnects by itself is out of step from its drop until its snapshot', async () => {
  const world = cave();
  const { room, host, views, view } = await play(world);
  Object.assign(room.reconnection, { enabled: true, minUptime: 0 });
  const dropped = new Promise((done) => room.onDrop(done));
  host.clients[0].ref.terminate();
  await dropped;
  expect(views.inStep).toBe(false);
  world.move('scout', { x: 8, y: 1 });
  await eventually(() => views.inStep).toBe(true);
  expect(contents(view)).toEqual(contents(world.view('red')));
});

test('a lost packet brings one request and one snapshot, however many packets follow it', async () => {
  const world = cave();
  const { host, view, views, settled } = await play(world);
  losePacket(host);
  for (let x = 1; x < 12; x++) {
    world.move('scout', { x, y: 0 });
    host.views.flush();
  }
  await settled();
  await settled();
  expect([host.requests, host.snapshots, views.inStep]).toEqual([1, 2, true]);
  expect(contents(view)).toEqual(contents(world.view('red')));
});

test('a damaged packet is mended even if the snapshot holds no news', async () => {
  const { host, views, settled } = await play(cave());
  host.clients[0].sendBytes('fog:delta', Uint8Array.of(1, 2, 3));
  await settled();
  await settled();
  expect([host.snapshots, views.inStep]).toEqual([2, true]);
});

test('a client that follows too late for its snapshot asks for another', async () => {
  setup = { world: cave() };
  const { room, settled } = tap(await new Client(server.url).create('test', { player: 'red' }));
  await settled();
  expect((await new ViewClient().follow(room)).entity('scout')).toBeDefined();
  await room.leave();
});

test('a client that gets no answer asks ever less often, and stops when it leaves', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const room = { send: vi.fn(), onMessage() {}, onLeave: vi.fn() };
  const following = new ViewClient().follow(room);
  vi.advanceTimersByTime(60_000);
  // After 2, 6, 14, 30 and 60 seconds.
  expect(room.send).toHaveBeenCalledTimes(5);
  room.onLeave.mock.calls[0][0]();
  vi.advanceTimersByTime(600_000);
  expect(room.send).toHaveBeenCalledTimes(5);
  await expect(following).rejects.toThrow(/left/);
});

test('neither asking nor reconnecting gets a client more than its share of snapshots', async () => {
  const { room, host, settled } = await play(cave(), { options: { snapshotInterval: 3_600_000 } });
  for (let count = 0; count < 500; count++) room.send('fog:snapshot');
  await settled();
  expect([host.requests, host.snapshots]).toEqual([500, 3]);
  const back = await dropAndReturn(room, host);
  await back.settled();
  expect(host.snapshots).toBe(3);
});

test('a snapshot that is put off still comes, with all that changed meanwhile', async () => {
  const world = cave();
  const { room, host, view, settled } = await play(world, { options: { snapshotInterval: 200 } });
  for (let count = 0; count < 3; count++) room.send('fog:snapshot');
  await settled();
  world.move('scout', { x: 7, y: 0 });
  await eventually(() => host.snapshots).toBe(4);
  await settled();
  expect(contents(view)).toEqual(contents(world.view('red')));
});

test.each([
  ['leaves', {}, true],
  ['drops and stays away', { seconds: 0.01 }, false],
  ['leaves a room that forgets to detach it', { forgetful: true }, true],
])('the sender of a client that %s is disposed of', async (_, rest, consented) => {
  const world = cave();
  const listeners = countListeners(world.view('red'));
  const dispose = vi.spyOn(ViewSender.prototype, 'dispose');
  onTestFinished(() => dispose.mockRestore());
  const { room, host } = await play(world, rest);
  expect(listeners()).toBe(1);
  await room.leave(consented);
  await eventually(() => host.clients.length).toBe(0);
  world.move('scout', { x: 1, y: 0 });
  await eventually(listeners).toBe(0);
  expect(dispose).toHaveBeenCalledOnce();
  expect(await host.waiting).toBeUndefined();
});

test('attaching a view of a new world replaces what the client knew', async () => {
  const old = cave();
  const { host, view, settled } = await play(old);
  const world = cave();
  world.move('scout', { x: 9, y: 0 });
  host.views.attach(host.clients[0], world.view('red'));
  old.move('scout', { x: 2, y: 0 });
  await settled();
  expect(contents(view)).toEqual(contents(world.view('red')));
});

test('a new round that begins as the last one did replaces it', async () => {
  const [old, world] = [cave(), cave()];
  const { host, view, settled } = await play(old);
  old.move('scout', { x: 9, y: 0 });
  await settled();
  host.views.attach(host.clients[0], world.view('red'));
  await settled();
  expect(contents(view)).toEqual(contents(world.view('red')));
});

test('follow fails if the room is left first, or sends the view of another player', async () => {
  const { room, views } = await play(cave());
  const other = tap(await new Client(server.url).joinById(room.roomId, { player: 'blue' }));
  await expect(views.follow(other.room)).rejects.toThrow(/view that this receiver follows/);
  const late = expect(new ViewClient().follow(room)).rejects.toThrow(/left before its view arrived/);
  await room.leave();
  await late;
});

test('misuse is refused, and changes nothing', async () => {
  const world = cave();
  const { room, host, view, views, settled } = await play(world);
  expectRefusal(() => new ViewServer(room), 'bad-argument', /Room of @colyseus\/core/);
  expectRefusal(() => new ViewServer(host, { interval: 1 }), 'bad-argument', /interval/);
  expectRefusal(() => new ViewServer(host, { snapshotInterval: -1 }), 'bad-argument', /snapshotInterval/);
  expectRefusal(() => host.views.attach(host.clients[0], world), 'bad-argument', /a view/);
  expectRefusal(() => host.views.attach('red', world.view('red')), 'bad-argument', /client/);
  await expect(host.views.allowReconnection(host.clients[0])).rejects.toThrow(/seconds/);
  await expect(views.follow(host)).rejects.toThrow(/Room of colyseus.js/);
  world.move('scout', { x: 5, y: 0 });
  await settled();
  expect(view.entity('scout').x).toBe(5);
});
