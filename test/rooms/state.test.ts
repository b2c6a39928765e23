import fc from 'fast-check';
import { loadWorld, RoomWorld, saveWorld, ViewReceiver, ViewSender } from 'fogline';
import { expect, test } from 'vitest';
import { town } from '../../bench/room-levels.js';
import { BitReader, BitWriter } from '../../src/core/bitstream.js';
import { roomCodec } from '../../src/rooms/codec/records.js';
import { act, anyActions, edit, failing } from './changing.js';
import { anyLevel, outputs, walk } from './support.js';

const anyLayout = fc.constantFrom('explored', 'explored', 'world', 'author');
const RUNS = { numRuns: Number(process.env.RUNS ?? 40) };
const text = (value) => JSON.stringify(value);

test('a restored world plays on like the original', () => {
  fc.assert(
    fc.property(anyLevel, anyActions, anyActions, anyLayout, (level, before, after, layout) => {
      const { world, view } = walk(level, '', { layout });
      for (const action of before) act(world, action);
      const copy = loadWorld(saveWorld(world));
      expect([copy.level, copy.doors()]).toEqual([world.level, world.doors()]);
      for (const each of [world, copy]) for (const action of after) act(each, action);
      expect(outputs(copy.view('ada'))).toEqual(outputs(view));
      for (const each of [world, copy]) each.restart();
      expect(saveWorld(copy)).toEqual(saveWorld(world));
    }),
    RUNS,
  );
});

test('packets carry a view and the overview, a change at a time', () => {
  fc.assert(
    fc.property(anyLevel, anyActions, anyLayout, (level, actions, layout) => {
      const { world, view } = walk(level, '', { layout });
      const lines = [view, world.overview()].map((sent) => [sent, new ViewSender(sent), new ViewReceiver()]);
      for (const action of actions) {
        act(world, action);
        for (const [sent, sender, receiver] of lines) {
          const packet = action[1] % 9 ? sender.delta() : sender.snapshot();
          if (packet) expect(receiver.apply(packet)).not.toBe('needs-snapshot');
          expect(text(outputs(receiver.view))).toBe(text(outputs(sent)));
        }
      }
    }),
    { numRuns: RUNS.numRuns / 2 },
  );
});

test('a view is true to the room that its player is in, and its map holds together', () => {
  fc.assert(
    fc.property(anyLevel, anyActions, anyLayout, (level, actions, layout) => {
      const { world, view } = walk(level, '', { layout });
      world.enter('bo');
      for (const action of actions) {
        act(world, action);
        for (const player of world.players()) {
          const { id, name, exits, entities } = world.view(player).current();
          const real = world.overview().room(world.roomOf(player));
          expect([id, name, entities]).toEqual([real.id, real.name, real.entities]);
          for (const { door } of exits) if (door) expect(world.state(door.id)).toBe(door.state);
        }
        const { rooms, links } = view.map();
        expect(new Set(rooms.map(({ x, y, floor }) => `${x} ${y} ${floor}`)).size).toBe(rooms.length);
        const linked = new Set(links.flatMap(({ from, to }) => [from, to]));
        if (layout === 'explored') expect(rooms.filter(({ name, id }) => name === '?' && !linked.has(id))).toEqual([]);
      }
    }),
    RUNS,
  );
});

test('the overview is that of a world built afresh, however often it was read', () => {
  fc.assert(
    fc.property(anyLevel, anyActions, (level, actions) => {
      const { world } = walk(level);
      for (const action of actions) {
        act(world, action);
        if (action[1] % 2) world.overview().map();
      }
      expect(outputs(world.overview())).toEqual(outputs(loadWorld(saveWorld(world)).overview()));
    }),
    RUNS,
  );
});

test('a batch of edits that throws leaves no trace', () => {
  fc.assert(
    fc.property(anyLevel, anyActions, anyActions, (level, before, inside) => {
      const { world } = walk(level);
      for (const action of before) act(world, action);
      const save = saveWorld(world);
      failing(world, () => {
        for (const action of inside) edit(world, action);
        world.restart();
      });
      expect(saveWorld(world)).toEqual(save);
    }),
    RUNS,
  );
});

test('a step between known rooms sends only where the player is', () => {
  const { world, view } = walk(town(100), 'e e e');
  const encoder = roomCodec.encoder(view);
  encoder.patch();
  world.go('ada', 'w');
  expect(new BitReader(encoder.patch()).json()).toEqual([[['here', expect.any(Number)]], []]);
});

const place = { x: 0, y: 0, floor: 0 };
const named = { ...place, id: 'C', name: 'C', exits: [] };

test.each([
  ['an exit to a room that went', [], ['room:1'], 'Each exit'],
  ['an exit to a room that is gone', [['room:1', { ...place, gone: true }]], [], 'Each exit'],
  ['an exit through a door that went', [], ['door:A:east'], 'Each exit'],
  ['a gap in the rooms', [['room:3', place]], [], 'in a row'],
  ['two rooms of one id', [['room:1', { ...named, id: 'A' }]], [], 'its own'],
  ['an entity in a room that was renamed', [['room:0', { ...named, visit: 0 }]], [], 'Each known entity'],
  ['a player in a room never entered', [['here', 1]], [], 'The current room'],
  ['a colour that is no colour', [['room:1', { ...named, colour: '"><script>' }]], [], 'The colour'],
])('a patch with %s changes nothing', (_, changed, removed, message) => {
  const rooms = [{ id: 'A', exits: { east: { to: 'B', door: true } } }, { id: 'B' }];
  const { view } = walk({ rooms, entities: [{ id: 'cat', room: 'A' }] });
  const before = outputs(view);
  expect(() => roomCodec.patch(view, new BitWriter().json([changed, removed]).finish())).toThrow(message);
  expect(outputs(view)).toEqual(before);
});

test('the deepest data that a room accepts can be saved and sent', () => {
  const data = Array.from({ length: 64 }).reduce((inner) => [inner], 1);
  expect(() => new RoomWorld({ rooms: [{ id: 'a', data: [data] }] })).toThrow(/nesting/);
  const { world, view } = walk({ rooms: [{ id: 'a', data }] });
  const receiver = new ViewReceiver();
  receiver.apply(new ViewSender(view).snapshot());
  for (const copy of [receiver.view, loadWorld(saveWorld(world)).view('ada')])
    expect(copy.current().data).toEqual(data);
});
