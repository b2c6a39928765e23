import { createGrid, GridWorld, loadWorld, saveWorld, ViewReceiver, ViewSender } from 'fogline';
import { describe, expect, test, vi } from 'vitest';
import { BitWriter } from '../../src/core/bitstream.js';
import { changesOf, game, shown } from '../grid/pictures.js';
import { expectTwinsAlike } from '../grid/twins.js';
import { expectRefusal } from '../support/errors.js';
import { forGames, GAMES, KINDS } from './games.js';

const at = (x, y = 0) => ({ x, y });
const atAnOffset = (bytes) => new Uint8Array([9, 9, 9, ...bytes, 9]).subarray(3, -1);

function connect(view) {
  const sender = new ViewSender(view);
  const receiver = new ViewReceiver();
  const first = sender.snapshot();
  expect(receiver.apply(first)).toBe('applied');
  return { sender, receiver, first };
}

describe.each(KINDS)('a received %s view', (kind) => {
  test.each(['a player', 'the overview'])('of %s is of the same class, and gives the same outputs', (whose) => {
    forGames(kind, ({ world, player, moves, outputs }, random) => {
      const view = whose === 'a player' ? world.view(player) : world.overview();
      const show = kind === 'rooms' && !view.player ? (each) => each.map() : outputs;
      const { sender, receiver } = connect(view);
      const copy = receiver.view;
      expect(copy.constructor).toBe(view.constructor);
      for (const move of moves) {
        move(world);
        if (random() < 0.3) continue;
        const packet = random() < 0.15 ? sender.snapshot() : sender.delta();
        if (packet) expect(receiver.apply(atAnOffset(packet))).not.toBe('needs-snapshot');
        expect(show(copy)).toEqual(show(view));
        expect(sender.delta()).toBeUndefined();
      }
      expect(receiver.view).toBe(copy);
    });
  });

  test('stays as it was on a repeated, damaged or early packet, and a snapshot mends it', () => {
    forGames(kind, ({ world, player, moves, outputs }, random) => {
      const view = world.view(player);
      const { sender, receiver, first } = connect(view);
      const taken = [first];
      const listener = vi.fn();
      receiver.view.subscribe(listener);
      let missed = false;
      for (const move of moves) {
        move(world);
        let packet = sender.delta();
        if (!packet) continue;
        const before = outputs(receiver.view);
        listener.mockClear();
        const index = random.below(packet.length);
        expect(receiver.apply(packet.with(index, packet[index] ^ (1 << random.below(8))))).toBe('needs-snapshot');
        expect(receiver.apply(packet.subarray(0, index))).toBe('needs-snapshot');
        expect(receiver.apply(random.pick(taken))).toBe('repeated');
        // After a new run the sender may give a snapshot unasked, which is never early.
        if (missed && packet[0] !== first[0]) expect(receiver.apply(packet)).toBe('needs-snapshot');
        expect(outputs(receiver.view)).toEqual(before);
        expect(listener).not.toHaveBeenCalled();

        if (missed) packet = sender.snapshot();
        missed = !missed && random() < 0.25;
        if (missed) continue;
        expect(receiver.apply(packet)).toBe('applied');
        expect(outputs(receiver.view)).toEqual(outputs(view));
        taken.push(packet);
      }
    });
  });

  test('takes the snapshot of a server that restarted from a save, and no late packet of the old one', () => {
    const { world, player, moves, outputs } = GAMES[kind](3);
    const { sender, receiver } = connect(world.view(player));
    moves[0](world);
    const save = saveWorld(world);
    const old = moves.slice(1).flatMap((move) => {
      move(world);
      return sender.delta() ?? [];
    });
    for (const packet of old) receiver.apply(packet);

    const view = loadWorld(save).view(player);
    expect(receiver.apply(new ViewSender(view, { epoch: 2 }).snapshot())).toBe('applied');
    expect(receiver.apply(old.at(-1))).toBe('repeated');
    expect(outputs(receiver.view)).toEqual(outputs(view));
  });
});

function packetsOf(view) {
  const sender = new ViewSender(view);
  let turn = 0;
  return () => String(turn++ % 8 ? sender.delta() : sender.snapshot());
}

test('twins: the same bytes, or none', () => {
  expectTwinsAlike(packetsOf);
});

test.each([
  { wrap: 'both', heights: true },
  { hex: 'odd-r', wrap: 'x' },
  { hex: 'even-q', wrap: 'both', heights: true },
])('twins: the same bytes on %j', (mix) => {
  expectTwinsAlike(packetsOf, 2, mix);
});

test("a receiver's listeners are told what the sender's are, by delta or by snapshot", () => {
  forGames('grid', ({ world, moves }, random) => {
    const view = world.view('me');
    const { sender, receiver } = connect(view);
    const [told, heard] = [view, receiver.view].map(changesOf);
    for (const move of moves) {
      move(world);
      const packet = random() < 0.5 ? sender.snapshot() : sender.delta();
      if (packet) receiver.apply(packet);
    }
    expect(heard).toEqual(told);
  });
});

test('a server that starts afresh with the very same first snapshot is not taken for a repeat', async () => {
  const start = ({ GridWorld: World, parseGrid }) => {
    const world = new World(parseGrid('@.......'), { sightRadius: 1 });
    world.add({ id: 'hero', owner: 'me', ...at(0) });
    return world;
  };
  const world = start(await import('fogline'));
  const { sender, receiver } = connect(world.view('me'));
  world.move('hero', at(5));
  receiver.apply(sender.delta());

  vi.resetModules();
  const restarted = await import('fogline');
  expect(receiver.apply(new restarted.ViewSender(start(restarted).view('me')).snapshot())).toBe('applied');
  expect(shown(receiver.view)).toBe('@.??????');
});

test('a game that began alike and went another way is noticed', () => {
  const [first, second] = [0, 1].map(() => game('@.......', { sightRadius: 1 }));
  const { sender, receiver } = connect(first.view);
  const other = connect(second.view).sender;
  first.world.move('hero', at(5));
  receiver.apply(sender.delta());
  second.world.move('hero', at(1));
  expect([other.delta(), other.snapshot()].map((packet) => receiver.apply(packet))).toEqual([
    'needs-snapshot',
    'applied',
  ]);
  expect(shown(receiver.view)).toBe('.@.?????');
});

test('a delta can be sent from a listener that subscribed before the sender was made', () => {
  const { world, view } = game('@.......', { sightRadius: 1 });
  view.subscribe(() => link.receiver.apply(link.sender.delta()));
  const link = connect(view);
  world.move('hero', at(5));
  expect(shown(link.receiver.view)).toBe('..??.@.?');
});

test('a change that is taken back before the next packet sends nothing', () => {
  const { world, view } = game('@.+');
  const { sender } = connect(view);
  world.setState('door-2-0', 'open');
  world.setState('door-2-0', 'closed');
  expect(sender.delta()).toBeUndefined();
});

test('the next level, of another size, arrives in the same view', () => {
  const { receiver } = connect(game('@..').view);
  const { view } = receiver;
  receiver.apply(new ViewSender(game('#@\n..').view).snapshot());
  expect([shown(view), view.findPath(at(1), at(0, 1)).length]).toEqual(['#@\n..', 3]);
});

test("a snapshot's size follows what is known, and a step costs at most 64 bytes", () => {
  const sizes = [64, 2048].map((size) => {
    const world = new GridWorld(createGrid({ width: size, height: size }));
    world.add({ id: 'hero', owner: 'me', ...at(20, 20) });
    const { sender, first } = connect(world.view('me'));
    world.move('hero', at(21, 21));
    expect(sender.delta().length).toBeLessThanOrEqual(64);
    return first.length;
  });
  expect(sizes[1] - sizes[0]).toBeLessThanOrEqual(3);
});

test('misuse is refused', () => {
  const { world, view } = game('@..');
  const { sender, receiver } = connect(view);
  expectRefusal(() => new ViewSender(world), 'bad-argument', /a view/);
  expectRefusal(() => receiver.apply('bytes'), 'bad-argument', /bytes/);
  expectRefusal(() => receiver.apply(new ViewSender(world.view('them')).snapshot()), 'bad-argument', /"me".*"them"/);
  expectRefusal(() => receiver.apply(new BitWriter().bits(0xf002, 16).seal()), 'newer-version');
  sender.dispose();
  expectRefusal(() => sender.delta(), 'bad-argument', /disposed/);
});

test('before a snapshot there is no view, and a delta calls for one', () => {
  const { world, view } = game('@..');
  const { sender } = connect(view);
  world.move('hero', at(1));
  const receiver = new ViewReceiver();
  expect([receiver.apply(sender.delta()), receiver.view]).toEqual(['needs-snapshot', undefined]);
});
